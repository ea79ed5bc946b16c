package dev.calcitelineage.catalog;

import dev.calcitelineage.metadata.Derived;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The place from which names are resolved. A body means what its names mean to its caller, so a
 * viewpoint keeps the analyses of those routines that look different from here.
 */
public final class Viewpoint {
  final Site site;

  /** For a routine's own view: it follows later changes up to here, or all if this is null. */
  final @Nullable Site until;

  final boolean followsChanges;
  private @Nullable Map<Routine, Derived<Analysis>> analyses;

  private Viewpoint(Site site, boolean followsChanges, @Nullable Site until) {
    this.site = site;
    this.followsChanges = followsChanges;
    this.until = until;
  }

  /** The view of a statement, which sees no definition at its own site. */
  public static Viewpoint at(Site site) {
    return new Viewpoint(site, false, null);
  }

  static Viewpoint ofRoutine(Site site, @Nullable Site replaced) {
    return new Viewpoint(site.next(), true, replaced);
  }

  synchronized Derived<Analysis> analysis(Routine routine) {
    if (analyses == null) {
      analyses = new IdentityHashMap<>();
    }
    return analyses.computeIfAbsent(routine, key -> key.analysisFrom(this));
  }
}
