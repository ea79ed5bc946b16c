package dev.calcitelineage.workspace;

import static dev.calcitelineage.workspace.Lineages.POSTGRES;
import static dev.calcitelineage.workspace.Lineages.last;
import static dev.calcitelineage.workspace.Lineages.row;
import static dev.calcitelineage.workspace.Lineages.sources;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AnalyzerTest {
  private static final Input TABLE = Input.sql("t.sql", "CREATE TABLE t (a int, b int)");

  @Test
  void resultsAreTheSameAtAnyThreadCount() {
    for (int seed = 0; seed < 40; seed++) {
      RandomScripts scripts = new RandomScripts(new Random(seed));
      List<Input> inputs = new ArrayList<>();
      for (int i = 0; i < 40; i++) {
        inputs.add(
            i < 12
                ? Input.sql("f" + i + ".sql", scripts.script())
                : row(i * 10, "s" + i % 5, scripts.script()));
      }
      Analyzer parallel = Analyzer.builder().from(POSTGRES).threads(2 + seed % 4).build();
      assertThat(parallel.analyze(inputs)).as("seed " + seed).isEqualTo(POSTGRES.analyze(inputs));
    }
  }

  @Test
  void sessionsKeepTheirTemporaryTablesApart() {
    List<StatementLineage> statements =
        POSTGRES
            .analyze(
                List.of(
                    TABLE,
                    row(2, "one", "CREATE TEMP TABLE x AS SELECT a AS v FROM t"),
                    row(3, "two", "CREATE TEMP TABLE x AS SELECT b AS v FROM t"),
                    row(4, "one", "SELECT v FROM x"),
                    row(5, "two", "CREATE TABLE kept AS SELECT * FROM x"),
                    row(6, "three", "SELECT v FROM x"),
                    row(7, "three", "SELECT * FROM kept")))
            .statements();
    assertThat(sources(statements.get(3), 0)).containsExactly("public.t.a");
    assertThat(sources(statements.get(4), 0)).containsExactly("public.t.b");
    assertThat(statements.get(5).status()).isEqualTo(Status.PARTIALLY_ANALYZED);
    assertThat(sources(statements.get(6), 0)).containsExactly("public.kept.v");
  }

  @Test
  void anIncludePassesVariablesAndTheSearchPathBothWays() {
    Report report =
        POSTGRES.analyze(
            List.of(
                Input.sql("db/parts/load.sql", "CREATE TABLE :name (a int);"),
                Input.sql("db/settings.sql", "\\set name sales\nSET search_path = shop;"),
                Input.sql(
                    "db/main.sql", "\\i settings.sql\n\\ir parts/load.sql\nSELECT a FROM :name;")));
    assertThat(last(report).status()).isEqualTo(Status.ANALYZED);
    assertThat(sources(last(report), 0)).containsExactly("shop.sales.a");
  }

  @Test
  void anInputThatCannotBeReadCostsOnlyItself() {
    Supplier<String> broken =
        () -> {
          throw new IllegalStateException("the disk is gone");
        };
    Report report =
        POSTGRES.analyze(
            List.of(new Input.Script("bad.sql", Context.DEFAULT, broken, 1, null), TABLE));
    assertThat(report.statements())
        .extracting(StatementLineage::status)
        .containsExactly(Status.ERROR, Status.ANALYZED);
    assertThat(report.statements().get(0).diagnostics())
        .containsExactly(new Diagnostic(Diagnostic.Code.UNREADABLE, "the disk is gone", 1, 1));
  }

  @Test
  void whereADatabaseIsASchemaItCompletesNames() {
    Analyzer mysql = Analyzer.builder().dialect(Dialect.MYSQL).database("shop").build();
    assertThat(
            last(mysql.analyze(List.of(Input.sql("q.sql", "SELECT 1 FROM t, shop.t u")))).reads())
        .containsExactly("shop.t");
  }

  @Test
  void anInterruptCancelsARunOnAnyNumberOfThreads() {
    List<Input> inputs = Collections.nCopies(50, Input.sql("q.sql", "SELECT 1;".repeat(1000)));
    for (int threads = 1; threads <= 3; threads++) {
      Analyzer analyzer = Analyzer.builder().threads(threads).build();
      AtomicInteger seen = new AtomicInteger();
      ReportSink interrupting =
          statement -> {
            seen.incrementAndGet();
            Thread.currentThread().interrupt();
          };
      assertThatThrownBy(() -> analyzer.analyze(inputs, interrupting))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(seen.get()).isLessThan(1000);
    }
  }
}
