package dev.calcitelineage.cli.mcp;

import com.google.common.base.Suppliers;
import dev.calcitelineage.cli.input.FileStamp;
import dev.calcitelineage.cli.input.InputOptions;
import dev.calcitelineage.cli.input.WorkspaceCache;
import dev.calcitelineage.impact.LineageGraph;
import dev.calcitelineage.impact.Snapshot;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.project.Project;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Context;
import dev.calcitelineage.workspace.Input;
import dev.calcitelineage.workspace.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A workspace that looks at its files before each answer, and analyses again what depends on a
 * change.
 */
final class LiveWorkspace {
  private final InputOptions options;
  private final WorkspaceCache cache = new WorkspaceCache();
  private @Nullable State state;

  /** The results for one state of the files. */
  record State(
      List<FileStamp> stamps,
      Analyzer analyzer,
      Workspace workspace,
      Iterable<Input> inputs,
      List<String> exposed,
      Report report,
      Supplier<LineageGraph> graph,
      Supplier<Snapshot> snapshot) {}

  LiveWorkspace(InputOptions options) {
    this.options = options;
  }

  /**
   * The results as the files are now.
   *
   * @throws InputException if an input cannot be read
   */
  synchronized State now() {
    // Taken before the files are read, so that an edit in between is not missed.
    List<FileStamp> stamps = FileStamp.of(options);
    State last = state;
    if (last != null && last.stamps().equals(stamps)) {
      return last;
    }
    Project.Contents contents = options.load(options.project());
    Analyzer analyzer = contents.analyzer();
    Iterable<Input> inputs = contents.inputs();
    Workspace workspace = cache.of(analyzer);
    workspace.sync(inputs);
    Report report = workspace.report();
    Supplier<LineageGraph> graph = Suppliers.memoize(() -> LineageGraph.of(report));
    State fresh =
        new State(
            stamps,
            analyzer,
            workspace,
            inputs,
            contents.declarations().exposed(),
            report,
            graph,
            Suppliers.memoize(() -> Snapshot.of(report, graph, analyzer.dialect(), inputs)));
    state = fresh;
    return fresh;
  }

  /**
   * What {@code ask} finds with other texts in the place of some files, or beside them. No file is
   * touched, and the workspace is as before afterwards.
   *
   * @param current what {@link #now} has just given
   * @param texts by the names of files, as results give them
   * @param ask takes the whole report with those texts, and their inputs
   */
  synchronized <T> T supposing(
      State current, Map<String, String> texts, BiFunction<Report, List<Input>, T> ask) {
    Workspace workspace = current.workspace();
    Deque<Runnable> undo = new ArrayDeque<>();
    List<Input> supposed = new ArrayList<>();
    Report report;

    try {
      texts.forEach(
          (file, text) -> {
            Input.Script own = script(current, file);
            Input.Script other =
                new Input.Script(
                    file, own == null ? Context.DEFAULT : own.context(), () -> text, 1, null);
            undo.push(own == null ? () -> workspace.remove(other) : () -> workspace.put(own));
            supposed.add(other);
            workspace.put(other);
          });
      report = workspace.report();
    } catch (RuntimeException | Error e) {
      undo.forEach(Runnable::run);
      throw e;
    }
    // Going back analyses as much as the change did, and the answer needs only the report.
    CompletableFuture<Void> undone = CompletableFuture.runAsync(() -> undo.forEach(Runnable::run));
    try {
      return ask.apply(report, supposed);
    } finally {
      undone.join();
    }
  }

  private static Input.@Nullable Script script(State state, String file) {
    for (Input input : state.inputs()) {
      if (input.file().equals(file)) {
        if (input instanceof Input.Script script && !script.logged()) {
          return script;
        }
        throw new InputException(
            file
                + " is no plain SQL script, so another text cannot stand in for it; save the change and use diff");
      }
    }
    return null;
  }
}
