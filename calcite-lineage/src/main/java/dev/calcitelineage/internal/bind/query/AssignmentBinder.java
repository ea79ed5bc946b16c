package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.plan.BoundSelect;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Gives values to variables. */
public final class AssignmentBinder {
  private final Binder binder;
  private final BindContext context;

  private final Step.Mode replace;

  public AssignmentBinder(Binder binder) {
    this(binder, Step.Mode.REPLACE);
  }

  private AssignmentBinder(Binder binder, Step.Mode replace) {
    this.binder = binder;
    this.context = binder.context;
    this.replace = replace;
  }

  /**
   * A binder for the variables of a FOR loop, on which the conditions around it have no bearing.
   */
  public static AssignmentBinder ofLoop(Binder binder) {
    return new AssignmentBinder(binder, Step.Mode.BIND);
  }

  /**
   * A binder for the variables that a query assigns. Where the dialect leaves them alone if no row
   * is found, they keep what they held, unless the query always has a row.
   */
  public static AssignmentBinder ofQuery(Binder binder, @Nullable Query query, BoundQuery plan) {
    boolean oneRow =
        query instanceof Query.Select select
            && select.groupBy().isEmpty()
            && select.having() == null
            && ((select.from().isEmpty() && select.where() == null)
                || (plan.rel() instanceof BoundSelect block
                    && RexFactory.holdsAggregate(block.projects())));
    return new AssignmentBinder(
        binder,
        oneRow || !binder.context.has(Trait.NO_ROW_KEEPS_VARIABLES)
            ? Step.Mode.REPLACE
            : Step.Mode.ADD);
  }

  /**
   * Replaces a variable or its field. {@code text} is the expression, where its text may be folded.
   */
  public void assign(Name target, RexNode value, @Nullable Expr text) {
    VariableResolver.Found found = new VariableResolver(binder).findOrGlobal(target);
    SymbolicString folded =
        text == null
            ? null
            : new StringFolder(binder)
                .assigned(text, RexFactory.type(value), found.variable().type());
    store(found, target, value, text, replace);
    found.variable().addTextInputs(folded == null ? 0 : folded.inputs());
    if (found.length() == target.parts().size()) {
      if (found.variable().type().isAssociative()) {
        new CollectionKeys(binder).copy(found.variable(), text);
      }
      context
          .variables()
          .setText(found.variable(), folded != null && folded.isPartlyKnown() ? folded : null);
    }
  }

  /** Makes the assignments inside a statement, each of which depends on its {@code rows}. */
  void assign(List<StatementState.Capture> captures, RexNode rows) {
    for (StatementState.Capture capture : captures) {
      assign(capture.variable(), RexFactory.plus(capture.value(), rows), capture.syntax());
    }
  }

  /**
   * Lets the whole statement see what one row assigns, since the next row reads it. The last
   * assignment goes first, as an earlier one may copy its variable.
   */
  void carry(List<StatementState.Capture> captures) {
    for (StatementState.Capture capture : Lists.reverse(captures)) {
      add(capture.variable(), capture.value(), capture.syntax());
    }
  }

  /**
   * As {@link #carry}, for only those variables that an earlier assignment of the same row reads.
   */
  void carryBack(List<StatementState.Capture> captures) {
    Set<Slot> read = new HashSet<>();
    List<StatementState.Capture> carried = new ArrayList<>(0);
    for (int i = 1; i < captures.size(); i++) {
      context
          .lineage(captures.get(i - 1).value())
          .substitute(
              slot -> {
                read.add(slot);
                return null;
              });
      if (read.contains(
          new VariableResolver(binder)
              .findOrGlobal(captures.get(i).variable())
              .variable()
              .slot())) {
        carried.add(captures.get(i));
      }
    }
    carry(carried);
  }

  /** Adds to what a variable holds, as assigning to one element does. */
  public void add(Name target, RexNode value) {
    add(target, value, null);
  }

  private void add(Name target, RexNode value, @Nullable Expr text) {
    VariableResolver.Found found = new VariableResolver(binder).findOrGlobal(target);
    store(found, target, value, text, Step.Mode.ADD);
    context.variables().setText(found.variable(), null);
  }

  private void store(
      VariableResolver.Found found,
      Name target,
      RexNode value,
      @Nullable Expr text,
      Step.Mode mode) {
    Variable variable = found.variable();
    DataType type = variable.type();
    List<String> path = new ArrayList<>(0);
    for (Identifier field : target.parts().subList(found.length(), target.parts().size())) {
      Shape fields = type.innerFields();
      int index = fields == null ? -1 : fields.indexOf(field);
      path.add(fields != null && index >= 0 ? fields.key(index) : field.name());
      type = fields != null && index >= 0 ? fields.type(index) : DataType.UNKNOWN;
    }
    DataType given = RexFactory.type(value);
    if (given.hasRows() && path.isEmpty()) {
      open(
          variable,
          context.scan(
              Objects.requireNonNullElse(given.fields(), Shape.OPEN),
              TableValues.read(context.lineage(value), given)));
      return;
    }
    RexNode stored =
        !path.isEmpty() || variable.declaresFields() ? StructCoercion.to(value, type) : value;
    Value lineage = context.lineage(stored);
    explain(target, stored, text);
    context.program().assign(variable.slot(), path, lineage, mode);
    if (path.isEmpty() && (mode != Step.Mode.ADD || given.innerFields() != null)) {
      variable.adopt(given);
    }
  }

  private void explain(Name target, RexNode value, @Nullable Expr text) {
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.assigns(target.toString(), value, text, target, context);
    }
  }

  /** SELECT INTO and FETCH: each target takes a column, or a single one takes the row. */
  public void into(List<Name> targets, BoundQuery plan, SyntaxNode at) {
    List<RexNode> values;
    if (targets.size() == 1) {
      List<Identifier> parts = targets.get(0).parts();
      VariableResolver.Found found = new VariableResolver(binder).findOrGlobal(targets.get(0));
      DataType type = found.variable().typeAt(parts.subList(found.length(), parts.size()));
      boolean record =
          (type.element() != null ? type.element() : type).family() == TypeFamily.STRUCT;
      // An object fills only an object; a record takes it as its one field.
      boolean field =
          record
              && plan.width() == 1
              && plan.shape().type(0).objectType() != null
              && (type.element() != null ? type.element() : type).objectType() == null;
      boolean whole =
          plan.width() == 1
              && !field
              && (!record || plan.shape().type(0).innerFields() != null || plan.shape().isStar(0));
      RexNode row =
          whole
              ? plan.column(0)
              : type.mayHaveFields()
                  ? plan.row()
                  : plan.width() == 0 ? RexFactory.NONE : plan.column(0);
      values = List.of(row);
    } else {
      ColumnAlignment.check(context, plan.shape(), targets.size(), "INTO", at);
      values =
          ColumnAlignment.fit(
              plan.shape(),
              plan.columns(),
              ColumnAlignment.named(Lists.transform(targets, Name::last), Shape.EMPTY));
    }
    // All are read before any is assigned, since the query may use the variables too.
    List<Slot> copies = new ArrayList<>();
    for (int i = 0; targets.size() > 1 && i < values.size(); i++) {
      copies.add(context.newLocal("into"));
      Value copy = context.lineage(RexFactory.plus(values.get(i), plan.rows()));
      explain(targets.get(i), values.get(i), null);
      context.program().bind(copies.get(i), copy);
    }
    found(plan);
    for (int i = 0; i < values.size(); i++) {
      if (context.has(Trait.PACKAGES)) {
        new VariableResolver(binder).findOrGlobal(targets.get(i)).variable().markFetched();
      }
      RexNode value =
          copies.isEmpty()
              ? RexFactory.plus(values.get(i), plan.rows())
              : RexFactory.given(copies.get(i).value(), RexFactory.type(values.get(i)));
      assign(
          targets.get(i),
          value,
          plan.width() == targets.size()
                  && plan.written(i) instanceof Expr text
                  && !(text instanceof Name)
              ? text
              : null);
    }
  }

  /** Notes the rows of the last statement, which FOUND and its kin tell of. */
  public void found(BoundQuery plan) {
    found(context.lineage(plan).rows());
  }

  void found(Sources rows) {
    binder.statement.resolveRows(rows, context.program());
    if (context.tracksFound()) {
      context.program().bind(context.foundSlot(), Value.of(rows));
    }
  }

  /** Makes a cursor or result set hold the plan's rows. */
  public void open(Variable cursor, BoundQuery plan) {
    cursor.type(DataType.of(TypeFamily.CURSOR, plan.shape()));
    Value rows = TableValues.of(context.lineage(plan), cursor.type());
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.assignsRows(cursor.name().name(), plan, cursor.type());
    }
    if (replace == Step.Mode.BIND) {
      context.program().bind(cursor.slot(), rows);
    } else {
      context.program().assign(cursor.slot(), List.of(), rows, Step.Mode.REPLACE_ROWS);
    }
  }

  /** Binds a cursor's query once. The variables in it are read at each OPEN. */
  public void declareCursor(Variable variable, Procedural.DeclareCursor cursor) {
    VariableScope inner = context.variables().block(cursor.name());
    List<Variable> parameters = new ArrayList<>();
    List<@Nullable Value> defaults = new ArrayList<>();
    for (Ddl.Parameter parameter : cursor.parameters()) {
      Identifier name = Objects.requireNonNullElse(parameter.name(), cursor.name());
      parameters.add(
          inner.declare(
              name,
              new Variable(
                  name, context.newLocal(name.name()), context.types().resolve(parameter.type()))));
      defaults.add(
          parameter.defaultValue() == null
              ? null
              : context.lineage(binder.expression(parameter.defaultValue())));
    }

    BoundQuery plan = binder.in(context.with(inner)).query(cursor.query());
    Shape declared = cursor.row() == null ? null : context.types().resolve(cursor.row()).fields();
    if (declared != null && !declared.isOpen()) {
      plan = ColumnAlignment.fit(plan, declared);
    }
    variable.type(DataType.of(TypeFamily.CURSOR, plan.shape()));
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.declare(variable, plan);
    }
    variable.cursor(
        new Variable.Cursor(
            parameters, defaults, TableValues.of(context.lineage(plan), variable.type())));
  }
}
