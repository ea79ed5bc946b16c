package dev.calcitelineage.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.catalog.Columns;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.catalog.Summary;
import dev.calcitelineage.dialect.Semantics;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.RoutineKind;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Procedural;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Binds CALL and EXEC. */
public final class ProcedureCalls {
  private final Binder binder;
  private final Binding binding;

  public ProcedureCalls(Binder binder) {
    this.binder = binder;
    this.binding = binder.binding;
  }

  /** Whether all that the procedure does is known. It gives its result sets to {@code results}. */
  public boolean bind(Procedural.Call call, Results results) {
    Name name = call.name();
    Scope scope = new Scope(null);
    Overloads overloads = new Overloads(binding, name, true);
    // T-SQL's EXEC and a trigger also run functions.
    overloads = overloads.isEmpty() ? new Overloads(binding, name, false) : overloads;
    List<Argument> arguments = Argument.bindAll(binder, call.arguments(), scope);
    if (overloads.isEmpty() && (isSystem(name) || changesVariable(call, arguments))) {
      return false;
    }
    Invocation invocation = new Invocation(binder, name, call, arguments, overloads);
    Summary summary = invocation.summary();
    invocation.list(RoutineKind.PROCEDURE, summary == null ? List.of() : summary.shape().names());
    boolean resolved = summary != null && summary.isReadable();
    RexNode status =
        summary != null && resolved && summary.shape().size() > 0
            ? invocation.result(summary.shape()).value()
            : resolved ? Rex.NONE : invocation.assumed(Role.TRANSFORMATION);
    Value returned = binding.lineage(status);
    Variable resultSet =
        call.results().isEmpty()
            ? null
            : new VariableNames(binder).findOrGlobal(call.results().get(0)).variable();
    if (resolved && resultSet != null && resultSet.type().hasRows()) {
      invocation.perform((key, rows) -> new Assignments(binder).open(resultSet, rows));
      return true;
    }
    if (resolved) {
      invocation.perform(results);
    } else {
      invocation.markOutputs();
    }
    for (Name target : call.results()) {
      new Assignments(binder).assign(target, Rex.given(returned, DataType.UNKNOWN), null);
    }
    return resolved;
  }

  /** What a call gives where its result sets are not known: a marker for any column. */
  public Plan unknownRows(Procedural.Call call) {
    if (isSystem(call.name())) {
      return binding.scan(
          Shape.OPEN, new Columns(call.name().toString(), Shape.OPEN, false).lineage());
    }
    List<RexNode> arguments =
        binder.expressions.all(Lists.transform(call.arguments(), Item::value), new Scope(null));
    return binding.row(
        new Projection()
            .add(Shape.STAR, Markers.of(call.name().toString(), Origin.ALL, arguments)));
  }

  private boolean isSystem(Name name) {
    return binding.namespace().isSystem(name, Semantics.Vocabulary.SYSTEM_ROUTINES)
        || (name.parts().size() > 2
            && binding.semantics().is(Semantics.Vocabulary.SYSTEM_ROUTINES, name.last().lower()));
  }

  /** A method of a variable, such as {@code v.EXTEND}, may put its arguments into it. */
  private boolean changesVariable(Procedural.Call call, List<Argument> arguments) {
    Name name = call.name();
    Name owner =
        new Name(name.parts().subList(0, name.parts().size() - 1), name.start(), name.end());
    if (name.isSimple() || new VariableNames(binder).find(owner) == null) {
      return false;
    }
    if (!binding.semantics().is(Semantics.Vocabulary.METHODS, name.last().lower())
        || !binding.has(Trait.COLLECTION_TYPES)) {
      List<RexNode> values = List.copyOf(Lists.transform(arguments, Argument::value));
      new Assignments(binder)
          .add(owner, Rex.computed(Role.TRANSFORMATION, values, DataType.UNKNOWN));
    }
    return true;
  }
}
