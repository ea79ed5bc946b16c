package dev.calcitelineage.internal.bind.script;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.query.AssignmentBinder;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.ColumnAlignment;
import dev.calcitelineage.internal.bind.query.VariableResolver;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;

/** Lowers cursors, and FOR over rows. A cursor is a variable that holds a table. */
final class CursorLowering {
  private final StatementLowering lowering;
  private final Binder binder;
  private final BindContext context;
  private final AssignmentBinder assignments;

  CursorLowering(StatementLowering lowering) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.context = lowering.context;
    this.assignments = new AssignmentBinder(binder);
  }

  /** Declares a cursor and opens it, as several dialects do at once. */
  void declare(Procedural.DeclareCursor cursor) {
    Variable variable =
        new Variable(
            cursor.name(), context.newLocal(cursor.name().name()), DataType.of(TypeFamily.CURSOR));
    assignments.declareCursor(variable, cursor);
    context.variables().declare(cursor.name(), variable);
    open(variable, List.of());
  }

  /** Opens the cursor, and gives its rows. */
  BoundQuery rows(Procedural.Open open) {
    Variable variable = new VariableResolver(binder).findOrGlobal(open.cursor()).variable();
    if (open.rows() != null) {
      fill(variable, open.rows(), assignments);
    } else {
      open(variable, open.arguments());
    }
    return rows(variable.value());
  }

  /** Makes the variable hold the statement's rows. Alternatives take the first one's columns. */
  private void fill(Variable variable, Statement rows, AssignmentBinder opener) {
    Shape[] shape = {null};
    lowering.rowsOf(
        rows,
        (key, plan, document) -> {
          shape[0] = shape[0] == null || shape[0].isOpen() ? plan.shape() : shape[0];
          opener.open(variable, ColumnAlignment.fit(plan, shape[0]));
        });
  }

  private void open(Variable variable, List<Item> arguments) {
    Variable.Cursor cursor = variable.cursor();
    if (cursor == null) {
      return;
    }
    for (int i = 0; i < cursor.parameters().size(); i++) {
      Variable parameter = cursor.parameters().get(i);
      Value value = Objects.requireNonNullElse(cursor.defaults().get(i), Value.NONE);
      for (int j = 0; j < arguments.size(); j++) {
        Identifier named = arguments.get(j).alias();
        if (named == null ? i == j : named.matches(parameter.name())) {
          value = lowering.controls().value(arguments.get(j).value());
        }
      }
      context.program().bind(parameter.slot(), value);
    }
    Value rows = cursor.rows();
    if (cursor.parameters().isEmpty() && !arguments.isEmpty()) {
      // Snowflake's OPEN ... USING fills the query's ? marks.
      Value any =
          Value.union(
              arguments.stream()
                  .map(argument -> lowering.controls().value(argument.value()))
                  .toList());
      rows =
          rows.substitute(
              slot -> slot.name().equals("?") ? arguments.size() == 1 ? any : any.assumed() : null);
    }
    DerivationRecorder derivations = context.derivations();
    if (derivations != null && (arguments.isEmpty() || !cursor.parameters().isEmpty())) {
      derivations.opens(variable);
    }
    // Its rows are what its query makes them, wherever it is opened.
    context.program().bind(variable.slot(), rows);
  }

  /** The rows that a cursor or a table argument holds. */
  BoundQuery rows(RexNode holder) {
    DataType type = RexFactory.type(holder);
    return context.scan(
        Objects.requireNonNullElse(type.fields(), Shape.OPEN),
        TableValues.read(context.lineage(holder), type));
  }

  void fetch(Procedural.Fetch fetch) {
    VariableResolver names = new VariableResolver(binder);
    Variable cursor = names.findOrGlobal(fetch.cursor()).variable();
    RexNode holder = cursor.value();
    if (cursor.type().fields() == null && names.find(fetch.cursor()) == null) {
      context.report(
          Diagnostic.Code.UNKNOWN_TABLE,
          "cursor '" + fetch.cursor() + "' is not declared here, so its rows cannot be traced",
          fetch);
    }
    if (cursor.type().fields() == null && !fetch.targets().isEmpty()) {
      // A cursor that was opened elsewhere has as many columns as are fetched.
      DataType target = names.findOrGlobal(fetch.targets().get(0)).variable().type();
      Shape record = fetch.targets().size() == 1 ? target.innerFields() : null;
      if (record == null
          && fetch.targets().size() == 1
          && (target.element() != null ? target.element() : target).family() == TypeFamily.STRUCT) {
        // Nothing tells which column a field of the record is.
        assignments.assign(
            fetch.targets().get(0), RexFactory.assumed(RexFactory.transformed(holder)), null);
        return;
      }
      Shape shape =
          record != null
              ? record
              : ColumnAlignment.named(Lists.transform(fetch.targets(), Name::last), Shape.EMPTY);
      holder = RexFactory.given(cursor.slot().value(), DataType.of(TypeFamily.CURSOR, shape));
    }
    BoundQuery rows = rows(holder);
    if (fetch.count() != null) {
      RexNode count = RexFactory.influence(Role.FILTER, List.of(binder.expression(fetch.count())));
      rows = new Projection().addAll(rows).over(List.of(rows.rel()), List.of(count));
    }
    if (fetch.targets().isEmpty()) {
      lowering.giveRows(rows, fetch);
    } else {
      if (context.program().hasDeclaredHandler()) {
        context.program().handleNotFound(context.lineage(rows).rows());
      }
      assignments.into(fetch.targets(), rows, fetch);
    }
  }

  void forRows(Procedural.ForRows loop) {
    Identifier name = Identifier.loose("rows");
    Variable loopCursor =
        new Variable(
            name, context.newLocal(name.name()), DataType.of(TypeFamily.CURSOR, Shape.OPEN));
    fill(loopCursor, loop.rows(), AssignmentBinder.ofLoop(binder));
    BoundQuery rows = rows(loopCursor.value());
    lowering
        .in(context.with(context.variables().block(loop.label())))
        .controls()
        .repeat(
            loop.label(),
            context.lineage(rows).rows(),
            loop,
            (inside, exit) -> {
              new CursorLowering(inside).assignRow(loop, rows);
              inside.lower(loop.body());
            });
    assignments.found(rows);
  }

  /** The loop's rows join what is written under it, so the variables take the columns alone. */
  private void assignRow(Procedural.ForRows loop, BoundQuery rows) {
    List<Name> variables = loop.variables();
    boolean declared =
        !variables.isEmpty()
            && !context.has(Trait.FOR_DECLARES_RECORD)
            && new VariableResolver(binder).find(variables.get(0)) != null;
    if (!declared && variables.size() <= 1) {
      variables.forEach(
          variable ->
              lowering.controls().newVariable(variable.last(), DataType.of(TypeFamily.STRUCT)));
      // In SQL/PSM the columns are variables too.
      for (int i = 0; context.has(Trait.LOOP_COLUMNS) && i < rows.width(); i++) {
        context
            .program()
            .bind(
                lowering.controls().newVariable(rows.shape().name(i), rows.shape().type(i)).slot(),
                context.lineage(rows.column(i)));
      }
    }
    if (!variables.isEmpty()) {
      AssignmentBinder.ofLoop(binder)
          .into(variables, context.row(new Projection().addAll(rows)), loop);
    }
  }
}
