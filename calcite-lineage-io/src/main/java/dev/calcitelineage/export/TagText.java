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
    List<TagReach.Arrival> origins =
        reach.columns().stream().filter(each -> each.path().isEmpty()).toList();
    List<TagReach.Arrival> reached =
        reach.columns().stream().filter(each -> !each.path().isEmpty()).toList();
    List<TagReach.Doubt> near =
        reach.doubts().stream().filter(each -> !each.columns().isEmpty()).toList();
    List<TagReach.Doubt> blind =
        reach.doubts().stream().filter(each -> each.columns().isEmpty()).toList();
    List<TagReach.Arrival> violations = reach.violations();
    Outline outline = new Outline(style);
    outline.open(style.strong("Tag " + reach.tag().name()));
    outline.open(
        origins.isEmpty() && reached.isEmpty()
            ? "  No column fits its patterns."
            : "  It starts in "
                + Wording.count(origins.size(), "column")
                + ", and reaches "
                + Wording.count(reached.size(), "column")
                + " and "
                + Wording.count(reach.exits().size(), "exit")
                + ".");
    if (!violations.isEmpty()) {
      outline.open(
          style.bad(
              "  It is outside allowed_in in " + Wording.count(violations.size(), "column") + "."));
    }
    if (!reach.doubts().isEmpty()) {
      outline.open(
          "  It may go further: SQL is not wholly known at "
              + Wording.count(reach.doubts().size(), "place")
              + ", "
              + near.size()
              + " of them known to read it.");
    }
    if (reach.clearingIgnored()) {
      outline.open(
          style.doubtful(
              "  A stored report cannot tell where cleared_by applies, so cleared values are listed too."));
    }
    outline.list("Outside allowed_in", violations, Outline.SCREENFUL, this::line);
    outline.list("Where it starts", allowed(origins), BRIEF, this::line);
    outline.list("Where it goes", allowed(reached), Outline.SCREENFUL, this::line);
    outline.list("Where it leaves", allowed(reach.exits()), Outline.SCREENFUL, this::line);
    outline.list(
        "In doubt: reads the tag, and is not wholly known",
        near,
        Outline.SCREENFUL,
        doubt ->
            words.gap(doubt.gap())
                + "  "
                + style.table(TraceWording.some(Lists.transform(doubt.columns(), Node::name))));
    outline.list(
        "In doubt: SQL that is not known, and might read anything",
        blind,
        BRIEF / 2,
        doubt -> words.gap(doubt.gap()));
    return outline;
  }

  private static List<TagReach.Arrival> allowed(List<TagReach.Arrival> arrivals) {
    return arrivals.stream().filter(TagReach.Arrival::allowed).toList();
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
