package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Plan;

/** Takes the rows that a statement gives its client. */
public interface Results {
  /** Takes one result set. Those of one {@code key} come from one query, and are merged. */
  void accept(String key, Plan rows);
}
