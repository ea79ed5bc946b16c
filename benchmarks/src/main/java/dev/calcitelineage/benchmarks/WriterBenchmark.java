package dev.calcitelineage.benchmarks;

import com.google.common.collect.Iterators;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.export.CsvReportWriter;
import dev.calcitelineage.export.JsonReportWriter;
import dev.calcitelineage.export.Palette;
import dev.calcitelineage.export.TextReportWriter;
import dev.calcitelineage.ingest.SqlFiles;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.workspace.Analyzer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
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
 * The time to write one statement, in turn each of those in a PostgreSQL folder that has an output.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class WriterBenchmark {
  @Param("examples/sensors")
  public String workload = "";

  @Param({"json", "csv", "text"})
  public String format = "";

  private Iterator<StatementLineage> statements = Collections.emptyIterator();
  private ReportSink writer = statement -> {};

  @Setup
  public void analyse() throws IOException {
    Report report = Analyzer.of(Dialect.POSTGRES).analyze(SqlFiles.read(Path.of(workload)));
    statements =
        Iterators.cycle(
            report.statements().stream()
                .filter(statement -> !statement.outputs().isEmpty())
                .toList());
    OutputStream out = OutputStream.nullOutputStream();
    writer =
        switch (format) {
          case "json" -> new JsonReportWriter(out);
          case "csv" -> new CsvReportWriter(out);
          default -> new TextReportWriter(out, Palette.PLAIN);
        };
  }

  @Benchmark
  public void write() {
    writer.statement(statements.next());
  }
}
