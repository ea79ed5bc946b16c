package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.model.Role;

/** What decides whether a point is reached, in the roles that it has for rows and for values. */
record Control(Sources ofRows, Sources ofValues) {
  static final Control NONE = new Control(Sources.NONE, Sources.NONE);

  static Control of(Sources tested, Sources rows) {
    return tested.isEmpty() && rows.isEmpty()
        ? NONE
        : new Control(tested.as(Role.FILTER).union(rows), tested.as(Role.CONDITIONAL).union(rows));
  }

  /** This very object if the other adds nothing. */
  Control union(Control other) {
    if (this == NONE) {
      return other;
    }
    Sources rows = ofRows.union(other.ofRows);
    Sources values = ofValues.union(other.ofValues);
    return rows == ofRows && values == ofValues ? this : new Control(rows, values);
  }
}
