package dev.calcitelineage.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A source table: a few rows of small values, so that joins match and groups form. */
record Table(Relation relation, List<List<String>> rows) {
  /** Added to a column's values, it can reach a result only where the value itself flows. */
  static final long MARK = 10_000_000_000L;

  static Table generate(int number, Dice dice) {
    List<String> columns = new ArrayList<>(List.of("id", "k", "a", "b"));
    List.of("c", "d", "e").subList(0, dice.between(1, 3)).forEach(own -> columns.add(own + number));
    columns.add(number % 2 == 0 ? Relation.ARRAY : Relation.PAIR);
    List<String> order = dice.shuffled(columns);
    List<List<String>> rows =
        IntStream.rangeClosed(1, dice.between(4, 5))
            .mapToObj(
                id ->
                    order.stream()
                        .map(column -> column.equals("id") ? "" + id : value(column, dice))
                        .toList())
            .toList();
    return new Table(new Relation("t" + number, order, true), rows);
  }

  private static String value(String column, Dice dice) {
    return switch (column) {
      case Relation.ARRAY ->
          "ARRAY[" + Dice.list(dice.below(4), () -> value("", dice)) + "]::bigint[]";
      case Relation.PAIR -> "ROW(" + Dice.list(2, () -> value("", dice)) + ")::pair";
      default -> dice.oneIn(9) ? "NULL::bigint" : "" + dice.below(4);
    };
  }

  String name() {
    return relation.name();
  }

  String definition() {
    return relation.columns().stream()
        .map(
            column ->
                column
                    + (Relation.isNumber(column)
                        ? " bigint"
                        : column.equals(Relation.PAIR) ? " pair" : " bigint[]"))
        .collect(Collectors.joining(", ", "CREATE TABLE " + name() + " (", ");\n"));
  }

  /** Replaces the rows by the same ones in a random order. */
  String load(Dice dice) {
    return "DELETE FROM %s; INSERT INTO %1$s VALUES %s;\n"
        .formatted(
            name(),
            Dice.list(
                dice.shuffled(rows).stream().map(row -> "(" + Dice.list(row) + ")").toList()));
  }

  /** Two changes of each column, and of each field of a pair: to other values, and by the mark. */
  List<Change> changes(Dice dice) {
    List<Change> changes = new ArrayList<>();
    for (String column : relation.columns()) {
      for (String field : column.equals(Relation.PAIR) ? List.of("x", "y") : List.of("")) {
        Change.Place place = new Change.Place(name(), column, field);
        String old = field.isEmpty() ? column : "(" + column + ")." + field;
        List<String> others =
            column.equals("id")
                ? dice.shuffled(
                    IntStream.rangeClosed(1, rows.size()).mapToObj(Integer::toString).toList())
                : Dice.times(rows.size(), () -> value(field.isEmpty() ? column : field, dice));
        String marked =
            column.equals(Relation.ARRAY)
                ? "ARRAY(SELECT x + " + MARK + " FROM unnest(xs) x)"
                : old + " + " + MARK;
        changes.add(update(place, others));
        changes.add(update(place, Dice.times(rows.size(), () -> dice.oneIn(4) ? old : marked)));
      }
    }
    return changes;
  }

  private Change update(Change.Place place, List<String> values) {
    String cases =
        IntStream.range(0, values.size())
            .mapToObj(i -> " WHEN " + (i + 1) + " THEN " + values.get(i))
            .collect(Collectors.joining());
    return new Change(
        place, "UPDATE " + name() + " SET " + place.inTable() + " = CASE id" + cases + " END");
  }
}
