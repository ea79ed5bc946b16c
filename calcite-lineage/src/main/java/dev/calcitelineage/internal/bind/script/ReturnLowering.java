package dev.calcitelineage.internal.bind.script;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.findings.SourceExpression;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.query.AssignmentBinder;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.ColumnAlignment;
import dev.calcitelineage.internal.bind.query.StructCoercion;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.Callee;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.catalog.ObjectTypes;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.RoutineKind;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers the RETURN statements of a routine, into its {@link RoutineResult}. */
final class ReturnLowering {
  private final StatementLowering lowering;
  private final Binder binder;
  private final BindContext context;
  private final RoutineResult result;

  ReturnLowering(StatementLowering lowering, RoutineResult result) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.context = lowering.context;
    this.result = result;
  }

  void lower(Procedural statement) {
    if (statement instanceof Procedural.ReturnQuery query) {
      if (result.kind == RoutineKind.PROCEDURE
          && result.columns.isEmpty()
          && !context.isProcedural()) {
        // With no OUT parameter to fill, the last statement of a procedure in SQL is like any
        // other.
        lowering.lower(query.rows());
      } else {
        lowering.rowsOf(query.rows(), this::rows);
      }
    } else if (statement instanceof Procedural.ReturnRow row) {
      if (row.value() != null) {
        row(binder.expression(row.value()), row.value());
      } else {
        Projection current = new Projection();
        result.columns.forEach(column -> current.add(column.name(), column.value()));
        rows("", context.row(current));
      }
    } else if (statement instanceof Procedural.Return end) {
      if (end.value() != null) {
        value(end.value(), end);
      } else if (context.owner() instanceof Callee routine
          && result.kind == RoutineKind.SCALAR
          && ObjectTypes.is(routine, Ddl.CreateRoutine.Trait.CONSTRUCTOR)) {
        value(ControlFlowLowering.nameOf(ObjectTypes.SELF, end), end);
      }
      context.program().jump(result.exit);
    }
  }

  private void value(Expr expr, SyntaxNode at) {
    if (result.macro) {
      DynamicSqlLowering.macro(lowering, expr, at, result.kind == RoutineKind.TABLE, this::rows);
      return;
    }
    if (result.kind == RoutineKind.TABLE && expr instanceof Expr.Subquery subquery) {
      rows("", binder.query(subquery.query()));
      return;
    }
    RexNode value = binder.expression(expr);
    if (RexFactory.type(value).hasRows() && result.kind != RoutineKind.SCALAR) {
      BoundQuery rows = new CursorLowering(lowering).rows(value);
      rows(lowering.resultKey(at, rows), rows);
    } else if (result.kind == RoutineKind.TABLE) {
      row(value, expr);
    } else {
      scalar(value, expr, context.written(expr));
    }
  }

  private void scalar(RexNode value, @Nullable Expr text, @Nullable SourceExpression source) {
    RexNode coerced = StructCoercion.to(value, result.type());
    if (result.type().mayHaveFields()
        && result.type().innerFields() == null
        && RexFactory.type(value).innerFields() != null) {
      result.refine(RexFactory.type(value));
    }
    Value lineage = context.lineage(coerced);
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.assigns(result.slot.name(), coerced, text, text, context);
    }
    context.program().assign(result.slot, lineage);
    result.give(new SourceExpression[] {source});
  }

  /** Lowers RETURN NEXT or PIPE ROW of a value. */
  private void row(RexNode value, Expr source) {
    Shape fields = result.declared.fields();
    boolean record =
        RexFactory.type(value).innerFields() != null
            || (fields != null ? fields.size() > 1 : result.declared.mayHaveFields());
    Projection row = new Projection();
    boolean whole =
        fields != null
            && fields.size() == 1
            && fields.type(0).objectType() != null
            && fields.name(0).lower().equals("column_value");
    if (!record || whole) {
      row.add(Identifier.loose("value"), value, source);
    } else if (fields == null
        && RexFactory.type(value).innerFields() == null
        && source instanceof Expr.Call) {
      // The constructor of a type that the workspace lacks: any argument may be any column.
      row.addFields(RexFactory.assumed(value), source);
    } else {
      row.addFields(
          RexFactory.type(value).innerFields() == null && fields != null
              ? RexFactory.typed(value, result.declared)
              : value,
          source);
    }
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.items(row, 0, context);
    }
    rows("", context.row(row));
  }

  private void rows(String key, BoundQuery plan, Document document) {
    new ReturnLowering(lowering.in(context.with(document)), result).rows(key, plan);
  }

  private void rows(String key, BoundQuery plan) {
    if (result.kind == RoutineKind.TABLE) {
      tableRows(plan);
    } else if (!result.columns.isEmpty()) {
      intoColumns(plan);
    } else if (result.kind == RoutineKind.PROCEDURE) {
      Shape fields = result.declared.fields();
      if (result.taker != null) {
        result.taker.accept(key, plan, context.document());
      } else {
        StatementLowering.resultSets(context)
            .accept(
                result.resultKey(key),
                fields == null ? plan : ColumnAlignment.fit(plan, fields),
                context.document());
      }
    } else if (plan.width() > 0) {
      boolean row =
          result.type().fields() != null
              && plan.shape().type(0).fields() == null
              && (plan.width() > 1 || result.type().fields().size() == 1);
      RexNode value =
          row || (plan.width() > 1 && result.type().mayHaveFields()) ? plan.row() : plan.column(0);
      scalar(
          RexFactory.plus(value, plan.rows()),
          null,
          plan.width() == 1 && plan.written(0) != null ? context.written(plan)[0] : null);
    }
  }

  /** The last query of a declarative body fills its OUT parameters, which it cannot see. */
  private void intoColumns(BoundQuery plan) {
    VariableScope scope = context.variables().block(null);
    result.columns.forEach(column -> scope.declare(column.name(), column));
    SyntaxNode nowhere = new Expr.Default(0, 0);
    List<Name> names =
        Lists.transform(
            result.columns, column -> ControlFlowLowering.nameOf(column.name(), nowhere));
    new AssignmentBinder(binder.in(context.with(scope))).into(names, plan, nowhere);
  }

  private void tableRows(BoundQuery given) {
    BoundQuery plan = given;
    Shape fields = result.declared.fields();
    // One column may be the whole row, as in SELECT t FROM t.
    if (fields != null
        && plan.width() == 1
        && !plan.shape().isOpen()
        && fields.size() > 1
        && plan.shape().type(0).mayHaveFields()) {
      RexNode row =
          plan.shape().type(0).fields() != null
              ? plan.column(0)
              : RexFactory.typed(plan.column(0), result.declared);
      plan = new Projection().addFields(row, plan.written(0)).over(plan);
    }
    if (fields != null && context.has(Trait.RESULTS_BY_NAME)) {
      plan = byName(plan, fields);
    }
    if (result.type().fields() == null) {
      result.refine(DataType.struct(plan.shape()));
    }
    plan = ColumnAlignment.fit(plan, result.shape());
    DataType cursor = DataType.of(TypeFamily.CURSOR, result.shape());
    Value rows = TableValues.of(context.lineage(plan), cursor);
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.assignsRows(result.slot.name(), plan, cursor);
    }
    context.program().assign(result.slot, List.of(), rows, Step.Mode.ADD_ROWS);
    result.give(context.written(plan));
  }

  /** The plan's columns of those names; the plan itself, if it lacks one. */
  private static BoundQuery byName(BoundQuery plan, Shape fields) {
    Projection columns = new Projection();
    for (int i = 0; i < fields.size(); i++) {
      Identifier name = fields.name(i);
      int at = plan.shape().indexOf(name);
      if (at >= 0) {
        columns.add(name, plan.column(at), plan.written(at));
      } else if (plan.shape().isOpen()) {
        columns.add(name, RexFactory.field(plan.row(), name.name(), DataType.UNKNOWN));
      } else {
        return plan;
      }
    }
    return columns.over(plan);
  }
}
