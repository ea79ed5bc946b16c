package dev.calcitelineage.impact;

import dev.calcitelineage.model.Role;
import java.util.List;

/**
 * How one column bears on another, with every statement and routine that makes it so.
 *
 * @param assumed whether the edge is likely rather than certain
 * @param through the routines that are called for {@code to}, if only calls lead to {@code from}
 */
public record Edge(
    Node from, Node to, Role role, boolean assumed, List<String> through, List<Place> places) {
  public Edge {
    through = List.copyOf(through);
    places = List.copyOf(places);
  }
}
