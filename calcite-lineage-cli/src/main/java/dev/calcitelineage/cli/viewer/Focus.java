package dev.calcitelineage.cli.viewer;

import dev.calcitelineage.impact.Direction;
import dev.calcitelineage.impact.Node;
import dev.calcitelineage.impact.Question;
import dev.calcitelineage.impact.Trace;
import org.jspecify.annotations.Nullable;

/**
 * The trace on which a page opens.
 *
 * @param table a table, view, file or routine, spelt as the report spells it
 * @param column one of its columns, or a field as {@code column.field}; null for all columns
 * @param depth the most hops to draw each way; {@link Integer#MAX_VALUE} for no limit
 * @param directOnly whether indirect edges start switched off
 */
public record Focus(
    String table,
    @Nullable String column,
    boolean upstream,
    boolean downstream,
    int depth,
    boolean directOnly) {
  /** The focus that shows the same as a trace. */
  public static Focus of(Trace trace) {
    Question question = trace.question();
    Node subject = trace.subject();
    return new Focus(
        subject.table(),
        subject.column() == null ? null : subject.member(),
        question.directions().contains(Direction.UPSTREAM),
        question.directions().contains(Direction.DOWNSTREAM),
        question.depth(),
        question.directOnly());
  }
}
