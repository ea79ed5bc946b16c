package dev.calcitelineage.export;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.calcitelineage.impact.Change;
import dev.calcitelineage.impact.Diff;
import dev.calcitelineage.impact.Edge;
import dev.calcitelineage.impact.Node;
import dev.calcitelineage.internal.Internal;
import dev.calcitelineage.internal.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the text, the comment, the SARIF log and the HTML page of a diff say alike. */
@Internal
public final class DiffWording {
  private static final int FEEDS_SHOWN = 5;

  private DiffWording() {}

  /** Whether the change breaks something. */
  public static String verdict(Diff diff) {
    return diff.isBreaking() ? "Breaking change" : "No breaking change";
  }

  /** Such as "1 break, 2 changes, 9 columns affected; 3 edges added, 0 removed". */
  public static String counts(Diff diff) {
    long columns = diff.affected().stream().filter(node -> node.column() != null).count();
    return Wording.count(diff.breakages().size(), "break")
        + ", "
        + Wording.count(diff.changes().size(), "change")
        + ", "
        + Wording.count(columns, "column")
        + " affected; "
        + Wording.count(diff.added().size(), "edge")
        + " added, "
        + diff.removed().size()
        + " removed";
  }

  /** A column, the rows of a table, or a routine. */
  public static String name(Node node) {
    return node.kind() == Node.Kind.ROUTINE && node.column() == null ? node.owner() : node.name();
  }

  /** What differs, with {@code code} applied to all SQL. */
  public static String what(Change change, UnaryOperator<String> code) {
    String before = expression(change, change.before());
    String after = expression(change, change.after());
    String rewritten =
        before.isEmpty() || after.isEmpty() || before.equals(after)
            ? ""
            : ": " + code.apply(before) + " → " + code.apply(after);
    return switch (change.kind()) {
      case SOURCES -> "other sources" + rewritten;
      case EXPRESSION ->
          rewritten.isEmpty() && !after.isEmpty() && !after.endsWith("*")
              ? "a literal or a name in " + code.apply(after) + " has another value"
              : "another expression" + rewritten;
      case LOGIC -> "other logic";
      case REMOVED -> "removed";
      case ADDED -> "new";
    };
  }

  /** An expression on one line. */
  static String expression(Change change, @Nullable String sql) {
    return sql == null
        ? ""
        : CharMatcher.whitespace()
            .trimAndCollapseFrom(Credentials.maskValue(change.node().member(), sql), ' ');
  }

  /** Such as "feeds a, b and 3 more"; empty if it feeds nothing. */
  static String feeds(Change change, UnaryOperator<String> code) {
    int more = change.feeds().size() - FEEDS_SHOWN;
    return change.feeds().isEmpty()
        ? ""
        : change.feeds().stream()
            .limit(FEEDS_SHOWN)
            .map(node -> code.apply(name(node)))
            .collect(Collectors.joining(", ", "feeds ", more > 0 ? " and " + more + " more" : ""));
  }

  /** The edited line or, where that is not known, the first of the statement. */
  public static int line(Change change) {
    return change.span() == null ? change.place().line() : change.span().line();
  }

  /** The roles of an edge, and the routines through which it goes. */
  public static String how(Edge edge) {
    return ImpactText.roles(List.of(edge))
        + (edge.through().isEmpty() ? "" : " through " + String.join(", ", edge.through()));
  }

  /** By table or routine, nearest first, the columns that a change bears on. */
  public static List<List<Node>> affectedByOwner(Diff diff) {
    return List.copyOf(Multimaps.asMap(Multimaps.index(diff.affected(), Node::owner)).values());
  }

  /** The same, by their names. */
  static List<Map.Entry<String, List<String>>> affected(Diff diff) {
    return affectedByOwner(diff).stream()
        .map(nodes -> Map.entry(nodes.get(0).owner(), Lists.transform(nodes, Node::member)))
        .toList();
  }

  /** Such as "a, b and 3 more". */
  static String some(List<String> names) {
    int more = names.size() - FEEDS_SHOWN;
    return String.join(", ", Iterables.limit(names, FEEDS_SHOWN))
        + (more > 0 ? " and " + more + " more" : "");
  }
}
