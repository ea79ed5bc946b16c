package dev.calcitelineage.internal.catalog;

import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the keys that an index or an ALTER has added to a table. Only upserts need them, so they
 * make no new version of the table.
 */
public record AddedKeys(NameResolver resolver) {
  /** The columns of those keys, under the names that they have now. */
  public List<Identifier> of(Table table) {
    ResolutionPoint point = resolver.point();
    return of(table.name(), point.followsChanges ? null : point.site, false);
  }

  /**
   * What follows {@code here} does not count if it is in the same file or, for an {@code oldName},
   * in any.
   */
  private List<Identifier> of(QualifiedName table, @Nullable StatementSite here, boolean oldName) {
    List<CatalogEntry> history = new ArrayList<>(resolver.entriesOf(table));
    history.addAll(keysOf(table));
    history.removeIf(
        entry ->
            here != null
                && (oldName || entry.site().sameFile(here))
                && entry.site().compareTo(here) >= 0);
    history.sort(Comparator.comparing(CatalogEntry::site, StatementSite.ORDER));
    List<Identifier> columns = new ArrayList<>();
    StatementSite added = null;
    for (CatalogEntry entry : history) {
      CatalogEntry.Action action = entry.action();
      if (action instanceof CatalogEntry.Key key) {
        key.columns().forEach(column -> columns.add(column.last()));
        added = entry.site();
      } else if (action instanceof CatalogEntry.Alter alter) {
        alter.changes().forEach(change -> apply(change, columns));
      } else if (action instanceof CatalogEntry.Create create
          && create.recipe() instanceof RenameRecipe rename) {
        columns.addAll(of(rename.from(), entry.site(), true));
        rename.changes().forEach(change -> apply(change, columns));
        added = entry.site();
      } else if (added != null && ends(action) && entry.site().sameFile(added)) {
        columns.clear();
      }
    }
    return columns;
  }

  private static boolean ends(CatalogEntry.Action action) {
    return action instanceof CatalogEntry.Drop
        || (action instanceof CatalogEntry.Create create && create.mode() == Ddl.Mode.REPLACE);
  }

  private List<CatalogEntry> keysOf(QualifiedName table) {
    resolver.depend(Catalog.ANY_SCHEMA, table.name().lower());
    return resolver.catalog().entries(table.name(), CatalogEntry.Space.KEY).stream()
        .filter(entry -> meant(entry).mayBe(table))
        .toList();
  }

  /** The search path may have led the statement to a table in a later schema. */
  private QualifiedName meant(CatalogEntry entry) {
    Table table =
        resolver
            .in(entry.site().namespace())
            .table(((CatalogEntry.Key) entry.action()).table())
            .table();
    return table == null ? entry.name() : table.name();
  }

  private static void apply(Ddl.Change change, List<Identifier> columns) {
    if (change instanceof Ddl.ChangeColumn edit) {
      columns.replaceAll(column -> column.matches(edit.column()) ? edit.to().name() : column);
    } else if (change instanceof Ddl.DropColumn drop) {
      columns.removeIf(drop.column()::matches);
    }
  }
}
