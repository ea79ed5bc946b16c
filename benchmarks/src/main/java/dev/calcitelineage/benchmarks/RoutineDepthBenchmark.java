package dev.calcitelineage.benchmarks;

import dev.calcitelineage.planner.PlanLineage;
import dev.calcitelineage.planner.PlanReport;
import dev.calcitelineage.planner.SqlFunctionDefinition;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.calcite.schema.SchemaPlus;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The lineage of a call at the top of many SQL-bodied functions, none of them read before. In a
 * chain each calls the next once; in a diamond both of a level call both of the next.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 8, time = 3)
@Measurement(iterations = 5, time = 2)
public class RoutineDepthBenchmark {
  @Param({"chain 250", "chain 500", "chain 1000", "diamond 10", "diamond 20", "diamond 40"})
  public String shape = "";

  private SchemaPlus schema = HostSchema.of("");
  private int depth;

  @Setup(Level.Invocation)
  public void define() {
    schema = HostSchema.of("CREATE TABLE t (a INTEGER, b INTEGER);");
    depth = Integer.parseInt(shape.substring(shape.indexOf(' ') + 1));
    List<String> sides = shape.startsWith("chain") ? List.of("F") : List.of("F", "G");
    for (int level = 1; level <= depth; level++) {
      int below = level - 1;
      String body =
          level == 1
              ? "SELECT a + p AS x FROM t"
              : sides.stream()
                  .map(side -> "SELECT x FROM TABLE(" + side + below + "(p))")
                  .collect(Collectors.joining(" UNION ALL "));
      for (String side : sides) {
        SqlFunctionDefinition.builder()
            .parameter("p", "INTEGER")
            .body(body)
            .build()
            .addTo(schema, side + level);
      }
    }
  }

  @Benchmark
  public PlanReport lineage() throws Exception {
    return PlanLineage.DEFAULT.analyze(
        HostSchema.plan(schema, "SELECT x FROM t, LATERAL TABLE(f" + depth + "(b))"));
  }
}
