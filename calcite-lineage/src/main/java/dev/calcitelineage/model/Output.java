package dev.calcitelineage.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement writes to one target, or one result set.
 *
 * @param target the table, view or file; null for a result set
 * @param unresolved whether the workspace lacks the target
 * @param rowInputs what decides the rows
 */
public record Output(
    @Nullable String target,
    Kind kind,
    boolean unresolved,
    List<ColumnLineage> columns,
    Inputs rowInputs) {
  /** Where the data goes. */
  public enum Kind {
    RESULT,
    TABLE,
    VIEW,
    FILE,
    /** A temporary table or view, which later statements see through. */
    TEMPORARY
  }

  public Output {
    columns = List.copyOf(columns);
  }

  /** What decides the rows, through every routine. */
  public List<Source> rows() {
    return rowInputs.sources();
  }
}
