package dev.calcitelineage.impact;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the graph knows of one column, under every spelling of its name and for every field. */
final class Slot {
  final List<Link> in = new ArrayList<>();
  final List<Link> out = new ArrayList<>();

  /** Each distinct node, so that edges share them. */
  final List<Node> nodes = new ArrayList<>(1);

  /** Whether these are the rows of a view. */
  boolean view;

  private @Nullable Map<Node, List<Place>> mentions;

  Node intern(Node node) {
    int index = nodes.indexOf(node);
    if (index >= 0) {
      return nodes.get(index);
    }
    nodes.add(node);
    return node;
  }

  /** Notes a place that names the node, though nothing flows from it there. */
  void mention(Node node, Place place) {
    if (mentions == null) {
      mentions = new LinkedHashMap<>();
    }
    mentions.computeIfAbsent(intern(node), key -> new ArrayList<>(1)).add(place);
  }

  Map<Node, List<Place>> mentions() {
    return mentions == null ? Map.of() : mentions;
  }
}
