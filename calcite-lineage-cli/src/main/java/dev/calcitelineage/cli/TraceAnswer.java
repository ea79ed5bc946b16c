package dev.calcitelineage.cli;

import dev.calcitelineage.export.ImpactJson;
import dev.calcitelineage.export.Palette;
import dev.calcitelineage.export.TagText;
import dev.calcitelineage.export.TraceCsv;
import dev.calcitelineage.export.TraceText;
import dev.calcitelineage.impact.Edge;
import dev.calcitelineage.impact.TagReach;
import dev.calcitelineage.impact.Trace;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** What {@code trace} has found, for a name or for a tag, as each format writes it. */
sealed interface TraceAnswer {
  /** With {@code all}, the text has no limit of lines. */
  void writeText(OutputStream out, Palette palette, boolean all) throws IOException;

  void writeJson(OutputStream out) throws IOException;

  void writeCsv(OutputStream out) throws IOException;

  /** The edges of a picture. */
  List<Edge> edges();

  /** The answer for a name. */
  record OfName(Trace trace) implements TraceAnswer {
    @Override
    public void writeText(OutputStream out, Palette palette, boolean all) throws IOException {
      TraceText.write(trace, out, palette, all);
    }

    @Override
    public void writeJson(OutputStream out) throws IOException {
      ImpactJson.write(trace, out);
    }

    @Override
    public void writeCsv(OutputStream out) throws IOException {
      TraceCsv.write(trace, out);
    }

    @Override
    public List<Edge> edges() {
      return trace.edges();
    }
  }

  /** The answer for a tag. */
  record OfTag(TagReach reach) implements TraceAnswer {
    @Override
    public void writeText(OutputStream out, Palette palette, boolean all) throws IOException {
      TagText.write(reach, out, palette, all);
    }

    @Override
    public void writeJson(OutputStream out) throws IOException {
      ImpactJson.write(reach, out);
    }

    @Override
    public void writeCsv(OutputStream out) throws IOException {
      TraceCsv.write(reach, out);
    }

    @Override
    public List<Edge> edges() {
      return reach.edges();
    }
  }
}
