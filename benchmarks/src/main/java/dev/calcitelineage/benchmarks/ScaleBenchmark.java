package dev.calcitelineage.benchmarks;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.export.JsonReportWriter;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Context;
import dev.calcitelineage.workspace.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A query log against 100,000 tables of ten columns and 10,000 routines, in a 1 GiB heap. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
    value = 1,
    jvmArgs = {"-Xmx1g", "-XX:+UseSerialGC"})
public class ScaleBenchmark {
  private static final int TABLES = 100_000;
  private static final int ROUTINES = 10_000;
  private static final String COLUMNS =
      IntStream.range(0, 10).mapToObj(i -> "c" + i + " int").collect(Collectors.joining(", "));

  @Param({"250000", "500000", "1000000"})
  public int statements;

  /** Made when it is asked for, as the rows of a streamed log are. */
  private static Input input(int number) {
    if (number < TABLES) {
      return Input.sql("t" + number + ".sql", "CREATE TABLE t" + number + " (" + COLUMNS + ")");
    }
    int routine = number - TABLES;
    if (routine < ROUTINES) {
      String body = "SELECT c4 * p FROM t" + routine + " WHERE c0 = p";
      return Input.sql(
          "f" + routine + ".sql",
          "CREATE FUNCTION f"
              + routine
              + "(p int) RETURNS TABLE (v int) LANGUAGE sql AS '"
              + body
              + "'");
    }
    Random random = new Random(number * 0x9E3779B97F4A7C15L);
    String sql =
        "INSERT INTO t"
            + random.nextInt(TABLES)
            + " (c0, c1) SELECT x.c0, x.c1 + y.v FROM t"
            + random.nextInt(TABLES)
            + " x, LATERAL f"
            + random.nextInt(ROUTINES)
            + "(x.c2) y WHERE x.c3 > "
            + number;
    return new Input.Script("log.csv", Context.DEFAULT, () -> sql, number, null);
  }

  @Benchmark
  public void analyze() throws IOException {
    int count = TABLES + ROUTINES + statements;
    JsonReportWriter writer = new JsonReportWriter(OutputStream.nullOutputStream());
    Iterable<Input> inputs =
        () -> IntStream.range(0, count).mapToObj(ScaleBenchmark::input).iterator();
    Analyzer.of(Dialect.POSTGRES).analyze(inputs, writer);
    writer.finish();
  }
}
