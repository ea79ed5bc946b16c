package dev.calcitelineage.internal.catalog;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The permanent tables that one session has made and not dropped. */
final class LastingTables {
  private final Set<QualifiedName> names = new LinkedHashSet<>();

  void follow(QualifiedName table, CatalogEntry.Action action) {
    if (action instanceof CatalogEntry.Create) {
      names.add(table);
    } else if (action instanceof CatalogEntry.Drop) {
      names.remove(table);
    }
  }

  List<QualifiedName> in(Container container) {
    return names.stream().filter(container::holds).toList();
  }
}
