package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.catalog.BuiltInCall;
import dev.calcitelineage.internal.dialect.GeneratorSpec;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the built-in functions that read a table or a file. */
final class TableGeneratorBinder {
  private static final List<String> WINDOW_COLUMNS =
      List.of("window_start", "window_end", "window_time");

  private final Binder binder;
  private final BindContext context;
  private final Scope outer;
  private final Scope inner;

  TableGeneratorBinder(Binder binder, Scope scope) {
    this.binder = binder;
    this.context = binder.context;
    this.outer = scope;
    this.inner = new Scope(scope);
  }

  FunctionRows bind(Expr.Call call, GeneratorSpec generator) {
    List<Expr> others = new ArrayList<>(Lists.transform(call.arguments(), Item::value));
    if (others.isEmpty()) {
      others.add(new Expr.Default(call.start(), call.end()));
    }
    GeneratorSpec.Kind kind = generator.kind();
    if (kind == GeneratorSpec.Kind.RESULT) {
      return FunctionRows.of(earlierResult(call, others.get(0)));
    }
    boolean named = kind == GeneratorSpec.Kind.FILE || kind == GeneratorSpec.Kind.NAMED;
    Expr first =
        others.remove(
            named ? 0 : Math.max(0, Iterables.indexOf(others, TableGeneratorBinder::isTable)));
    Relation input = inner.join(kind == GeneratorSpec.Kind.FILE ? files(first) : table(first));
    Projection columns =
        switch (kind) {
          case WINDOW -> windowed(input, first, others);
          case EXCLUDE -> excluding(others);
          case CHOSEN -> chosen(input, call.arguments());
          case SEARCH -> searched(others);
          case CHANGED -> {
            inner.influence(Role.FILTER, binder.expressions.all(others, inner));
            // The catalog holds no primary keys, so a column is there only when it is asked for.
            Projection changes = new Projection();
            GeneratorBinder.addFixed(context, generator, call, RexFactory.NONE, changes);
            yield changes.add(
                Shape.STAR, RexFactory.typed(StarExpander.row(input), DataType.UNKNOWN));
          }
          case NEAREST -> nearest(input, call.arguments());
          case MODEL -> {
            Projection all = StarExpander.all(inner);
            List<RexNode> features = new ArrayList<>(all.values());
            features.addAll(binder.expressions.all(others, inner));
            GeneratorBinder.addFixed(context, generator, call, computed(features), all);
            yield all;
          }
          default -> {
            inner.influence(
                Role.FILTER,
                kind == GeneratorSpec.Kind.FILE
                    ? List.of()
                    : binder.expressions.all(others, inner));
            Projection all =
                kind == GeneratorSpec.Kind.FILE
                    ? fileColumns(input, call.arguments())
                    : StarExpander.all(inner);
            GeneratorBinder.addFixed(context, generator, call, added(input, call.arguments()), all);
            yield all;
          }
        };
    return FunctionRows.of(inner.project(columns));
  }

  /** The rows of the statement just before, or a marker where the call asks for any other. */
  private BoundQuery earlierResult(Expr.Call call, Expr id) {
    String spelt = Whitespace.ANY.removeFrom(context.document().text(id)).toLowerCase(Locale.ROOT);
    Variable last =
        Set.of("last_query_id()", "last_query_id(-1)", "sqlid", "-1", "$1").contains(spelt)
            ? context.variables().lastResult()
            : null;
    context.found();
    if (last != null) {
      return new DatasetResolver(context).scanAll(Dataset.of(last));
    }
    context.report(
        Diagnostic.Code.UNKNOWN_TABLE,
        "'"
            + call.name()
            + "' reads the result of another statement than a query just before it, so its columns cannot be traced",
        call);
    return context.row(
        new Projection()
            .add(Shape.STAR, UnresolvedMarker.of(call.name().toString(), Origin.ALL, List.of())));
  }

  private static boolean isTable(Expr argument) {
    return argument instanceof Expr.TableArgument || argument instanceof Expr.Subquery;
  }

  private static RexNode computed(List<RexNode> operands) {
    return RexFactory.shared(RexFactory.computed(Role.TRANSFORMATION, operands, DataType.UNKNOWN));
  }

  /** The columns that a reader's option {@code columns} lists, or else all that the file has. */
  private Projection fileColumns(Relation file, List<Item> arguments) {
    if (!(option(arguments, "columns") instanceof Expr.Row listed)) {
      return StarExpander.all(inner);
    }
    Projection columns = new Projection();
    for (Item field : listed.fields()) {
      columns.add(
          Objects.requireNonNullElse(field.alias(), Shape.STAR), column(file, field.alias()));
    }
    return columns;
  }

  /** The value of a named argument, which DuckDB's readers also take as {@code name = value}. */
  private static @Nullable Expr option(List<Item> arguments, String name) {
    for (Item argument : arguments) {
      if (argument.value() instanceof Expr.Operation given
          && given.operands().size() == 2
          && given.operands().get(0) instanceof Name key
          && key.last().lower().equals(name)) {
        return given.operands().get(1);
      }
    }
    return BuiltInCall.argument(arguments, -1, name);
  }

  /** The bounds of a session also depend on the keys that partition its table. */
  private Projection windowed(Relation input, Expr table, List<Expr> arguments) {
    List<RexNode> keys = new ArrayList<>();
    if (table instanceof Expr.TableArgument keyed) {
      keyed.keys().forEach(key -> keys.add(column(input, SelectItemNamer.ofColumn(key))));
    }
    RexNode bound =
        RexFactory.plus(
            computed(binder.expressions.all(arguments, inner)),
            RexFactory.influence(Role.WINDOW, keys));
    Projection columns = StarExpander.all(inner);
    for (String added : WINDOW_COLUMNS) {
      int earlier = columns.indexOf(Identifier.loose(added));
      if (earlier >= 0) {
        columns.set(earlier, bound, null);
      } else {
        columns.add(Identifier.loose(added), bound);
      }
    }
    return columns;
  }

  private Projection excluding(List<Expr> arguments) {
    List<Name> excluded = new ArrayList<>();
    for (Expr argument : arguments) {
      for (Item column :
          argument instanceof Expr.Call descriptor ? descriptor.arguments() : List.<Item>of()) {
        if (column.value() instanceof Name name) {
          excluded.add(name);
        }
      }
    }
    Projection columns = new Projection();
    new StarExpander(binder, inner)
        .expand(new Expr.Star(null, excluded, List.of(), List.of(), null, 0, 0), columns);
    return columns;
  }

  /** GAP_FILL names its time column, then lists of columns, some with a method of filling. */
  private Projection chosen(Relation input, List<Item> arguments) {
    List<@Nullable Identifier> names = new ArrayList<>();
    names.add(columnNamed(BuiltInCall.argument(arguments, 1, "ts_column")));
    names.addAll(columnsNamed(BuiltInCall.argument(arguments, 3, "partitioning_columns")));
    names.addAll(columnsNamed(BuiltInCall.argument(arguments, 4, "value_columns")));
    Projection columns = new Projection();
    for (Identifier name : names) {
      columns.add(name != null ? name : Shape.STAR, column(input, name));
    }
    return columns;
  }

  /** The columns that an array names, alone or as the first of a pair; null for one not known. */
  private static List<@Nullable Identifier> columnsNamed(@Nullable Expr list) {
    List<@Nullable Identifier> names = new ArrayList<>();
    if (list instanceof Expr.Array array) {
      for (Expr element : array.elements()) {
        names.add(
            columnNamed(
                element instanceof Expr.Row pair && !pair.fields().isEmpty()
                    ? pair.fields().get(0).value()
                    : element));
      }
    } else if (list != null) {
      names.add(null);
    }
    return names;
  }

  /** What a column that is added to a table comes from: the one named next, in its partitions. */
  private RexNode added(Relation input, List<Item> arguments) {
    Identifier name = columnNamed(BuiltInCall.argument(arguments, 1, "range_column"));
    List<RexNode> partitions = new ArrayList<>();
    if (name != null) {
      columnsNamed(BuiltInCall.argument(arguments, 2, "partitioning_columns"))
          .forEach(key -> partitions.add(column(input, key)));
    }
    return RexFactory.plus(
        computed(List.of(column(input, name))), RexFactory.influence(Role.WINDOW, partitions));
  }

  /**
   * The columns of a full-text search. The key is that of the full-text index, which the workspace
   * does not hold.
   */
  private Projection searched(List<Expr> arguments) {
    List<RexNode> searched = binder.expressions.all(arguments, inner);
    inner.influence(Role.FILTER, searched);
    return new Projection()
        .add(Identifier.loose("KEY"), RexFactory.influence(Role.FILTER, searched))
        .add(Identifier.loose("RANK"), computed(searched));
  }

  /**
   * VECTOR_SEARCH names each table's vector in a string, which the second may leave out. One value
   * may stand for the second table.
   */
  private Projection nearest(Relation base, List<Item> arguments) {
    Identifier column = columnNamed(BuiltInCall.argument(arguments, 1, "column_to_search"));
    List<RexNode> vectors = new ArrayList<>(List.of(column(base, column)));
    Projection columns = new Projection();
    Expr second = BuiltInCall.argument(arguments, 2, "query_table");
    if (second != null && isTable(second)) {
      Relation query = inner.join(table(second));
      Identifier own = columnNamed(BuiltInCall.argument(arguments, 3, "query_column_to_search"));
      vectors.add(column(query, own != null ? own : column));
      columns.add(Identifier.loose("query"), StarExpander.row(query));
    } else {
      for (Item value : Iterables.skip(arguments, 2)) {
        binder.expressions.collect(value.value(), outer, vectors);
      }
      columnsNamed(BuiltInCall.argument(arguments, 3, "lexical_search_columns"))
          .forEach(text -> vectors.add(column(base, text)));
    }
    inner.influence(Role.JOIN, vectors);
    return columns
        .add(Identifier.loose("base"), StarExpander.row(base))
        .add(Identifier.loose("distance"), computed(vectors));
  }

  private static @Nullable Identifier columnNamed(@Nullable Expr argument) {
    return argument instanceof Expr.Literal name && name.kind() == Expr.Literal.Kind.STRING
        ? Identifier.loose(name.text())
        : null;
  }

  private RexNode column(Relation table, @Nullable Identifier name) {
    RexNode column = name == null ? null : binder.names.columnOf(table, name, inner);
    return column != null ? column : RexFactory.assumed(StarExpander.row(table));
  }

  /** The query or table that an argument gives. */
  private Relation table(Expr argument) {
    if (argument instanceof Expr.Subquery subquery) {
      return Relation.of(binder.queries.bind(subquery.query(), outer), null);
    }
    if (argument instanceof Expr.TableArgument table) {
      return Relation.of(binder.queries.keyed(table, outer), null);
    }
    Name name =
        argument instanceof Name given
                && new VariableResolver(binder).find(given) == null
                && !VariableResolver.hasSigil(given.parts().get(0))
            ? given
            : new StringFolder(binder).name(argument);
    return new FromBinder(binder, new Scope(outer))
        .table(new From.Table(name, null, List.of(), argument.start(), argument.end()), true);
  }

  private Relation files(Expr locations) {
    List<Relation> files = new ArrayList<>();
    for (Expr location :
        locations instanceof Expr.Array array ? array.elements() : List.of(locations)) {
      Dataset file =
          new DatasetResolver(context)
              .file(new StringFolder(binder).fold(location).samples(1).get(0));
      files.add(new FromBinder(binder, inner).relation(file, null, null, true));
    }
    if (files.size() <= 1) {
      return files.isEmpty() ? Relation.of(context.row(new Projection()), null) : files.get(0);
    }
    return Relation.of(
        new SetOperationBinder(binder)
            .combine(
                Query.SetOperation.Kind.UNION,
                true,
                null,
                Lists.transform(files, Relation::plan),
                locations),
        null);
  }
}
