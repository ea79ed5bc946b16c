package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads UPDATE, DELETE and TRUNCATE, and the RETURNING or OUTPUT of any write. */
final class UpdateParser extends AbstractParser {
  UpdateParser(ParserContext context) {
    super(context);
  }

  Dml update(Dml.Ctes with, int start) {
    SelectClauses tail = opening();
    List<From> targets = context.joins.list();
    portion(tail);
    expect("SET");
    List<Dml.Assignment> assignments = AssignmentParser.list(this);
    List<Dml.Returning> returning = new ArrayList<>(0);
    returning(returning);
    List<From> from = at("FROM") ? context.joins.from() : List.of();
    Expr where = where();
    closing(tail, returning);
    return new Dml.Update(
        with,
        targets,
        assignments,
        from,
        limited(where, tail),
        tail.orderBy,
        tail.limited,
        returning,
        start,
        end());
  }

  Dml delete(Dml.Ctes with, int start) {
    SelectClauses tail = opening();
    eat("FROM");
    List<From> targets = new ArrayList<>();
    do {
      int at = start();
      if (in.is(Token.NAME) && at(1, ".") && at(2, "*")) {
        targets.add(context.tables.table(name(), at));
        skip(2);
      } else {
        targets.add(context.joins.joined());
        eat(".", "*");
      }
    } while (eat(","));
    portion(tail);
    List<Dml.Returning> returning = new ArrayList<>(0);
    returning(returning);
    List<From> from = eatAny("FROM", "USING") ? context.joins.list() : List.of();
    Expr where = where();
    closing(tail, returning);
    return new Dml.Delete(
        with,
        false,
        targets,
        from,
        limited(where, tail),
        tail.orderBy,
        tail.limited,
        returning,
        start,
        end());
  }

  Statement truncate() {
    int start = start();
    next();
    if (at("CLUSTER") && in.is(1, Token.NAME)) {
      return new Skipper(context).rest("TRUNCATE_CLUSTER", start);
    }
    eat("MATERIALIZED", "VIEW");
    eat("TABLE");
    eat("IF", "EXISTS");
    List<From> targets = new ArrayList<>();
    do {
      eat("ONLY");
      targets.add(
          context.names.atComputed()
              ? NodeFactory.function(context.tableFunctions.computedName())
              : NodeFactory.table(objectName()));
      eat("*");
    } while (eat(","));
    new Skipper(context).skipRest(Harmless.TABLE);
    return new Dml.Delete(
        Dml.Ctes.NONE, true, targets, List.of(), null, List.of(), false, List.of(), start, end());
  }

  /** Reads the verb and its modifiers. */
  SelectClauses opening() {
    next();
    eatAll("LOW_PRIORITY", "QUICK", "IGNORE");
    SelectClauses clauses = new SelectClauses();
    if (at("TOP", "(")) {
      context.selects.top(clauses);
    }
    return clauses;
  }

  /** FOR PORTION OF, whose period and bounds decide rows. */
  private void portion(SelectClauses tail) {
    if (eat("FOR", "PORTION", "OF")) {
      tail.filter(name());
      while (at("(") || eatAny("FROM", "TO")) {
        tail.filter(operand());
      }
    }
  }

  private void closing(SelectClauses tail, List<Dml.Returning> returning) {
    context.tails.read(tail);
    returning(returning);
  }

  /** A limit decides rows as WHERE does. */
  private static @Nullable Expr limited(@Nullable Expr where, SelectClauses tail) {
    if (tail.filters.isEmpty()) {
      return where != null ? where : tail.constantLimit;
    }
    if (where != null) {
      tail.filter(where);
    }
    Expr last = tail.filters.get(tail.filters.size() - 1);
    return NodeFactory.predicate(tail.filters, last.start(), last.end());
  }

  private @Nullable Expr where() {
    if (!eat("WHERE")) {
      return null;
    }
    if (!eat("CURRENT", "OF")) {
      return expression();
    }
    eatIf(at("GLOBAL") && in.is(1, Token.NAME), 1);
    return name();
  }

  /** Adds any RETURNING or OUTPUT clauses. */
  void returning(List<Dml.Returning> clauses) {
    while (eatAny("RETURNING", "OUTPUT")
        || eat("THEN", "RETURN")
        || (has(Feature.RETURN_FOR_RETURNING) && eat("RETURN"))) {
      boolean output = at(-1, "OUTPUT");
      if (eat("WITH")) {
        skipGroup();
      }
      List<Item> items = new ArrayList<>();
      do {
        // Oracle says which version of a column is meant, and both have the same name.
        while (has(Feature.OLD_NEW_PREFIXES) && atAny("OLD", "NEW") && in.is(1, Token.ALIAS)) {
          next();
        }
        items.add(context.items.item());
      } while (eat(",") && !(has(Feature.TRAILING_COMMAS) && atTerminator()));
      eat("BULK", "COLLECT");
      if (!eat("INTO")) {
        clauses.add(new Dml.Returning(items, List.of(), false, null, List.of()));
      } else if (output) {
        clauses.add(
            new Dml.Returning(
                items,
                List.of(),
                false,
                objectName(),
                context.queries.atQueryInParentheses(0) ? List.of() : context.names.group()));
      } else {
        boolean strict = eatIf(at("STRICT") && in.is(1, Token.NAME), 1);
        clauses.add(
            new Dml.Returning(items, AssignmentParser.targets(this), strict, null, List.of()));
      }
    }
    skipErrorLog();
  }

  void skipErrorLog() {
    if (eat("LOG", "ERRORS")) {
      if (at("INTO")) {
        in.markUnread("the clause LOG ERRORS");
        next();
        objectName();
      } else if (context.passed != null) {
        context.passed.logErrors();
      }
      skipGroup();
      eatIf(at("REJECT", "LIMIT"), 3);
    }
  }
}
