package dev.calcitelineage.benchmarks;

import com.google.common.io.CountingOutputStream;
import dev.calcitelineage.export.JsonReportWriter;
import dev.calcitelineage.ingest.QueryLog;
import dev.calcitelineage.ingest.SqlFiles;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.model.TableInfo;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Context;
import dev.calcitelineage.workspace.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Time and report size for each {@link GrowthInput} at two sizes, from a cold JVM with a 512 MiB
 * heap. A statement that is not read, or that meets a limit, fails the run.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(
    value = 1,
    jvmArgs = {"-Xmx512m", "-XX:+UseSerialGC", "-XX:FreqInlineSize=100", "-XX:InlineSmallCode=500"})
@SuppressWarnings("NullAway.Init")
public class GrowthBenchmark {
  @Param public GrowthInput input;

  @Param({"small", "large"})
  public String size;

  private Path file;

  /** What JMH prints beside the time. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class ReportSize {
    public long reportBytes;
  }

  @Setup
  public void generate() throws IOException {
    file = Files.createTempFile("growth", input == GrowthInput.REBUILDS ? ".csv" : ".sql");
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      input.write(size.equals("small") ? input.small : input.large, out);
      if (out.checkError()) {
        throw new IOException("cannot write " + file);
      }
    }
  }

  @TearDown
  public void delete() throws IOException {
    Files.delete(file);
  }

  @Benchmark
  public void analyze(ReportSize counter) throws IOException {
    CountingOutputStream out = new CountingOutputStream(OutputStream.nullOutputStream());
    JsonReportWriter writer = new JsonReportWriter(out);
    Iterable<Input> inputs =
        input == GrowthInput.REBUILDS ? QueryLog.read(file, Context.DEFAULT) : SqlFiles.read(file);
    Analyzer.of(input.dialect).analyze(inputs, new CheckingSink(writer));
    writer.finish();
    counter.reportBytes = out.getCount();
  }

  /** Refuses a result that was quick only because work was left undone. */
  private record CheckingSink(ReportSink sink) implements ReportSink {
    @Override
    public void statement(StatementLineage statement) {
      if (statement.status() == Status.ERROR
          || statement.diagnostics().stream()
              .anyMatch(found -> found.code() == Diagnostic.Code.LIMIT)) {
        throw new IllegalStateException(statement.span() + ": " + statement.diagnostics());
      }
      sink.statement(statement);
    }

    @Override
    public void routine(RoutineLineage routine) {
      sink.routine(routine);
    }

    @Override
    public void variant(RoutineLineage variant) {
      sink.variant(variant);
    }

    @Override
    public void table(TableInfo table) {
      sink.table(table);
    }
  }
}
