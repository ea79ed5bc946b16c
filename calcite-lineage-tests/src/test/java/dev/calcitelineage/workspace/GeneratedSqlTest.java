package dev.calcitelineage.workspace;

import static dev.calcitelineage.workspace.Lineages.POSTGRES;
import static dev.calcitelineage.workspace.Lineages.last;
import static dev.calcitelineage.workspace.Lineages.sources;
import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** SQL of the sizes that generators write, on a thread with half the default stack. */
class GeneratedSqlTest {
  private static final String TABLE = "CREATE TABLE t (a int, b int);\n";

  private static String join(int count, String separator, IntFunction<String> piece) {
    return IntStream.range(0, count).mapToObj(piece).collect(Collectors.joining(separator));
  }

  private static Report analyze(String sql) throws Exception {
    FutureTask<Report> task =
        new FutureTask<>(() -> POSTGRES.analyze(List.of(Input.sql("big.sql", TABLE + sql))));
    new Thread(null, task, "small-stack", 512 * 1024).start();
    return task.get();
  }

  private static void assertFirstColumn(String sql, String... sources) throws Exception {
    StatementLineage statement = last(analyze(sql));
    assertThat(statement.diagnostics()).isEmpty();
    assertThat(sources(statement, 0)).containsExactlyInAnyOrder(sources);
  }

  @Test
  void unionBranches() throws Exception {
    assertFirstColumn(
        join(10_000, " UNION ALL ", i -> i == 9_999 ? "SELECT b FROM t" : "SELECT a FROM t"),
        "public.t.a",
        "public.t.b");
  }

  @Test
  void alternatingSetOperators() throws Exception {
    assertFirstColumn(
        join(
            10_000,
            " ",
            i -> (i == 0 ? "" : i % 2 == 0 ? "UNION " : "UNION ALL ") + "SELECT a FROM t"),
        "public.t.a");
  }

  @Test
  void disjunctionsAndConcatenations() throws Exception {
    assertFirstColumn(
        "SELECT " + join(10_000, " OR ", i -> "a = " + i) + " OR b = 0 FROM t",
        "public.t.a",
        "public.t.b");
    assertFirstColumn("SELECT " + join(10_000, " || ", i -> "a") + " FROM t", "public.t.a");
  }

  @Test
  void rowsOfValues() throws Exception {
    assertFirstColumn(
        "INSERT INTO t VALUES "
            + join(100_000, ",", i -> "(" + i + ", 'x')")
            + ", ((SELECT b FROM t), 1)",
        "public.t.b");
  }

  @Test
  void columns() throws Exception {
    String names = join(5_000, ", ", i -> "c" + i);
    String table = "CREATE TABLE w (" + join(5_000, ", ", i -> "c" + i + " int") + ");";
    StatementLineage statement =
        last(
            analyze(
                table
                    + "INSERT INTO w ("
                    + names
                    + ") SELECT "
                    + names
                    + " FROM (SELECT * FROM w) x"));
    assertThat(sources(statement, 4_999)).containsExactly("public.w.c4999");
  }

  @Test
  void chainedCtes() throws Exception {
    String first = "WITH c0 AS (SELECT a FROM t), ";
    assertFirstColumn(
        first
            + join(2_000, ", ", i -> "c" + (i + 1) + " AS (SELECT a FROM c" + i + ")")
            + " SELECT a FROM c2000",
        "public.t.a");
    assertFirstColumn(
        first
            + join(2_000, ", ", i -> "c" + (i + 1) + " AS (SELECT (SELECT a FROM c" + i + ") AS a)")
            + " SELECT a FROM c2000",
        "public.t.a");
  }

  @Test
  void ctesThatEachUseThePreviousTwice() throws Exception {
    String levels =
        join(
            40,
            ", ",
            i -> "c" + (i + 1) + " AS (SELECT x.a + y.a AS a FROM c" + i + " x, c" + i + " y)");
    assertFirstColumn(
        "WITH c0 AS (SELECT a FROM t), " + levels + " SELECT a FROM c40", "public.t.a");
  }

  @Test
  void joins() throws Exception {
    assertFirstColumn(
        "SELECT t500.b FROM t t0 "
            + join(500, " ", i -> "JOIN t t" + (i + 1) + " ON t" + (i + 1) + ".a = t" + i + ".a"),
        "public.t.b");
    assertFirstColumn(
        "SELECT a FROM t t0 " + join(500, " ", i -> "FULL JOIN t t" + (i + 1) + " USING (a)"),
        "public.t.a");
  }

  @Test
  void nestedSubqueries() throws Exception {
    assertFirstColumn(
        "SELECT a FROM (".repeat(200) + "SELECT a FROM t" + ") x".repeat(200), "public.t.a");
    assertFirstColumn("SELECT (".repeat(200) + "SELECT a FROM t" + ")".repeat(200), "public.t.a");
    assertFirstColumn(
        "SELECT a FROM t WHERE a IN (".repeat(200) + "SELECT a FROM t" + ")".repeat(200),
        "public.t.a");
  }

  @Test
  void nestingJustBelowTheLimit() throws Exception {
    assertFirstColumn(
        "SELECT " + "coalesce(".repeat(990) + "a" + ", 0)".repeat(990) + " FROM t", "public.t.a");
    assertFirstColumn(
        "SELECT "
            + "CASE WHEN 1 = 1 THEN 0 ELSE ".repeat(990)
            + "a"
            + " END".repeat(990)
            + " FROM t",
        "public.t.a");
    assertFirstColumn(
        "SELECT a FROM (".repeat(330) + "SELECT a FROM t" + ") x".repeat(330), "public.t.a");
  }

  @Test
  void chainedViewsInReverseOrder() throws Exception {
    String views =
        join(
            5_000,
            "\n",
            i ->
                "CREATE VIEW v"
                    + i
                    + " AS SELECT * FROM "
                    + (i == 4_999 ? "t" : "v" + (i + 1))
                    + ";");
    assertFirstColumn(views + "SELECT * FROM v0", "public.v0.a");
  }

  @Test
  void nestingPastTheLimitCostsOnlyItsStatement() throws Exception {
    assertRefused("SELECT " + "(".repeat(100_000) + "a" + ")".repeat(100_000) + " FROM t");
  }

  @Test
  void starsPastTheLimitCostOnlyTheirStatement() throws Exception {
    assertRefused(
        "WITH c0 AS (SELECT * FROM t), "
            + join(40, ", ", i -> "c" + (i + 1) + " AS (SELECT *, * FROM c" + i + ")")
            + " SELECT 1 FROM c40");
  }

  @Test
  void aLimitInAParametersDefaultCostsOnlyItsRoutine() throws Exception {
    String ctes =
        join(
            40, ", ", i -> "c" + i + " AS (SELECT a FROM " + (i == 39 ? "t" : "c" + (i + 1)) + ")");
    assertRefused(
        "CREATE FUNCTION f(p int DEFAULT (WITH RECURSIVE "
            + ctes
            + " SELECT a FROM c0)) RETURNS int LANGUAGE sql AS 'SELECT p'");
  }

  @Test
  void dynamicSqlInsideDynamicSqlIsFollowedOnlySoFar() throws Exception {
    String opening = join(3_000, "", i -> "EXECUTE $q" + i + "$ ");
    String closing = join(3_000, "", i -> " $q" + (2_999 - i) + "$");
    StatementLineage statement =
        last(analyze("DO $$ BEGIN " + opening + "SELECT 1" + closing + "; END $$"));
    assertThat(statement.diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly(Diagnostic.Code.DYNAMIC_SQL);
  }

  @Test
  void tooManyQueriesOrColumnsInAllCostOnlyTheirStatement() throws Exception {
    assertRefused(join(100_001, " UNION ALL ", i -> "SELECT 1"));
    String wide = "WITH c0 AS (SELECT " + join(5_000, ", ", i -> "a AS c" + i) + " FROM t), ";
    assertRefused(
        wide
            + join(500, ", ", i -> "c" + (i + 1) + " AS (SELECT * FROM c" + i + ")")
            + " SELECT 1");
  }

  private static void assertRefused(String sql) throws Exception {
    List<StatementLineage> statements = analyze(sql + ";\nSELECT a FROM t").statements();
    assertThat(statements)
        .extracting(StatementLineage::status)
        .containsExactly(Status.ANALYZED, Status.ERROR, Status.ANALYZED);
    assertThat(statements.get(1).diagnostics())
        .extracting(Diagnostic::code)
        .containsExactly(Diagnostic.Code.LIMIT);
  }
}
