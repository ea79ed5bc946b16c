package dev.calcitelineage.workspace;

import com.google.common.base.Preconditions;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.ReportSink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/**
 * The entry point: immutable, and safe to share among threads.
 *
 * <pre>{@code
 * Report report = Analyzer.of(Dialect.POSTGRES).analyze(List.of(Input.sql("load.sql", text)));
 * }</pre>
 */
@Value.Immutable
@Value.Style(
    visibility = Value.Style.ImplementationVisibility.PACKAGE,
    overshadowImplementation = true)
public abstract class Analyzer {
  Analyzer() {}

  /** Builds an analyzer. */
  public static final class Builder extends ImmutableAnalyzer.Builder {}

  public static Builder builder() {
    return new Builder();
  }

  /** An analyzer with the defaults for a dialect. */
  public static Analyzer of(Dialect dialect) {
    return builder().dialect(dialect).build();
  }

  /** The dialect of inputs that state none. */
  @Value.Default
  public Dialect dialect() {
    return Dialect.ANSI;
  }

  /** The database of names that give none. */
  public abstract Optional<String> database();

  /** The schemas in which unqualified names are looked up; with none, the dialect's default. */
  public abstract List<String> searchPath();

  /** Values of client variables such as {@code $(x)}. */
  public abstract Map<String, String> variables();

  /**
   * By another name of a database, such as {@code Srv.Hr} on a linked server, the name that the
   * workspace gives it.
   */
  public abstract Map<String, String> aliases();

  /** Whether bodies of table functions are composed in. If not, every call is DISABLED. */
  @Value.Default
  public boolean tableFunctions() {
    return true;
  }

  /** Whether results show the data in the SQL. If not, each character of a literal is {@code *}. */
  @Value.Default
  public boolean literals() {
    return false;
  }

  /**
   * Functions, such as a hash, whose result does not carry the values of its arguments. Each
   * argument is then CONDITIONAL for the result, so a direct edge remains only where some path
   * avoids them all.
   */
  public abstract Set<String> clearingFunctions();

  /**
   * Whether each column tells its {@linkplain ColumnLineage#writes writes} and the steps behind
   * them, which takes more time and memory.
   */
  @Value.Default
  public boolean derivations() {
    return false;
  }

  /** How many threads analyse. Results are the same at any count. */
  @Value.Default
  public int threads() {
    return Runtime.getRuntime().availableProcessors();
  }

  @Value.Check
  void check() {
    Preconditions.checkArgument(threads() > 0, "threads must be at least 1, not %s", threads());
  }

  /** Analyses the inputs as one workspace, and keeps all results. */
  public Report analyze(Iterable<? extends Input> inputs) {
    return Report.collect(sink -> analyze(inputs, sink));
  }

  /**
   * Analyses the inputs as one workspace, and hands each result to the sink on the calling thread.
   * The inputs are iterated twice: once for definitions, once for lineage.
   *
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public void analyze(Iterable<? extends Input> inputs, ReportSink sink) {
    new BatchAnalysis(this, inputs).run(sink);
  }

  /**
   * Analyses the inputs as a workspace that can then be changed. It keeps all results in memory.
   */
  public Workspace open(Iterable<? extends Input> inputs) {
    Workspace workspace = new Workspace(this);
    workspace.sync(inputs);
    return workspace;
  }
}
