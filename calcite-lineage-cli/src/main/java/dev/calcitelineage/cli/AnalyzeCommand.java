package dev.calcitelineage.cli;

import dev.calcitelineage.cli.input.InputOptions;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports the lineage of every statement and routine. */
@Command(description = "Report the lineage of every statement and routine.")
final class AnalyzeCommand implements Callable<Integer> {
  private final Console console;

  @Mixin
  private FormatOption<OutputFormat.AnswerWriter<ReportRequest>> formats =
      new FormatOption<>(OutputFormat.forReport());

  @Mixin private Destination destination = new Destination();

  @Mixin private PageOption page = new PageOption();

  @Mixin private StrictOption strict = new StrictOption();

  @Option(
      names = "--watch",
      description = "Keep running, and analyse again what depends on a file that changes.")
  private boolean watch;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "OpenLineage: where the tables are, such as postgres://db.example.com:5432.")
  private @Nullable String namespace;

  @Option(
      names = "--job-namespace",
      paramLabel = "NAME",
      description = "OpenLineage: that of the jobs; by default --namespace.")
  private @Nullable String jobNamespace;

  @Option(
      names = "--send",
      paramLabel = "URL",
      description =
          "OpenLineage: post the events to this server, with the key in OPENLINEAGE_API_KEY, if any.")
  private @Nullable String server;

  @Mixin private InputOptions inputs = InputOptions.ofWorkspace();

  AnalyzeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws InterruptedException {
    OutputFormat format = format();
    inputs.gatherDerivations(format == OutputFormat.HTML);
    Analyzer analyzer = inputs.analyzer();
    Iterable<Input> all = inputs.inputs();
    destination.protect(inputs::paths);
    page.prepare(format, destination, console);
    if (watch) {
      return new FileWatcher(inputs, console)
          .run(
              analyzer,
              (whole, changed) ->
                  show(
                      format,
                      analyzer,
                      all,
                      (destination.file() == null ? changed : whole)::sendTo));
    }
    return show(format, analyzer, all, sink -> analyzer.analyze(all, sink));
  }

  private int show(
      OutputFormat format, Analyzer analyzer, Iterable<Input> all, Consumer<ReportSink> results) {
    AnalysisRun analysis =
        new AnalysisRun(
            console,
            analyzer,
            all,
            results,
            inputs::paths,
            server == null && destination.isTerminal(console));
    OpenLineageOutput events =
        format == OutputFormat.OPENLINEAGE
            ? new OpenLineageOutput(
                analyzer,
                namespace,
                jobNamespace,
                server,
                server == null || destination.isNamed(),
                console)
            : null;
    ReportRequest request =
        new ReportRequest(
            analysis,
            destination.palette(console),
            () -> Objects.requireNonNull(events),
            inputs.latest());
    destination.write(console, format, out -> formats.writer(format).write(request, out));
    analysis.printErrors(format == OutputFormat.TEXT && destination.file() == null);
    if (events != null) {
      events.requireSent();
    }
    page.openIfAsked(destination, console);
    return analysis.exitStatus(strict.isSet());
  }

  private OutputFormat format() {
    if (server != null && (page.opens() || watch)) {
      throw new CommandException("--send goes with neither --open nor --watch");
    }
    OutputFormat format =
        page.opens()
            ? formats.require(OutputFormat.HTML, "--open")
            : server != null
                ? formats.require(OutputFormat.OPENLINEAGE, "--send")
                : namespace != null || jobNamespace != null
                    ? formats.require(OutputFormat.OPENLINEAGE, "a namespace")
                    : formats.choose(destination.file());
    if (watch && format != OutputFormat.TEXT && !page.opens() && destination.file() == null) {
      throw new CommandException(
          "--watch with --format " + format + " needs --output, which it keeps up to date");
    }
    return format;
  }
}
