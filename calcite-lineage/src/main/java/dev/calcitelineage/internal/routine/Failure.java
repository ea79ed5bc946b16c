package dev.calcitelineage.internal.routine;

import com.google.common.collect.ImmutableMap;
import dev.calcitelineage.internal.syntax.tree.Catches;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import java.util.Map;
import java.util.Objects;

/** A kind of error, as far as handlers tell them apart. */
public enum Failure {
  /** A query that must have one row has none, or several. */
  ROW_COUNT,
  /** Any other, such as a division by zero or an error that the code raises. */
  OTHER;

  /**
   * What a statement or routine reports if the marker for many causes reaches one of its outputs.
   */
  public static final String UNLISTED =
      "a handler takes the error of a routine whose causes are too many to list; the marker callee.error stands for them";

  /** The most causes that callers are told of. */
  private static final int MAX_CAUSES = 32;

  private static final Origin MARKER = Origin.column("callee", "error", true).assumed(true);

  private static final Sources MANY_CAUSES =
      CallComposition.summarise(Value.of(MARKER).as(Role.CONDITIONAL)).flat();

  /**
   * What the members of a large cycle see of each other's errors, which never changes and so costs
   * no round.
   */
  static final Map<Failure, Sources> ANY =
      ImmutableMap.of(ROW_COUNT, MANY_CAUSES, OTHER, MANY_CAUSES);

  /**
   * The causes of an error as a routine's callers see them. Deep in a large application nearly
   * every column can make a routine fail, and each handler would repeat them all. There, one marker
   * stands for them.
   */
  public static Sources forCallers(Sources found) {
    Sources causes =
        CallComposition.summarise(Value.of(found))
            .flat()
            .filter(origin -> !(origin.slot() instanceof GapSlot));
    if (areMany(causes)) {
      return MANY_CAUSES;
    }
    Sources all = CalleeSlot.expand(causes, Failure::isUnfinished);
    return areMany(all) ? MANY_CAUSES : all;
  }

  /** Whether the marker for many causes is among the sources. */
  public static boolean hasMarker(Sources sources) {
    for (int i = 0; i < sources.size(); i++) {
      if (sources.origin(i).equals(MARKER)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a report's source is that marker. */
  public static boolean isMarker(Source source) {
    return source.unresolved()
        && source.assumed()
        && Objects.equals(source.table(), MARKER.table())
        && Objects.equals(source.column(), MARKER.column());
  }

  private static boolean areMany(Sources causes) {
    return causes.size() > MAX_CAUSES
        || !causes.filter(origin -> origin.equals(MARKER) || isUnfinished(origin)).isEmpty();
  }

  private static boolean isUnfinished(Origin origin) {
    return origin.slot() instanceof CalleeSlot slot && !slot.routine().isFinished();
  }

  /** Whether such a handler takes some errors of this kind. */
  public boolean mayReach(Catches handler) {
    return this == ROW_COUNT || handler != Catches.ROW_COUNT;
  }
}
