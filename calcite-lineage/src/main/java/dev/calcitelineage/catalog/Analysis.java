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
}
