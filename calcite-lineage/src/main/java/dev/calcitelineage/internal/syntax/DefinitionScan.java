package dev.calcitelineage.internal.syntax;

import com.google.common.base.Ascii;
import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.dialect.Grammar.Feature;

/**
 * Looks for the words that may define or set something, without cutting the text into tokens, so
 * that a file of plain queries is parsed once and not twice. Where it is in doubt, it says yes.
 */
final class DefinitionScan {
  private static final String[] WORDS = {
    "create",
    "alter",
    "drop",
    "discard",
    "rename",
    "into",
    "cache",
    "replace",
    "source",
    "define",
    "use",
    "set",
    "immediate",
    "evolution",
    "search_path"
  };

  /**
   * How many of a word's first characters are matched at once; a shorter word is padded with a
   * space.
   */
  private static final int OPENING = 4;

  /**
   * A long has a group of this many bits for each of those characters, with a bit for each word.
   */
  private static final int GROUP = Long.SIZE / OPENING;

  /** For each ASCII character, the words and places at which it does not stand. */
  private static final long[] MISFITS = new long[128];

  private static final int BLOCK = 2048;

  /** How many characters before a word are looked at to tell its role. */
  private static final int REACH = 120;

  /** How much of a line is searched for the start of a comment. */
  private static final int LINE_REACH = 4000;

  static {
    for (char c = 0; c < MISFITS.length; c++) {
      MISFITS[c] = -1;
      char folded = isWordPart(c) ? Ascii.toLowerCase(c) : ' ';
      for (int w = 0; w < WORDS.length; w++) {
        for (int i = 0; i < OPENING; i++) {
          if (folded == (i < WORDS[w].length() ? WORDS[w].charAt(i) : ' ')) {
            MISFITS[c] &= ~(1L << (i * GROUP + w % GROUP));
          }
        }
      }
    }
  }

  private DefinitionScan() {}

  private static boolean isWordPart(char c) {
    return c < 128 && (c == '_' || Character.isLetterOrDigit(c));
  }

  static boolean mayDefine(String text, Grammar grammar) {
    char[] block = new char[Math.min(BLOCK, text.length())];
    // As in the bitap algorithm, a bit stays clear while the last characters are the opening of its
    // word.
    long missed = -1;
    for (int from = 0; from < text.length(); from += BLOCK) {
      int length = Math.min(BLOCK, text.length() - from);
      text.getChars(from, from + length, block, 0);
      for (int i = 0; i < length; i++) {
        char c = block[i];
        missed = missed << GROUP | MISFITS[c < 128 ? c : ' '];
        if (missed >> (Long.SIZE - GROUP) != -1
            && anyDefines(text, from + i + 1 - OPENING, ~missed)) {
          return true;
        }
      }
    }
    return mayHoldCommand(text, grammar);
  }

  private static boolean anyDefines(String text, int start, long matched) {
    for (int w = 0; w < WORDS.length; w++) {
      if ((matched >>> (Long.SIZE - GROUP + w % GROUP) & 1) != 0
          && defines(text, start, WORDS[w])) {
        return true;
      }
    }
    return false;
  }

  private static boolean defines(String text, int start, String word) {
    int end = start + word.length();
    if (!text.regionMatches(true, start, word, 0, word.length())
        || (end < text.length() && isWordPart(text.charAt(end)))) {
      return false;
    }
    // These three may end a longer word: sp_rename, UNDROP, or one after a comment's version
    // number.
    if (word.equals("rename") || word.equals("drop") || word.equals("create")) {
      return true;
    }
    if (endsLongerWord(text, start)) {
      return false;
    }
    return switch (word) {
      case "replace" -> !text.startsWith("(", end);
      case "source" -> opensStatement(text, start);
      case "into" -> !followsVerb(text, start, "insert") && !followsVerb(text, start, "merge");
      // EXECUTE IMMEDIATE FROM includes a file.
      case "immediate" -> !text.startsWith(" '", end);
      case "set" -> !isClauseOfUpdate(text, start);
      default -> true;
    };
  }

  /** Whether a letter stands before an offset, other than that of an escape in dynamic SQL. */
  private static boolean endsLongerWord(String text, int start) {
    char before = start == 0 ? ' ' : text.charAt(start - 1);
    return (Character.isLetter(before) || before == '_') && !text.startsWith("\\", start - 2);
  }

  /** Whether only names stand between an UPDATE and this SET. */
  private static boolean isClauseOfUpdate(String text, int start) {
    for (int i = start - 1; i >= 0 && i > start - REACH; i--) {
      char c = text.charAt(i);
      if (c > ' ' && !isWordPart(c) && "._\"`[]".indexOf(c) < 0) {
        return false;
      }
      if (text.regionMatches(true, i, "update", 0, 6) && text.charAt(i + 6) <= ' ') {
        return (opensStatement(text, i) || follows(text, i, "then") || follows(text, i, "do"))
            && isSurelyCode(text, i);
      }
    }
    return false;
  }

  /** Whether a word stands before an offset as a statement's verb, and so is no column's name. */
  private static boolean followsVerb(String text, int start, String verb) {
    if (!follows(text, start, verb)) {
      return false;
    }
    int end = blanksBefore(text, start) - verb.length();
    while (end > 0 && text.charAt(end - 1) <= ' ') {
      end--;
    }
    return end == 0 || (";)".indexOf(text.charAt(end - 1)) >= 0 && isSurelyCode(text, end));
  }

  /** Whether nothing before an offset on its line could open a comment or a client's command. */
  private static boolean isSurelyCode(String text, int offset) {
    for (int i = offset - 1; i > offset - LINE_REACH; i--) {
      if (i < 0 || text.charAt(i) == '\n' || text.charAt(i) == '\r') {
        return true;
      }
      if ("#\\!%".indexOf(text.charAt(i)) >= 0
          || text.startsWith("--", i)
          || text.startsWith("//", i)) {
        return false;
      }
    }
    return false;
  }

  /**
   * Whether a word stands before an offset on the same line; on an earlier one it could end a
   * comment.
   */
  private static boolean follows(String text, int start, String word) {
    int from = blanksBefore(text, start) - word.length();
    return text.regionMatches(true, from, word, 0, word.length())
        && (from == 0
            || text.charAt(from - 1) <= ' '
            || "();'".indexOf(text.charAt(from - 1)) >= 0);
  }

  private static boolean opensStatement(String text, int start) {
    int end = blanksBefore(text, start);
    return end == 0
        || text.charAt(end - 1) < ' '
        || text.charAt(end - 1) > '~'
        || ";!/".indexOf(text.charAt(end - 1)) >= 0;
  }

  private static int blanksBefore(String text, int start) {
    int end = start;
    while (end > 0 && (text.charAt(end - 1) == ' ' || text.charAt(end - 1) == '\t')) {
      end--;
    }
    return end;
  }

  /** Whether a client's command may include a file or set a variable with none of the words. */
  private static boolean mayHoldCommand(String text, Grammar grammar) {
    return (grammar.has(Feature.BACKSLASH_COMMANDS)
            && text.indexOf('\\') >= 0
            && (text.contains("\\i")
                || text.contains("\\I")
                || text.contains("\\.")
                || text.contains("\\c ")
                || text.contains("\\connect")))
        || (grammar.has(Feature.COLON_COMMANDS) && opensWith(text, ":"))
        || (grammar.has(Feature.WORD_COMMANDS)
            && opensWith(text, "@", "!", "sta", "Sta", "def", "Def"))
        || (grammar.has(Feature.BANG_COMMANDS) && opensWith(text, "!"))
        || (grammar.has(Feature.DOT_COMMANDS) && opensWith(text, ".read"))
        || (grammar.has(Feature.NOTEBOOKS) && Ascii.toLowerCase(text).contains("%run"));
  }

  /**
   * Whether a statement opens with one of the commands, whose letters after the first may be in any
   * case.
   */
  private static boolean opensWith(String text, String... commands) {
    for (String command : commands) {
      char first = command.charAt(0);
      for (int i = text.indexOf(first); i >= 0; i = text.indexOf(first, i + 1)) {
        if (text.regionMatches(true, i, command, 0, command.length()) && opensStatement(text, i)) {
          return true;
        }
      }
    }
    return false;
  }
}
