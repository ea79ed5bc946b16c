package dev.calcitelineage.workspace;

import static dev.calcitelineage.workspace.Lineages.POSTGRES;
import static dev.calcitelineage.workspace.Lineages.sources;
import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.calcite.config.Lex;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
  private static final Input TABLES =
      Input.sql("tables.sql", "CREATE TABLE t (a int, b int); CREATE TABLE s.t (a int);");
  private static final Input OUTER = function("wrapper", "SELECT v FROM leaf()");
  private static final Input QUERIES =
      Input.sql(
          "queries.sql", "SELECT v FROM wrapper();\nSELECT a FROM s.t;\nSELECT v FROM leaf();");

  private static Input function(String name, String body) {
    return Input.sql(
        name + ".sql",
        "CREATE FUNCTION " + name + "() RETURNS TABLE (v int) LANGUAGE sql AS $$ " + body + " $$");
  }

  private static List<String> places(Refresh refresh) {
    return refresh.statements().stream()
        .map(statement -> statement.file() + ":" + statement.span().line())
        .toList();
  }

  @Test
  void replacingARoutineRedoesExactlyItsDependents() {
    Workspace workspace =
        POSTGRES.open(List.of(TABLES, function("leaf", "SELECT a FROM t"), OUTER, QUERIES));
    Refresh refresh = workspace.put(function("leaf", "SELECT b FROM t"));
    assertThat(places(refresh))
        .containsExactly("leaf.sql:1", "wrapper.sql:1", "queries.sql:1", "queries.sql:3");
    assertThat(sources(refresh.statements().get(2), 0)).containsExactly("public.t.b");
  }

  @Test
  void addingARoutineResolvesItsCallersAndRemovingItUndoesThat() {
    Workspace workspace = POSTGRES.open(List.of(TABLES, OUTER, QUERIES));
    Report before = workspace.report();
    Input leaf = function("leaf", "SELECT a FROM t");
    assertThat(workspace.put(leaf).statements())
        .hasSize(4)
        .allMatch(statement -> statement.status() == Status.ANALYZED);
    assertThat(places(workspace.remove(leaf)))
        .containsExactly("wrapper.sql:1", "queries.sql:1", "queries.sql:3");
    assertThat(workspace.report()).isEqualTo(before);
  }

  @Test
  void anUnchangedInputCostsNothing() {
    Workspace workspace = POSTGRES.open(List.of(TABLES, OUTER, QUERIES));
    assertThat(workspace.sync(List.of(TABLES, OUTER, QUERIES)).statements()).isEmpty();
  }

  @Test
  void aChangeReachesThroughATemporaryTable() {
    Input script =
        Input.sql(
            "etl.sql",
            "CREATE TEMP TABLE x AS SELECT v FROM leaf();\nSELECT a FROM s.t;\nSELECT v FROM x;");
    Workspace workspace =
        POSTGRES.open(List.of(TABLES, function("leaf", "SELECT a FROM t"), script));
    Refresh refresh = workspace.put(function("leaf", "SELECT b FROM t"));
    assertThat(places(refresh)).containsExactly("leaf.sql:1", "etl.sql:1", "etl.sql:3");
    assertThat(sources(refresh.statements().get(2), 0)).containsExactly("public.t.b");
  }

  @Test
  void anySeriesOfEditsEndsAsAFreshAnalysisDoes() {
    for (int seed = 0; seed < Integer.getInteger("seeds", 150); seed++) {
      Random random = new Random(seed);
      RandomScripts scripts = new RandomScripts(random);
      Map<String, Input> inputs = new LinkedHashMap<>();
      Workspace workspace = POSTGRES.open(List.of());
      for (int edit = 0; edit < 15; edit++) {
        Input input = Input.sql("f" + random.nextInt(6) + ".sql", scripts.script());
        int kind = random.nextInt(8);
        if (kind == 0) {
          inputs.remove(input.file());
          workspace.remove(input);
        } else if (kind == 1) {
          List<Input> shuffled = new ArrayList<>(inputs.values());
          Collections.shuffle(shuffled, random);
          inputs.clear();
          shuffled.forEach(one -> inputs.put(one.file(), one));
          workspace.sync(shuffled);
        } else {
          inputs.put(input.file(), input);
          workspace.put(input);
        }
        Report fresh = POSTGRES.analyze(inputs.values());
        Report kept = workspace.report();
        String where = "seed " + seed + ", edit " + edit;
        assertThat(kept.statements()).as(where).containsExactlyElementsOf(fresh.statements());
        assertThat(kept).as(where).isEqualTo(fresh);
      }
    }
  }

  @Test
  void calciteValidatesAgainstItsTablesAndFunctions() throws Exception {
    Workspace workspace = POSTGRES.open(List.of(TABLES, function("leaf", "SELECT a FROM t")));
    SchemaPlus schema = Frameworks.createRootSchema(false).add("warehouse", workspace.schema());
    Planner planner =
        Frameworks.getPlanner(
            Frameworks.newConfigBuilder()
                .defaultSchema(schema)
                .parserConfig(SqlParser.config().withLex(Lex.JAVA))
                .build());
    RelDataType row =
        planner.validateAndGetType(
                planner.parse("SELECT * FROM s.t, TABLE(warehouse.public.leaf())"))
            .right;
    assertThat(row.getFieldNames()).containsExactly("a", "v");
  }
}
