package dev.calcitelineage.cli.viewer;

import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.impact.Place;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.StatementLineage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the page's unit for a place that an answer names. */
final class PlaceIndex {
  private final Map<Place, Integer> units = new HashMap<>();

  PlaceIndex(Report report) {
    int unit = 0;
    for (StatementLineage statement : report.statements()) {
      units.putIfAbsent(masked(Place.of(statement)), unit++);
    }
    for (RoutineLineage routine : report.routines()) {
      units.putIfAbsent(masked(Place.of(routine)), unit++);
    }
  }

  PageTopic.PagePlace of(Place place) {
    return of(place, place.line());
  }

  PageTopic.PagePlace of(Place place, int line) {
    Place shown = masked(place);
    return new PageTopic.PagePlace(shown.file(), line, unitAt(shown));
  }

  /** The position of the unit at a place whose file and name are masked. */
  @Nullable Integer unitAt(Place shown) {
    return units.get(shown);
  }

  private static Place masked(Place place) {
    String name = place.name();
    return new Place(
        Credentials.mask(place.file()),
        place.line(),
        place.column(),
        place.kind(),
        name == null ? null : Credentials.mask(name));
  }

  /** A place on the old side of a diff, where another statement may stand by now. */
  static PageTopic.PagePlace former(Place place, int line) {
    return new PageTopic.PagePlace(Credentials.mask(place.file()), line, null);
  }
}
