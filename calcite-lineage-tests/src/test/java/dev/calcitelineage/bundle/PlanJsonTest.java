package dev.calcitelineage.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.calcitelineage.model.Role;
import dev.calcitelineage.planner.FunctionLineage;
import dev.calcitelineage.planner.FunctionLineageTest;
import dev.calcitelineage.planner.PlanLineage;
import dev.calcitelineage.planner.Plant;
import dev.calcitelineage.rule.InlineRules;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.externalize.RelJsonWriter;
import org.apache.calcite.schema.impl.ScalarFunctionImpl;
import org.apache.calcite.schema.impl.TableFunctionImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans that one session writes and another reads. */
class PlanJsonTest {
  private static SessionState session() {
    TestBundle bundle =
        new TestBundle("lib")
            .schema("lib")
            .table("lib.t")
            .function("lib.f", "SELECT 0 AS x", "p VARCHAR")
            .function("lib.f", "SELECT n * p + q AS x FROM t", "p INTEGER", "q INTEGER 1")
            .function("f", "SELECT k AS x FROM dest", "p INTEGER", "q INTEGER 1")
            .function(
                "lib.own",
                "SELECT y FROM s.sensors, LATERAL (SELECT factor + p AS y FROM t)",
                "p INTEGER");
    bundle.scalarFunctions.add(
        Map.entry("lib.twice", Unbound.of(ScalarFunctionImpl.create(BundleTest.class, "twice"))));
    FunctionLineage words =
        FunctionLineage.EMPTY.column("word", Role.TRANSFORMATION, FunctionLineage.argument(0));
    bundle.tableFunctions.add(
        Map.entry(
            "lib.words",
            Unbound.of(words.on(TableFunctionImpl.create(FunctionLineageTest.class, "words")))));
    return LineageSession.over(new Plant().schema).withBundles(bundle).state();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      textBlock =
          """
      SELECT lib.twice(x) FROM sensors, LATERAL TABLE(lib.f(id)) ==> lib.t.n:TRA sensors.id:TRA
      SELECT x FROM sensors, LATERAL TABLE(f(id)) ==> dest.k
      SELECT word FROM sensors, LATERAL TABLE(lib.words(name, 1)) ==> sensors.name:TRA
      """)
  void aPlanKeepsItsLineage(String sql, String expected) {
    SessionState writer = session();
    RelNode plan = writer.plan(sql).rel;
    RelNode read = session().fromJson(writer.toJson(plan));
    assertThat(Plant.lineage(read)).isEqualTo(expected);
    assertThat(PlanLineage.DEFAULT.analyze(read)).isEqualTo(PlanLineage.DEFAULT.analyze(plan));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT (SELECT max(k) + 1.50 FROM dest WHERE v = id) FROM sensors",
        "SELECT name FROM sensors WHERE (id, factor) NOT IN (SELECT k, v FROM dest WHERE v > id)",
        "SELECT name FROM sensors WHERE id > ALL (SELECT k FROM dest) OR id <= SOME (SELECT v FROM dest)",
        "SELECT name FROM sensors WHERE EXISTS (SELECT 1 FROM dest WHERE k = id AND v IN (SELECT x FROM TABLE(lib.f(k))))",
        "SELECT name FROM sensors JOIN dest ON k = (SELECT lib.twice(min(celsius)) FROM readings WHERE sensor_id = id)",
        "SELECT (SELECT min(k) FROM dest) IN (SELECT id FROM sensors), UNIQUE (SELECT k FROM dest)",
        "SELECT ARRAY(SELECT k FROM dest), MULTISET(SELECT k FROM dest), MAP(SELECT k, v FROM dest)",
        "SELECT x FROM TABLE(lib.f((SELECT max(k) FROM dest)))",
        "SELECT (SELECT sum(k) FILTER (WHERE v > id) FROM dest) FROM sensors",
        "SELECT listagg(name) WITHIN GROUP (ORDER BY id DESC NULLS LAST) AS names FROM sensors",
        "SELECT k, approx_count_distinct(v), sum(v) WITHIN DISTINCT (k) FROM dest GROUP BY k HAVING count(*) FILTER (WHERE v > 0) > 1",
        "SELECT k FROM dest EXCEPT ALL SELECT id FROM sensors",
        "SELECT v FROM dest WHERE k IN (SELECT k FROM dest INTERSECT (SELECT id FROM sensors EXCEPT SELECT v FROM dest))"
      })
  void aPlanComesBackAsItWas(String sql) {
    SessionState writer = session();
    RelNode plan = writer.plan(sql).rel;
    RelNode read = session().fromJson(writer.toJson(plan));
    assertThat(RelOptUtil.toString(read)).isEqualTo(RelOptUtil.toString(plan));
    assertThat(read.getRowType().getFullTypeString())
        .isEqualTo(plan.getRowType().getFullTypeString());
    assertThat(PlanLineage.DEFAULT.analyze(read)).isEqualTo(PlanLineage.DEFAULT.analyze(plan));
  }

  @Test
  void calcitesOwnWriterWillDoWhereANameIsUnique() {
    RelNode read = session().fromJson(stockJson("SELECT y FROM dest, LATERAL TABLE(lib.own(v))"));
    assertThat(Plant.lineage(read)).isEqualTo("dest.v:TRA sensors.factor:TRA");
    assertThat(Plant.lineage(Plant.optimise(read, InlineRules.INLINE)))
        .isEqualTo("dest.v:TRA sensors.factor:TRA");
    assertThatThrownBy(() -> session().fromJson(stockJson("SELECT * FROM TABLE(f(1))")))
        .hasMessageContainingAll("F could be", "LIB.F(VARCHAR)");
  }

  @Test
  void whatWouldBeLostIsRefused() {
    SessionState state = session();

    assertThatThrownBy(() -> state.toJson(state.plan("SELECT x FROM TABLE(missing())").rel))
        .hasMessageContaining("MISSING");
    String json = state.toJson(state.plan("SELECT * FROM TABLE(lib.f(1))").rel);
    assertThatThrownBy(() -> LineageSession.over(new Plant().schema).state().fromJson(json))
        .hasMessageContaining("no function LIB.F(INTEGER, INTEGER)");
    assertThatThrownBy(() -> state.fromJson("{")).hasMessageStartingWith("cannot read the plan");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT lag(k) IGNORE NULLS OVER (ORDER BY v) FROM dest",
        "SELECT max(k) OVER (ORDER BY v ROWS 1 PRECEDING EXCLUDE CURRENT ROW) FROM dest",
        "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT * FROM r",
        "SELECT a FROM dest MATCH_RECOGNIZE (ORDER BY k MEASURES x.k AS a PATTERN (x) DEFINE x AS x.k > 1)"
      })
  void aClauseThatRelJsonDropsIsRefused(String sql) {
    SessionState state = session();
    RelNode plan = state.plan(sql).rel;
    assertThatThrownBy(() -> state.toJson(plan))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("RelJson");
  }

  private static String stockJson(String sql) {
    RelJsonWriter writer = new RelJsonWriter();
    session().plan(sql).rel.explain(writer);
    return writer.asString();
  }
}
