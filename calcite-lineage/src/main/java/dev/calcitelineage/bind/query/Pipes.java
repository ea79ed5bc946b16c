package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Relation;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.dialect.AliasRank;
import dev.calcitelineage.dialect.Clause;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.PipeStep;
import dev.calcitelineage.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds pipe syntax. Aliases stay in scope until an operator makes new rows. */
final class Pipes {
  private final Binder binder;
  private final Binding binding;
  private @Nullable Scope outer;
  private Scope scope;

  Pipes(Binder binder, @Nullable Scope outer) {
    this.binder = binder;
    this.binding = binder.binding;
    this.outer = outer;
    this.scope = new Scope(outer);
  }

  Plan bind(Query.Pipe pipe) {
    if (pipe.input() instanceof Query.Select select && isBareFrom(select)) {
      new Froms(binder, scope).bindAll(select.from());
    } else {
      restart(binder.queries.bind(pipe.input(), outer), null);
    }
    Plan selected = null;
    for (PipeStep step : pipe.steps()) {
      selected =
          step instanceof PipeStep.Select select
              ? binder.queries.select(select.select(), scope)
              : null;
      if (selected != null) {
        restart(selected, null);
      } else {
        apply(step, pipe);
      }
    }
    return selected != null ? selected : current();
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

  private Plan current() {
    return scope.project(Stars.all(scope));
  }

  private void restart(Plan plan, @Nullable Identifier alias) {
    binding.lineage(plan);
    scope = new Scope(outer);
    scope.join(Relation.of(plan, alias));
  }

  private void apply(PipeStep step, Query.Pipe pipe) {
    if (step instanceof PipeStep.Where where) {
      binder.expressions.influence(Role.FILTER, where.condition(), scope);
    } else if (step instanceof PipeStep.Extend extend) {
      scope.windows(extend.windows());
      Projection added = new Projection();
      scope.aliases(added, binding.semantics().aliases(Clause.SELECT));
      binder.queries.items(extend.items(), scope, added, null);
      scope.aliases(null, AliasRank.HIDDEN);
      addColumns(added);
    } else if (step instanceof PipeStep.Reshape reshape) {
      Projection columns = new Projection();
      new Stars(binder, scope).expand(reshape.star(), columns);
      scope.relations().forEach(Relation::shadowAll);
      addColumns(columns);
    } else if (step instanceof PipeStep.As as) {
      restart(current(), as.alias());
    } else if (step instanceof PipeStep.OrderBy order) {
      boolean byPosition =
          order.keys().stream()
              .anyMatch(key -> key instanceof Expr.Literal || key instanceof Expr.Star);
      binder.queries.keys(
          Role.SORT,
          order.keys(),
          scope,
          byPosition ? Stars.all(scope) : new Projection(),
          AliasRank.HIDDEN,
          AliasRank.HIDDEN);
    } else if (step instanceof PipeStep.Join join) {
      new Joins(binder, scope).join(0, join.join());
    } else if (step instanceof PipeStep.SetOperation set) {
      List<Plan> branches = new ArrayList<>(List.of(current()));
      set.others().forEach(other -> branches.add(binder.queries.bind(other, outer)));
      restart(new SetOperations(binder).combine(set.kind(), set.byName(), branches, pipe), null);
    } else if (step instanceof PipeStep.With with) {
      Plan rows = current();
      outer = new Ctes(binder).define(with.ctes(), with.recursive(), outer);
      restart(rows, null);
    } else {
      Plan rows = current();
      binding.lineage(rows);
      scope = new Scope(new Scope(outer).withPiped(rows));
      new Froms(binder, scope).bind(((PipeStep.Apply) step).from());
    }
  }

  private void addColumns(Projection columns) {
    Plan plan = binding.row(columns);
    binding.lineage(plan);
    scope.relations().add(Relation.of(plan, null));
  }
}
