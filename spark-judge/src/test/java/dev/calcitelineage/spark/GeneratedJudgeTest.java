package dev.calcitelineage.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges seeded statements: {@code -Dspark.statements} of them, from {@code -Dspark.seed} on. */
class GeneratedJudgeTest {
  @Test
  void noColumnDiffersUnlessMarked() throws AnalysisException, IOException {
    int count = Integer.getInteger("spark.statements", 500);
    long first = Long.getLong("spark.seed", 0);
    Tally tally = new Tally();
    Hearing hearing = withSchema(tally);
    for (long seed = first; seed < first + count; seed++) {
      try {
        hearing.add(new StatementGenerator(seed, hearing.spark()).statement());
      } catch (AnalysisException e) {
        // A view or a table may be refused only when it is made, for the names of its columns.
        tally.count("statements that Spark refuses");
      }
    }
    hearing.close(UnaryOperator.identity());
    tally.publish("generated");
    assertThat(tally.differences()).isEmpty();
    assertThat(tally.countOf(Tally.AGREED)).isGreaterThan(count * 3 / 4);
  }

  /** The product reads a slightly different statement than Spark, as if it had misread it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT qty AS v FROM sale; qty AS; price AS; v lacks default.sale.qty FLOWS
          SELECT qty AS v FROM sale; qty AS; qty + price AS; v adds default.sale.price FLOWS
          SELECT qty AS v FROM sale; AS v; AS w; name: Spark v, product w
          SELECT spot.x AS v FROM sale; spot.x; spot; v adds default.sale.spot.y FLOWS
          SELECT max(qty) AS v FROM sale; max(qty); abs(qty); v lacks default.sale.qty AGGREGATED
          SELECT qty FROM sale WHERE id = 1; WHERE id = 1; LIMIT 1; (rows) lacks default.sale.id DECIDES
          SELECT id FROM sale LEFT JOIN item USING (id); LEFT; RIGHT; id lacks default.sale.id FLOWS
          SELECT id FROM (SELECT DISTINCT id, qty FROM sale); DISTINCT; ALL; (rows) lacks default.sale.qty DECIDES
          SELECT key FROM sale, LATERAL posexplode(map(id, qty)); id, qty; id + qty, qty; key adds default.sale.qty FLOWS
          SELECT map_values(map(id, qty)) AS v FROM sale; id, qty; id, id + qty; v adds default.sale.id FLOWS
          SELECT if(transform(tags, e -> qty)[0] > 0, tags, null) AS v FROM sale; transform(tags, e -> qty)[0]; qty; v lacks default.sale.tags DECIDES
          INSERT INTO flat (b, a) SELECT id, qty FROM sale; (b, a); (a, b); a lacks default.sale.qty FLOWS
          """)
  void misreadingIsFound(String sql, String right, String wrong, String difference)
      throws AnalysisException {
    Tally tally = new Tally();
    Hearing hearing = withSchema(tally);
    hearing.add(sql);
    hearing.close(text -> text.equals(sql) ? text.replace(right, wrong) : text);
    assertThat(tally.differences()).singleElement().asString().contains(difference);
  }

  private static Hearing withSchema(Tally tally) throws AnalysisException {
    Hearing hearing = new Hearing(tally);
    for (String definition : StatementGenerator.SCHEMA) {
      hearing.add(definition);
    }
    return hearing;
  }
}
