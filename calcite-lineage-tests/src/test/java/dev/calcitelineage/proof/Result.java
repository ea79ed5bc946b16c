package dev.calcitelineage.proof;

import java.util.List;

/** A query's rows as PostgreSQL prints them, such as {@code (1,,3)}, sorted. */
record Result(List<String> rows) {
  private static final int MARKED_DIGITS = Long.toString(Table.MARK).length() - 1;

  /** A column's values, sorted. */
  List<String> column(int position) {
    return rows.stream()
        .map(row -> row.substring(1, row.length() - 1).split(",", -1)[position])
        .sorted()
        .toList();
  }

  /** Whether a column holds a value that only the mark can have made so large. */
  boolean isMarked(int position) {
    return column(position).stream()
        .anyMatch(value -> value.replace("-", "").length() >= MARKED_DIGITS);
  }
}
