package dev.calcitelineage.syntax.parse;

import dev.calcitelineage.dialect.Grammar.Feature;
import dev.calcitelineage.syntax.lex.Token;
import dev.calcitelineage.syntax.tree.Dml;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.From;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UPDATE, DELETE and TRUNCATE, and what any write returns. */
final class Updates extends Area {
  Updates(Parsers parsers) {
    super(parsers);
  }

  Dml update(Dml.Ctes with, int start) {
    Clauses tail = opening();
    List<From> targets = p.joins.list();
    portion(tail);
    expect("SET");
    List<Dml.Assignment> assignments = Assignments.list(this);
    List<Dml.Returning> returning = new ArrayList<>(0);
    returning(returning);
    List<From> from = at("FROM") ? p.joins.from() : List.of();
    Expr where = where();
    closing(tail, returning);
    return new Dml.Update(
        with,
        targets,
        assignments,
        from,
        limited(where, tail),
        tail.orderBy,
        returning,
        start,
        end());
  }

  Dml delete(Dml.Ctes with, int start) {
    Clauses tail = opening();
    eat("FROM");
    List<From> targets = new ArrayList<>();
    do {
      int at = start();
      if (in.is(Token.NAME) && at(1, ".") && at(2, "*")) {
        targets.add(p.tables.table(name(), at));
        skip(2);
      } else {
        targets.add(p.joins.joined());
        eat(".", "*");
      }
    } while (eat(","));
    portion(tail);
    List<Dml.Returning> returning = new ArrayList<>(0);
    returning(returning);
    List<From> from = eatAny("FROM", "USING") ? p.joins.list() : List.of();
    Expr where = where();
    closing(tail, returning);
    return new Dml.Delete(
        with, false, targets, from, limited(where, tail), tail.orderBy, returning, start, end());
  }

  Statement truncate() {
    int start = start();
    next();
    if (at("CLUSTER") && in.is(1, Token.NAME)) {
      return new Skipper(p).rest("TRUNCATE_CLUSTER", start);
    }
    eat("MATERIALIZED", "VIEW");
    eat("TABLE");
    eat("IF", "EXISTS");
    List<From> targets = new ArrayList<>();
    do {
      eat("ONLY");
      targets.add(Trees.table(objectName()));
      eat("*");
    } while (eat(","));
    new Skipper(p).skipRest();
    return new Dml.Delete(
        Dml.Ctes.NONE, true, targets, List.of(), null, List.of(), List.of(), start, end());
  }

  /** Reads the verb and its modifiers. */
  Clauses opening() {
    next();
    eatAll("LOW_PRIORITY", "QUICK", "IGNORE");
    Clauses clauses = new Clauses();
    if (at("TOP", "(")) {
      p.selects.top(clauses);
    }
    return clauses;
  }

  /** FOR PORTION OF, whose period and bounds decide rows. */
  private void portion(Clauses tail) {
    if (eat("FOR", "PORTION", "OF")) {
      tail.filter(name());
      while (at("(") || eatAny("FROM", "TO")) {
        tail.filter(operand());
      }
    }
  }

  private void closing(Clauses tail, List<Dml.Returning> returning) {
    p.tails.read(tail);
    returning(returning);
  }

  /** A limit decides rows as WHERE does. */
  private static @Nullable Expr limited(@Nullable Expr where, Clauses tail) {
    if (tail.filters.isEmpty()) {
      return where != null ? where : tail.constantLimit;
    }
    if (where != null) {
      tail.filter(where);
    }
    Expr last = tail.filters.get(tail.filters.size() - 1);
    return Trees.predicate(tail.filters, last.start(), last.end());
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
        || (has(Feature.PL_SQL) && eat("RETURN"))) {
      boolean output = at(-1, "OUTPUT");
      if (eat("WITH")) {
        skipGroup();
      }
      List<Item> items = new ArrayList<>();
      do {
        // Oracle says which version of a column is meant, and both have the same name.
        while (has(Feature.PL_SQL) && atAny("OLD", "NEW") && in.is(1, Token.ALIAS)) {
          next();
        }
        items.add(p.items.item());
      } while (eat(",") && !(has(Feature.TRAILING_COMMAS) && atTerminator()));
      eat("BULK", "COLLECT");
      if (!eat("INTO")) {
        clauses.add(new Dml.Returning(items, List.of(), null, List.of()));
      } else if (output) {
        clauses.add(
            new Dml.Returning(
                items,
                List.of(),
                objectName(),
                p.queries.atQueryInParentheses(0) ? List.of() : p.names.group()));
      } else {
        eatIf(at("STRICT") && in.is(1, Token.NAME), 1);
        clauses.add(new Dml.Returning(items, Assignments.targets(this), null, List.of()));
      }
    }
    skipErrorLog();
  }

  void skipErrorLog() {
    if (eat("LOG", "ERRORS")) {
      if (eat("INTO")) {
        objectName();
      }
      skipGroup();
      eatIf(at("REJECT", "LIMIT"), 3);
    }
  }
}
