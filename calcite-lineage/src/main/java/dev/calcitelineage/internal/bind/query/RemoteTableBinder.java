package dev.calcitelineage.internal.bind.query;

import com.google.common.base.Ascii;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.RemoteQuery;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Filling;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Diagnostic;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a table from the query in its options, which another system runs. */
public record RemoteTableBinder(Binder binder) {
  /** The driver, the host and the database of a JDBC URL, past any user and password. */
  private static final Pattern JDBC_URL =
      Pattern.compile(
          "(?i)jdbc:(\\w++):(?:[^?;=]*@(?://)?|[^?;@/]*+//)([\\w.$-]++)"
              + "(?::\\d++(?::\\w++)?)?(?:/([\\w$-]++))?(?=$|[?;,/\\\\])");

  public void fill(Dataset table, RemoteQuery remote) {
    BindContext context = binder.context;
    BoundQuery rows =
        new QueryTextBinder(binder.in(context.with(BindContext.Mode.OUTSIDE, true)))
            .query(remote.text(), namespace(remote.connection()));
    if (rows == null) {
      context.report(
          Diagnostic.Code.DYNAMIC_SQL,
          "this option is not one constant query, and was not analysed",
          remote.text());
      return;
    }
    // The places of its expressions are in the option's text, and not in this file.
    rows = BoundQuery.of(rows.rel(), rows.shape());
    if (remote.byPosition() && !table.shape().isOpen()) {
      ColumnAlignment.check(
          context, rows.shape(), table.shape().size(), table.label(), remote.text());
      rows = ColumnAlignment.fit(rows, table.shape());
    } else if (!table.shape().isOpen()) {
      rows = declared(rows, table.shape(), remote);
    }
    new WrittenColumns(binder, table).setByName(rows, remote.text()).finish(rows);
  }

  /** The query may give more columns than the table takes, but not fewer. */
  private BoundQuery declared(BoundQuery rows, Shape table, RemoteQuery remote) {
    Projection taken = new Projection();
    for (int i = 0; i < table.size(); i++) {
      Identifier name = table.name(i);
      int from = rows.shape().indexOf(Identifier.loose(name.name()));
      if (table.type(i).filling() == Filling.COMPUTED) {
        continue;
      }
      if (from >= 0) {
        taken.add(name, rows.column(from));
      } else if (rows.shape().isOpen()) {
        taken.add(
            name,
            RexFactory.field(rows.column(rows.shape().firstStar()), name.name(), DataType.UNKNOWN));
      } else {
        binder.context.report(
            Diagnostic.Code.COLUMN_MISMATCH,
            "this option's query has no column '" + name + "'",
            remote.text());
      }
    }
    return taken.over(rows);
  }

  /** The text is in the source's dialect: what Hive takes for a string is a name to most others. */
  private Namespace namespace(String connection) {
    Matcher url = JDBC_URL.matcher(connection);
    boolean isUrl = url.lookingAt();
    String server =
        isUrl
            ? url.group(2)
            : QueryTextBinder.PLAIN_NAME.matcher(connection).matches() ? connection : "remote";
    Identifier database =
        isUrl && url.group(3) != null
            ? Identifier.loose(url.group(3))
            : QueryTextBinder.database(connection);
    Dialect dialect =
        switch (Ascii.toLowerCase(isUrl ? url.group(1) : connection)) {
          case "mysql", "mariadb" -> Dialect.MYSQL;
          case "postgresql", "postgres" -> Dialect.POSTGRES;
          case "sqlserver", "mssql" -> Dialect.TSQL;
          case "oracle" -> Dialect.ORACLE;
          case "hive2", "hive" -> Dialect.HIVE;
          default -> Dialect.ANSI;
        };
    return Namespace.of(dialect, null, List.of())
        .in(binder.context.namespace().scope())
        .at(Identifier.loose(server), database);
  }
}
