package dev.calcitelineage.cli;

import dev.calcitelineage.cli.input.InputOptions;
import dev.calcitelineage.export.AtomicFile;
import dev.calcitelineage.export.JsonReportWriter;
import dev.calcitelineage.export.ReportWriter;
import dev.calcitelineage.export.TextReportWriter;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports the lineage of every statement and routine. */
@Command(description = "Report the lineage of every statement and routine.")
final class AnalyzeCommand implements Callable<Integer> {
  private enum Format {
    TEXT,
    JSON
  }

  private final Console console;

  @Option(
      names = {"-f", "--format"},
      paramLabel = "NAME",
      description = "text (the default) or json.")
  private Format format = Format.TEXT;

  @Mixin private Destination destination = new Destination();

  @Option(
      names = "--strict",
      description = "Also exit with 1 if a statement is only partly analysed.")
  private boolean strict;

  @Mixin private InputOptions inputs = new InputOptions();

  private boolean faults;

  AnalyzeCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    Analyzer analyzer = inputs.analyzer();
    Iterable<Input> all = inputs.inputs();
    destination.protect(inputs::paths);
    AtomicFile.Content content =
        out -> {
          ReportWriter writer = writer(out);
          Findings findings = new Findings(writer, console);
          Progress.run(
              sink -> analyzer.analyze(all, sink),
              findings,
              inputs::paths,
              console,
              destination.isTerminal(console));
          writer.finish();
          if (format != Format.TEXT || destination.file() != null) {
            findings.tell();
          }
          findings.hint(analyzer);
          faults = findings.hasFaults(strict);
        };
    if (format == Format.TEXT) {
      destination.write(console, content);
    } else {
      destination.writeData(console, content);
    }
    return faults ? Exit.FINDINGS : Exit.OK;
  }

  private ReportWriter writer(OutputStream out) throws IOException {
    return switch (format) {
      case TEXT -> new TextReportWriter(out, destination.palette(console));
      case JSON -> new JsonReportWriter(out);
    };
  }
}
