package dev.calcitelineage.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of an output or of a routine.
 *
 * @param expression the SQL that computes it, where one stretch of text does
 * @param span where that SQL stands
 */
public record ColumnLineage(
    String name, Inputs inputs, @Nullable String expression, @Nullable Span span) {
  /** The column's lineage, through every routine. */
  public List<Source> sources() {
    return inputs.sources();
  }
}
