package dev.calcitelineage.internal.bind.script;

import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.DatasetResolver;
import dev.calcitelineage.internal.bind.query.WrittenColumns;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.catalog.Container;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.model.Diagnostic;
import java.util.List;

/**
 * Lowers CLONE, RENAME and SWAP of a schema or a database, as a copy of each of its tables, and its
 * DROP.
 */
final class SchemaLowering {
  private final Binder binder;
  private final BindContext context;

  SchemaLowering(Binder binder) {
    this.binder = binder;
    this.context = binder.context();
  }

  void lower(Ddl.CopySchema copy) {
    copy(copy.from(), copy.to(), copy.database());
    if (copy.swaps()) {
      copy(copy.to(), copy.from(), copy.database());
    }
  }

  private void copy(Name from, Name to, boolean database) {
    List<Table> tables =
        context.resolver().tablesIn(Container.of(from, database, context.namespace()), "");
    if (tables.isEmpty()) {
      context.report(
          Diagnostic.Code.UNKNOWN_TABLE,
          "no table of '" + from + "' is in the workspace; add their definitions to the inputs",
          from);
    }
    Container target = Container.of(to, database, context.namespace());
    DatasetResolver datasets = new DatasetResolver(context);
    for (Table table : tables) {
      Dataset source = datasets.of(table);
      String label = context.resolver().catalog().label(target.holding(table.name()));
      BoundQuery all = datasets.scanAll(source);
      new WrittenColumns(
              binder,
              datasets.named(SymbolicString.display(label), source.shape(), source.kind(), false))
          .setAll(all)
          .finish(all);
    }
  }

  /**
   * The catalog drops the tables that the script itself has made. Those of another file stay
   * usable, which is wrong if that is an earlier migration.
   */
  void checkDropped(Statement.Ignored drop) {
    if (!context.namespace().scope().migration()) {
      return;
    }
    for (Statement.ContainerName name : drop.emptied()) {
      List<Table> left =
          context
              .resolver()
              .tablesIn(Container.of(name.name(), name.database(), context.namespace()), "");
      if (!left.isEmpty()) {
        context.report(
            Diagnostic.Code.UNSUPPORTED,
            "the tables that other files put into '"
                + name.name()
                + "' are not dropped with it, such as '"
                + left.get(0).label()
                + "'",
            name.name());
      }
    }
  }
}
