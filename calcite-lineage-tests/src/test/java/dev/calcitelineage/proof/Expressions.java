package dev.calcitelineage.proof;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Expressions that cannot fail. Every number is a bigint, so any may stand for any other. */
final class Expressions {
  private final Writer writer;
  private final Dice dice;

  Expressions(Writer writer) {
    this.writer = writer;
    dice = writer.dice;
  }

  String number(Scope scope) {
    return number(scope, dice.between(1, 2));
  }

  String number(Scope scope, int depth) {
    if (depth == 0 || dice.below(10) < (writer.terse ? 8 : 4)) {
      return leaf(scope);
    }
    Supplier<String> n = () -> number(scope, depth - 1);
    Supplier<String> test = () -> condition(scope, depth - 1);
    return switch (dice.below(20)) {
      case 0, 1, 2 -> "(" + n.get() + dice.pick(" + ", " + ", " - ") + n.get() + ")";
      case 3 -> "(" + n.get() + dice.pick(" * 2", " % 3", " + 1") + ")";
      case 4, 5 ->
          dice.pick("coalesce", "greatest", "least", "nullif") + "(" + Dice.list(2, n) + ")";
      case 6, 7 ->
          "CASE WHEN "
              + test.get()
              + " THEN "
              + n.get()
              + dice.sometimes(3, () -> " WHEN " + test.get() + " THEN " + n.get())
              + " ELSE "
              + n.get()
              + " END";
      case 8 ->
          "CASE "
              + n.get()
              + " WHEN 1 THEN "
              + n.get()
              + " WHEN "
              + n.get()
              + " THEN "
              + n.get()
              + " END";
      case 9 -> "(" + test.get() + ")::int::bigint";
      case 10 ->
          "("
              + array(scope, depth - 1)
              + ")["
              + (dice.oneIn(2) ? "1" : "1 + " + small(n.get()))
              + "]";
      case 11 -> "(" + pair(scope, depth - 1) + ")." + dice.pick("x", "y");
      case 12 ->
          dice.oneIn(2)
              ? "("
                  + dice.pick("jsonb_build_object('f1', %s)", "to_jsonb(ROW(%s))")
                      .formatted(n.get())
                  + " ->> 'f1')::bigint"
              : "CAST(cardinality(" + array(scope, depth - 1) + ") AS bigint)";
      case 13, 14, 15 -> writer.routine(true).map(routine -> routine.call(dice, n)).orElseGet(n);
      default -> mayNest(scope) ? "(" + writer.selects.oneRow(scope, 1) + ")" : n.get();
    };
  }

  /** 0, 1 or 2, for a subscript or a bound. */
  static String small(String number) {
    return "abs(coalesce(" + number + ", 1)) % 3";
  }

  String leaf(Scope scope) {
    if (!scope.values().isEmpty() && (scope.levels().isEmpty() || dice.oneIn(3))) {
      return dice.pick(scope.values());
    }
    Optional<String> field =
        dice.oneIn(8)
            ? scope
                .column(Relation.PAIR::equals, dice)
                .map(pair -> "(" + pair + ")." + dice.pick("x", "y"))
            : Optional.empty();
    return field
        .or(() -> scope.column(Relation::isNumber, dice))
        .orElseGet(() -> dice.below(4) + "::bigint");
  }

  String array(Scope scope, int depth) {
    Supplier<String> n = () -> number(scope, depth);
    Supplier<String> built = () -> "ARRAY[" + Dice.list(dice.between(1, 3), n) + "]";
    Supplier<String> stored = () -> scope.column(Relation.ARRAY::equals, dice).orElseGet(built);
    return switch (dice.below(6)) {
      case 0 -> built.get();
      case 1 -> "array_append(" + stored.get() + ", " + n.get() + ")";
      case 2 ->
          mayNest(scope)
              ? "ARRAY(" + writer.selects.ordered(scope, writer.names(1)) + ")"
              : stored.get();
      default -> stored.get();
    };
  }

  String pair(Scope scope, int depth) {
    Supplier<String> built = () -> "ROW(" + Dice.list(2, () -> number(scope, depth)) + ")::pair";
    Supplier<String> any = () -> scope.column(Relation.PAIR::equals, dice).orElseGet(built);
    return switch (dice.below(4)) {
      case 0 -> built.get();
      case 1 ->
          "CASE WHEN "
              + condition(scope, 0)
              + " THEN "
              + any.get()
              + " ELSE "
              + built.get()
              + " END";
      default -> any.get();
    };
  }

  String condition(Scope scope) {
    return condition(scope, 1);
  }

  /** More often true than false, or few results would have rows. */
  private String condition(Scope scope, int depth) {
    Supplier<String> n = () -> number(scope, depth);
    return switch (dice.below(depth == 0 ? 9 : 16)) {
      case 0, 1, 2 -> n.get() + dice.pick(" <> ", " <= ", " >= ", " IS DISTINCT FROM ") + n.get();
      case 3, 4 -> n.get() + dice.pick(" > 0", " < 3", " <> 1", " IS NOT NULL", " IN (0, 1, 3)");
      case 5 -> n.get() + " BETWEEN 0 AND " + n.get();
      case 6 ->
          "(" + Dice.list(2, n) + ")" + dice.pick(" <= ", " <> ") + "(" + Dice.list(2, n) + ")";
      case 7, 8, 9, 10 -> mayNest(scope) ? subquery(scope, n) : n.get() + " >= 1";
      case 11 ->
          n.get() + dice.pick(" <> ALL (", " >= ANY (") + "(" + array(scope, 0) + ")::bigint[])";
      case 12 -> "NOT (" + n.get() + " = " + n.get() + ")";
      default ->
          "("
              + condition(scope, depth - 1)
              + dice.pick(" OR ", " OR ", " AND ")
              + condition(scope, depth - 1)
              + ")";
    };
  }

  private String subquery(Scope scope, Supplier<String> n) {
    IntFunction<String> members =
        width -> "(" + writer.queries.members(scope, writer.names(width)) + ")";
    return switch (dice.below(5)) {
      case 0, 1 ->
          dice.pick("", "", "NOT ")
              + "EXISTS ("
              + writer.queries.query(scope, writer.names(1))
              + ")";
      case 2 -> "(" + Dice.list(2, n) + ")" + dice.pick(" IN ", " NOT IN ") + members.apply(2);
      default ->
          n.get()
              + dice.pick(" IN ", " NOT IN ", " >= ANY ", " <> SOME ", " <= ALL ")
              + members.apply(1);
    };
  }

  /** An aggregate that may also take OVER; it lacks its cast to bigint. */
  String aggregate(Scope scope) {
    Scope own = scope.innermost();
    String call =
        dice.oneIn(6)
            ? "count(*)"
            : dice.pick("sum", "sum", "min", "max", "count") + "(" + number(own, 1) + ")";
    return call + dice.sometimes(5, () -> " FILTER (WHERE " + condition(own, 0) + ")");
  }

  /** Any aggregate. {@code key} orders the rows totally, unless it is empty. */
  String groupValue(Scope scope, List<String> key) {
    Scope own = scope.innermost();
    return switch (dice.below(9)) {
      case 0 -> "count(DISTINCT " + leaf(own) + ")";
      case 1 -> "percentile_disc(0.5) WITHIN GROUP (ORDER BY " + leaf(own) + ")";
      case 2 -> {
        String value = leaf(own);
        String order =
            Dice.list(Dice.concat(List.of(leaf(own)), key.isEmpty() ? List.of(value) : key));
        yield "(array_agg(" + value + " ORDER BY " + order + "))[1]";
      }
      default -> "(" + aggregate(scope) + ")::bigint";
    };
  }

  private boolean mayNest(Scope scope) {
    return scope.nests() && writer.fuel > 0;
  }
}
