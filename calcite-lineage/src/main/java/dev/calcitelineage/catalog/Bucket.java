package dev.calcitelineage.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All entries for one name in one schema, in any database and letter case. Timelines are built from
 * them when first needed, and again after a change.
 */
final class Bucket {
  private static final Timelines NONE =
      new Timelines(List.of(), List.of(), List.of(), List.of(), List.of());

  /** The timelines by space, and every routine that was ever defined. */
  record Timelines(
      List<Timeline<Table>> tables,
      List<Timeline<Table>> types,
      List<Timeline<List<Routine>>> overloads,
      List<Timeline<Entry>> packages,
      List<Routine> routines) {}

  final String key;
  final List<Entry> entries = new ArrayList<>(1);
  private final Catalog catalog;
  private volatile @Nullable Timelines timelines;

  Bucket(Catalog catalog, String key) {
    this.catalog = catalog;
    this.key = key;
  }

  void reset() {
    timelines = null;
  }

  Timelines timelines() {
    Timelines known = timelines;
    return known != null ? known : build();
  }

  private synchronized Timelines build() {
    Timelines known = timelines;
    if (known == null) {
      List<Routine> routines = new ArrayList<>(0);
      known =
          entries.isEmpty()
              ? NONE
              : new Timelines(
                  TableHistory.of(catalog, entries(Entry.Space.TABLE)),
                  TableHistory.of(catalog, entries(Entry.Space.TYPE)),
                  RoutineHistory.of(catalog, entries(Entry.Space.ROUTINE), routines),
                  packages(),
                  List.copyOf(routines));
      timelines = known;
    }
    return known;
  }

  /** In the order in which they apply. */
  List<Entry> entries(Entry.Space space) {
    List<Entry> found = new ArrayList<>(0);
    for (Entry entry : entries) {
      if (entry.space() == space) {
        found.add(entry);
      }
    }
    if (found.size() > 1) {
      found.sort(Comparator.comparing(Entry::site, Site.ORDER));
    }
    return found;
  }

  /** The body's timeline, then the specification's. */
  private List<Timeline<Entry>> packages() {
    List<Timeline<Entry>> both = new ArrayList<>(0);
    for (Entry.Space space : List.of(Entry.Space.PACKAGE_BODY, Entry.Space.PACKAGE)) {
      List<Entry> versions = entries(space);
      if (!versions.isEmpty()) {
        Timeline<Entry> timeline = new Timeline<>(versions.get(0).name());
        versions.forEach(entry -> timeline.define(entry.site(), entry, true));
        both.add(timeline);
      }
    }
    return List.copyOf(both);
  }
}
