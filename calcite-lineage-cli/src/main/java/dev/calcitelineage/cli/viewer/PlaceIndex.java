package dev.calcitelineage.cli.viewer;

import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.impact.Place;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.StatementLineage;
import java.util.HashMap;
import java.util.Map;

/** Finds the page's unit for a place that an answer names. */
final class PlaceIndex {
  private final Map<Place, Integer> units = new HashMap<>();

  PlaceIndex(Report report) {
    int unit = 0;
    for (StatementLineage statement : report.statements()) {
      units.putIfAbsent(Place.of(statement), unit++);
    }
    for (RoutineLineage routine : report.routines()) {
      units.putIfAbsent(Place.of(routine), unit++);
    }
  }

  PageTopic.PagePlace of(Place place) {
    return of(place, place.line());
  }

  PageTopic.PagePlace of(Place place, int line) {
    return new PageTopic.PagePlace(Credentials.mask(place.file()), line, units.get(place));
  }

  /** A place on the old side of a diff, where another statement may stand by now. */
  static PageTopic.PagePlace former(Place place, int line) {
    return new PageTopic.PagePlace(Credentials.mask(place.file()), line, null);
  }
}
