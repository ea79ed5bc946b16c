package dev.calcitelineage.impact;

import java.util.List;

/** A column or a routine, and the statements and routines that name it. */
public record Use(Node node, List<Place> places) {
  public Use {
    places = List.copyOf(places);
  }
}
