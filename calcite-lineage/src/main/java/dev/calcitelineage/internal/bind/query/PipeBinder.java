package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.AliasRank;
import dev.calcitelineage.internal.dialect.Clause;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.plan.BoundOperator;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.PipeStep;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds pipe syntax. Each operator takes the scope of the rows so far and gives the next; aliases
 * stay in scope until an operator makes new rows.
 */
final class PipeBinder {
  private final Binder binder;
  private final BindContext context;

  PipeBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  BoundQuery bind(Query.Pipe pipe, @Nullable Scope outer) {
    Scope scope;
    if (pipe.input() instanceof Query.Select select && isBareFrom(select)) {
      scope = new Scope(outer);
      new FromBinder(binder, scope).bindAll(select.from());
    } else {
      scope = over(binder.queries.bind(pipe.input(), outer), null, outer);
    }
    for (PipeStep step : pipe.steps()) {
      scope = apply(step, scope, pipe);
    }
    // The last SELECT's own plan knows the SQL of each column.
    return Iterables.getLast(pipe.steps(), null) instanceof PipeStep.Select
        ? scope.relations().get(0).plan()
        : rows(scope);
  }

  private static boolean isBareFrom(Query.Select select) {
    return select.items().size() == 1
        && select.items().get(0).value() instanceof Expr.Star star
        && star.qualifier() == null
        && star.except().isEmpty()
        && star.replace().isEmpty()
        && star.rename().isEmpty()
        && star.pattern() == null
        && select.where() == null
        && select.having() == null
        && !select.groupByAll()
        && Stream.of(select.groupBy(), select.filters(), select.orderBy(), select.distinctOn())
            .allMatch(List::isEmpty);
  }

  private static BoundQuery rows(Scope scope) {
    return scope.project(StarExpander.all(scope));
  }

  /**
   * A scope whose one relation is the plan. It is evaluated now, so that a long pipe costs no stack
   * later.
   */
  private Scope over(BoundQuery plan, @Nullable Identifier alias, @Nullable Scope outer) {
    context.lineage(plan);
    Scope scope = new Scope(outer);
    scope.join(Relation.of(plan, alias));
    return scope;
  }

  @Dispatch(PipeStep.class)
  private Scope apply(PipeStep step, Scope scope, Query.Pipe pipe) {
    Scope outer = scope.parent();
    if (step instanceof PipeStep.Select select) {
      Query.Select query =
          select.aggregate() ? withNamedKeys(select.select(), scope) : select.select();
      return over(binder.queries.select(query, scope), null, outer);
    } else if (step instanceof PipeStep.As as) {
      return over(rows(scope), as.alias(), outer);
    } else if (step instanceof PipeStep.SetOperation set) {
      List<BoundQuery> branches = new ArrayList<>(List.of(rows(scope)));
      set.others().forEach(other -> branches.add(binder.queries.bind(other, outer)));
      return over(
          new SetOperationBinder(binder)
              .combine(set.kind(), set.all(), set.byName(), branches, pipe),
          null,
          outer);
    } else if (step instanceof PipeStep.With with) {
      return over(
          rows(scope), null, new CteBinder(binder).define(with.ctes(), with.recursive(), outer));
    } else if (step instanceof PipeStep.Apply apply) {
      BoundQuery rows = rows(scope);
      context.lineage(rows);
      Scope next = new Scope(new Scope(outer).withPiped(rows));
      new FromBinder(binder, next).bind(apply.from());
      return next;
    } else if (step instanceof PipeStep.Where where) {
      binder.expressions.influence(Role.FILTER, where.condition(), scope);
    } else if (step instanceof PipeStep.Assert check) {
      binder.expressions.noteRisk(binder.expressions.all(List.of(check.condition()), scope));
      // The message only needs its columns.
      binder.expressions.all(check.message(), scope);
    } else if (step instanceof PipeStep.Distinct) {
      if (!binder.statement.isOnlyTested(pipe)) {
        scope.influence(
            RexFactory.latent(BoundOperator.DEDUPLICATE, StarExpander.all(scope).shareAll()));
      }
    } else if (step instanceof PipeStep.Extend extend) {
      Projection added = new Projection();
      binder.queries.items(
          extend.items(),
          scope
              .withWindows(extend.windows())
              .withAliases(added, context.semantics().aliases(Clause.SELECT)),
          added);
      addColumns(added, scope);
    } else if (step instanceof PipeStep.Reshape reshape) {
      Expr.Star star = reshape.star();
      if (star.replace().isEmpty() || !context.has(Trait.PIPE_SET_IN_ORDER)) {
        reshape(star, scope);
      } else {
        for (Item item : star.replace()) {
          reshape(
              new Expr.Star(
                  null, List.of(), List.of(item), List.of(), null, star.start(), star.end()),
              scope);
        }
      }
    } else if (step instanceof PipeStep.OrderBy order) {
      boolean byPosition =
          order.keys().stream()
              .anyMatch(key -> key instanceof Expr.Literal || key instanceof Expr.Star);
      binder.queries.keys(
          Role.SORT,
          order.keys(),
          scope,
          byPosition ? StarExpander.all(scope) : new Projection(),
          AliasRank.HIDDEN,
          AliasRank.HIDDEN);
    } else if (step instanceof PipeStep.Join join) {
      new JoinBinder(binder, scope).join(0, join.join());
    }
    return scope;
  }

  /** A number among the keys of AGGREGATE is the position of a column that arrives. */
  private Query.Select withNamedKeys(Query.Select select, Scope scope) {
    List<Item> items = new ArrayList<>(select.items());
    for (int i = 0; i < select.groupBy().size(); i++) {
      if (items.get(i).alias() == null
          && items.get(i).value() instanceof Expr.Literal number
          && number.kind() == Expr.Literal.Kind.NUMBER) {
        Shape shape = StarExpander.all(scope).shape();
        int position = Objects.requireNonNullElse(Ints.tryParse(number.text()), 0);
        if (position < 1 || position > ColumnAlignment.knownAtStart(shape)) {
          context.report(
              Diagnostic.Code.UNKNOWN_COLUMN,
              "no column is known at position " + number.text(),
              number);
        } else {
          items.set(
              i,
              new Item(
                  new Name(List.of(shape.name(position - 1)), number.start(), number.end()), null));
        }
      }
    }
    return select.withItems(items);
  }

  private void reshape(Expr.Star star, Scope scope) {
    Projection columns = new Projection();
    new StarExpander(binder, scope).expand(star, columns);
    scope.relations().forEach(Relation::shadowAll);
    addColumns(columns, scope);
  }

  private void addColumns(Projection columns, Scope scope) {
    BoundQuery plan = context.row(columns);
    context.lineage(plan);
    scope.relations().add(Relation.of(plan, null));
  }
}
