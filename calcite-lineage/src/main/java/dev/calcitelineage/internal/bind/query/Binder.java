package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The way into the binders of queries, expressions and writes, which call one another as the
 * grammar nests. It is immutable, and serves one SQL statement in one context.
 */
public final class Binder {
  final BindContext context;
  final StatementState statement;
  final ExpressionBinder expressions;
  final ColumnResolver names;
  final QueryBinder queries;

  /** A binder for a new statement. */
  public Binder(BindContext context) {
    this(context, new StatementState());
  }

  @SuppressWarnings("this-escape")
  private Binder(BindContext context, StatementState statement) {
    this.context = context;
    this.statement = statement;
    this.names = new ColumnResolver(this);
    this.expressions = new ExpressionBinder(this);
    this.queries = new QueryBinder(this);
  }

  public BindContext context() {
    return context;
  }

  /** A binder for a part of the same statement that stands in another context. */
  public Binder in(BindContext other) {
    return other == context ? this : new Binder(other, statement);
  }

  /** Binds a query that stands in no other. */
  public BoundQuery query(Query query) {
    context.findings().markRelevant();
    BoundQuery rows = queries.bind(query, null);
    return context.document().isRendered()
        ? rows.withShape(SymbolicString.display(rows.shape()))
        : rows;
  }

  /** Binds an expression that stands in no query. */
  public RexNode expression(Expr expr) {
    Scope scope = new Scope(null);
    RexNode value = expressions.bind(expr, scope);
    for (RelNode input : scope.inputs()) {
      value = RexFactory.plus(value, RexFactory.rowsOf(input));
    }
    return value;
  }

  /**
   * As {@link #expression}, for one that is evaluated only for some values of the {@code guards}.
   */
  public RexNode lazyExpression(Expr expr, Sources guards) {
    statement.enterLazy(List.of(RexFactory.given(Value.of(guards), DataType.UNKNOWN)), 0);
    RexNode value = expression(expr);
    statement.leaveLazy();
    return value;
  }

  /** Binds an expression over one row of a table. */
  public RexNode expression(Expr expr, Dataset table, Name name) {
    Scope scope = new Scope(null);
    scope.join(new FromBinder(this, scope).relation(table, name, null, false));
    return expressions.bind(expr, scope);
  }

  /** Binds a SELECT statement. Returns null if it only assigns to variables. */
  public @Nullable BoundQuery select(Query query) {
    BoundQuery plan = query(query);
    Map<StatementState.Capture, Scope> captures = statement.takeCaptures();
    if (captures.isEmpty()) {
      return plan;
    }
    AssignmentBinder assignments = AssignmentBinder.ofQuery(this, query, plan);
    List<StatementState.Capture> inOrder = List.copyOf(captures.keySet());
    if (context.has(Trait.SILENT_ASSIGNMENTS)
        && Objects.requireNonNull(Iterables.getLast(captures.values())).hasRelations()) {
      assignments.carryBack(inOrder);
    }
    assignments.assign(inOrder, plan.rows());
    assignments.found(plan);
    return context.has(Trait.SILENT_ASSIGNMENTS) ? null : plan;
  }

  /**
   * Binds a write, and returns the rows of its RETURNING or OUTPUT clause if it gives them to the
   * client.
   */
  public @Nullable BoundQuery write(Dml write) {
    context.findings().markRelevant();
    return new WriteBinder(this).bind(write, null);
  }

  /**
   * Makes the assignments, such as {@code @x := a}, that stand inside a statement other than
   * SELECT.
   */
  public void assignCaptures() {
    for (Map.Entry<StatementState.Capture, Scope> capture : statement.takeCaptures().entrySet()) {
      new AssignmentBinder(this)
          .assign(List.of(capture.getKey()), capture.getValue().project(new Projection()).rows());
    }
  }
}
