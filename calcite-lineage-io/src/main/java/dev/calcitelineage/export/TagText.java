package dev.calcitelineage.export;

import com.google.common.collect.Lists;
import dev.calcitelineage.impact.Edge;
import dev.calcitelineage.impact.Node;
import dev.calcitelineage.impact.Place;
import dev.calcitelineage.impact.TagReach;
import dev.calcitelineage.internal.text.TextStyle;
import dev.calcitelineage.internal.text.Wording;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes for people where a tag goes: each column and exit, with a path to it. */
public final class TagText {
  private static final int BRIEF = 10;

  /** The columns of a long path that are shown, at each of its ends. */
  private static final int PATH_ENDS = 3;

  private final TextStyle style;
  private final TraceWording words;

  private TagText(TextStyle style) {
    this.style = style;
    this.words = new TraceWording(style);
  }

  /** Writes at most 120 lines of UTF-8, nearest first, and leaves the stream open. */
  public static void write(TagReach reach, OutputStream out, Palette palette) throws IOException {
    write(reach, out, palette, false);
  }

  /** The same, with no limit of lines if {@code all} is set. */
  public static void write(TagReach reach, OutputStream out, Palette palette, boolean all)
      throws IOException {
    new TagText(palette.style()).outline(reach).write(out, all);
  }

  private Outline outline(TagReach reach) {
    Outline outline = new Outline(style);
    outline.open(style.strong("Tag " + reach.tag().name()));
    outline.open("  " + TagWording.extent(reach));
    TagWording.fault(reach).ifPresent(fault -> outline.open(style.bad("  " + fault)));
    TagWording.doubt(reach).ifPresent(doubt -> outline.open("  " + doubt));
    TagWording.clearing(reach).ifPresent(note -> outline.open(style.doubtful("  " + note)));
    outline.list(TagWording.FORBIDDEN, reach.violations(), Outline.SCREENFUL, this::line);
    TagWording.allowed(reach)
        .forEach(
            (heading, arrivals) ->
                outline.list(
                    heading,
                    arrivals,
                    heading.equals(TagWording.ORIGINS) ? BRIEF : Outline.SCREENFUL,
                    this::line));
    TagWording.doubts(reach)
        .forEach(
            (heading, doubts) ->
                outline.list(
                    heading,
                    doubts,
                    heading.equals(TagWording.BLIND) ? BRIEF / 2 : Outline.SCREENFUL,
                    this::doubt));
    return outline;
  }

  private String doubt(TagReach.Doubt doubt) {
    return words.gap(doubt.gap())
        + (doubt.columns().isEmpty()
            ? ""
            : "  " + style.table(TraceWording.some(Lists.transform(doubt.columns(), Node::name))));
  }

  private String line(TagReach.Arrival arrival) {
    StringBuilder line = new StringBuilder(words.node(arrival.node()));
    List<Edge> back = Lists.reverse(arrival.path());
    for (int i = 0; i < back.size(); i++) {
      if (i < PATH_ENDS || i >= back.size() - PATH_ENDS) {
        line.append(" ← ").append(words.node(back.get(i).from()));
      } else if (i == PATH_ENDS) {
        line.append(" ← (").append(back.size() - 2 * PATH_ENDS).append(" more)");
      }
    }
    if (arrival.isAssumed()) {
      line.append("  ").append(style.doubtful("assumed"));
    }
    List<Place> places = arrival.places();
    if (!places.isEmpty()) {
      line.append("  ").append(words.at(places.get(0), places.get(0).line()));
    }
    if (places.size() > 1) {
      line.append(style.faint(" and " + Wording.count(places.size() - 1, "other place")));
    }
    return line.toString();
  }
}
