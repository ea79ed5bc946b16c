package dev.calcitelineage.planner;

import static dev.calcitelineage.planner.MemoryTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.tools.Program;
import org.apache.calcite.util.Util;

/** A small host: the schema S, with sensors and their readings. */
public final class Plant {
  public final SchemaPlus root;
  public final SchemaPlus schema;

  public Plant() {
    this(CalciteSchema.createRootSchema(false).plus());
  }

  public Plant(SchemaPlus root) {
    this.root = root;
    schema = root.add("S", new AbstractSchema());
    schema.add(
        "SENSORS",
        MemoryTable.of(
            "id INTEGER, name VARCHAR, factor INTEGER",
            row(1, "roof", 10),
            row(2, "cellar", 100),
            row(3, "spare", null)));
    schema.add(
        "READINGS",
        MemoryTable.of(
            "sensor_id INTEGER, celsius INTEGER, ts TIMESTAMP",
            row(1, 20, 0L),
            row(1, 22, 60_000L),
            row(2, 7, 0L)));
    schema.add("DEST", MemoryTable.of("k INTEGER, v INTEGER"));
    schema.add(
        "SITES",
        MemoryTable.of(
            "id INTEGER, place ROW(city VARCHAR, zip INTEGER), tags VARCHAR ARRAY, rooms ROW(area INTEGER, storey INTEGER) ARRAY"));
    define(
        "SCALED",
        "SELECT celsius * p_factor AS val, ts FROM readings WHERE sensor_id = p_id",
        "p_id INTEGER",
        "p_factor INTEGER 2");
  }

  /** Each parameter is a name, a type and perhaps a default. */
  public static SqlFunctionDefinition.Builder function(String body, String... parameters) {
    SqlFunctionDefinition.Builder builder = SqlFunctionDefinition.builder().body(body);
    for (String parameter : parameters) {
      String[] parts = parameter.split(" ", 3);
      builder.addParameters(
          new SqlFunctionDefinition.Parameter(
              parts[0], parts[1], parts.length > 2 ? parts[2] : null));
    }
    return builder;
  }

  public SqlBodiedFunction define(String name, String body, String... parameters) {
    return function(body, parameters).build().addTo(schema, name);
  }

  public SqlFrontEnd frontEnd() {
    CalciteConnectionConfig config =
        CalciteConnectionConfig.DEFAULT.set(
            CalciteConnectionProperty.FUN, "standard,spark,postgresql");
    return new SqlFrontEnd(CalciteSchema.from(root), List.of("S"), config);
  }

  public RelNode plan(String sql) {
    RelRoot plan = frontEnd().convert(sql, frontEnd().newCluster(PlanLineage.DEFAULT));
    return plan.project();
  }

  public PlanReport report(String sql) {
    return PlanLineage.DEFAULT.analyze(plan(sql));
  }

  public String lineage(String sql) {
    return show(report(sql));
  }

  public static String lineage(RelNode plan) {
    return show(PlanLineage.DEFAULT.analyze(plan));
  }

  /** Each column's sources between bars, then those of the rows. */
  public static String show(PlanReport report) {
    String columns =
        report.output().columns().stream()
            .map(column -> show(column.sources()))
            .collect(Collectors.joining(" | "));
    return report.output().rows().isEmpty()
        ? columns
        : columns + " || " + show(report.output().rows());
  }

  /** In lower case and order, without the schema S. A marker has a "?", an assumed edge a "~". */
  public static String show(List<Source> sources) {
    if (sources.isEmpty()) {
      return "-";
    }
    return sources.stream()
        .map(
            source ->
                source.name().toLowerCase(Locale.ROOT).replaceFirst("^s\\.", "")
                    + (source.unresolved() ? "?" : "")
                    + (source.assumed() ? "~" : "")
                    + (source.role() == Role.IDENTITY
                        ? ""
                        : ":" + source.role().name().substring(0, 3)))
        .sorted()
        .collect(Collectors.joining(" "));
  }

  /** What plain getColumnOrigins says, with a "'" for a derived origin. */
  public static Set<String> origins(RelMetadataQuery mq, RelNode rel, int column) {
    return mq.getColumnOrigins(rel, column).stream()
        .map(
            origin ->
                Util.last(origin.getOriginTable().getQualifiedName())
                    + "."
                    + origin
                        .getOriginTable()
                        .getRowType()
                        .getFieldNames()
                        .get(origin.getOriginColumnOrdinal())
                    + (origin.isDerived() ? "'" : ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The origins of each column are its direct sources, its conditions and its window keys. */
  public static void assertOriginsAreAViewOfLineage(RelNode plan) {
    List<ColumnLineage> columns = PlanLineage.DEFAULT.analyze(plan).output().columns();
    for (int i = 0; i < columns.size(); i++) {
      Set<String> expected =
          columns.get(i).sources().stream()
              .filter(source -> source.role().compareTo(Role.WINDOW) <= 0)
              .map(source -> source.table().replaceFirst("^S\\.", "") + "." + source.column())
              .collect(Collectors.toSet());
      assertThat(
              origins(plan.getCluster().getMetadataQuery(), plan, i).stream()
                  .map(origin -> origin.replace("'", ""))
                  .collect(Collectors.toSet()))
          .isEqualTo(expected);
    }
  }

  /** Runs a program, asking for a plan that Linq4j can run. */
  public static RelNode optimise(RelNode plan, Program program) {
    RelOptPlanner planner = plan.getCluster().getPlanner();
    RelOptUtil.registerDefaultRules(planner, false, false);
    return program.run(
        planner,
        plan,
        plan.getTraitSet().replace(EnumerableConvention.INSTANCE).simplify(),
        List.of(),
        List.of());
  }

  /** The rows of a query, as sorted text. */
  public static List<String> rows(Connection connection, String sql, Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<String> rows = new ArrayList<>();
      try (ResultSet results = statement.executeQuery()) {
        while (results.next()) {
          StringJoiner row = new StringJoiner(",");
          for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
            row.add(results.getString(i));
          }
          rows.add(row.toString());
        }
      }
      Collections.sort(rows);
      return rows;
    }
  }
}
