package dev.calcitelineage.internal.syntax.lex;

import com.google.common.base.CharMatcher;

/** Unicode's white space, for code that runs during an analysis. */
public final class Whitespace {
  /**
   * The same characters as Guava's {@code whitespace()}. That one reads a string that is not
   * Latin-1, after which the JVM compiles every {@code charAt} for both encodings, and an analysis
   * takes 5% longer.
   */
  public static final CharMatcher ANY =
      CharMatcher.breakingWhitespace().or(CharMatcher.anyOf("\u00A0\u2007\u202F"));

  private Whitespace() {}
}
