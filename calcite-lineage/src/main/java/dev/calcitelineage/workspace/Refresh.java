package dev.calcitelineage.workspace;

import dev.calcitelineage.model.StatementLineage;
import java.util.List;

/**
 * What one change of a {@link Workspace} led to.
 *
 * @param statements those that are new or were analysed again, in input order
 */
public record Refresh(List<StatementLineage> statements) {
  public Refresh {
    statements = List.copyOf(statements);
  }
}
