package dev.calcitelineage.proof;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Single SELECTs. Wherever order matters it is total, or ties are between equal rows. */
final class Selects {
  private final Writer writer;
  private final Dice dice;

  Selects(Writer writer) {
    this.writer = writer;
    dice = writer.dice;
  }

  /** A FROM clause with any WHERE, and the scope that it opens. */
  private record Rows(Froms.From from, Scope scope, String sql) {}

  private Rows rows(Scope outer) {
    Froms.From from = writer.froms.from(outer);
    Scope scope = outer.enter(from.columns());
    return new Rows(
        from,
        scope,
        " FROM "
            + from.sql()
            + dice.sometimes(2, () -> " WHERE " + writer.expressions.condition(scope)));
  }

  String select(Scope outer, List<String> names) {
    return switch (dice.below(12)) {
      case 0, 1 -> grouped(outer, names);
      case 2, 3 -> windowed(outer, names);
      case 4 -> distinctOn(outer, names);
      case 5 -> ordered(outer, names) + limit(outer);
      default -> plain(outer, names, "");
    };
  }

  private String limit(Scope outer) {
    if (dice.oneIn(2)) {
      return dice.pick(" LIMIT 3", " LIMIT 2 OFFSET 1", " FETCH FIRST 2 ROWS ONLY");
    }
    String count =
        writer.fuel > 0
            ? "(" + oneRow(outer.withoutColumns(), 1) + ")"
            : writer.expressions.number(outer.withoutColumns());
    return dice.pick(" LIMIT 1 + ", " OFFSET ") + Expressions.small(count);
  }

  String plain(Scope outer, List<String> names, String quantifier) {
    Rows rows = rows(outer);
    return "SELECT " + quantifier + items(names, rows.scope()) + rows.sql();
  }

  /** One more column than {@code names}: the elements of an array. */
  String expanded(Scope outer, List<String> names) {
    Froms.From from = writer.froms.from(outer);
    Scope scope = outer.enter(from.columns());
    String form =
        dice.pick(
            "SELECT unnest(%2$s), %1$s FROM %3$s",
            "SELECT element, %1$s FROM %3$s, unnest(%2$s) element",
            "SELECT element, %1$s FROM %3$s LEFT JOIN unnest(%2$s) element ON true");
    return form.formatted(items(names, scope), writer.expressions.array(scope, 1), from.sql());
  }

  String ordered(Scope outer, List<String> names) {
    Rows rows = rows(outer);
    String first = dice.oneIn(4) ? dice.pick(names) : writer.expressions.number(rows.scope());
    return "SELECT "
        + items(names, rows.scope())
        + rows.sql()
        + " ORDER BY "
        + first
        + dice.pick("", " DESC", " NULLS FIRST")
        + ", "
        + tieBreak(rows, names);
  }

  /** A query of at most one row. */
  String oneRow(Scope outer, int width) {
    List<String> names = writer.names(width);
    if (dice.oneIn(2)) {
      return ordered(outer, names) + " LIMIT 1";
    }
    Rows rows = rows(outer);
    return "SELECT "
        + items(names, () -> writer.expressions.groupValue(rows.scope(), rows.from().key()))
        + rows.sql();
  }

  private String distinctOn(Scope outer, List<String> names) {
    Rows rows = rows(outer);
    String key = rows.from().number(dice);
    return "SELECT DISTINCT ON ("
        + key
        + ") "
        + items(names, rows.scope())
        + rows.sql()
        + " ORDER BY "
        + key
        + ", "
        + tieBreak(rows, names);
  }

  private static String tieBreak(Rows rows, List<String> names) {
    List<String> positions =
        IntStream.rangeClosed(1, names.size()).mapToObj(Integer::toString).toList();
    return Dice.list(rows.from().key().isEmpty() ? positions : rows.from().key());
  }

  private String grouped(Scope outer, List<String> names) {
    Rows rows = rows(outer);
    String first = rows.from().number(dice);
    String second = rows.from().number(dice);
    Supplier<String> aggregate =
        () -> writer.expressions.groupValue(rows.scope(), rows.from().key());
    String having =
        dice.sometimes(
            4,
            () ->
                " HAVING "
                    + aggregate.get()
                    + dice.pick(" >= ", " <> ")
                    + writer.expressions.number(outer.withoutColumns()));
    if (dice.oneIn(4)) {
      Iterator<String> items =
          Stream.concat(Stream.of("(" + first + " + " + second + ")"), Stream.generate(aggregate))
              .iterator();
      return "SELECT " + items(names, items::next) + rows.sql() + " GROUP BY 1" + having;
    }
    String keys =
        dice.pick(
            "%s, %s",
            "%s, %s",
            "ROLLUP (%s, %s)",
            "CUBE (%s, %s)",
            "GROUPING SETS ((%s), (%s), ())",
            "%s, ROLLUP (%s)");
    Scope groups =
        Scope.only(
            List.of(
                first,
                second,
                aggregate.get(),
                aggregate.get(),
                aggregate.get(),
                "GROUPING(" + second + ")::bigint"));
    return "SELECT "
        + items(names, groups)
        + rows.sql()
        + " GROUP BY "
        + keys.formatted(first, second)
        + having;
  }

  private String windowed(Scope outer, List<String> names) {
    Rows rows = rows(outer);
    String window = dice.name("w");
    Supplier<String> item =
        () -> dice.oneIn(3) ? writer.expressions.number(rows.scope()) : windowCall(rows, window);
    return "SELECT "
        + items(names, item)
        + rows.sql()
        + " WINDOW "
        + window
        + " AS (PARTITION BY "
        + rows.from().number(dice)
        + ")";
  }

  private String windowCall(Rows rows, String named) {
    Supplier<String> leaf = () -> writer.expressions.leaf(rows.scope());
    String order =
        dice.pick("", named + " ", "PARTITION BY " + leaf.get() + " ")
            + "ORDER BY "
            + writer.expressions.number(rows.scope(), 1);
    if (!rows.from().key().isEmpty() && dice.oneIn(2)) {
      String call =
          dice.pick(
              "row_number()",
              "lag(%s)",
              "lead(%s, 1, %s)",
              "first_value(%s)",
              "nth_value(%s, 2)",
              "max(%s)");
      return call.formatted(leaf.get(), leaf.get())
          + " OVER ("
          + order
          + ", "
          + Dice.list(rows.from().key())
          + dice.pick("", " ROWS 1 PRECEDING")
          + ")";
    }
    String call =
        dice.oneIn(4)
            ? dice.pick("rank()", "dense_rank()")
            : writer.expressions.aggregate(rows.scope());
    return "(" + call + " OVER " + (dice.oneIn(3) ? named : "(" + order + ")") + ")::bigint";
  }

  String items(List<String> names, Scope scope) {
    return items(names, () -> writer.expressions.number(scope));
  }

  private static String items(List<String> names, Supplier<String> item) {
    return Dice.list(names.stream().map(name -> item.get() + " AS " + name).toList());
  }
}
