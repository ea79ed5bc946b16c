package dev.calcitelineage.proof;

import java.util.List;

/**
 * Something to select from by name. The column {@code xs} is an array and {@code p} a pair; all
 * others are bigint.
 *
 * @param keyed whether its column {@code id} is unique
 */
record Relation(String name, List<String> columns, boolean keyed) {
  static final String ARRAY = "xs";
  static final String PAIR = "p";

  static boolean isNumber(String column) {
    return !column.equals(ARRAY) && !column.equals(PAIR);
  }
}
