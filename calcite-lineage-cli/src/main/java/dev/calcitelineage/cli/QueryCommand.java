package dev.calcitelineage.cli;

import dev.calcitelineage.cli.input.InputOptions;
import dev.calcitelineage.export.Palette;
import dev.calcitelineage.export.QueryOutput;
import dev.calcitelineage.export.StoredReport;
import dev.calcitelineage.internal.text.DiagnosticText;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.query.LineageTables;
import dev.calcitelineage.query.QueryException;
import dev.calcitelineage.query.QueryResult;
import dev.calcitelineage.query.QueryRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs SQL on the lineage of the workspace. */
@Command(description = "Ask in SQL, over the workspace's lineage as tables.")
final class QueryCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(
      index = "0",
      paramLabel = "SQL",
      description =
          "A query over edges, columns, statements, routines, diagnostics, TABLE(upstream('NAME')) and TABLE(downstream('NAME')).")
  private String sql = "";

  @Mixin
  private FormatOption<OutputFormat.AnswerWriter<QueryResult>> formats =
      new FormatOption<>(
          new EnumMap<>(
              Map.<OutputFormat, OutputFormat.AnswerWriter<QueryResult>>of(
                  OutputFormat.TEXT, QueryOutput::text,
                  OutputFormat.JSON, QueryOutput::json,
                  OutputFormat.CSV, QueryOutput::csv)));

  @Mixin private Destination destination = new Destination();

  @Mixin private InputOptions inputs = InputOptions.ofWorkspace();

  QueryCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    OutputFormat format = formats.choose(destination.file());
    destination.protect(inputs::paths);
    try {
      QueryResult result = QueryRunner.run(sql, this::analyze);
      destination.write(console, format, out -> formats.writer(format).write(result, out));
    } catch (QueryException e) {
      throw new CommandException(describe(e), e);
    }
    return ExitStatus.OK;
  }

  private LineageTables analyze() {
    Optional<Path> stored = inputs.onlyPath().filter(StoredReport::isAt);
    AnalysisRun analysis =
        stored.isPresent()
            ? AnalysisRun.ofReport(console, stored.get())
            : AnalysisRun.of(console, inputs.analyzer(), inputs.inputs(), inputs::paths);
    LineageTables tables = LineageTables.collect(analysis, analysis::localName);
    analysis.printErrors(false);
    return tables;
  }

  private String describe(QueryException mistake) {
    String cause = String.valueOf(mistake.getMessage());
    if (mistake.line() < 1) {
      return "query: " + cause;
    }
    Diagnostic mark =
        new Diagnostic(Diagnostic.Code.SYNTAX, cause, mistake.line(), mistake.column());
    List<String> shown =
        new ArrayList<>(
            new DiagnosticText("query", new Span(1, 1, 1, 1), sql, Palette.PLAIN.style())
                .lines(mark));
    // Not every mistake is one of syntax, so the heading has no code.
    shown.set(0, "query:" + mistake.line() + ":" + mistake.column() + ": " + cause);
    return String.join("\n", shown);
  }
}
