package dev.calcitelineage.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.workspace.SchemaInputs;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rex.RexCall;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Calcite rewrites has the roles that the text analyser finds in the SQL. */
class RewrittenSqlTest {
  private static void assertAsInText(String sql) {
    Plant plant = new Plant();
    plant.define("AS_TEXT", "SELECT p AS x", "p VARCHAR");
    SqlFrontEnd oracle =
        new SqlFrontEnd(
            CalciteSchema.from(plant.root),
            List.of("S"),
            CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.FUN, "standard,oracle"));
    assertThat(Plant.lineage(oracle.convert(sql, oracle.newCluster(PlanLineage.DEFAULT)).project()))
        .isEqualTo(
            OneCatalogTest.show(
                OneCatalogTest.analysed(Dialect.ANSI, SchemaInputs.of(plant.root), "S", sql)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT COALESCE(k, v) FROM dest",
        "SELECT COALESCE(k + 1, v, 0) FROM dest",
        "SELECT COALESCE(k, NULL, v) FROM dest",
        "SELECT NULLIF(k, v) FROM dest",
        "SELECT CASE WHEN k IS NOT NULL THEN v END FROM dest",
        "SELECT CASE WHEN k = v THEN k END FROM dest",
        "SELECT k IS DISTINCT FROM v FROM dest",
        "SELECT sum(k) OVER (PARTITION BY v) FROM dest",
        "SELECT avg(k) OVER (PARTITION BY v) FROM dest",
        "SELECT stddev_samp(k) OVER (PARTITION BY v) FROM dest",
        "SELECT var_samp(k), avg(v) FROM dest",
        "SELECT id FROM sensors FULL JOIN sites USING (id)",
        "SELECT GREATEST(k, v) FROM dest",
        "SELECT NVL(k, v) FROM dest",
        "SELECT CASE WHEN k > v THEN k ELSE v END FROM dest",
        "SELECT DECODE(k, 1, v) FROM dest"
      })
  void aFunctionThatBecameACaseHasNoCondition(String sql) {
    assertAsInText(sql);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT CASE WHEN k IS NOT NULL THEN k ELSE v END FROM dest",
        "SELECT CASE WHEN k = v THEN NULL ELSE k END FROM dest",
        "SELECT id FROM sensors JOIN sites USING (id)",
        "SELECT id FROM sensors NATURAL LEFT JOIN sites WHERE name > ''",
        "SELECT id FROM sensors RIGHT JOIN sites USING (id)",
        "SELECT * FROM (SELECT k AS id FROM dest) JOIN sensors USING (id) LEFT JOIN (SELECT v AS id FROM dest) USING (id)",
        "SELECT COALESCE(a.id, b.id) FROM sensors a JOIN sites b USING (id)",
        "SELECT COALESCE(id, k) FROM sensors JOIN dest ON id = k",
        "SELECT k FROM dest UNION ALL SELECT CAST(id AS BIGINT) FROM sensors",
        "SELECT k FROM dest UNION ALL SELECT name FROM sensors",
        "INSERT INTO sensors(id, name, factor) SELECT k, v, CAST(v + 0.5 AS INTEGER) FROM dest",
        "SELECT x FROM dest, LATERAL TABLE(as_text(k))",
        "SELECT x FROM dest, LATERAL TABLE(as_text(CAST(k AS VARCHAR)))"
      })
  void positionsTellWhatWasWritten(String sql) {
    assumeTrue(
        Stream.of(RexCall.class.getMethods())
            .anyMatch(method -> method.getName().equals("getParserPosition")));
    assertAsInText(sql);
  }
}
