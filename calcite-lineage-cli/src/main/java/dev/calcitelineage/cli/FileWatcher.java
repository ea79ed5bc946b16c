package dev.calcitelineage.cli;

import dev.calcitelineage.cli.input.FileStamp;
import dev.calcitelineage.cli.input.InputOptions;
import dev.calcitelineage.cli.input.WorkspaceCache;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Refresh;
import dev.calcitelineage.workspace.Workspace;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * Keeps a workspace in step with its files. It looks at them at intervals, which also works on the
 * shared folders of networks and containers, where no events arrive.
 */
final class FileWatcher {
  private static final long PAUSE_MILLIS = 200;

  /** In a large tree, looking takes at most one part in this many of the time. */
  private static final int IDLE_FACTOR = 10;

  private final InputOptions inputs;
  private final Console console;
  private long pauseMillis = PAUSE_MILLIS;

  FileWatcher(InputOptions inputs, Console console) {
    this.inputs = inputs;
    this.console = console;
  }

  /**
   * Runs until the thread is interrupted.
   *
   * @param show takes the whole report, and the part of it that is new
   */
  int run(Analyzer analyzer, BiConsumer<Report, Report> show) throws InterruptedException {
    // Taken before the files are read, so that an edit in between is not missed.
    List<FileStamp> seen = FileStamp.of(inputs);
    if (seen.isEmpty()) {
      throw new CommandException("--watch needs a file or a folder to watch");
    }
    WorkspaceCache cache = new WorkspaceCache();
    Workspace workspace = cache.of(analyzer);
    workspace.sync(inputs.inputs());
    Report first = workspace.report();
    show.accept(first, first);
    console.say("watching for changes; Ctrl-C ends it");
    while (true) {
      seen = awaitChange(seen);
      try {
        workspace = cache.of(inputs.analyzer());
        Refresh refresh = workspace.sync(inputs.inputs());
        Report whole = workspace.report();
        show.accept(whole, part(whole, refresh));
        console.say(
            "analysed again: "
                + refresh.statements().size()
                + " of "
                + whole.statements().size()
                + " statements");
      } catch (InputException e) {
        // An editor may be half-way through a save, and the next change can mend it.
        console.say(String.valueOf(e.getMessage()));
      }
    }
  }

  /** The statements that were analysed again, and the routines that they define. */
  private static Report part(Report whole, Refresh refresh) {
    Set<List<Object>> places =
        refresh.statements().stream()
            .map(each -> List.<Object>of(each.file(), each.span()))
            .collect(Collectors.toSet());
    return new Report(
        refresh.statements(),
        whole.routines().stream()
            .filter(each -> places.contains(List.of(each.file(), each.span())))
            .toList(),
        List.of());
  }

  /** Waits until the files differ from {@code seen} and have come to rest. */
  private List<FileStamp> awaitChange(List<FileStamp> seen) throws InterruptedException {
    List<FileStamp> last = seen;
    while (true) {
      Thread.sleep(pauseMillis);
      long start = System.nanoTime();
      List<FileStamp> now = FileStamp.of(inputs);
      pauseMillis =
          Math.max(
              PAUSE_MILLIS, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) * IDLE_FACTOR);
      if (now.equals(last) && !now.equals(seen)) {
        return now;
      }
      last = now;
    }
  }
}
