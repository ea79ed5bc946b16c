package dev.calcitelineage.catalog;

import dev.calcitelineage.model.RoutineLineage;
import org.jspecify.annotations.Nullable;

/**
 * What a routine's body does.
 *
 * @param lineage for the report; null while a cycle is worked out
 */
public record Analysis(Summary summary, @Nullable RoutineLineage lineage, Choices choices) {
  static final Analysis PENDING = new Analysis(Summary.PENDING, null, new Choices());

  /** Equal for callers, which ends a cycle: the order of the report's lists may never settle. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Analysis that
        && summary.equals(that.summary)
        && choices.equals(that.choices);
  }

  @Override
  public int hashCode() {
    return summary.hashCode();
  }
}
