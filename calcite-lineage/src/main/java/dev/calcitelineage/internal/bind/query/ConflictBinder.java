package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.catalog.AddedKeys;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the keys by which an upsert finds the stored row, which are a JOIN as MERGE's ON is. */
final class ConflictBinder {
  private final Binder binder;

  ConflictBinder(Binder binder) {
    this.binder = binder;
  }

  /**
   * Joins the target to the proposed row, in the scope of the INSERT.
   *
   * @param named the keys of ON CONFLICT; with none, each of the table's keys may conflict
   */
  void bind(List<Expr> named, Relation target, Relation proposed, Scope scope) {
    Scope stored = new Scope(null);
    stored.relations().add(target);
    List<RexNode> keys = new ArrayList<>(binder.expressions.all(named, stored));
    Dataset dataset = target.dataset();
    for (int i = 0; named.isEmpty() && dataset != null && i < dataset.shape().size(); i++) {
      RexNode key =
          holds(dataset, i, this::isKey)
              ? binder.names.columnOf(target, dataset.shape().name(i), stored)
              : null;
      if (key != null) {
        keys.add(key);
      }
    }
    List<RexNode> compared = new ArrayList<>(keys);
    for (RexNode key : keys) {
      Sources columns = binder.context.lineage(key).flat();
      for (int i = 0; i < columns.size(); i++) {
        Origin origin = columns.origin(i);
        String column =
            origin.column() != null ? origin.column() : Iterables.getFirst(origin.path(), null);
        RexNode given =
            column == null
                ? null
                : binder.names.columnOf(proposed, proposed.shape().spelled(column), stored);
        if (given != null) {
          compared.add(given);
        }
      }
    }
    scope.influence(Role.JOIN, compared);
  }

  /**
   * What a column of the proposed row holds. A trigger may have set it, and lists that as a write
   * of the table's column.
   */
  RexNode proposed(Relation target, Identifier column, RexNode given) {
    Dataset dataset = target.dataset();
    int index = dataset == null ? -1 : dataset.shape().indexOf(column);
    RexNode stored =
        dataset != null
                && index >= 0
                && holds(dataset, index, (table, at) -> hasTriggerBeforeInsert(table))
            ? RexFactory.given(dataset.lineage().field(index), DataType.UNKNOWN)
            : null;
    return stored == null ? given : RexFactory.plus(given, RexFactory.assumed(stored));
  }

  private boolean isKey(Dataset dataset, int column) {
    Table table = stored(dataset);
    return dataset.shape().type(column).key()
        || (table != null
            && new AddedKeys(binder.context.resolver())
                .of(table).stream().anyMatch(dataset.shape().name(column)::matches));
  }

  private boolean hasTriggerBeforeInsert(Dataset dataset) {
    Table table = stored(dataset);
    return table != null
        && binder.context.resolver().triggers(table.name()).stream()
            .anyMatch(trigger -> trigger.beforeInsert() && table.equals(trigger.table()));
  }

  /** The catalog's table, unless the dataset is temporary or unknown. */
  private static @Nullable Table stored(Dataset dataset) {
    Sources first = dataset.lineage().field(0).flat();
    return dataset.variable() == null
            && !first.isEmpty()
            && first.origin(0).handle() instanceof Table table
        ? table
        : null;
  }

  /** Tests a table's column, or the one that a view's column is a copy of. */
  private boolean holds(Dataset dataset, int column, BiPredicate<Dataset, Integer> test) {
    RelLineage view = new ViewWriter(binder).definition(dataset);
    if (view == null || column >= view.width()) {
      return test.test(dataset, column);
    }
    Sources sources = view.field(column).flat();
    for (int i = 0; i < sources.size(); i++) {
      Origin origin = sources.origin(i);
      if (sources.directRole(i) == Role.IDENTITY
          && origin.handle() instanceof Table table
          && origin.column() != null) {
        Dataset base = new DatasetResolver(binder.context).of(table);
        int index = base.shape().indexOf(base.shape().spelled(origin.column()));
        if (index >= 0 && holds(base, index, test)) {
          return true;
        }
      }
    }
    return false;
  }
}
