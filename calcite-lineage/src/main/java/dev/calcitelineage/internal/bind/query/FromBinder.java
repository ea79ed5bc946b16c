package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.catalog.QualifiedName;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.model.Role;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Adds the items of a FROM clause to a scope. */
final class FromBinder {
  private final Binder binder;
  private final BindContext context;
  private final Scope scope;

  FromBinder(Binder binder, Scope scope) {
    this.binder = binder;
    this.context = binder.context;
    this.scope = scope;
  }

  void bindAll(List<From> items) {
    int start = scope.relations().size();
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof From.Join join && context.has(Trait.COMMA_IS_JOIN)) {
        join(join, start);
      } else {
        bind(items.get(i));
      }
    }
  }

  /** Binds a chain of joins, whose left side has the scope's relations from {@code start} on. */
  private void join(From.Join join, int start) {
    bind(join.first());
    JoinBinder joins = new JoinBinder(binder, scope);
    for (From.JoinStep step : join.steps()) {
      joins.join(start, step);
    }
  }

  @Dispatch(From.class)
  void bind(From from) {
    if (from instanceof From.Table table) {
      table(table, true);
    } else if (from instanceof From.Join join) {
      join(join, scope.relations().size());
    } else if (from instanceof From.Derived derived) {
      boolean lateral = derived.lateral() || context.has(Trait.IMPLICIT_LATERAL);
      add(binder.queries.bind(derived.query(), lateral ? scope : scope.parent()), derived.alias());
    } else if (from instanceof From.Function function) {
      enterDerived(new TableFunctionBinder(binder, scope).bind(function));
    } else if (from instanceof From.Location location) {
      Dataset file = new DatasetResolver(context).file(location.location());
      enter(
          relation(file, null, location.alias() != null ? location.alias() : stem(location), true));
    } else if (from instanceof From.Pivot pivot) {
      reshape(pivot.input(), pivot.alias(), pivots -> pivots.pivot(pivot));
    } else if (from instanceof From.Unpivot unpivot) {
      reshape(unpivot.input(), unpivot.alias(), pivots -> pivots.unpivot(unpivot));
    } else if (from instanceof From.Match match) {
      reshape(match.input(), match.alias(), pivots -> pivots.match(match));
    } else if (from instanceof From.Piped) {
      add(scope.piped(), null);
    }
  }

  private From.@Nullable Alias stem(From.Location file) {
    if (!context.has(Trait.FILES_HAVE_NAMES)) {
      return null;
    }
    String name = file.location().substring(file.location().lastIndexOf('/') + 1);
    return new From.Alias(Identifier.loose(name.split("\\.", 2)[0]), List.of());
  }

  /**
   * Applies an operator to its one input, which may be lateral, and whose name it keeps if it gets
   * none.
   */
  private void reshape(
      From from, From.@Nullable Alias alias, Function<PivotBinder, BoundQuery> operator) {
    Scope inner =
        new Scope(
            from instanceof From.Derived derived && !derived.lateral() ? scope.parent() : scope);
    new FromBinder(binder, inner).bind(from);
    Identifier own = inner.relations().size() == 1 ? inner.relations().get(0).alias() : null;
    add(
        operator.apply(new PivotBinder(binder, inner)),
        alias != null ? alias : new From.Alias(own, List.of()));
  }

  private void add(BoundQuery plan, From.@Nullable Alias alias) {
    Relation relation =
        alias == null
            ? Relation.of(plan, null)
            : Relation.of(
                ColumnAlignment.rename(plan, ColumnAlignment.names(alias.columns())), alias.name());
    enterDerived(relation);
  }

  private void enterDerived(Relation relation) {
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.label(relation.plan(), relation.alias());
    }
    enter(relation);
  }

  /** Adds a table, CTE, variable or array. With {@code read} false it is not listed as read. */
  Relation table(From.Table table, boolean read) {
    Name name = table.name();
    From.Alias alias = table.alias();
    if (!table.asOf().isEmpty()) {
      // After another table, the point in time is a condition of their join.
      scope.influence(
          scope.relations().isEmpty() ? Role.FILTER : Role.JOIN,
          binder.expressions.all(table.asOf(), scope));
    }
    BoundQuery cte = name.isSimple() ? scope.cte(name.last()) : null;
    if (cte != null) {
      BoundQuery renamed =
          alias == null ? cte : ColumnAlignment.rename(cte, ColumnAlignment.names(alias.columns()));
      boolean aliased = alias != null && alias.name() != null;
      return enter(
          new Relation(
              renamed,
              alias != null && aliased ? alias.name() : name.last(),
              aliased ? null : QualifiedName.of(name.parts()),
              null));
    }
    RexNode array =
        read && !name.isSimple() && context.has(Trait.ARRAY_PATHS) ? arrayPath(name) : null;
    if (array != null) {
      Identifier element = alias != null && alias.name() != null ? alias.name() : name.last();
      return enter(
          new GeneratorBinder(binder, scope, List.of()).elements(array, element).relation(element));
    }
    DatasetResolver datasets = new DatasetResolver(context);
    return enter(relation(read ? datasets.queried(name) : datasets.table(name), name, alias, read));
  }

  /** An array of an earlier item. A table of the workspace wins over one that is only supposed. */
  private @Nullable RexNode arrayPath(Name name) {
    Identifier first = name.parts().get(0);
    for (Scope at = scope; at != null; at = at.parent()) {
      for (Relation relation : at.relations()) {
        boolean aliased = relation.alias() != null && relation.alias().matches(first);
        int column = relation.shape().indexOf(first);
        boolean certain =
            (aliased && relation.isAliased())
                || (column >= 0 && binder.names.leadsOn(relation.plan().column(column)));
        if ((certain || aliased)
            && context.resolver().table(name).table() == null
            && (certain || !relation.isInSchema(first))) {
          return binder.names.bind(name, scope);
        }
      }
    }
    return null;
  }

  Relation relation(
      Dataset dataset, @Nullable Name name, From.@Nullable Alias alias, boolean read) {
    if (read) {
      new DatasetResolver(context).read(dataset);
    }
    BoundQuery plan = context.scan(dataset.shape(), dataset.lineage());
    context.scans().add(Map.entry(plan.rel(), dataset));
    if (alias != null) {
      plan = ColumnAlignment.rename(plan, ColumnAlignment.names(alias.columns()));
      if (alias.name() != null) {
        QualifiedName own =
            name != null && context.has(Trait.QUALIFIED_ALIASES)
                ? context.namespace().qualify(name)
                : null;
        return new Relation(
            plan,
            alias.name(),
            own == null ? null : new QualifiedName(own.database(), own.schema(), alias.name()),
            dataset);
      }
    }
    return name == null
        ? new Relation(plan, null, null, dataset)
        : new Relation(plan, name.last(), context.namespace().qualify(name), dataset);
  }

  private Relation enter(Relation relation) {
    if (context.has(Trait.CASE_BREAKS_TIES)) {
      scope.tellApart(relation);
    }
    return scope.join(relation);
  }
}
