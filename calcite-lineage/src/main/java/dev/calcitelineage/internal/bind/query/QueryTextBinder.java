package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Placeholders;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.BuiltInCall;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.dialect.GeneratorSpec;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a query that a function gets as constant text, as OPENQUERY and {@code dblink} do. */
record QueryTextBinder(Binder binder) {
  static final Pattern PLAIN_NAME = Pattern.compile("[\\w.$\\\\ -]++");
  private static final Pattern SERVER = setting("server|data source|host");
  private static final Pattern DATABASE = setting("dbname|database|databasename|initial catalog");

  private static Pattern setting(String keys) {
    return Pattern.compile("(?i)(?:^|[;\\s])(?:" + keys + ")\\s*+=\\s*+'?([\\w.$\\\\-]++)");
  }

  /** The rows of the call's query; null unless it can be read. */
  @Nullable FunctionRows bind(Expr.Call call, GeneratorSpec generator) {
    List<String> parameters = Lists.transform(generator.columns(), GeneratorSpec.Column::name);
    int last = parameters.size() - 1;
    int source = parameters.indexOf("source");
    Expr sql = BuiltInCall.argument(call.arguments(), last, parameters.get(last));
    Expr connection = source < 0 ? null : BuiltInCall.argument(call.arguments(), source, "source");
    // Further named arguments of a local query are values for its marks.
    boolean hasValues =
        call.arguments().stream().skip(1).anyMatch(argument -> argument.alias() != null);
    if (sql == null || (source < 0 ? hasValues : connection == null)) {
      return null;
    }
    Identifier server = call.name().parts().size() > 2 ? call.name().parts().get(0) : null;
    Identifier database = null;
    if (connection != null) {
      // The rest of a connection string may hold a password.
      String text = Objects.requireNonNullElse(new StringFolder(binder).constant(connection), "");
      server =
          PLAIN_NAME.matcher(text).matches()
              ? Identifier.loose(text)
              : Objects.requireNonNullElse(find(SERVER, text), call.name().last());
      database = database(text);
    }
    Namespace here = binder.context.namespace();
    BoundQuery rows = query(sql, server == null ? here : here.at(server, database));
    if (rows == null && server != null) {
      // A remote source may speak any dialect.
      rows =
          query(
              sql,
              Namespace.of(Dialect.ANSI, null, List.of())
                  .in(binder.context.namespace().scope())
                  .at(server, database));
    }
    return rows == null ? null : FunctionRows.of(rows);
  }

  /**
   * The value of a scalar function that runs a text, which is made of all its rows. Null for any
   * other function. Oracle's also take a handle or a cursor.
   */
  @Nullable RexNode value(Expr.Call call, Scope scope) {
    BindContext context = binder.context;
    GeneratorSpec generator = generator(context, call.name());
    if (generator == null || call.arguments().isEmpty()) {
      return null;
    }
    FunctionRows rows = bind(call, generator);
    if (rows != null) {
      return RexFactory.transformed(rows.value());
    }
    List<RexNode> arguments =
        binder.expressions.all(Lists.transform(call.arguments(), Item::value), scope);
    if (context.has(Trait.PACKAGES)
        && arguments.stream()
            .noneMatch(value -> RexFactory.type(value).family() == TypeFamily.STRING)
        && !new StringFolder(binder).fold(call.arguments().get(0).value()).isPartlyKnown()) {
      return RexFactory.computed(Role.TRANSFORMATION, arguments, DataType.UNKNOWN);
    }
    reportUnread(context, call.name(), call);
    return UnresolvedMarker.of(call.name().toString(), Origin.ALL, arguments);
  }

  /** The built-in of that name, if it is one that runs a text. */
  static @Nullable GeneratorSpec generator(BindContext context, Name name) {
    List<Identifier> parts = name.parts();
    String simple = name.last().lower();
    GeneratorSpec generator =
        parts.size() > 1
            ? context.semantics().generator(parts.get(parts.size() - 2).lower() + "." + simple)
            : null;
    generator = generator != null ? generator : context.semantics().generator(simple);
    return generator != null && generator.kind() == GeneratorSpec.Kind.QUERY ? generator : null;
  }

  static void reportUnread(BindContext context, Name function, SyntaxNode at) {
    context.report(
        Diagnostic.Code.DYNAMIC_SQL,
        "'" + function + "' runs SQL that is not one constant query, and was not analysed",
        at);
  }

  static @Nullable Identifier database(String connection) {
    return find(DATABASE, connection);
  }

  private static @Nullable Identifier find(Pattern setting, String connection) {
    Matcher found = setting.matcher(connection);
    return found.find() ? Identifier.loose(found.group(1)) : null;
  }

  /** The query in a constant string; null for any other text. */
  @Nullable BoundQuery query(Expr sql, Namespace namespace) {
    BindContext context = binder.context;
    String text = new StringFolder(binder).constant(sql);
    if (text == null) {
      return null;
    }
    List<Statement> statements = context.thread().parser(namespace.dialect()).dynamic(text);
    return statements.size() == 1 && statements.get(0) instanceof Statement.Select select
        ? binder
            .in(
                context
                    .running(text, sql)
                    .with(namespace)
                    .with(
                        namespace.server() == null
                            ? context.variables().isolated()
                            : new VariableScope())
                    .with(Placeholders.NONE))
            .query(select.query())
        : null;
  }
}
