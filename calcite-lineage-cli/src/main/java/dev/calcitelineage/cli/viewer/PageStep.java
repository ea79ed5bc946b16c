package dev.calcitelineage.cli.viewer;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.calcitelineage.cli.viewer.PageData.TextRange;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One step in the computing of a value, as {@code src/main/viewer/src/data/steps.ts} declares it.
 *
 * @param mark the formula or, if there is a {@code text} or it is {@code unknown}, the place that
 *     holds it
 * @param text the formula, only where the unit's SQL does not spell it, as with dynamic SQL
 * @param steps the steps of the same unit that it reads, by position
 * @param earlier those of earlier statements
 * @param sources the columns and parameters that it reads
 * @param cut whether a limit has left something out
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record PageStep(
    String label,
    @Nullable TextRange mark,
    @Nullable String text,
    @Nullable Boolean unknown,
    Set<Integer> steps,
    Set<Position> earlier,
    Set<String> sources,
    Set<String> calls,
    @Nullable Boolean cut) {
  /** A step of some unit. */
  record Position(int unit, int step) {}
}
