package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Item;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** One argument of a call, bound in the caller's scope. */
record Argument(Item syntax, RexNode value) {
  static List<Argument> bindAll(Binder binder, List<Item> items, Scope scope) {
    List<Argument> arguments = new ArrayList<>(items.size());
    for (Item item : items) {
      arguments.add(new Argument(item, Rex.shared(binder.expressions.bind(item.value(), scope))));
    }
    return arguments;
  }

  boolean isDefault() {
    return syntax.value() instanceof Expr.Default;
  }
}
