package dev.calcitelineage.benchmarks;

import com.google.common.base.Preconditions;
import dev.calcitelineage.impact.LineageGraph;
import dev.calcitelineage.impact.Question;
import dev.calcitelineage.impact.Trace;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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
 * A trace should cost in proportion to {@code hops}, whatever {@code edges} is. The graph is
 * pipelines of a thousand tables, each of which copies ten columns from the one before.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class TraceBenchmark {
  private static final int STAGES = 1000;
  private static final int COLUMNS = 10;

  @Param({"10000", "1000000"})
  public int edges;

  @Param({"10", "100", "1000"})
  public int hops;

  private LineageGraph graph = LineageGraph.collect(sink -> {});

  @Setup
  public void build() {
    graph =
        LineageGraph.collect(
            sink -> {
              for (int i = 0; i < edges / COLUMNS; i++) {
                sink.statement(copy(i / STAGES, i % STAGES));
              }
            });
    Preconditions.checkState(
        graph.edges().size() == edges
            && upstream().hops().size() == hops
            && downstream().hops().size() == hops);
  }

  @Benchmark
  public Trace upstream() {
    return graph.trace(Question.upstream(table(0, hops) + ".c0"));
  }

  @Benchmark
  public Trace downstream() {
    return graph.trace(Question.downstream(table(0, STAGES - hops) + ".c0"));
  }

  private static StatementLineage copy(int pipeline, int stage) {
    String from = table(pipeline, stage);
    List<ColumnLineage> columns =
        IntStream.range(0, COLUMNS)
            .mapToObj(i -> "c" + i)
            .map(
                name ->
                    new ColumnLineage(
                        name, Inputs.of(List.of(Source.of(from, name, Role.IDENTITY))), null, null))
            .toList();
    Output output =
        new Output(table(pipeline, stage + 1), Output.Kind.TABLE, false, columns, Inputs.NONE);
    return new StatementLineage(
        "load.sql",
        null,
        new Span(stage + 1, 1, stage + 1, 1),
        "INSERT",
        Status.ANALYZED,
        "",
        List.of(from),
        List.of(),
        List.of(output),
        List.of(),
        List.of());
  }

  private static String table(int pipeline, int stage) {
    return "pipeline" + pipeline + ".stage" + stage;
  }
}
