package dev.calcitelineage.internal.bind.query;

import com.google.common.base.VerifyException;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.AliasRank;
import dev.calcitelineage.internal.dialect.Clause;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.plan.BoundOperator;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.util.Interrupts;
import dev.calcitelineage.internal.util.LargeStack;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a query. Each SELECT becomes one operator. */
final class QueryBinder {
  private final Binder binder;
  private final BindContext context;
  private final boolean itemsExpand;

  QueryBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.itemsExpand = context.has(Trait.GENERATORS_EXPAND) || context.has(Trait.PATTERNS_REPEAT);
  }

  BoundQuery bind(Query query, @Nullable Scope outer) {
    return bindIn(query, new Scope(outer));
  }

  /** Binds a query whose tables, if it is a plain SELECT, the caller then finds in {@code own}. */
  BoundQuery bindIn(Query query, Scope own) {
    try {
      BoundQuery plan =
          binder.statement.descend() ? onLargeStack(query, own) : dispatch(query, own);
      binder.statement.count(plan);
      context.thread().meter().add(plan.width());
      return plan;
    } finally {
      binder.statement.ascend();
    }
  }

  private BoundQuery onLargeStack(Query query, Scope own) {
    return LargeStack.get(
        () -> {
          BoundQuery plan = dispatch(query, own);
          context.lineage(plan);
          return plan;
        });
  }

  @Dispatch(Query.class)
  private BoundQuery dispatch(Query query, Scope own) {
    Scope outer = own.parent();
    if (query instanceof Query.Select select) {
      return select(select, own);
    } else if (query instanceof Query.With with) {
      return bind(with.body(), new CteBinder(binder).define(with.ctes(), with.recursive(), outer));
    } else if (query instanceof Query.SetOperation set) {
      return new SetOperationBinder(binder).bind(set, outer);
    } else if (query instanceof Query.Ordered ordered) {
      return ordered(bind(ordered.input(), outer), ordered, outer);
    } else if (query instanceof Query.Values values) {
      return values(values, own);
    } else if (query instanceof Query.Pipe pipe) {
      return new PipeBinder(binder).bind(pipe, outer);
    } else if (query instanceof Query.Modifying modifying) {
      BoundQuery returned = new WriteBinder(binder).bind(modifying.write(), outer);
      return returned != null ? returned : context.row(new Projection());
    } else if (query instanceof Query.Script script) {
      return script(script, outer);
    } else if (query instanceof Query.SemanticModel model) {
      return new SemanticModelBinder(binder, model).bind();
    } else if (query instanceof Query.SemanticSelect semantic) {
      return new SemanticSelectBinder(binder).bind(semantic, outer);
    }
    throw new VerifyException();
  }

  /** A query of which only the rows count. Its {@code *} refers to no column. */
  BoundQuery exists(Query query, Scope outer) {
    if (query instanceof Query.Select select
        && select.items().size() == 1
        && select.items().get(0).value() instanceof Expr.Star) {
      Scope scope = new Scope(outer).withSyntax(select);
      new FromBinder(binder, scope).bindAll(select.from());
      return clauses(select, scope, new Projection(), List.of());
    }
    binder.statement.markOnlyTested(query);
    return bind(query, outer);
  }

  /** A table argument, whose PARTITION BY and ORDER BY are a window over its rows. */
  BoundQuery keyed(Expr.TableArgument table, Scope outer) {
    Scope from = new Scope(outer);
    BoundQuery plan = bindIn(table.query(), from);
    if (table.keys().isEmpty()) {
      return plan;
    }

    Scope keyed = new Scope(outer);
    keyed.join(
        Relation.of(plan, from.relations().size() == 1 ? from.relations().get(0).alias() : null));
    keyed.influence(Role.WINDOW, binder.expressions.all(table.keys(), keyed));
    return keyed.project(new Projection().addAll(plan));
  }

  /** Binds a SELECT in a scope of its own, which a pipe may have filled already. */
  BoundQuery select(Query.Select select, Scope own) {
    Interrupts.check();
    Scope from = own.withSyntax(select);
    new FromBinder(binder, from).bindAll(select.from());
    Scope scope = from.withWindows(select.windows());
    Projection columns = new Projection();
    items(
        select.items(),
        scope.withAliases(columns, context.semantics().aliases(Clause.SELECT)),
        columns);
    BoundQuery plan =
        clauses(
            select, scope, columns, select.groupByAll() ? withoutAggregates(columns) : List.of());
    return switch (select.form()) {
      case COLUMNS -> plan;
      case STRUCT -> plan.as(BoundQuery.ValueTable.STRUCT);
      case VALUE ->
          plan.width() == 1
                  && plan.shape().type(0).family() != TypeFamily.ARRAY
                  && plan.shape().type(0).mayHaveFields()
              ? new Projection()
                  .addFields(plan.column(0), plan.written(0))
                  .over(plan)
                  .as(BoundQuery.ValueTable.STRUCT)
              : plan.as(BoundQuery.ValueTable.COLUMN);
      case DOCUMENT -> {
        RexNode document =
            RexFactory.computed(Role.AGGREGATION, plan.columns(), DataType.of(TypeFamily.DOCUMENT));
        yield new Projection().add(Identifier.loose("document"), document).over(plan);
      }
    };
  }

  /** The keys of GROUP BY ALL. */
  private static List<RexNode> withoutAggregates(Projection columns) {
    List<RexNode> keys = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      if (!RexFactory.holdsAggregate(columns.value(i))) {
        keys.add(columns.share(i));
      }
    }
    return keys;
  }

  /** Binds select items, and adds them to {@code columns}. */
  void items(List<Item> items, Scope scope, Projection columns) {
    int anonymous = 0;
    int first = columns.size();
    for (int i = 0; i < items.size(); i++) {
      Item item = items.get(i);
      Expr expr = item.value();
      if (itemsExpand && new ExpandingItemBinder(binder, scope).add(item, columns)) {
        continue;
      }
      if (expr instanceof Expr.Star star) {
        new StarExpander(binder, scope).expand(star, columns);
      } else {
        RexNode value = binder.expressions.bind(expr, scope);
        Identifier name = item.alias() != null ? item.alias() : SelectItemNamer.ofColumn(expr);
        columns.add(
            name != null ? name : SelectItemNamer.of(context, expr, columns.size(), anonymous++),
            value,
            expr);
      }
    }
    DerivationRecorder derivations = context.derivations();
    if (derivations != null) {
      derivations.items(columns, first, context);
    }
  }

  private BoundQuery clauses(
      Query.Select select, Scope scope, Projection columns, List<RexNode> groupKeys) {
    ExpressionBinder expressions = binder.expressions;
    Semantics semantics = context.semantics();
    expressions.influence(
        Role.FILTER,
        select.where(),
        scope.withAliases(columns, semantics.aliases(Clause.WHERE), AliasRank.HIDDEN));
    scope.influence(Role.GROUP_BY, groupKeys);
    AliasRank grouping = semantics.aliases(Clause.GROUP_BY);
    keys(Role.GROUP_BY, select.groupBy(), scope, columns, grouping, grouping);
    if (select.having() != null) {
      AliasRank rank = semantics.aliases(Clause.HAVING);

      // A column of the name of an aggregate's alias would have to be a group key.
      AliasRank ofAggregates = rank == AliasRank.AFTER_COLUMNS ? AliasRank.FIRST : rank;
      if (context.has(Trait.HAVING_SEES_ALIASES_FIRST)) {
        rank =
            groupsByHiddenColumn(select, scope, columns)
                ? AliasRank.AFTER_COLUMNS
                : AliasRank.FIRST;
        ofAggregates = rank;
      }
      expressions.influence(
          Role.FILTER, select.having(), scope.withAliases(columns, rank, ofAggregates));
    }
    if (!select.filters().isEmpty()) {
      Scope qualifying = scope.withAliases(columns, semantics.aliases(Clause.QUALIFY));
      scope.influence(Role.FILTER, expressions.all(select.filters(), qualifying));
    }
    if (select.distinct()
        && select.distinctOn().isEmpty()
        && !binder.statement.isOnlyTested(select)) {
      scope.influence(RexFactory.latent(BoundOperator.DEDUPLICATE, columns.shareAll()));
    }
    AliasRank sorting = semantics.aliases(Clause.ORDER_BY);
    keys(Role.GROUP_BY, select.distinctOn(), scope, columns, AliasRank.FIRST, sorting);
    keys(Role.SORT, select.orderBy(), scope, columns, AliasRank.FIRST, sorting);
    return scope.project(columns);
  }

  /** Whether a key of GROUP BY is a column whose name is also the alias of another value. */
  private static boolean groupsByHiddenColumn(
      Query.Select select, Scope scope, Projection columns) {
    for (Name key : Iterables.filter(select.groupBy(), Name.class)) {
      Identifier name = key.last();
      int item = columns.indexOf(name);
      if (item >= 0
          && !(columns.written(item) instanceof Name own && own.last().matches(name))
          && !(columns.written(item) instanceof Expr.Star)
          && scope.relations().stream().anyMatch(table -> table.shape().indexOf(name) >= 0)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Binds keys that may be positions in the select list, or its aliases. {@code bare} is the rank
   * of an alias that is a whole key.
   */
  void keys(
      Role role,
      List<Expr> keys,
      Scope scope,
      Projection columns,
      AliasRank bare,
      AliasRank nested) {
    if (keys.isEmpty()) {
      return;
    }
    List<RexNode> operands = new ArrayList<>(keys.size());
    for (int i = 0; i < keys.size(); i++) {
      Expr key = keys.get(i);
      if (key instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER) {
        RexFactory.addTo(operands, atPosition(literal, columns));
      } else if (key instanceof Expr.Star star && star.qualifier() == null) {
        for (int j = 0; j < columns.size(); j++) {
          RexFactory.addTo(operands, columns.share(j));
        }
      } else {
        AliasRank rank = key instanceof Name ? bare : nested;
        // Nothing can be grouped by its own aggregate.
        boolean groups = role == Role.GROUP_BY && bare != AliasRank.FIRST;
        binder.expressions.collect(
            key, scope.withAliases(columns, rank, groups ? AliasRank.HIDDEN : rank), operands);
      }
    }
    scope.influence(role, operands);
  }

  private static RexNode atPosition(Expr.Literal literal, Projection columns) {
    Integer position = Ints.tryParse(literal.text());
    for (int i = 0; position != null && i < columns.size(); i++) {
      if (columns.name(i) == Shape.STAR) {
        List<RexNode> any =
            List.copyOf(
                columns.values().subList(i, Math.min(Math.max(position, i + 1), columns.size())));
        RexNode value = RexFactory.computed(Role.IDENTITY, any, DataType.UNKNOWN);
        return any.size() > 1 ? RexFactory.assumed(value) : value;
      }
      if (i + 1 == position) {
        return columns.share(i);
      }
    }
    return RexFactory.NONE;
  }

  BoundQuery ordered(BoundQuery input, Query.Ordered ordered, @Nullable Scope outer) {
    Scope scope = new Scope(outer);
    scope.join(Relation.of(input, null));
    Projection columns = new Projection().addAll(input);
    List<Expr> keys = new ArrayList<>(ordered.orderBy().size());
    for (Expr key : ordered.orderBy()) {
      // Several vendors let a set operation be ordered by the first branch's qualified column.
      boolean qualified =
          key instanceof Name name
              && !name.isSimple()
              && columns.indexOf(name.parts().get(0)) < 0
              && columns.indexOf(name.last()) >= 0;
      keys.add(
          qualified
              ? new Name(List.of(((Name) key).last()), key.start(), key.end())
              : sameText(key, input));
    }
    keys(Role.SORT, keys, scope, columns, AliasRank.FIRST, AliasRank.FIRST);
    scope.influence(Role.FILTER, binder.expressions.all(ordered.limits(), scope));
    BoundQuery plan = scope.project(columns);
    return plan.as(input.valueTable());
  }

  /**
   * The position of the select item that the key repeats, if it is no column's name; else the key.
   */
  private Expr sameText(Expr key, BoundQuery input) {
    if (key instanceof Expr.Literal
        || (key instanceof Name name && input.shape().indexOf(name.parts().get(0)) >= 0)) {
      return key;
    }
    String text = context.document().text(key);
    for (int i = 0; i < input.width(); i++) {
      SyntaxNode item = input.written(i);
      if (item != null && context.document().text(item).equalsIgnoreCase(text)) {
        return new Expr.Literal(
            Expr.Literal.Kind.NUMBER, Integer.toString(i + 1), key.start(), key.end());
      }
    }
    return key;
  }

  private BoundQuery values(Query.Values values, Scope scope) {
    List<List<RexNode>> columns = new ArrayList<>();
    for (List<Expr> row : values.rows()) {
      Projection cells = new Projection();
      for (Expr cell : row) {
        if (cell instanceof Expr.Star star) {
          new StarExpander(binder, scope).expand(star, cells);
        } else if (row.size() == 1 && context.has(Trait.VALUES_SPREAD_ROWS)) {
          RexNode value = binder.expressions.bind(cell, scope);
          if (RexFactory.type(value).family() == TypeFamily.STRUCT
              && RexFactory.type(value).fields() != null) {
            cells.addFields(value, null);
          } else {
            cells.add(Shape.STAR, value);
          }
        } else {
          cells.add(Shape.STAR, binder.expressions.bind(cell, scope));
        }
      }
      if (row.size() != values.rows().get(0).size()) {
        ColumnAlignment.checkRow(context, row, values.rows().get(0));
      }
      for (int i = 0; i < cells.size(); i++) {
        if (i == columns.size()) {
          columns.add(new ArrayList<>(1));
        }
        List<RexNode> column = columns.get(i);
        if (column.isEmpty() || column.get(column.size() - 1) != cells.value(i)) {
          column.add(cells.value(i));
        }
      }
    }
    List<Expr> only =
        values.rows().size() == 1 && values.rows().get(0).size() == columns.size()
            ? values.rows().get(0)
            : null;
    Projection projection = new Projection();
    for (int i = 0; i < columns.size(); i++) {
      projection.add(
          SelectItemNamer.ofValues(context, i),
          StructCoercion.anyOf(Role.IDENTITY, columns.get(i)),
          only == null ? null : only.get(i));
    }
    DerivationRecorder derivations = context.derivations();
    if (derivations != null && only != null) {
      derivations.items(projection, 0, context);
    }
    for (int i = 0; derivations != null && only == null && i < projection.size(); i++) {
      derivations.fills(projection, i, projection.value(i), values, context);
    }
    return scope.project(projection);
  }

  /** An external script is an opaque function of its input. */
  private BoundQuery script(Query.Script script, @Nullable Scope outer) {
    BoundQuery input = bind(script.input(), outer);
    // A file's name stays, but a command's arguments may be data.
    String command =
        Whitespace.ANY.matchesAnyOf(script.command())
            ? context.document().elider().command(script.command())
            : script.command();
    List<Identifier> names =
        script.columns().isEmpty()
            ? List.of(Identifier.loose("key"), Identifier.loose("value"))
            : ColumnAlignment.names(script.columns());
    context.report(
        Diagnostic.Code.OPAQUE_ROUTINE,
        "the script '"
            + command
            + "' is not SQL, so its columns are assumed to come from all its inputs",
        script);
    RexNode assumed =
        RexFactory.shared(
            RexFactory.assumed(
                RexFactory.computed(Role.TRANSFORMATION, input.columns(), DataType.UNKNOWN)));
    Projection columns = new Projection();
    for (Identifier name : names) {
      columns.add(
          name,
          RexFactory.plus(
              RexFactory.given(
                  Value.of(Origin.column(command, name.name(), true)), DataType.UNKNOWN),
              assumed));
    }
    return columns.over(input);
  }
}
