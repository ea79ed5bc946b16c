package dev.calcitelineage.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Diagnostic;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A view whose star is expanded when it is read, over a table that changes after it. */
class LateBoundViewTest {
  private static final String STAR = "CREATE VIEW d.v AS SELECT * FROM d.t";
  private static final String ADD = "; ALTER TABLE d.t ADD COLUMN c int";

  @Test
  void isMarked() {
    assertThat(codes(Dialect.BIGQUERY, STAR + ADD)).containsExactly(Diagnostic.Code.UNSUPPORTED);
    assertThat(codes(Dialect.REDSHIFT, STAR + " WITH NO SCHEMA BINDING" + ADD))
        .containsExactly(Diagnostic.Code.UNSUPPORTED);
    assertThat(
            codes(
                Dialect.SPARK, "CREATE VIEW d.v WITH SCHEMA EVOLUTION AS SELECT * FROM d.t" + ADD))
        .containsExactly(Diagnostic.Code.UNSUPPORTED);
  }

  @Test
  void isNotMarkedWhereItsColumnsStay() {
    assertThat(codes(Dialect.REDSHIFT, STAR + ADD)).isEmpty();
    assertThat(codes(Dialect.BIGQUERY, STAR)).isEmpty();
    assertThat(codes(Dialect.BIGQUERY, "CREATE VIEW d.v AS SELECT a * b AS p FROM d.t" + ADD))
        .isEmpty();
    assertThat(codes(Dialect.BIGQUERY, STAR + "; DROP VIEW d.v" + ADD)).isEmpty();
    assertThat(codes(Dialect.BIGQUERY, "CREATE VIEW d.v AS SELECT a, b FROM d.t" + ADD)).isEmpty();
  }

  private static List<Diagnostic.Code> codes(Dialect dialect, String sql) {
    return Analyzer.of(dialect)
        .analyze(List.of(Input.sql("a.sql", "CREATE TABLE d.t (a int, b int); " + sql)))
        .statements()
        .get(1)
        .diagnostics()
        .stream()
        .map(Diagnostic::code)
        .toList();
  }
}
