package dev.calcitelineage.metadata.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.model.Output;
import dev.calcitelineage.planner.MemoryTable;
import dev.calcitelineage.planner.PlanLineage;
import dev.calcitelineage.planner.Plant;
import java.util.List;
import java.util.Set;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.interpreter.Bindables;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableModify;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.stream.LogicalDelta;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calcite's operators, each in the plan of a query and beside its lineage. */
class OperatorLineageTest {
  private final Plant plant = new Plant();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
      SELECT id, factor + 1, 1 FROM sensors WHERE name = 'a' ORDER BY factor \
        ==> sensors.id | sensors.factor:TRA | - || sensors.factor:SOR sensors.name:FIL
      SELECT CASE WHEN 1 = 0 THEN id WHEN name = 'a' THEN factor END FROM sensors \
        ==> sensors.factor:TRA sensors.id:TRA sensors.name:CON
      SELECT name, celsius FROM sensors LEFT JOIN readings ON id = sensor_id \
        ==> sensors.name | readings.celsius || readings.sensor_id:JOI sensors.id:JOI
      SELECT name, sum(factor) FILTER (WHERE id > 1), count(*), grouping(name) FROM sensors GROUP BY ROLLUP(name) \
        ==> sensors.name | sensors.factor:AGG sensors.id:CON | - | sensors.name:GRO || sensors.name:GRO
      SELECT listagg(name) WITHIN GROUP (ORDER BY id), percentile_disc(0.5) WITHIN GROUP (ORDER BY factor) FROM sensors \
        ==> sensors.id:SOR sensors.name:AGG | sensors.factor:AGG
      SELECT max(celsius) OVER (PARTITION BY sensor_id), lag(celsius) OVER (ORDER BY ts) FROM readings \
        ==> readings.celsius:AGG readings.sensor_id:WIN | readings.celsius:TRA readings.ts:WIN
      SELECT id FROM sensors UNION SELECT k FROM dest EXCEPT SELECT celsius FROM readings \
        ==> dest.k sensors.id || readings.celsius:FIL
      SELECT * FROM (VALUES (1, 2)) ==> - | -
      SELECT id FROM sensors TABLESAMPLE BERNOULLI(50) LIMIT 1 ==> sensors.id
      SELECT (SELECT celsius FROM readings WHERE sensor_id = id) FROM sensors \
        ==> readings.celsius readings.sensor_id:FIL sensors.id:FIL
      SELECT EXISTS (SELECT celsius FROM readings WHERE sensor_id = id), id IN (SELECT k FROM dest) FROM sensors \
        ==> readings.sensor_id:FIL sensors.id:FIL | dest.k:TRA sensors.id:TRA
      SELECT CASE WHEN EXISTS (SELECT 1 FROM dest WHERE k = id) THEN name END FROM sensors \
        ==> dest.k:CON sensors.id:CON sensors.name:TRA
      SELECT max((SELECT celsius + factor FROM readings)) FROM sensors \
        ==> readings.celsius:AGG sensors.factor:AGG
      SELECT id FROM sensors GROUP BY id HAVING EXISTS (SELECT 1 FROM dest WHERE k = id) \
        ==> sensors.id || dest.k:FIL sensors.id:FIL sensors.id:GRO
      SELECT v FROM sensors, LATERAL (SELECT celsius * factor AS v FROM readings WHERE sensor_id = id) \
        ==> readings.celsius:TRA sensors.factor:TRA || readings.sensor_id:FIL sensors.id:FIL
      SELECT t.place.city, t.rooms[1].area FROM sites t ==> sites.place.city | sites.rooms.area:TRA
      SELECT t.r.y FROM (SELECT CAST(ROW(id, factor) AS ROW(x INTEGER, y INTEGER)) AS r FROM sensors) t \
        ==> sensors.factor:TRA
      SELECT t.place.zip FROM (SELECT place FROM sites UNION ALL SELECT ROW(name, id) FROM sensors) t \
        ==> sensors.id sites.place.zip
      SELECT tag, n FROM sites, UNNEST(tags) WITH ORDINALITY AS u(tag, n) ==> sites.tags:TRA | -
      SELECT storey, tag FROM sites, UNNEST(rooms, tags) AS u(area, storey, tag) ==> sites.rooms.storey:TRA | sites.tags:TRA
      SELECT ARRAY(SELECT celsius FROM readings WHERE sensor_id = 1) FROM dest \
        ==> readings.celsius:AGG readings.sensor_id:FIL
      SELECT celsius FROM readings FOR SYSTEM_TIME AS OF TIMESTAMP '2020-01-01 00:00:00' ==> readings.celsius
      SELECT celsius, "window_end" FROM TABLE(TUMBLE(TABLE readings, DESCRIPTOR(ts), INTERVAL '1' HOUR)) \
        ==> readings.celsius | readings.ts:TRA
      SELECT "window_start" FROM TABLE(HOP(TABLE readings, DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '2' HOUR)) \
        ==> readings.ts:TRA
      SELECT "window_start" FROM TABLE(SESSION(TABLE readings, DESCRIPTOR(ts), DESCRIPTOR(sensor_id), INTERVAL '1' HOUR)) \
        ==> readings.sensor_id:WIN readings.ts:TRA
      SELECT "window_start" FROM TABLE(SESSION(DATA => TABLE readings, KEY => DESCRIPTOR(sensor_id), TIMECOL => DESCRIPTOR(ts), SIZE => INTERVAL '1' HOUR)) \
        ==> readings.sensor_id:WIN readings.ts:TRA
      SELECT * FROM readings MATCH_RECOGNIZE (PARTITION BY sensor_id ORDER BY ts \
          MEASURES LAST(up.ts) AS peak, max(up.celsius) AS high PATTERN (up+) DEFINE up AS up.celsius > PREV(up.celsius)) \
        ==> readings.sensor_id | readings.ts:TRA | readings.celsius:AGG || readings.celsius:FIL readings.sensor_id:GRO readings.ts:SOR
      INSERT INTO dest SELECT id, factor FROM sensors WHERE name = 'a' ==> sensors.id | sensors.factor || sensors.name:FIL
      UPDATE dest SET v = k + 1 WHERE v > 0 ==> dest.k:TRA || dest.v:FIL
      MERGE INTO dest USING sensors ON k = id WHEN MATCHED THEN UPDATE SET v = v + 1 WHEN NOT MATCHED THEN INSERT VALUES (id, factor) \
        ==> sensors.id | dest.v:TRA sensors.factor || dest.k:JOI sensors.id:JOI
      MERGE INTO dest USING sensors ON k = id WHEN MATCHED THEN UPDATE SET v = factor \
        ==> sensors.factor || dest.k:JOI sensors.id:JOI
      """)
  void followsTheQuery(String sql, String expected) {
    assertThat(plant.lineage(sql)).isEqualTo(expected);
    RelNode plan = plant.plan(sql);
    if (!(plan instanceof TableModify)) {
      Plant.assertOriginsAreAViewOfLineage(plan);
    }
  }

  @Test
  void followsRecursionToItsFixedPoint() {
    RelBuilder b = builder();
    RelNode plan =
        b.scan("SENSORS")
            .project(b.field("ID"), b.field("FACTOR"), b.field("FACTOR"))
            .transientScan("R")
            .project(b.field(2), b.field(0), b.field(1))
            .filter(b.isNotNull(b.field(0)))
            .repeatUnion("R", true)
            .build();
    String all = "sensors.factor sensors.id";
    assertThat(Plant.lineage(plan))
        .isEqualTo(all + " | " + all + " | " + all + " || sensors.factor:FIL sensors.id:FIL");
  }

  @Test
  void aDeleteHasATargetAndRowsAndNoColumns() {
    Output output = plant.report("DELETE FROM dest WHERE k = 1").output();
    assertThat(output.target()).isEqualTo("S.DEST");
    assertThat(output.columns()).isEmpty();
    assertThat(Plant.show(output.rows())).isEqualTo("dest.k:FIL");
  }

  @Test
  void theRowCountOfAWriteHasNoOrigin() {
    RelNode plan = plant.plan("INSERT INTO dest SELECT id, factor FROM sensors");
    assertThat(plan.getCluster().getMetadataQuery().getColumnOrigins(plan, 0)).isEmpty();
  }

  @Test
  void putsAFlattenedStructTogetherAgain() {
    plant.schema.add("PLACES", MemoryTable.of("place ROW(city VARCHAR, zip INTEGER), id INTEGER"));
    RelNode insert = plant.plan("INSERT INTO places SELECT place, id FROM sites");
    TableModify modify = (TableModify) insert;
    RelBuilder b =
        RelFactories.LOGICAL_BUILDER.create(insert.getCluster(), null).push(modify.getInput());
    b.project(b.dot(b.field(0), 0), b.dot(b.field(0), 1), b.field(1));
    RelNode flat =
        LogicalTableModify.create(
            modify.getTable(),
            modify.getCatalogReader(),
            b.build(),
            TableModify.Operation.INSERT,
            null,
            null,
            true);
    assertThat(Plant.lineage(flat)).isEqualTo("sites.place.city sites.place.zip | sites.id");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
      SELECT lag(celsius, 2) OVER (PARTITION BY sensor_id ORDER BY ts) FROM readings ==> EnumerableWindow \
        ==> readings.celsius:TRA readings.sensor_id:WIN readings.ts:WIN
      SELECT id + 1 FROM sensors WHERE factor > 1 LIMIT 1 ==> EnumerableLimit ==> sensors.id:TRA || sensors.factor:FIL
      SELECT ARRAY(SELECT celsius FROM readings) FROM dest ==> EnumerableCollect ==> readings.celsius:AGG
      SELECT tag FROM sites, UNNEST(tags) AS u(tag) ==> EnumerableUncollect ==> sites.tags:TRA
      SELECT (SELECT celsius FROM readings) FROM dest ==> SINGLE_VALUE ==> readings.celsius
      SELECT name FROM sensors WHERE id IN (SELECT k FROM dest) ==> Join ==> sensors.name || dest.k:JOI sensors.id:JOI
      """)
  void followsPhysicalOperators(String sql, String operator, String expected) {
    RelNode plan = Plant.optimise(plant.plan(sql), Programs.standard());
    assertThat(RelOptUtil.toString(plan)).contains(operator);
    // Whether a semi-join first groups its right side is the planner's choice.
    assertThat(Plant.lineage(plan).replace("dest.k:GRO ", "")).isEqualTo(expected);
  }

  @Test
  void looksThroughThePlannersOwnNodes() {
    String sql = "SELECT name, celsius + 1 FROM sensors JOIN readings ON id = sensor_id";
    String expected = plant.lineage(sql);

    HepPlanner hep = new HepPlanner(HepProgram.builder().build());
    hep.setRoot(plant.plan(sql));
    assertThat(hep.getRoot()).isInstanceOf(HepRelVertex.class);
    assertThat(Plant.lineage(hep.getRoot())).isEqualTo(expected);

    RelNode plan = plant.plan(sql);
    RelOptPlanner volcano = plan.getCluster().getPlanner();
    RelOptUtil.registerDefaultRules(volcano, false, false);
    volcano.setRoot(
        volcano.changeTraits(plan, plan.getTraitSet().replace(EnumerableConvention.INSTANCE)));
    assertThat(volcano.getRoot()).isInstanceOf(RelSubset.class);
    assertThat(Plant.lineage(volcano.getRoot())).isEqualTo(expected);
    volcano.findBestExp();
    assertThat(Plant.lineage(volcano.getRoot())).isEqualTo(expected);
  }

  @Test
  void followsJoinsThatRulesMake() {
    HepPlanner hep =
        new HepPlanner(HepProgram.builder().addRuleInstance(CoreRules.JOIN_TO_MULTI_JOIN).build());
    String sql =
        "SELECT name, v FROM sensors JOIN readings ON id = sensor_id LEFT JOIN dest ON k = celsius";
    hep.setRoot(plant.plan(sql));
    RelNode plan = hep.findBestExp();
    assertThat(RelOptUtil.toString(plan)).contains("MultiJoin");
    assertThat(Plant.lineage(plan)).isEqualTo(plant.lineage(sql));
  }

  @Test
  void followsAScanThatFiltersAndProjects() {
    RelBuilder b = builder().scan("SENSORS");
    RexNode filter = b.isNotNull(b.field("NAME"));
    RelNode scan =
        Bindables.BindableTableScan.create(
            b.getCluster(), b.peek().getTable(), List.of(filter), List.of(2, 0));
    assertThat(Plant.lineage(scan)).isEqualTo("sensors.factor | sensors.id || sensors.name:FIL");
  }

  @Test
  void passesThroughExchanges() {
    RelNode plan =
        builder()
            .scan("DEST")
            .exchange(RelDistributions.SINGLETON)
            .sortExchange(RelDistributions.hash(List.of(0)), RelCollations.of(1))
            .build();
    assertThat(Plant.lineage(LogicalDelta.create(plan))).isEqualTo("dest.k | dest.v || dest.v:SOR");
  }

  @Test
  void aCorrelationThatNothingSetsIsAMarker() {
    RelNode plan = plant.plan("SELECT * FROM sensors, LATERAL (SELECT k + factor FROM dest)");
    assertThat(Plant.lineage(plan.getInput(0).getInput(1)))
        .isEqualTo("$cor0.factor?:TRA dest.k:TRA");
  }

  @Test
  void aDeepPlanCostsNoStack() {
    RelBuilder b = builder();
    RelNode plan = b.scan("DEST").build();
    RexNode key = b.getRexBuilder().makeInputRef(plan, 0);
    for (int i = 0; i < 20_000; i++) {
      plan =
          LogicalProject.create(
              plan,
              List.of(),
              List.of(b.call(SqlStdOperatorTable.UNARY_MINUS, key)),
              List.of("K"),
              Set.of());
    }
    assertThat(Plant.lineage(plan)).isEqualTo("dest.k:TRA");
  }

  private RelBuilder builder() {
    RelOptCluster cluster = plant.frontEnd().newCluster(PlanLineage.DEFAULT);
    return RelFactories.LOGICAL_BUILDER.create(
        cluster, plant.frontEnd().catalog(cluster.getTypeFactory()));
  }
}
