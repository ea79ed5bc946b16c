package dev.calcitelineage.internal.bind.script;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.catalog.NameResolver;
import dev.calcitelineage.internal.routine.NestedCall;
import dev.calcitelineage.internal.routine.RoutineEffects;
import dev.calcitelineage.internal.routine.RoutineLink;
import dev.calcitelineage.internal.routine.RoutineSummary;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.model.Diagnostic;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Marks the definition of an operator, a cast or a column's default whose function uses tables. No
 * statement names that function, so its tables are missed.
 */
record ImplicitCallCheck(BindContext context) {
  /** {@code user} says what runs the function. */
  void check(Name function, String user) {
    for (NameResolver.FoundRoutine found :
        Iterables.concat(context.resolver().routines(function))) {
      if (usesTables(found.routine().analysis(context.resolver().reader()).summary())) {
        context.report(
            Diagnostic.Code.UNSUPPORTED,
            "a use of this "
                + user
                + " is not followed into '"
                + found.routine().label()
                + "', which reads or writes tables",
            function);
      }
    }
  }

  private boolean usesTables(RoutineSummary routine) {
    Set<RoutineLink> seen = new HashSet<>();
    for (Deque<RoutineSummary> open = new ArrayDeque<>(List.of(routine)); !open.isEmpty(); ) {
      RoutineEffects effects = open.pop().effects();
      if (!effects.reads().isEmpty() || !effects.writes().isEmpty()) {
        return true;
      }
      for (NestedCall call : effects.calls().values()) {
        RoutineLink callee = call.callee();
        if (callee != null && seen.add(callee)) {
          open.push(callee.summary(context.resolver().reader()));
        }
      }
    }
    return false;
  }
}
