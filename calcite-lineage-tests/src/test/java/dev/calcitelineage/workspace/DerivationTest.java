package dev.calcitelineage.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Derivation;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The writes of a column, and the steps behind each. */
class DerivationTest {
  private static final String TABLES =
      "CREATE TABLE s (a int, b int, c int); CREATE TABLE t (x int, y int);\n";

  private static Report analyze(Dialect dialect, String sql, boolean derivations) {
    return Analyzer.builder()
        .dialect(dialect)
        .derivations(derivations)
        .build()
        .analyze(List.of(Input.sql("q.sql", TABLES + sql)));
  }

  /**
   * The first column that the last statement writes or, if it defines a function, that this
   * returns.
   */
  private static ColumnLineage column(Dialect dialect, String sql) {
    Report report = analyze(dialect, sql, true);
    List<Output> outputs = Iterables.getLast(report.statements()).outputs();
    return (outputs.isEmpty()
            ? report.routines().get(0).columns()
            : Iterables.getLast(outputs).columns())
        .get(0);
  }

  /**
   * Each write, with what it reads in brackets. A step that was spelt out before has only its
   * label.
   */
  private static List<String> writes(Dialect dialect, String sql) {
    return column(dialect, sql).writes().stream()
        .map(write -> spell(write.derivation(), new HashSet<>()))
        .toList();
  }

  private static String spell(Derivation step, Set<Derivation> seen) {
    seen.add(step);
    List<String> read = new ArrayList<>();
    for (Derivation earlier : step.basis().steps()) {
      read.add(
          seen.contains(earlier)
              ? earlier.label()
              : earlier.label() + " = " + spell(earlier, seen));
    }
    step.basis()
        .sources()
        .forEach(source -> read.add(source.name().replaceAll("^(public|dbo)\\.", "")));
    step.basis().calls().forEach(call -> read.add(call + "()"));
    return Objects.requireNonNullElse(step.expression(), "?") + " " + read;
  }

  @Test
  void nothingIsGatheredUnlessAskedFor() {
    StatementLineage query =
        Iterables.getLast(analyze(Dialect.POSTGRES, "SELECT a + b FROM s", false).statements());
    assertThat(query.outputs().get(0).columns().get(0).writes()).isEmpty();
  }

  @Test
  void eachBranchHasItsOwnExpressionAndSources() {
    String sql = "SELECT a + b FROM s UNION SELECT -c FROM s EXCEPT SELECT x FROM t";
    assertThat(writes(Dialect.POSTGRES, sql)).containsExactly("a + b [s.a, s.b]", "-c [s.c]");
    assertThat(column(Dialect.POSTGRES, sql).writes().get(1).inputs().sources())
        .containsExactly(Source.of("public.s", "c", Role.TRANSFORMATION));
  }

  @Test
  void eachClauseOfAMergeIsAWriteWithItsLiteralsElided() {
    assertThat(
            writes(
                Dialect.POSTGRES,
                "MERGE INTO t USING s ON y = c WHEN MATCHED THEN UPDATE SET x = a + b WHEN NOT MATCHED THEN INSERT (x) VALUES ('secret')"))
        .containsExactly("a + b [s.a, s.b]", "'******' []");
  }

  @Test
  void stepsGoThroughCtesAndSubqueriesByWhatNamesMean() {
    assertThat(
            writes(
                Dialect.POSTGRES,
                "WITH c(w, v) AS (SELECT a + b AS v, c AS w FROM s), e AS (SELECT * FROM c) SELECT abs(v) FROM (SELECT -w AS v FROM e) d"))
        .containsExactly("abs(v) [d.v = -w [c.w = a + b [s.a, s.b]]]");
  }

  @Test
  void anAliasOfTheSameListIsAStep() {
    assertThat(
            writes(Dialect.SNOWFLAKE, "SELECT q FROM (SELECT a + b AS p, -p AS q FROM s) d")
                .stream()
                .map(write -> write.toLowerCase(Locale.ROOT).replace("public.", ""))
                .toList())
        .containsExactly("q [d.q = -p [p = a + b [s.a, s.b]]]");
  }

  @Test
  void aRecursiveBranchReadsItself() {
    assertThat(
            writes(
                Dialect.POSTGRES,
                "WITH RECURSIVE r(n) AS (SELECT a FROM s UNION SELECT -n FROM r) SELECT n FROM r"))
        .containsExactly("n [r.n = a [s.a], r.n = -n [r.n, r.n]]");
  }

  @Test
  void onlyTheAssignmentsThatReachAUseAreItsSteps() {
    assertThat(
            writes(
                Dialect.TSQL,
                """
        GO
        CREATE PROCEDURE p @p int AS
        DECLARE @v int = (SELECT min(a) FROM s);
        SELECT @v = max(b) FROM s;
        IF @p > 0 SET @v = -@p;
        INSERT INTO t (x) VALUES (@v);
        SET @v = @v + @p;"""))
        .containsExactly("@v [@v = max(b) [s.b], @v = -@p [@p]]");
  }

  @Test
  void stepsGoThroughTheTemporaryTablesOfEarlierStatements() {
    assertThat(
            writes(
                Dialect.TSQL,
                "SELECT a + b AS v, c INTO #w FROM s; UPDATE #w SET v = -v; UPDATE #w SET c = v; SELECT abs(v) FROM #w"))
        .containsExactly("abs(v) [#w.v = -v [#w.v = a + b [s.a, s.b]]]");
  }

  @Test
  void aCursorHandsOnTheStepsOfItsQuery() {
    assertThat(
            writes(
                Dialect.TSQL,
                """
        GO
        CREATE PROCEDURE p AS
        DECLARE @v int;
        DECLARE k CURSOR FOR SELECT a + b AS n FROM s;
        OPEN k; FETCH k INTO @v;
        INSERT INTO t (x) VALUES (@v);"""))
        .containsExactly("@v [k.n = a + b [s.a, s.b]]");
  }

  @Test
  void eachReturnIsAWrite() {
    assertThat(
            writes(
                Dialect.POSTGRES,
                "CREATE FUNCTION f(p int) RETURNS int LANGUAGE plpgsql AS $$ BEGIN IF p > 0 THEN RETURN -p; END IF; RETURN abs(p); END $$"))
        .containsExactly("-p [p]", "abs(p) [p]");
  }

  @Test
  void whatACalleeAssignsHasNoFormulaAndHidesTheEarlierOne() {
    assertThat(
            writes(
                Dialect.TSQL,
                """
        GO
        CREATE PROCEDURE q @o int OUTPUT AS SET @o = (SELECT max(b) FROM s);
        GO
        CREATE PROCEDURE p AS
        DECLARE @v int = (SELECT min(a) FROM s);
        EXEC q @v OUTPUT;
        INSERT INTO t (x) VALUES (@v);"""))
        .containsExactly("@v [@v = ? [s.b]]");
  }

  @Test
  void aPivotIsAStepWhoseFormulaIsNotKnown() {
    assertThat(
            writes(
                Dialect.TSQL,
                "SELECT p.[1] FROM (SELECT -a AS a, b FROM s) d PIVOT (sum(a) FOR b IN ([1])) p"))
        .containsExactly("p.[1] [p.1 = ? [d.a = -a [s.a], d.b = b [s.b]]]");
  }

  @Test
  void aLongChainTakesNoStackAndEachStepIsShared() {
    String ctes =
        IntStream.range(1, 3000)
            .mapToObj(i -> ", c%d AS (SELECT v + v AS v FROM c%d)".formatted(i, i - 1))
            .collect(Collectors.joining());
    Derivation step =
        column(
                Dialect.POSTGRES,
                "WITH c0 AS (SELECT a AS v FROM s)" + ctes + " SELECT v FROM c2999")
            .writes()
            .get(0)
            .derivation();
    for (int i = 0; i < 3000; i++) {
      step = Iterables.getOnlyElement(step.basis().steps());
    }
    assertThat(step.expression()).isEqualTo("a");
  }

  @Test
  void aStepWithVeryManyInputsIsCut() {
    Derivation.Basis basis =
        column(
                Dialect.TSQL,
                "SELECT a INTO #w FROM s;"
                    + "INSERT INTO #w SELECT b FROM s;".repeat(100)
                    + "SELECT a FROM #w")
            .writes()
            .get(0)
            .derivation()
            .basis();
    assertThat(basis.cut()).isTrue();
    assertThat(basis.steps()).hasSize(24);
  }
}
