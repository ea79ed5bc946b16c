package dev.calcitelineage.planner;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.metadata.host.MarkerTable;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.Resolution;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Context;
import dev.calcitelineage.workspace.Input;
import dev.calcitelineage.workspace.SchemaInputs;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.config.Lex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AggregateFunctionImpl;
import org.apache.calcite.schema.impl.TableFunctionImpl;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.tools.Frameworks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL text and a host's plan have the same lineage, whichever of them owns the catalog. */
public class OneCatalogTest {
  private static final List<Input> POSTGRES =
      List.of(
          Input.sql(
              "f.sql",
              """
      CREATE TABLE readings(sensor_id int, celsius int);
      CREATE TABLE sensors(id int, factor int);
      CREATE FUNCTION cal(p int, f int DEFAULT 1) RETURNS TABLE(val int) LANGUAGE plpgsql AS $$
        BEGIN RETURN QUERY SELECT celsius * f FROM readings WHERE sensor_id = p; END $$;
      CREATE FUNCTION outer_cal(OUT v int, p int) RETURNS SETOF int LANGUAGE sql AS $$ SELECT val FROM cal(p) $$;
      CREATE FUNCTION warmest(p int) RETURNS int LANGUAGE sql AS $$ SELECT max(celsius) FROM readings WHERE sensor_id = p $$;
      CREATE FUNCTION twice(p int) RETURNS TABLE(v int) LANGUAGE sql AS $$ SELECT id FROM sensors $$;
      CREATE FUNCTION twice(p date) RETURNS TABLE(v int) LANGUAGE sql AS $$ SELECT factor FROM sensors $$;
      CREATE FUNCTION twice(p int, q int) RETURNS TABLE(w int) LANGUAGE sql AS $$ SELECT celsius + q FROM readings $$;
      CREATE FUNCTION digest_of(p int) RETURNS int LANGUAGE c AS 'lib', 'digest';
              CREATE FUNCTION native(p int) RETURNS TABLE(v int) LANGUAGE c AS 'lib', 'native';
      """),
          new Input.Routine(
              "catalog", Context.DEFAULT, List.of("broken"), "(p int)", "SELEC c FRM r"));

  private static PlanReport planned(String sql) throws Exception {
    return PlanLineage.DEFAULT.analyze(plan(sql));
  }

  @SuppressWarnings("deprecation") // The newer lookup is not in the oldest Calcite.
  private static RelNode plan(String sql) throws Exception {
    SchemaPlus mounted =
        Frameworks.createRootSchema(false)
            .add("W", Analyzer.of(Dialect.POSTGRES).open(POSTGRES).schema());
    return HostFrontEndTest.plan(
        Frameworks.newConfigBuilder()
            .defaultSchema(mounted.getSubSchema("public"))
            .parserConfig(SqlParser.config().withLex(Lex.JAVA))
            .build(),
        sql);
  }

  static StatementLineage analysed(
      Dialect dialect, List<Input> catalog, String schema, String sql) {
    List<Input> inputs = new ArrayList<>(catalog);
    inputs.add(
        new Input.Script(
            "q.sql", new Context(null, null, List.of(schema), null), () -> sql, 1, null));
    return Iterables.getLast(Analyzer.of(dialect).analyze(inputs).statements());
  }

  static String show(StatementLineage statement) {
    return Plant.show(new PlanReport(statement.outputs().get(0), statement.calls()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT val FROM sensors, LATERAL TABLE(cal(id, factor))",
        "SELECT val FROM TABLE(cal(1))",
        "SELECT w FROM sensors, LATERAL TABLE(twice(sensors.id, sensors.factor))",
        "SELECT v FROM sensors, LATERAL TABLE(outer_cal(id))",
        "SELECT warmest(id) FROM sensors WHERE warmest(factor) > 1",
        "SELECT v FROM sensors, LATERAL TABLE(native(id))",
        "SELECT k FROM TABLE(broken(1))"
      })
  void aWorkspacesFunctionIsComposedInAPlanner(String sql) throws Exception {
    assertThat(Plant.show(planned(sql)))
        .isEqualTo(
            show(
                analysed(
                    Dialect.POSTGRES,
                    POSTGRES,
                    "public",
                    sql.replaceAll("TABLE\\((.*)\\)", "$1"))));
  }

  @Test
  void itsOriginsAreTheWorkspacesTables() throws Exception {
    RelNode plan = plan("SELECT val FROM sensors, LATERAL TABLE(cal(id, factor))");
    PlanLineage.DEFAULT.install(plan.getCluster());
    assertThat(Plant.origins(plan.getCluster().getMetadataQuery(), plan, 0))
        .containsExactly("readings.celsius'", "sensors.factor'");
    assertThat(plan.getCluster().getMetadataQuery().getColumnOrigins(plan, 0))
        .noneMatch(origin -> origin.getOriginTable() instanceof MarkerTable);
  }

  @Test
  void overloadsThatOnlyTypesTellApartAreAmbiguousInAPlanner() throws Exception {
    assertThat(planned("SELECT v FROM TABLE(twice(1))").calls().get(0).resolution())
        .isEqualTo(Resolution.AMBIGUOUS);
  }

  @ParameterizedTest
  @CsvSource({
    "native, its language is c",
    "broken, a syntax error in public.broken(p int) at catalog:1"
  })
  void anUnreadableRoutineIsOpaqueWithItsCauseOnBothPaths(String name, String cause)
      throws Exception {
    StatementLineage text =
        analysed(Dialect.POSTGRES, POSTGRES, "public", "SELECT v FROM " + name + "(1)");
    PlanReport plan = planned("SELECT v FROM TABLE(" + name + "(1))");
    assertThat(List.of(text.calls().get(0), plan.calls().get(0)))
        .extracting(Call::resolution)
        .containsOnly(Resolution.OPAQUE);
    assertThat(List.of(text.diagnostics().get(0), plan.diagnostics().get(0)))
        .allSatisfy(diagnostic -> assertThat(diagnostic.message()).contains(cause));
  }

  @Test
  void anUnreadableScalarFunctionHasItsCauseOnce() throws Exception {
    assertThat(
            planned("SELECT digest_of(id), warmest(id) FROM sensors WHERE digest_of(factor) > 1")
                .diagnostics())
        .singleElement()
        .extracting(diagnostic -> diagnostic.message())
        .asString()
        .contains("digest_of", "its language is c");
  }

  @Test
  void anUnreadableBodyOfTheHostsHasItsCause() {
    Plant plant = new Plant();
    Plant.function("SELECT nope FROM dest").column("n", "INTEGER").build().addTo(plant.schema, "F");
    assertThat(plant.report("SELECT * FROM TABLE(f())").diagnostics().get(0).message())
        .contains("'NOPE' not found");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      (p int) | CREATE FUNCTION ( | SELECT k FROM w(1)
      (p int  | SELECT 1          | SELECT k FROM w(1)
      (p int) | CREATE PROCEDURE ( | CALL w(1)
      """)
  void aRoutineWhoseHeaderIsUnreadableStillExists(
      String parameters, String definition, String sql) {
    List<Input> catalog =
        List.of(
            new Input.Routine("catalog", Context.DEFAULT, List.of("w"), parameters, definition));
    assertThat(analysed(Dialect.POSTGRES, catalog, "public", sql).calls().get(0).resolution())
        .isEqualTo(Resolution.OPAQUE);
  }

  @Test
  void aGeneratorIsNotTakenForARoutineOfItsName() {
    List<Input> catalog =
        List.of(
            Input.sql("t.sql", "CREATE TABLE t(a int[], n int)"),
            new Input.Routine("catalog", Context.DEFAULT, List.of("unnest"), null, ""),
            new Input.Routine(
                "catalog",
                Context.DEFAULT,
                List.of("generate_series"),
                "(p int, q int)",
                "SELECT a FROM t"));
    for (String sql :
        List.of(
            "SELECT u FROM t, unnest(a) u",
            "SELECT unnest(a) FROM t",
            "SELECT u FROM t, generate_series(1, n) u")) {
      StatementLineage statement = analysed(Dialect.POSTGRES, catalog, "public", sql);
      assertThat(statement.calls()).isEmpty();
      assertThat(show(statement))
          .isEqualTo(show(analysed(Dialect.POSTGRES, catalog.subList(0, 1), "public", sql)));
    }
    assertThat(
            analysed(
                    Dialect.POSTGRES,
                    catalog,
                    "public",
                    "SELECT a FROM public.generate_series(1, 2)")
                .calls()
                .get(0)
                .resolution())
        .isEqualTo(Resolution.RESOLVED);
  }

  /** A Java aggregate, and a Java table function. */
  public static final class Natives {
    public int init() {
      return 0;
    }

    public int add(int sum, int value) {
      return sum + value;
    }

    public static ScannableTable rows(int count) {
      return MemoryTable.of("n INTEGER");
    }
  }

  private static Plant host() {
    Plant plant = new Plant();
    plant.root.add("TOP_LEVEL", MemoryTable.of("x INTEGER"));
    Plant.function("SELECT x + typed.p FROM top_level WHERE x = q", "p INTEGER", "q BIGINT 3")
        .column("sum_of", "INTEGER")
        .build()
        .addTo(plant.schema, "TYPED");
    plant.define("PAGE", "SELECT celsius FROM readings LIMIT n OFFSET m", "n INTEGER", "m INTEGER");
    plant.define("SHADOWED", "SELECT id FROM sensors", "id INTEGER");
    plant.schema.add("TOTAL", AggregateFunctionImpl.create(Natives.class));
    plant.schema.add("NATIVE_ROWS", TableFunctionImpl.create(Natives.class, "rows"));
    return plant;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT val FROM sensors, LATERAL TABLE(scaled(id, factor))",
        "SELECT val FROM sensors, LATERAL TABLE(scaled(p_id => id))",
        "SELECT sum_of FROM dest, LATERAL TABLE(typed(k))",
        "SELECT id FROM dest, LATERAL TABLE(shadowed(k))",
        "SELECT celsius FROM dest, LATERAL TABLE(page(k, v))",
        "SELECT t.place.zip FROM sites t",
        "SELECT total(k) FROM dest",
        "SELECT * FROM top_level"
      })
  void aCalciteSchemaIsTheCatalogOfText(String sql) {
    Plant plant = host();
    StatementLineage text = analysed(Dialect.ANSI, SchemaInputs.of(plant.root), "S", sql);
    assertThat(text.diagnostics()).isEmpty();
    assertThat(plant.lineage(sql)).isEqualTo(show(text));
  }

  @Test
  void viewsAreReadAndWhatIsBrokenCostsOnlyItself() {
    Plant plant = host();
    plant.schema.add(
        "WARM",
        ViewTable.viewMacro(
            plant.schema, "SELECT celsius FROM readings", List.of("S"), null, false));
    plant.schema.add(
        "BAD",
        ViewTable.viewMacro(plant.schema, "SELECT nope FROM readings", List.of("S"), null, false));
    List<Input> catalog = SchemaInputs.of(plant.root);
    assertThat(catalog)
        .filteredOn(Input.Unreadable.class::isInstance)
        .extracting(Input::file)
        .containsExactly("schema:S.BAD");
    assertThat(Analyzer.of(Dialect.ANSI).analyze(catalog).statements())
        .filteredOn(statement -> statement.file().equals("schema:S.WARM"))
        .extracting(OneCatalogTest::show)
        .containsExactly("readings.celsius");
    assertThat(
            analysed(Dialect.ANSI, catalog, "S", "SELECT n FROM TABLE(native_rows(1))")
                .calls()
                .get(0)
                .resolution())
        .isEqualTo(Resolution.OPAQUE);
    for (Dialect dialect : List.of(Dialect.POSTGRES, Dialect.SNOWFLAKE, Dialect.TSQL)) {
      assertThat(show(analysed(dialect, catalog, "\"S\"", "SELECT * FROM \"WARM\"")))
          .isEqualTo("warm.celsius");
    }
  }
}
