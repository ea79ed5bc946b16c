package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.PipeStep;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the operators that follow {@code |>} in pipe syntax. */
final class PipeParser extends AbstractParser {
  PipeParser(ParserContext context) {
    super(context);
  }

  Query after(Query input) {
    List<PipeStep> steps = new ArrayList<>();
    while (eat("|>")) {
      int level = context.nesting.enter();
      PipeStep step = step(start());
      context.nesting.leave(level);
      if (step != null) {
        steps.add(step);
      }
    }
    return new Query.Pipe(input, steps, input.start(), end());
  }

  private @Nullable PipeStep step(int start) {
    Query.SetOperation.Kind operator = context.queries.setOperator();
    if (operator != null) {
      return setOperation(operator);
    }
    From.JoinStep join = context.joins.step();
    if (join != null) {
      return new PipeStep.Join(join);
    }
    if (atAny("PIVOT", "UNPIVOT", "MATCH_RECOGNIZE")) {
      return new PipeStep.Apply(new PivotParser(context).after(new From.Piped(start, start)));
    }
    if (at("WITH")) {
      Dml.Ctes ctes = context.queries.ctes();
      return new PipeStep.With(ctes.recursive(), ctes.list());
    }
    if (atAny("LIMIT", "OFFSET")) {
      context.tails.read(new SelectClauses());
      return null;
    }
    int mark = in.mark();
    String word = key();
    next();
    switch (word) {
      case "TABLESAMPLE" -> context.tables.skipSample();

      case "STATIC_DESCRIBE" -> {}
      default -> {
        return columnStep(word, mark, start);
      }
    }
    return null;
  }

  private PipeStep columnStep(String word, int mark, int start) {
    return switch (word) {
      case "SELECT" -> select(start);
      case "AGGREGATE" -> aggregate(start);
      case "EXTEND", "WINDOW" -> new PipeStep.Extend(context.items.list(), windows());
      case "WHERE" -> new PipeStep.Where(expression());
      case "ASSERT" -> new PipeStep.Assert(expression(), eat(",") ? expressions() : List.of());
      case "DISTINCT" -> new PipeStep.Distinct();
      case "AS" -> new PipeStep.As(identifier());
      case "ORDER", "SORT", "CLUSTER", "DISTRIBUTE" -> {
        List<Expr> keys = new ArrayList<>();
        do {
          keys.addAll(context.tails.keysAfterBy());
        } while (eatAny("SORT", "DISTRIBUTE"));
        yield new PipeStep.OrderBy(keys);
      }
      case "DROP" -> reshape(context.names.list(), List.of(), List.of(), start);
      case "SET" -> reshape(List.of(), replacements(), List.of(), start);
      case "RENAME" -> reshape(List.of(), List.of(), renamings(), start);
      case "CALL" -> call(start);
      default -> {
        in.reset(mark);
        throw in.expected("a pipe operator");
      }
    };
  }

  private List<Window.Named> windows() {
    return eat("WINDOW") ? context.windows.named() : List.of();
  }

  private PipeStep setOperation(Query.SetOperation.Kind kind) {
    QueryParser.SetModifiers modifiers = context.queries.readSetOperator();
    List<Query> others = new ArrayList<>();
    do {
      others.add(context.queries.term(false));
    } while (eat(",") && at("("));
    return new PipeStep.SetOperation(kind, modifiers.all(), modifiers.byName(), others);
  }

  private PipeStep select(int start) {
    SelectClauses clauses = new SelectClauses();
    context.selects.modifiers(clauses);
    clauses.items = context.items.list();
    if (eat("GROUP", "BY")) {
      context.selects.groupBy(clauses);
    }
    clauses.windows = windows();
    return new PipeStep.Select(clauses.toSelect(start, end()), false);
  }

  private PipeStep aggregate(int start) {
    List<Item> aggregates = new ArrayList<>();
    List<Item> keys = new ArrayList<>();
    List<Item> ordered = new ArrayList<>();
    if (!at("GROUP")) {
      items(aggregates, ordered, false);
    }
    if (eat("GROUP")) {
      boolean andOrder = eat("AND", "ORDER");
      expect("BY");
      items(keys, ordered, andOrder);
    }
    SelectClauses clauses = new SelectClauses();
    clauses.items = new ArrayList<>(keys);
    clauses.items.addAll(aggregates);
    clauses.groupBy = new ArrayList<>();
    clauses.orderBy = new ArrayList<>();
    Set<Item> sorted = Sets.newIdentityHashSet();
    sorted.addAll(ordered);
    for (int i = 0; i < clauses.items.size(); i++) {
      Expr position =
          new Expr.Literal(Expr.Literal.Kind.NUMBER, Integer.toString(i + 1), start, end());
      if (i < keys.size()) {
        clauses.groupBy.add(position);
      }
      if (sorted.contains(clauses.items.get(i))) {
        clauses.orderBy.add(position);
      }
    }
    return new PipeStep.Select(clauses.toSelect(start, end()), true);
  }

  private void items(List<Item> items, List<Item> ordered, boolean allOrdered) {
    do {
      if (at("GROUPING", "SETS") || (atAny("ROLLUP", "CUBE", "(") && atAny(1, "(", ")"))) {
        List<Expr> keys = new ArrayList<>();
        context.selects.groupingKeys(keys);
        addDistinct(keys, items);
        continue;
      }
      Item item =
          new Item(expression(), atAny("ASC", "DESC", "NULLS") ? null : context.names.alias());
      items.add(item);
      if (allOrdered || atAny("ASC", "DESC")) {
        ordered.add(item);
      }
      context.windows.skipDirection();
    } while (eat(",") && !context.items.atEndOfList());
  }

  /** A column in several grouping sets is one column of the result. */
  private static void addDistinct(List<Expr> keys, List<Item> items) {
    Set<String> seen = new HashSet<>();
    for (Expr key : keys) {
      if (!(key instanceof Name name) || seen.add(Ascii.toLowerCase(name.toString()))) {
        items.add(new Item(key, null));
      }
    }
  }

  private List<Item> replacements() {
    List<Item> items = new ArrayList<>();
    do {
      Identifier column = identifier();
      expect("=");
      items.add(new Item(expression(), column));
    } while (eat(",") && !context.items.atEndOfList());
    return items;
  }

  private List<Item> renamings() {
    List<Item> items = context.items.list();
    if (items.stream().anyMatch(item -> item.alias() == null)) {
      throw in.error("RENAME needs a new name for each column");
    }
    return items;
  }

  private PipeStep reshape(List<Name> except, List<Item> replace, List<Item> rename, int start) {
    return new PipeStep.Reshape(new Expr.Star(null, except, replace, rename, null, start, end()));
  }

  private PipeStep call(int start) {
    Name name = objectName();
    List<Item> arguments = context.calls.argumentGroup();
    arguments.add(
        0,
        new Item(NodeFactory.tableArgument(Query.Select.all(new From.Piped(start, start))), null));
    Expr call = NodeFactory.call(name, arguments, name.start(), end());
    return new PipeStep.Apply(
        new From.Function(
            List.of(call),
            context.tables.alias(),
            List.of(),
            null,
            List.of(),
            name.start(),
            end()));
  }
}
