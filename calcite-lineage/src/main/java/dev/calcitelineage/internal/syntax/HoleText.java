package dev.calcitelineage.internal.syntax;

import dev.calcitelineage.internal.syntax.lex.Whitespace;

/** How a piece of SQL that is not known stands in a text: as a word that holds a label. */
public final class HoleText {
  /** Encloses the label of a hole. The parser takes it for a letter. */
  public static final char MARK = '\uFFFC';

  private static final int MAX_LABEL = 64;

  /**
   * In a label, a space or an ASCII sign is moved up to here, among characters that any name may
   * hold.
   */
  private static final char SIGNS = '\uF700';

  private HoleText() {}

  /** The hole that is labelled with the start of what it stands for. */
  public static String of(String source) {
    String label = Whitespace.ANY.trimAndCollapseFrom(source, ' ');
    StringBuilder name = new StringBuilder().append(MARK);
    for (int i = 0; i < Math.min(label.length(), MAX_LABEL); i++) {
      char c = label.charAt(i);
      if (c != MARK) {
        name.append(c >= 128 || c == '_' || Character.isLetterOrDigit(c) ? c : (char) (SIGNS + c));
      }
    }
    return name.append(label.length() > MAX_LABEL ? "…" : "").append(MARK).toString();
  }

  /** What a hole's label stands for. */
  public static String spell(String label) {
    StringBuilder sql = new StringBuilder(label);
    for (int i = 0; i < sql.length(); i++) {
      char c = sql.charAt(i);
      sql.setCharAt(i, c >= SIGNS && c < SIGNS + 128 ? (char) (c - SIGNS) : c);
    }
    return sql.toString();
  }

  /** Whether a name holds a hole, as it is parsed or as {@link #display} shows it. */
  public static boolean isIn(String name) {
    int open = name.indexOf('{');
    return name.indexOf(MARK) >= 0 || (open >= 0 && name.indexOf('}', open) > open + 1);
  }

  /** The text with each hole in braces, for a report. Its length stays the same. */
  public static String display(String text) {
    return text.indexOf(MARK) < 0
        ? text
        : spell(text.replaceAll(MARK + "([^" + MARK + "]*)" + MARK, "{$1}"));
  }
}
