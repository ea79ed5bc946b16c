package dev.calcitelineage.model;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column of an output or of a routine.
 *
 * @param expression the SQL that computes it, where one stretch of text does
 * @param span where that SQL stands
 * @param writes each assignment or branch of a set operation that fills it in this statement or
 *     routine; empty unless the analyzer gathers derivations
 */
public record ColumnLineage(
    String name,
    Inputs inputs,
    @Nullable String expression,
    @Nullable Span span,
    List<Write> writes) {
  /** One assignment or branch, with the sources that its own expression has. */
  public record Write(Derivation derivation, Inputs inputs) {}

  public ColumnLineage {
    writes = List.copyOf(writes);
  }

  /** A column whose writes are not told apart. */
  public ColumnLineage(
      String name, Inputs inputs, @Nullable String expression, @Nullable Span span) {
    this(name, inputs, expression, span, List.of());
  }

  /** The same column, with its own inputs and those of each write changed. */
  public ColumnLineage mapInputs(UnaryOperator<Inputs> change) {
    return new ColumnLineage(
        name,
        change.apply(inputs),
        expression,
        span,
        writes.isEmpty()
            ? writes
            : writes.stream()
                .map(write -> new Write(write.derivation(), change.apply(write.inputs())))
                .toList());
  }

  /** The column's lineage, through every routine. */
  public List<Source> sources() {
    return inputs.sources();
  }
}
