package dev.calcitelineage.benchmarks;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.ingest.SqlFiles;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** How many characters of a folder's SQL are analysed in a microsecond, once they are in memory. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class FolderBenchmark {
  /** The dialect, a colon, and the folder. */
  @Param("postgres:examples/sensors")
  public String input = "";

  private final List<Input> files = new ArrayList<>();
  private Analyzer analyzer = Analyzer.of(Dialect.ANSI);
  private long length;

  /** Reported as a rate. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Read {
    public long characters;
  }

  @Setup
  public void load() {
    String[] parts = input.split(":", 2);
    analyzer = Analyzer.builder().dialect(Dialect.named(parts[0])).threads(1).build();
    for (Input file : SqlFiles.read(Path.of(parts[1]))) {
      String text = ((Input.Script) file).text().get();
      files.add(Input.sql(file.file(), text));
      length += text.length();
    }
  }

  @Benchmark
  public void analyze(Read read, Blackhole results) {
    analyzer.analyze(files, results::consume);
    read.characters += length;
  }
}
