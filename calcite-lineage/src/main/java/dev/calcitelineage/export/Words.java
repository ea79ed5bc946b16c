package dev.calcitelineage.export;

import java.util.Locale;

/** Wording that the formats for people share. */
final class Words {
  private Words() {}

  /** Such as "1 edge" and "2 edges". */
  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as "group by" for GROUP_BY. */
  static String of(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
