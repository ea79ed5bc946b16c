package dev.calcitelineage.impact;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what breaks if something is dropped or renamed: what names it, then what reads a view or
 * calls a routine that breaks. A table that a broken statement fills only lacks its new rows.
 */
final class DependentFinder {
  private final LineageGraph graph;
  private final Set<List<Object>> listed = new HashSet<>();
  private final Set<Node> broken = new HashSet<>();
  private final List<Trace.Dependent> dependents = new ArrayList<>();

  DependentFinder(LineageGraph graph) {
    this.graph = graph;
  }

  List<Trace.Dependent> find(List<Node> start, int maxDepth) {
    List<Node> level = new ArrayList<>();
    add(start.stream().flatMap(node -> naming(graph, node).stream()).toList(), null, level);
    for (int depth = 1; depth < maxDepth && !level.isEmpty(); depth++) {
      List<Node> next = new ArrayList<>();
      level.forEach(node -> add(graph.namedBy(node), node.table(), next));
      level = next;
    }
    return dependents;
  }

  /** The places that name a node, its routine, or the {@code *} that may stand for it. */
  static List<Place> naming(LineageGraph graph, Node node) {
    List<Place> naming = new ArrayList<>(graph.namedBy(node));
    if (node.kind() == Node.Kind.ROUTINE) {
      naming.addAll(graph.namedBy(node.with(null, List.of())));
    } else if (node.column() != null) {
      naming.addAll(graph.namedBy(node.with(Node.STAR, List.of())));
    }
    return naming;
  }

  /** The view or routine that breaks with a place. */
  static @Nullable Node definedAt(LineageGraph graph, Place place) {
    String name = place.name();
    return name != null && place.isRoutine()
        ? Node.of(Node.Kind.ROUTINE, name, null, false)
        : graph.inventory().views().get(place);
  }

  private void add(List<Place> places, @Nullable String through, List<Node> next) {
    for (Place place : Place.distinct(places)) {
      if (listed.add(place.start())) {
        Node defined = definedAt(graph, place);
        dependents.add(
            new Trace.Dependent(place, defined == null ? place.name() : defined.table(), through));
        if (defined != null && broken.add(defined)) {
          next.add(defined);
        }
      }
    }
  }
}
