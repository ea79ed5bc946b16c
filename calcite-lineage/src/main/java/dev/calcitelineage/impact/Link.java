package dev.calcitelineage.impact;

import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An edge as the graph holds it, while statements add their places. */
final class Link {
  final Key key;
  final List<Place> places = new ArrayList<>(1);

  /** For an edge into {@code *}: the columns that stand beside it, and so are not part of it. */
  Set<String> beside = Set.of();

  /** What makes two edges the same. */
  record Key(Node from, Node to, Role role, boolean assumed, List<String> through) {}

  Link(Key key) {
    this.key = key;
  }

  Edge edge() {
    return edge(key.from, key.to);
  }

  /** The edge as it applies to particular columns or fields. */
  Edge edge(Node from, Node to) {
    return new Edge(from, to, key.role, key.assumed, key.through, Place.distinct(places));
  }
}
