package dev.calcitelineage.cli;

import dev.calcitelineage.export.StoredReport;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.project.Declarations;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One run of the analyzer, as a command shows it: with a progress bar, and with its findings noted.
 */
final class AnalysisRun implements Consumer<ReportSink> {
  private final Console console;
  private final Analyzer analyzer;
  private final Iterable<Input> inputs;
  private final Consumer<ReportSink> results;
  private final Supplier<List<Path>> paths;
  private final boolean printsToTerminal;
  private final RunOutcome outcome;

  /** {@code printsToTerminal} says whether results appear on the terminal as they finish. */
  AnalysisRun(
      Console console,
      Analyzer analyzer,
      Iterable<Input> inputs,
      Consumer<ReportSink> results,
      Supplier<List<Path>> paths,
      boolean printsToTerminal) {
    this.console = console;
    this.analyzer = analyzer;
    this.inputs = inputs;
    this.results = results;
    this.paths = paths;
    this.printsToTerminal = printsToTerminal;
    this.outcome = new RunOutcome(console);
  }

  /** An analysis whose results are not shown as they finish. */
  static AnalysisRun of(
      Console console, Analyzer analyzer, Iterable<Input> inputs, Supplier<List<Path>> paths) {
    return new AnalysisRun(
        console, analyzer, inputs, sink -> analyzer.analyze(inputs, sink), paths, false);
  }

  /** A stored report, read in the place of an analysis. */
  static AnalysisRun ofReport(Console console, Path path) {
    return new AnalysisRun(
        console, Analyzer.builder().build(), List.of(), new StoredReport(path), List::of, false);
  }

  /** A name that the user typed, as the results spell it. */
  String localName(String typed) {
    return Declarations.localName(typed, analyzer);
  }

  @Override
  public void accept(ReportSink sink) {
    ProgressSink.run(results, outcome.before(sink), paths, console, printsToTerminal);
  }

  /**
   * Says on standard error what went wrong.
   *
   * @param shownAlready whether the user has just seen the errors in a text report
   */
  void printErrors(boolean shownAlready) {
    if (!shownAlready) {
      outcome.printErrors();
    }
    suggestDialect();
  }

  /** Prints how many statements could not be read, if any. */
  void printUnreadCount(String where) {
    if (outcome.unreadCount() > 0) {
      console.say(
          "statements in "
              + where
              + " that could not be read, and are not compared: "
              + outcome.unreadCount()
              + "; analyze shows them");
    }
  }

  /** Suggests another dialect, if it can read the statements that failed. */
  void suggestDialect() {
    outcome.suggestDialect(analyzer, inputs);
  }

  int exitStatus(boolean strict) {
    return outcome.hasFaults(strict) ? ExitStatus.FINDINGS : ExitStatus.OK;
  }
}
