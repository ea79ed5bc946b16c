package dev.calcitelineage.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generated routines of sizes at which quadratic time, or recursion, would not finish. */
class ProceduralScaleTest {
  private static final int MANY = 5_000;

  @Test
  void chainOfRoutines() throws Exception {
    String chain = repeat(MANY, i -> function("f" + i, "v FROM f" + (i + 1) + "(p)"));
    assertThat(sources(chain + function("f" + MANY, "p + b FROM t")))
        .containsExactlyInAnyOrder("a TRANSFORMATION", "b TRANSFORMATION");
  }

  @Test
  void levelsThatEachCallTheNextTwice() throws Exception {
    String levels =
        repeat(
            40,
            i ->
                function(
                    "f" + i, "x.v FROM g(p) x, g(p) y WHERE y.v > 0".replace("g", "f" + (i + 1))));
    assertThat(sources(levels + function("f40", "p")))
        .containsExactlyInAnyOrder("a IDENTITY", "a FILTER");
  }

  @Test
  void ringOfRoutines() throws Exception {
    String chain = repeat(MANY, i -> function("f" + i, "v FROM f" + (i + 1) + "(p)"));
    assertThat(sources(chain + function("f" + MANY, "p UNION SELECT v FROM t, f0(b)")))
        .containsExactlyInAnyOrder("a IDENTITY", "b IDENTITY");
  }

  @Test
  void ringInWhichEachRoutineReadsItsOwnTable() throws Exception {
    int size = 200;
    String ring =
        repeat(
            size,
            i ->
                "CREATE TABLE t%d (c%d int);".formatted(i, i)
                    + function(
                        "f" + i,
                        "v FROM f%d(p) UNION SELECT c%d FROM t%d".formatted((i + 1) % size, i, i)));
    assertThat(sources(ring))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, size).mapToObj(i -> "c" + i + " IDENTITY").toList());
  }

  @Test
  void thousandsOfBranchesOverThousandsOfVariables() throws Exception {
    String branch =
        "IF (SELECT c FROM t) = %d THEN y%d := y%d; ELSE y%2$d := (SELECT b FROM t); END IF;";
    String body = repeat(MANY, i -> branch.formatted(i, i + 1, i));
    assertThat(
            sources(
                procedural(
                    repeat(MANY + 1, i -> "y" + i + " int;"),
                    "y0 := p;" + body + "RETURN QUERY SELECT y" + MANY + ";")))
        .containsExactlyInAnyOrder("a IDENTITY", "b IDENTITY", "c CONDITIONAL");
  }

  @Test
  void deepWhileLoops() throws Exception {
    String nest =
        "WHILE p > 0 LOOP ".repeat(200)
            + "RETURN QUERY SELECT x; x := (SELECT b FROM t);"
            + " END LOOP;".repeat(200);
    assertThat(sources(procedural("x int;", nest)))
        .containsExactlyInAnyOrder("b IDENTITY", "a CONDITIONAL", "a FILTER");
  }

  @Test
  void deepForLoops() throws Exception {
    String nest =
        "FOR r IN SELECT b FROM t WHERE c > p LOOP ".repeat(200)
            + "RETURN QUERY SELECT r.b;"
            + " END LOOP;".repeat(200);
    assertThat(sources(procedural("r record;", nest)))
        .containsExactlyInAnyOrder("b IDENTITY", "a FILTER", "c FILTER");
  }

  @Test
  void longRunOfAppendsToDynamicSql() throws Exception {
    String append =
        "IF p = %d THEN s := s || ' AND c <> %1$d'; ELSE s := s || ' AND b > 0'; END IF;";
    String body = repeat(MANY, append::formatted) + "RETURN QUERY EXECUTE s;";
    assertThat(sources(procedural("s text := 'SELECT b FROM t WHERE true';", body)))
        .containsExactlyInAnyOrder("b IDENTITY", "a FILTER", "b FILTER", "c FILTER");
  }

  @Test
  void textThatDoublesIsAHole() throws Exception {
    String body = "s := s || s;".repeat(100) + "RETURN QUERY EXECUTE s;";
    StatementLineage call = analyze(procedural("s text := 'SELECT 1;';", body));
    assertThat(call.status()).isEqualTo(Status.PARTIALLY_ANALYZED);
  }

  private static String repeat(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  private static String function(String name, String query) {
    return "CREATE FUNCTION %s(p int) RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT %s';"
        .formatted(name, query);
  }

  private static String procedural(String declarations, String body) {
    return "CREATE FUNCTION f0(p int) RETURNS TABLE (v int) LANGUAGE plpgsql AS $$ DECLARE %s BEGIN %s END $$;"
        .formatted(declarations, body);
  }

  /** The column and role of each source of {@code f0(t.a)}. */
  private static List<String> sources(String definitions) throws Exception {
    StatementLineage call = analyze(definitions);
    assertThat(call.status()).isEqualTo(Status.ANALYZED);
    Output output = call.outputs().get(0);
    return Stream.concat(output.columns().get(0).sources().stream(), output.rows().stream())
        .map(source -> source.column() + " " + source.role())
        .distinct()
        .toList();
  }

  /** On a thread of the default size, which the main thread's stack exceeds. */
  private static StatementLineage analyze(String definitions) throws Exception {
    String script =
        "CREATE TABLE t (a int, b int, c int);" + definitions + "SELECT v FROM t, f0(a);";
    Analyzer analyzer = Analyzer.builder().dialect(Dialect.named("postgres")).threads(1).build();
    FutureTask<Report> task =
        new FutureTask<>(() -> analyzer.analyze(List.of(Input.sql("scale.sql", script))));
    new Thread(task).start();
    return Iterables.getLast(task.get().statements());
  }
}
