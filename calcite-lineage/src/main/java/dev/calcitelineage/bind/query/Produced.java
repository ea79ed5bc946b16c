package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Relation;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.syntax.tree.Identifier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a function or generator, before an alias names them.
 *
 * @param anonymous whether its first column has no name of its own, and takes the alias
 * @param valueColumn the column that is the whole element of a collection; negative if none is
 * @param starred how many of the first columns {@code *} lists
 */
record Produced(Plan plan, boolean anonymous, int valueColumn, int starred) {
  static Produced of(Plan plan) {
    return new Produced(plan, false, -1, plan.width());
  }

  static Produced anonymous(Plan plan) {
    return new Produced(plan, true, -1, plan.width());
  }

  /** As an expression in a select list. */
  RexNode value() {
    return Rex.plus(valueColumn >= 0 ? plan.column(valueColumn) : plan.value(), plan.rows());
  }

  Relation relation(@Nullable Identifier alias) {
    Relation relation = Relation.of(plan, alias);
    relation.valueColumn(valueColumn);
    for (int i = starred; i < plan.width(); i++) {
      relation.unstar(i);
    }
    return relation;
  }
}
