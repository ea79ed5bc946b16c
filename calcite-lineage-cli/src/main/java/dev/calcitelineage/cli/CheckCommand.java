package dev.calcitelineage.cli;

import com.google.common.collect.ImmutableMap;
import dev.calcitelineage.cli.input.InputOptions;
import dev.calcitelineage.export.BaselineFile;
import dev.calcitelineage.export.CheckWriter;
import dev.calcitelineage.export.Sarif;
import dev.calcitelineage.export.StoredReport;
import dev.calcitelineage.impact.Baseline;
import dev.calcitelineage.impact.Check;
import dev.calcitelineage.impact.Finding;
import dev.calcitelineage.impact.Tag;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.project.Project;
import dev.calcitelineage.workspace.Analyzer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Finds what is certain to fail, and tags where they may not be. */
@Command(
    description =
        "Exit with 1 if SQL is certain to fail in the database, or a tag is outside its allowed_in.")
final class CheckCommand implements Callable<Integer> {
  private static final Map<OutputFormat, PaletteWriter<Check>> WRITERS =
      ImmutableMap.of(
          OutputFormat.TEXT, CheckWriter::text,
          OutputFormat.JSON, (check, out, palette) -> CheckWriter.json(check, out),
          OutputFormat.MARKDOWN, (check, out, palette) -> CheckWriter.markdown(check, out),
          OutputFormat.SARIF, (check, out, palette) -> Sarif.write(check.findings(), out));

  private final Console console;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Accept the findings that this file lists.")
  private @Nullable Path baseline;

  @Option(
      names = "--write-baseline",
      paramLabel = "FILE",
      description = "Accept all findings, and list them in this file.")
  private @Nullable Path newBaseline;

  @Mixin private FormatOption<PaletteWriter<Check>> formats = new FormatOption<>(WRITERS);
  @Mixin private Destination destination = new Destination();
  @Mixin private InputOptions inputs = InputOptions.ofWorkspace();

  CheckCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    OutputFormat format = formats.choose(destination.file());
    if (baseline != null && newBaseline != null) {
      throw new CommandException("give --baseline or --write-baseline, not both");
    }
    Baseline accepted = baseline == null ? Baseline.NONE : read(baseline);
    if (newBaseline != null
        && Files.isRegularFile(newBaseline)
        && newBaseline.toFile().length() > 0) {
      // Only a baseline is ever replaced, so a slip costs no input.
      read(newBaseline);
    }
    destination.protect(
        () ->
            Stream.concat(
                    inputs.paths().stream(),
                    Stream.of(baseline, newBaseline).filter(Objects::nonNull))
                .toList());
    Check found =
        inputs.onlyPath().filter(StoredReport::isAt).map(this::ofReport).orElseGet(this::ofInputs);
    if (newBaseline != null) {
      write(found.findings(), newBaseline);
      accepted = Baseline.of(found.findings());
    }
    Check check = found.without(accepted);
    destination.write(
        console,
        format,
        out -> formats.writer(format).write(check, out, destination.palette(console)));
    return check.fails() ? ExitStatus.FINDINGS : ExitStatus.OK;
  }

  private Check ofReport(Path report) {
    Project project = inputs.projectOrDefault();
    List<Tag> tags = project == null ? List.of() : project.tags();
    for (Tag tag : tags) {
      if (tag.allowedIn().isPresent() && !tag.clearedBy().isEmpty()) {
        throw new CommandException(
            "a stored report cannot tell where cleared_by ends the tag "
                + tag.name()
                + "; check the SQL itself");
      }
    }
    return Check.of(
        Analyzer.builder().build(),
        (analyzer, sink) -> new StoredReport(report).accept(sink),
        tags,
        declaration(project));
  }

  /** Reports name files relative to the project's folder. */
  private static String declaration(@Nullable Project project) {
    return project == null ? Project.FILE_NAME : String.valueOf(project.file().getFileName());
  }

  private Check ofInputs() {
    Project project = inputs.project();
    Project.Contents contents = inputs.load(project);
    List<AnalysisRun> runs = new ArrayList<>();
    Check check =
        Check.of(
            contents.analyzer(),
            (analyzer, sink) -> {
              runs.add(AnalysisRun.of(console, analyzer, contents.inputs(), inputs::paths));
              runs.get(runs.size() - 1).accept(sink);
            },
            contents.declarations().tags(),
            declaration(project));
    runs.get(0).suggestDialect();
    return check;
  }

  private static Baseline read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return BaselineFile.read(in);
    } catch (IOException e) {
      throw FailureMessage.reading(file, e);
    }
  }

  private static void write(List<Finding> findings, Path file) {
    try {
      AtomicFile.write(file, AtomicFile.Access.USUAL, out -> BaselineFile.write(findings, out));
    } catch (IOException e) {
      throw new CommandException("cannot write " + file + ": " + InputException.reason(e), e);
    }
  }
}
