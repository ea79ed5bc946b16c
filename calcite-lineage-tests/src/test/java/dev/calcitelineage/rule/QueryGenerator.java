package dev.calcitelineage.rule;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Makes functions that call each other, and queries over them. Each query has the columns X and Y,
 * and can be written with its calls or with their bodies pasted in.
 *
 * <p>An optimiser may drop a source that cannot matter, or swap one for its equal. So every
 * condition is an inequality, and starts with a table's column.
 */
final class QueryGenerator {
  static final List<String> TABLES = List.of("T1", "T2", "T3");
  static final List<String> COLUMNS = List.of("A", "B", "C");
  static final String DEFAULT_OF_Q = "2";

  /**
   * How SQL is written.
   *
   * @param depth how many bodies are pasted around it, which keeps aliases apart
   */
  record Style(boolean byHand, int depth, String p, String q) {
    static final Style WITH_CALLS = new Style(false, 0, "P", "Q");
    static final Style BY_HAND = new Style(true, 0, "P", "Q");
  }

  /** A piece of SQL. */
  interface Sql extends Function<Style, String> {}

  /** What an expression may name. */
  private record Scope(List<Sql> stored, List<Sql> others) {
    Scope plus(List<Sql> moreStored, List<Sql> moreOthers) {
      return new Scope(
          ImmutableList.copyOf(Iterables.concat(stored, moreStored)),
          ImmutableList.copyOf(Iterables.concat(others, moreOthers)));
    }
  }

  /** The bodies of F0, F1 and so on. Each takes P and Q. */
  final List<Sql> bodies = new ArrayList<>();

  private final Random random;
  private int aliases;

  QueryGenerator(long seed, int functions) {
    random = new Random(seed);
    while (bodies.size() < functions) {
      bodies.add(query(new Scope(List.of(), List.of(Style::p, Style::q))));
    }
  }

  Sql query() {
    return query(new Scope(List.of(), List.of()));
  }

  private Sql query(Scope outer) {
    return random.nextInt(6) == 0
        ? sql("%s UNION ALL %s", select(outer), select(outer))
        : select(outer);
  }

  private Sql select(Scope outer) {
    Sql table = alias();
    Scope scope = outer.plus(fields(table, COLUMNS), List.of());
    Sql from = sql(pick(TABLES) + " AS %s", table);
    if (!bodies.isEmpty() && random.nextInt(5) > 0) {
      Sql called = alias();
      from =
          switch (random.nextInt(4)) {
            case 0 ->
                sql("%s JOIN %s AS %s ON %s.A >= %s.X", from, call(outer), called, table, called);
            case 1 -> sql("%s LEFT JOIN LATERAL %s AS %s ON TRUE", from, call(scope), called);
            default -> sql("%s, LATERAL %s AS %s", from, call(scope), called);
          };
      scope = scope.plus(List.of(), fields(called, List.of("X", "Y")));
    }
    Sql where = random.nextBoolean() ? sql(" WHERE %s", filter(scope)) : sql("");
    Sql key = pick(scope.stored);
    return switch (random.nextInt(6)) {
      case 0 ->
          sql(
              "SELECT %s AS X, SUM(%s + %s) AS Y FROM %s%s GROUP BY %s",
              key, pick(scope.stored), value(scope, 1), from, where, key);
      case 1 ->
          sql(
              "SELECT MIN(%s + %s) AS X, COUNT(*) AS Y FROM %s%s",
              key, value(scope, 1), from, where);
      case 2 ->
          sql("SELECT %s AS X, %s AS Y FROM %s%s", value(scope, 2), scalar(scope), from, where);
      default ->
          sql("SELECT %s AS X, %s AS Y FROM %s%s", value(scope, 2), value(scope, 2), from, where);
    };
  }

  private Sql scalar(Scope scope) {
    Sql called = alias();
    return bodies.isEmpty()
        ? value(scope, 1)
        : sql("(SELECT MAX(%s.Y) FROM %s AS %s)", called, call(scope), called);
  }

  private Sql filter(Scope scope) {
    Sql called = alias();
    return bodies.isEmpty() || random.nextInt(4) > 0
        ? condition(scope)
        : sql("EXISTS (SELECT 1 FROM %s AS %s WHERE %s.X > 1)", call(scope), called, called);
  }

  private Sql condition(Scope scope) {
    Sql column = pick(scope.stored);
    Sql other = scope.others.isEmpty() ? literal() : pick(scope.others);
    return sql("%s " + pick(List.of("<", ">=")) + " %s", column, other);
  }

  private Sql call(Scope scope) {
    int function = random.nextInt(bodies.size());
    Sql p = value(scope, 1);
    Sql q = value(scope, 1);
    int form = random.nextInt(5);
    Sql arguments =
        switch (form) {
          case 0 -> p;
          case 1 -> sql("%s, DEFAULT", p);
          case 2 -> sql("Q => %s, P => %s", q, p);
          default -> sql("%s, %s", p, q);
        };
    return style ->
        style.byHand
            ? "("
                + bodies
                    .get(function)
                    .apply(
                        new Style(
                            true,
                            style.depth + 1,
                            p.apply(style),
                            form < 2 ? DEFAULT_OF_Q : q.apply(style)))
                + ")"
            : "TABLE(F" + function + "(" + arguments.apply(style) + "))";
  }

  private Sql value(Scope scope, int depth) {
    boolean hasColumn = !scope.stored.isEmpty();
    return switch (random.nextInt(depth == 0 ? 5 : 9)) {
      case 0, 1 -> hasColumn ? pick(scope.stored) : literal();
      case 2, 3, 4 -> scope.others.isEmpty() ? literal() : pick(scope.others);
      case 5 ->
          hasColumn
              ? sql("COALESCE(%s, %s)", pick(scope.stored), value(scope, depth - 1))
              : literal();
      case 6 ->
          hasColumn
              ? sql(
                  "CASE WHEN %s THEN %s ELSE %s END",
                  condition(scope), value(scope, depth - 1), value(scope, depth - 1))
              : literal();
      default -> sql("(%s + %s)", value(scope, depth - 1), value(scope, depth - 1));
    };
  }

  private Sql literal() {
    return sql(String.valueOf(1 + random.nextInt(4)));
  }

  private Sql alias() {
    int number = aliases++;
    return style -> "R" + number + "_" + style.depth;
  }

  private static List<Sql> fields(Sql alias, List<String> names) {
    return names.stream().map(name -> sql("%s." + name, alias)).toList();
  }

  private static Sql sql(String format, Sql... parts) {
    return style -> format.formatted(Stream.of(parts).map(part -> part.apply(style)).toArray());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
