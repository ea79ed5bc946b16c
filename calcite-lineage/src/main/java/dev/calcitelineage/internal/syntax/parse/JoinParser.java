package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the list after FROM, and chains of joins. */
final class JoinParser extends AbstractParser {
  /** A join, and whether it is of a kind that takes a condition but has none yet. */
  private record ParsedJoin(From.JoinStep step, boolean awaitsCondition) {}

  JoinParser(ParserContext context) {
    super(context);
  }

  List<From> from() {
    expect("FROM");
    return list();
  }

  List<From> list() {
    List<From> items = new ArrayList<>(4);
    do {
      items.add(joined());
      while (at("LATERAL", "VIEW")) {
        items.add(after(context.tableFunctions.lateralView()));
      }
    } while (eat(",") && !(has(Feature.TRAILING_COMMAS) && context.items.atEndOfList()));
    return items;
  }

  From joined() {
    return after(context.tables.item(false));
  }

  /** An item with the joins that follow it. */
  From after(From first) {
    From joined = first;
    while (in.is(Token.WORD)) {
      joined = chain(joined);
      if (!(joined instanceof From.Join) || !PivotParser.atOne(this)) {
        break;
      }
      joined = new PivotParser(context).after(joined);
    }
    return joined;
  }

  private From chain(From first) {
    ParsedJoin join = join();
    if (join == null) {
      return first;
    }
    List<From.JoinStep> steps = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>(0);
    for (; join != null; join = join()) {
      if (join.awaitsCondition()) {
        open.push(steps.size());
      }
      steps.add(join.step());
      while (!open.isEmpty() && atCondition()) {
        nest(steps, open.pop());
      }
      // A lateral view between two joins is one more step.
      while (at("LATERAL", "VIEW")) {
        steps.add(
            new From.JoinStep(
                From.JoinStep.Kind.INNER,
                false,
                context.tableFunctions.lateralView(),
                null,
                List.of()));
      }
    }
    return new From.Join(first, steps, first.start(), end());
  }

  /** In {@code a JOIN b JOIN c ON x ON y}, the second condition makes one side of b and c. */
  private void nest(List<From.JoinStep> steps, int index) {
    From.JoinStep outer = steps.get(index);
    List<From.JoinStep> inner = steps.subList(index + 1, steps.size());
    From right = new From.Join(outer.right(), List.copyOf(inner), outer.right().start(), end());
    inner.clear();
    context.nesting.wrap();
    steps.set(index, withCondition(outer.kind(), false, right, null));
  }

  /** One join, if one is there. */
  From.@Nullable JoinStep step() {
    ParsedJoin join = join();
    return join == null ? null : join.step();
  }

  private @Nullable ParsedJoin join() {
    if (!in.is(Token.WORD) || at("WHERE")) {
      return null;
    }
    int mark = in.mark();
    Expr keys = partitionKeys();
    From.JoinStep.Kind kind = From.JoinStep.Kind.INNER;
    boolean natural = false;
    boolean cross = false;
    boolean outer = false;
    for (; !at("JOIN") && !at("STRAIGHT_JOIN") && !(at("APPLY") && in.mark() > mark); next()) {
      switch (key()) {
        case "LEFT" -> kind = From.JoinStep.Kind.LEFT;
        case "RIGHT" -> kind = From.JoinStep.Kind.RIGHT;
        case "FULL" -> kind = From.JoinStep.Kind.FULL;
        case "SEMI", "ANTI" ->
            kind =
                kind == From.JoinStep.Kind.RIGHT
                    ? From.JoinStep.Kind.RIGHT_ONLY
                    : From.JoinStep.Kind.LEFT_ONLY;
        case "NATURAL" -> natural = true;
        case "CROSS", "POSITIONAL" -> cross = true;
        case "OUTER" -> outer = true;
        case "INNER", "ASOF", "DIRECTED", "HASH", "LOOP", "MERGE", "REMOTE" -> {}
        default -> {
          in.reset(mark);
          return null;
        }
      }
    }
    boolean apply = at("APPLY");
    next();
    From right = context.tables.item(apply);
    if (apply) {
      return new ParsedJoin(
          new From.JoinStep(outer ? From.JoinStep.Kind.LEFT : kind, false, right, null, List.of()),
          false);
    }
    keys = keys != null ? keys : partitionKeys();
    From.JoinStep step =
        withCondition(kind, natural, right, eat("MATCH_CONDITION") ? expression() : keys);
    return new ParsedJoin(step, !cross && !natural && step.on() == null && step.using().isEmpty());
  }

  /** Reads the keys of Oracle's partitioned outer join, which decide its rows as ON does. */
  private @Nullable Expr partitionKeys() {
    if (!at("PARTITION", "BY", "(") || !has(Feature.PARTITIONED_JOINS)) {
      return null;
    }
    int start = start();
    skip(2);
    return NodeFactory.predicate(expressionGroup(), start, end());
  }

  private boolean atCondition() {
    return (at("ON") && !at(1, "CONFLICT") && !at("ON", "DUPLICATE", "KEY"))
        || (at("USING", "(") && !context.queries.atQuery(2));
  }

  private From.JoinStep withCondition(
      From.JoinStep.Kind kind, boolean natural, From right, @Nullable Expr match) {
    Expr on = match;
    List<Name> using = List.of();
    Identifier alias = null;
    if (atCondition()) {
      if (eat("ON")) {
        Expr condition = expression();
        on =
            match == null
                ? condition
                : NodeFactory.predicate(List.of(match, condition), match.start(), end());
      } else {
        next();
        using = context.names.group();
        alias = eatIf(at("AS") && in.is(1, Token.NAME), 1) ? context.names.word() : null;
      }
    }
    return new From.JoinStep(kind, natural, right, on, using, alias);
  }
}
