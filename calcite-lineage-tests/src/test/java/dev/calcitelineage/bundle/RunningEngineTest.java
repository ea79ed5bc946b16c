package dev.calcitelineage.bundle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.calcitelineage.planner.MemoryTable;
import dev.calcitelineage.planner.Plant;
import dev.calcitelineage.rule.InliningPrepare;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;

/** Bundles that come and go while a connection is open, and what such a connection accepts. */
class RunningEngineTest {
  private final Plant plant = new Plant();
  private final LineageSession session = LineageSession.over(plant.schema);

  private static SchemaPlus root(Connection connection) throws SQLException {
    return connection.unwrap(CalciteConnection.class).getRootSchema();
  }

  private static TestBundle library(int version) {
    return new TestBundle("lib")
        .schema("lib")
        .table("t")
        .table("only" + version)
        .function("f", "SELECT n * p + " + version + " FROM t", "p INTEGER");
  }

  @Test
  void anOpenConnectionTakesABundleItsUpgradeAndItsRemoval() throws SQLException {
    try (Connection connection = new Driver().connect("jdbc:calcite:lex=MYSQL", new Properties())) {
      SchemaPlus root = root(connection);
      root.add("own", MemoryTable.of("k INTEGER", MemoryTable.row(10)));
      String sql = "SELECT x FROM `own`, LATERAL TABLE(f(k)) AS r (x)";

      LineageSession.on(connection).withBundles(library(1));
      assertThat(Plant.rows(connection, sql)).containsExactly("71");

      LineageSession.on(connection).withUpgrades(library(2));
      assertThat(Plant.rows(connection, sql)).containsExactly("72");
      assertThat(root.getTableNames()).containsExactlyInAnyOrder("own", "t", "only2");

      LineageSession.on(connection).withoutBundles("lib");
      assertThat(root(connection).getTableNames()).containsExactly("own");
      assertThat(root(connection).getFunctionNames()).isEmpty();
      assertThat(root(connection).getSubSchemaNames()).containsExactly("metadata");
      assertThat(Plant.rows(connection, "SELECT count(*) > 0 FROM metadata.TABLES"))
          .containsExactly("true");
    }
  }

  @Test
  void aConnectionKeepsItsOwnWayToPrepare() throws SQLException {
    Driver driver = new Driver().withPrepareFactory(() -> new CalcitePrepareImpl() {});
    try (Connection connection = driver.connect("jdbc:calcite:", new Properties())) {
      LineageSession own =
          LineageSession.on(connection).withBundles(new TestBundle("a").schema("x").table("x.t"));
      assertThat(Plant.rows(connection, "SELECT n FROM x.t")).containsExactly("7");
      TestBundle rules = new TestBundle("b");
      rules.rules.add(CoreRules.FILTER_MERGE);
      assertThatThrownBy(() -> own.withBundles(rules))
          .hasMessageContaining("its own CalcitePrepare");
    }
  }

  @Test
  void removalBringsBackWhatWasReplacedAndEarlierStatesKeepTheirs() {
    TestBundle bundle =
        library(1).function("scaled", "SELECT n AS val FROM only1", "a INTEGER", "b INTEGER");
    bundle.rules.add(CoreRules.FILTER_MERGE);
    SessionState installed =
        session.withBundles(bundle, new TestBundle("other").table("u")).state();
    SessionState removed = session.withoutBundles("lib").state();
    String sql = "SELECT val FROM TABLE(scaled(1, 1))";
    assertThat(Plant.lineage(installed.plan(sql).rel)).isEqualTo("only1.n");
    assertThat(Plant.lineage(removed.plan(sql).rel)).startsWith("readings.celsius");
    assertThat(removed.bundles()).containsExactly("other");
    assertThat(removed.rules()).isEmpty();
    assertThat(plant.schema.getTableNames()).contains("U").doesNotContain("T", "ONLY1");
  }

  @Test
  void aFailedUpgradeOrRemovalChangesNothing() {
    SessionState before =
        session.withBundles(library(1), new TestBundle("guest").table("lib.g")).state();
    assertThatThrownBy(() -> session.withUpgrades(library(2).function("g", "SELEC")))
        .hasMessageStartingWith("bundle lib, binding S.G");
    assertThatThrownBy(() -> session.withoutBundles("lib"))
        .hasMessage("the schema LIB of bundle lib cannot go, since it holds G of bundle guest");
    assertThatThrownBy(() -> session.withoutBundles("guest", "nobody"))
        .hasMessage("no installed bundle is named nobody");
    assertThat(session.state()).isSameAs(before);
    assertThat(plant.schema.getTableNames()).contains("T", "ONLY1").doesNotContain("ONLY2");

    session.withUpgrades(library(2));
    assertThat(Plant.show(session.analyze("SELECT n FROM lib.g"))).isEqualTo("lib.g.n");
  }

  @Test
  void removalLeavesATableThatTheHostHasReplaced() {
    session.withBundles(library(1));
    plant.schema.add("T", MemoryTable.of("own INTEGER"));
    session.withoutBundles("lib");
    assertThat(Plant.show(session.analyze("SELECT own FROM t"))).isEqualTo("t.own");
  }

  @Test
  void aFunctionOfAnotherSchemaIsRefused() {
    for (SchemaPlus other : List.of(new Plant().schema, plant.root)) {
      TestBundle bundle = new TestBundle("a");
      bundle.tableFunctions.add(
          Map.entry("f", Unbound.of(Plant.function("SELECT 1").build().bind(other, "F"))));
      assertThatThrownBy(() -> session.withBundles(bundle))
          .hasMessageStartingWith("function S.F of bundle a is already bound to another schema");
    }
  }

  @Test
  void whatIsRegisteredThroughAConnectionReachesTheHost() throws SQLException {
    try (Connection connection = session.connect()) {
      SchemaPlus schema = root(connection).getSubSchema("S");
      schema.add("LATE", MemoryTable.of("x INTEGER", MemoryTable.row(1)));
      schema.add(
          "V",
          ViewTable.viewMacro(schema, "SELECT x + 1 AS y FROM s.late", List.of(), null, false));
      schema.add("TINY", types -> types.createSqlType(SqlTypeName.TINYINT));
      SchemaPlus more = root(connection).add("MORE", new AbstractSchema());
      Plant.function("SELECT y + p FROM s.v", "p INTEGER").build().addTo(more, "F");
      assertThat(Plant.rows(connection, "SELECT * FROM late, v, TABLE(more.f(1))"))
          .containsExactly("1,2,3");
      assertThat(plant.schema.getTypeNames()).contains("TINY");
      assertThat(schema.removeTable("LATE")).isTrue();
      assertThat(plant.schema.getTableNames()).doesNotContain("LATE");
    }
  }

  @Test
  void aModelHasItsEffect() throws SQLException {
    Properties properties = new Properties();
    properties.setProperty(
        "model",
        "inline:{version:'1.0',defaultSchema:'M',schemas:[{name:'M',tables:[{name:'V',type:'view',sql:'select k from s.dest'}]}]}");
    LineageSession modelled = LineageSession.over(plant.schema, properties);
    assertThat(Plant.show(modelled.analyze("SELECT k FROM v"))).isEqualTo("dest.k");
    try (Connection connection = modelled.connect()) {
      assertThat(Plant.rows(connection, "SELECT count(*) >= 0 FROM v")).containsExactly("true");
    }
  }

  @Test
  void theProgramHookFires() throws SQLException {
    List<Object> fired = new ArrayList<>();
    try (Connection plain = InliningPrepare.driver().connect("jdbc:calcite:", new Properties());
        Connection own = session.connect();
        Hook.Closeable unused = Hook.PROGRAM.addThread((Consumer<Object>) fired::add)) {
      Plant.rows(plain, "SELECT 1 + x FROM (VALUES 1) AS t (x)");
      Plant.rows(own, "SELECT id FROM sensors");
    }
    assertThat(fired).hasSize(2);
  }

  @Test
  void aBundleThatLacksAClassIsBlamed() {
    TestBundle bundle = library(1);
    bundle.tables.add(
        Map.entry(
            "late",
            (schema, name) -> {
              throw new NoClassDefFoundError("acme/Store");
            }));
    assertThatThrownBy(() -> session.withBundles(bundle))
        .isInstanceOf(BundleException.class)
        .hasMessage("bundle lib, binding S.LATE: java.lang.NoClassDefFoundError: acme/Store");
    assertThat(plant.schema.getTableNames()).doesNotContain("T");
  }
}
