package dev.calcitelineage.cli;

import dev.calcitelineage.cli.viewer.Focus;
import dev.calcitelineage.cli.viewer.HtmlPage;
import dev.calcitelineage.cli.viewer.Supplement;
import dev.calcitelineage.export.Palette;
import dev.calcitelineage.impact.LineageGraph;
import dev.calcitelineage.model.Report;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;

/**
 * What a format needs to write the answer of {@code trace}.
 *
 * @param supplement what a page tells beside the lineage
 * @param all whether text has no limit of lines
 */
record TraceRequest(
    AnalysisRun analysis,
    Function<LineageGraph, TraceAnswer> question,
    Function<Report, Supplement> supplement,
    Palette palette,
    boolean all) {
  /** Runs the analysis, keeping only its edges, and answers the question. */
  TraceAnswer answer() {
    return answer(LineageGraph.collect(analysis));
  }

  /** Writes a page that holds the whole report, and opens on the trace of a name or a tag. */
  void writePage(OutputStream out) throws IOException {
    Report report = Report.collect(analysis);
    HtmlPage.write(
        report,
        answer(LineageGraph.of(report)) instanceof TraceAnswer.OfName answer
            ? Focus.of(answer.trace())
            : null,
        supplement.apply(report),
        out);
  }

  private TraceAnswer answer(LineageGraph graph) {
    // Errors are printed first, since they may be why the name is not found.
    analysis.printErrors(false);
    return question.apply(graph);
  }
}
