package dev.calcitelineage.syntax.parse;

import dev.calcitelineage.syntax.Limits;
import dev.calcitelineage.syntax.lex.SyntaxError;
import dev.calcitelineage.syntax.lex.Tokens;

/** Keeps the parser's recursion, and the height of its trees, within {@link Limits#NESTING}. */
final class Nesting {
  private final Tokens tokens;
  private int depth;

  /** The deepest level of what was read since the current level was entered. */
  private int peak;

  Nesting(Tokens tokens) {
    this.tokens = tokens;
  }

  /** Goes one level down, and gives what {@link #leave} needs. */
  int enter() {
    int outer = peak;
    peak = ++depth;
    check();
    return outer;
  }

  void leave(int outer) {
    depth--;
    peak = Math.max(peak, outer);
  }

  /** Notes that a loop has put a node on top of what was read at this level. */
  void wrap() {
    peak++;
    check();
  }

  int depth() {
    return depth;
  }

  void unwind(int level) {
    depth = level;
    peak = level;
  }

  private void check() {
    if (peak > Limits.NESTING) {
      throw new SyntaxError(
          "this statement is nested more than "
              + Limits.NESTING
              + " levels deep; flatten or split it",
          tokens.start(),
          true);
    }
  }
}
