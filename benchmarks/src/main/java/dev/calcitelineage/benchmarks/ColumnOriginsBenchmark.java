package dev.calcitelineage.benchmarks;

import dev.calcitelineage.planner.PlanLineage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.tools.RelConversionException;
import org.apache.calcite.tools.ValidationException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The origins of all columns of a set of plans, each from a new metadata query, by Calcite's
 * handlers and by ours. Plans for which Calcite has no answer are left out.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 8, time = 1)
public class ColumnOriginsBenchmark {
  private static final String TABLES =
      """
      CREATE TABLE sites (id INTEGER, city VARCHAR, region VARCHAR, opened DATE);
      CREATE TABLE sensors (id INTEGER, site_id INTEGER, name VARCHAR, factor DOUBLE);
      CREATE TABLE readings (sensor_id INTEGER, celsius DOUBLE, humidity DOUBLE, taken TIMESTAMP);
      """;

  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM readings WHERE celsius > 20",
          """
          SELECT region, city, avg(celsius * factor), max(humidity), count(*)
          FROM sites JOIN sensors ON site_id = sites.id JOIN readings ON sensor_id = sensors.id
          WHERE opened < DATE '2020-01-01' AND name LIKE 'r%' GROUP BY region, city ORDER BY 3""",
          """
          WITH warm AS (SELECT sensor_id, max(celsius) AS peak FROM readings GROUP BY sensor_id)
          SELECT name, CASE WHEN peak > 30 THEN peak ELSE factor END, rank() OVER (ORDER BY peak)
          FROM sensors LEFT JOIN warm ON sensor_id = id
          UNION ALL SELECT city, 0, id FROM sites""");

  /** A folder with a schema.sql and one query in each other file; with none, the queries above. */
  @Param("")
  public String workload = "";

  @Param({"calcite", "ours"})
  public String handlers = "";

  private final List<RelNode> plans = new ArrayList<>();

  @Setup
  public void plan() throws IOException {
    SchemaPlus schema =
        HostSchema.of(
            workload.isEmpty() ? TABLES : Files.readString(Path.of(workload, "schema.sql")));
    for (String sql : workload.isEmpty() ? QUERIES : queries(Path.of(workload))) {
      RelNode plan;
      try {
        plan = HostSchema.plan(schema, sql);
      } catch (SqlParseException | ValidationException | RelConversionException e) {
        continue;
      }
      RelMetadataQuery stock = plan.getCluster().getMetadataQuery();
      if (IntStream.range(0, plan.getRowType().getFieldCount())
          .allMatch(i -> stock.getColumnOrigins(plan, i) != null)) {
        plans.add(plan);
      }
      if (handlers.equals("ours")) {
        PlanLineage.DEFAULT.install(plan.getCluster());
      }
    }
    System.out.println(plans.size() + " plans");
  }

  @Benchmark
  public int allColumns() {
    int origins = 0;
    for (RelNode plan : plans) {
      plan.getCluster().invalidateMetadataQuery();
      RelMetadataQuery mq = plan.getCluster().getMetadataQuery();
      for (int i = 0; i < plan.getRowType().getFieldCount(); i++) {
        origins += mq.getColumnOrigins(plan, i).size();
      }
    }
    return origins;
  }

  private static List<String> queries(Path folder) throws IOException {
    List<String> queries = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(file -> !file.endsWith("schema.sql")).sorted().toList()) {
        queries.add(Files.readString(file));
      }
    }
    return queries;
  }
}
