package dev.calcitelineage.fuzz;

import dev.calcitelineage.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A text to analyse, and the dialect to read it in. */
record Sample(Dialect dialect, String text) {
  private static final Pattern TOKEN =
      Pattern.compile("(?s)(?:\\$\\w*\\$|[@#]*\\w+|[-+*/<>=:|!]+|.)\\s*");

  /**
   * The text in pieces that join to it again. A string is not one piece, so that the bodies of
   * routines and dynamic SQL are edited too.
   */
  List<String> tokens() {
    return TOKEN
        .matcher(text)
        .results()
        .map(java.util.regex.MatchResult::group)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  Sample with(List<String> tokens) {
    return new Sample(dialect, String.join("", tokens));
  }
}
