package dev.calcitelineage.benchmarks;

import com.google.common.base.Preconditions;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.workspace.Input;
import dev.calcitelineage.workspace.Refresh;
import dev.calcitelineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Replacing one routine among 10,000 statements, 20 of which call it, beside a full analysis. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class RefreshBenchmark {
  private final List<Input> inputs = new ArrayList<>();
  private Workspace workspace = Workload.analyzer(1).open(List.of());
  private boolean flipped;

  private static Input routine(String column) {
    return Input.sql(
        "routine.sql",
        "CREATE FUNCTION f(p int) RETURNS TABLE (v int) LANGUAGE sql AS 'SELECT "
            + column
            + " FROM t WHERE b = p'");
  }

  @Setup
  public void generate() {
    inputs.add(
        Input.sql("tables.sql", "CREATE TABLE t (a int, b int); CREATE TABLE u (c int, d int)"));
    inputs.add(routine("a"));
    for (int file = 0; file < 100; file++) {
      String plain =
          "INSERT INTO u SELECT t.a + u.c, sum(u.d) FROM t JOIN u ON u.c = t.b GROUP BY 1;\n";
      inputs.add(
          Input.sql(
              file + ".sql",
              plain.repeat(99) + (file % 5 == 0 ? "SELECT f.v FROM u, f(u.c) f" : plain)));
    }
    workspace = Workload.analyzer(1).open(inputs);
    Preconditions.checkState(replaceOneRoutine().statements().size() == 21);
  }

  @Benchmark
  public Refresh replaceOneRoutine() {
    flipped = !flipped;
    return workspace.put(routine(flipped ? "b" : "a"));
  }

  @Benchmark
  public Report fullAnalysis() {
    return Workload.analyzer(1).analyze(inputs);
  }
}
