package dev.calcitelineage.cli;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import dev.calcitelineage.export.CsvReportWriter;
import dev.calcitelineage.export.DiffMarkdown;
import dev.calcitelineage.export.DiffSarif;
import dev.calcitelineage.export.DiffText;
import dev.calcitelineage.export.Dot;
import dev.calcitelineage.export.ImpactJson;
import dev.calcitelineage.export.JsonReportWriter;
import dev.calcitelineage.export.Mermaid;
import dev.calcitelineage.export.TextReportWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The table of output formats. A row gives the file suffixes that suggest the format, and how
 * {@code analyze}, {@code trace} and {@code diff} write it; null if that command does not offer it.
 * The options and their help follow from this table, so a new format is one more row.
 */
enum OutputFormat {
  TEXT(
      List.of(),
      (request, out) -> request.stream(new TextReportWriter(out, request.palette())),
      (request, out) -> request.answer().writeText(out, request.palette(), request.all()),
      (request, out, palette) -> DiffText.write(request.diff(), out, palette)),
  JSON(
      List.of(".json"),
      (request, out) -> request.stream(new JsonReportWriter(out)),
      (request, out) -> request.answer().writeJson(out),
      (request, out, palette) -> ImpactJson.write(request.diff(), out)),
  CSV(
      List.of(".csv"),
      (request, out) -> request.stream(new CsvReportWriter(out)),
      (request, out) -> request.answer().writeCsv(out),
      null),
  OPENLINEAGE(
      List.of(),
      (request, out) -> request.openLineage().get().write(request.analysis(), out),
      null,
      null),
  MERMAID(
      List.of(".mmd", ".mermaid"),
      (request, out) -> Mermaid.write(request.edges(), out),
      (request, out) -> Mermaid.write(request.answer().edges(), out),
      null),
  DOT(
      List.of(".dot", ".gv"),
      (request, out) -> Dot.write(request.edges(), out),
      (request, out) -> Dot.write(request.answer().edges(), out),
      null),
  HTML(
      List.of(".html", ".htm"),
      ReportRequest::writePage,
      TraceRequest::writePage,
      (request, out, palette) -> request.writePage(out)),
  MARKDOWN(
      List.of(".md", ".markdown"),
      null,
      null,
      (request, out, palette) -> DiffMarkdown.write(request.diff(), out)),
  SARIF(
      List.of(".sarif"),
      null,
      null,
      (request, out, palette) -> DiffSarif.write(request.diff(), out));

  /** Writes the answer of {@code analyze} or {@code trace}. */
  interface AnswerWriter<R> {
    void write(R request, OutputStream out) throws IOException;
  }

  private final ImmutableList<String> suffixes;

  @SuppressWarnings("ImmutableEnumChecker") // The writers have no state.
  private final @Nullable AnswerWriter<ReportRequest> report;

  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable AnswerWriter<TraceRequest> trace;

  @SuppressWarnings("ImmutableEnumChecker")
  private final @Nullable PaletteWriter<DiffRequest> diff;

  OutputFormat(
      List<String> suffixes,
      @Nullable AnswerWriter<ReportRequest> report,
      @Nullable AnswerWriter<TraceRequest> trace,
      @Nullable PaletteWriter<DiffRequest> diff) {
    this.suffixes = ImmutableList.copyOf(suffixes);
    this.report = report;
    this.trace = trace;
    this.diff = diff;
  }

  /** The formats of {@code analyze}, with their writers. */
  static Map<OutputFormat, AnswerWriter<ReportRequest>> forReport() {
    return offered(format -> format.report);
  }

  /** The formats of {@code trace}, with their writers. */
  static Map<OutputFormat, AnswerWriter<TraceRequest>> forTrace() {
    return offered(format -> format.trace);
  }

  /** The formats of {@code diff}, with their writers. */
  static Map<OutputFormat, PaletteWriter<DiffRequest>> forDiff() {
    return offered(format -> format.diff);
  }

  private static <W> Map<OutputFormat, W> offered(Function<OutputFormat, @Nullable W> column) {
    Map<OutputFormat, W> writers = new EnumMap<>(OutputFormat.class);
    for (OutputFormat format : values()) {
      W writer = column.apply(format);
      if (writer != null) {
        writers.put(format, writer);
      }
    }
    return writers;
  }

  /** Whether the file's suffix suggests this format. */
  boolean suits(@Nullable Path file) {
    return file != null && suffixes.stream().anyMatch(Ascii.toLowerCase(file.toString())::endsWith);
  }

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
