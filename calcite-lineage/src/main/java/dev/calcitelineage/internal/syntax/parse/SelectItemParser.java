package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads select lists, and stars with their modifiers. */
final class SelectItemParser extends AbstractParser {
  /** The items of a select list, and the FROM items that its generators stand for. */
  record SelectList(List<Item> items, List<From> generators) {}

  SelectItemParser(ParserContext context) {
    super(context);
  }

  /** Reads items where no FROM clause could take a generator. */
  List<Item> list() {
    return selectList().items();
  }

  SelectList selectList() {
    List<Item> items = new ArrayList<>();
    List<From> generators = List.of();
    do {
      Item item = item();
      if (item.alias() == null && eat("AS", "(")) {
        generators = generators.isEmpty() ? new ArrayList<>() : generators;
        generators.add(generator(item.value(), generators.size() + 1, items));
      } else {
        items.add(item);
      }
    } while (eat(",") && !(has(Feature.TRAILING_COMMAS) && atEndOfList()));
    return new SelectList(items, generators);
  }

  /** Redshift's EXCLUDE, which follows the whole list. */
  List<Item> excluding(List<Item> items) {
    expect("EXCLUDE");
    List<Name> excluded = at("(") ? context.names.group() : context.names.list();
    List<Item> kept = new ArrayList<>();
    for (Item item : items) {
      if (item.value() instanceof Expr.Star star) {
        kept.add(
            new Item(
                new Expr.Star(
                    star.qualifier(),
                    excluded,
                    List.of(),
                    List.of(),
                    null,
                    star.start(),
                    star.end()),
                null));
      } else if (!(item.value() instanceof Name name)
          || excluded.stream().noneMatch(other -> other.last().matches(name.last()))) {
        kept.add(item);
      }
    }
    return kept;
  }

  boolean atEndOfList() {
    return atTerminator()
        || atAny("FROM", ")", "|>", "INTO", "FOR", "WHERE", "UNION", "INTERSECT", "HAVING")
        || at(1, "BY")
        || (atAny("EXCEPT", "LIMIT", "QUALIFY", "WINDOW") && !atAny(1, ",", "FROM", "AS"));
  }

  Item item() {
    int start = start();
    if (at(Token.VARIABLE)
        && (at(1, ":=") || at(1, Token.COMPOUND) || (at(1, "=") && has(Feature.EQUALS_ALIASES)))) {
      Name variable = name();
      return new Item(
          new Expr.Capture(variable, AssignmentParser.value(this, variable), start, end()),
          context.names.alias());
    }
    if ((has(Feature.EQUALS_ALIASES) && at(1, "="))
        || (has(Feature.PREFIX_ALIASES) && at(1, ":"))) {
      Identifier alias = context.names.word();
      next();
      return new Item(expression(), alias);
    }
    Expr value = expression();
    if (has(Feature.PATTERN_COLUMNS) && value instanceof Name name) {
      value = nameOrPattern(name);
    }
    if (at(",") || at("AS", "(") || (at("EXCLUDE") && (at(1, "(") || in.is(1, Token.NAME)))) {
      return new Item(value, null);
    }
    return new Item(
        value,
        at(Token.STRING) && has(Feature.STRING_ALIASES)
            ? context.names.word()
            : context.names.alias());
  }

  /**
   * Hive's {@code explode(m) AS (k, v)}, or Trino's {@code r.* AS (x, y)}: one more item of FROM,
   * whose columns are selected.
   */
  private From generator(Expr call, int number, List<Item> items) {
    Identifier alias = implied("_generated_" + number);
    List<ColumnDefinition> columns = new ArrayList<>();
    for (Name name : context.names.list()) {
      columns.add(new ColumnDefinition(name.last(), null, null, name.start(), name.end()));
    }
    expect(")");
    items.add(
        new Item(
            NodeFactory.star(
                NodeFactory.name(alias, call.start(), call.end()), call.start(), call.end()),
            null));
    From.Alias named = new From.Alias(alias, columns);
    int start = call.start();
    return call instanceof Expr.Star
        ? new From.Derived(
            Query.Select.of(List.of(new Item(call, null)), List.of(), null, start, call.end()),
            true,
            named,
            start,
            end())
        : new From.Function(List.of(call), named, List.of(), null, List.of(), start, end());
  }

  /** The star that was just read, with its modifiers. */
  Expr.Star star(@Nullable Expr qualifier, int start) {
    List<Name> except = List.of();
    List<Item> replace = List.of();
    List<Item> rename = List.of();
    String pattern = null;
    while (in.is(Token.NAME)) {
      if (at("EXCEPT", "(") && !context.queries.atQueryInParentheses(1)) {
        next();
        except = context.names.group();
      } else if (at("EXCLUDE") && (at(1, "(") || in.is(1, Token.NAME))) {
        next();

        except = context.names.oneOrGroup();
      } else if (at("REPLACE")
          && (atAny(1, "(", Token.NUMBER, Token.STRING) || in.is(1, Token.NAME))) {
        replace = aliased();
      } else if (at("RENAME") && (at(1, "(") || in.is(1, Token.NAME))) {
        rename = aliased();
      } else if (atPattern(0)) {
        pattern = pattern();
      } else {
        break;
      }
    }
    if (at("NOT") && atPattern(1)) {
      next();
      pattern = "^(?!" + pattern() + ")";
    }
    return new Expr.Star(qualifier, except, replace, rename, pattern, start, end());
  }

  private boolean atPattern(int distance) {
    return (atAny(distance, "ILIKE", "LIKE", "GLOB") && at(distance + 1, Token.STRING))
        || (at(distance, "SIMILAR") && at(distance + 1, "TO"));
  }

  /** Reads a condition on the names of columns, as a regular expression. */
  private String pattern() {
    if (eat("SIMILAR", "TO")) {
      return "^(?:" + string() + ")$";
    }
    String operator = key();
    next();
    return regularExpression(operator, string());
  }

  private List<Item> aliased() {
    next();
    boolean parenthesised = eat("(");
    List<Item> items = new ArrayList<>();
    do {
      Expr value = expression();
      eat("AS");
      items.add(new Item(value, context.names.word()));
    } while (parenthesised && more());
    if (parenthesised) {
      expect(")");
    }
    return items;
  }

  private static String regularExpression(String operator, String pattern) {
    String wildcards = operator.equals("GLOB") ? "*?" : "%_";
    StringBuilder regex = new StringBuilder(operator.equals("ILIKE") ? "(?i)^" : "^");
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (wildcards.indexOf(c) >= 0) {
        regex.append(c == wildcards.charAt(0) ? ".*" : ".");
      } else {
        regex.append(c < 128 && !Character.isLetterOrDigit(c) ? "\\" : "").append(c);
      }
    }
    return regex.append('$').toString();
  }

  /** DuckDB's {@code COLUMNS(...)}, with a star, a pattern or a list of names. */
  Expr columns(int start) {
    skip(2);
    Expr chosen = context.calls.argument("").value();
    expect(")");
    if (chosen instanceof Expr.Star star) {
      String pattern = Objects.requireNonNullElse(star.pattern(), "");
      return new Expr.Star(
          star.qualifier(), star.except(), star.replace(), star.rename(), pattern, start, end());
    }
    if (chosen instanceof Expr.Literal pattern) {
      return matching(null, pattern.text(), start);
    }
    if (chosen instanceof Expr.Array list) {
      StringJoiner names = new StringJoiner("|", "(?i)^(?:", ")$");
      for (Expr name : list.elements()) {
        if (!(name instanceof Expr.Literal)) {
          in.markUnread("the computed name in COLUMNS");
        }
        names.add(name instanceof Expr.Literal literal ? Pattern.quote(literal.text()) : ".*");
      }
      return matching(null, names.toString(), start);
    }
    // A lambda's choice cannot be known, so any column may be chosen.
    in.markUnread("the choice that COLUMNS computes");
    return matching(null, "", start);
  }

  private Expr matching(@Nullable Expr qualifier, String pattern, int start) {
    return new Expr.Star(qualifier, List.of(), List.of(), List.of(), pattern, start, end());
  }

  /** Hive selects the columns that a quoted regular expression matches. */
  private Expr nameOrPattern(Name name) {
    String text = name.last().name();
    boolean pattern = name.last().quoted() && (text.endsWith(".+") || text.endsWith(".*"));
    return pattern
        ? matching(
            name.isSimple() ? null : NodeFactory.qualifier(name),
            "(?i)^(?:" + text + ")$",
            name.start())
        : name;
  }
}
