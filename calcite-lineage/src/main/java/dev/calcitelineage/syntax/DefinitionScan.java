package dev.calcitelineage.syntax;

import com.google.common.base.Ascii;
import dev.calcitelineage.dialect.Grammar;
import dev.calcitelineage.dialect.Grammar.Feature;

/** Looks for the words that may define something, without reading the SQL around them. */
final class DefinitionScan {
  private static final int CREA = 0x63726561;
  private static final int ALTE = 0x616c7465;
  private static final int DROP = 0x64726f70;
  private static final int RENA = 0x72656e61;
  private static final int INTO = 0x696e746f;
  private static final int CACH = 0x63616368;
  private static final int REPL = 0x7265706c;
  private static final int SOUR = 0x736f7572;

  private static final int USE = 0x75736520;
  private static final int SET = 0x73657420;

  /** By eight bits of a hash, the four letters that have it. */
  private static final int[] OPENINGS = new int[256];

  static {
    for (int opening : new int[] {CREA, ALTE, DROP, RENA, INTO, CACH, REPL, SOUR, USE, SET}) {
      OPENINGS[slot(opening)] = opening;
    }
  }

  /** How far before SET its UPDATE is looked for. */
  private static final int LINE = 80;

  private DefinitionScan() {}

  private static int slot(int letters) {
    return (letters * 0x9E3779B9) >>> 24;
  }

  static boolean mayDefine(String text, Grammar grammar) {
    int letters = 0;
    for (int i = 0; i < text.length(); i++) {
      // Setting this bit folds case. Nothing that can follow USE or SET but a name is above '@'.
      char c = text.charAt(i);
      letters = (letters << 8) | (c <= '@' || c == '[' || c == '`' ? ' ' : (c | ' ') & 0xff);
      if (OPENINGS[slot(letters)] == letters && defines(text, i - 3, letters)) {
        return true;
      }
    }
    return mayInclude(text, grammar);
  }

  private static boolean defines(String text, int start, int letters) {
    return switch (letters) {
      case CREA -> endsWord(text, start, "create");
      case ALTE -> endsWord(text, start, "alter");
      case DROP -> endsWord(text, start, "drop");
      case RENA -> endsWord(text, start, "rename");
      case CACH -> endsWord(text, start, "cache");
      case REPL ->
          endsWord(text, start, "replace") && !text.startsWith("(", start + "replace".length());
      case USE -> start == 0 || !Character.isLetterOrDigit(text.charAt(start - 1));
      case SET -> setsName(text, start);
      case SOUR -> endsWord(text, start, "source") && opensStatement(text, start);
      default ->
          endsWord(text, start, "into")
              && !follows(text, start, "insert")
              && !follows(text, start, "merge");
    };
  }

  /** Whether SET opens a statement or a client's command, as opposed to a clause of UPDATE. */
  private static boolean setsName(String text, int start) {
    int before = start;
    while (before > 0 && text.charAt(before - 1) <= ' ') {
      before--;
    }
    int line = Math.max(0, before - LINE);
    return before == 0
        || ";\\/\uFEFF".indexOf(text.charAt(before - 1)) >= 0
        || !Ascii.toLowerCase(text.substring(line, before)).contains("update")
        || text.substring(line, before).contains("--")
        || text.substring(line, before).contains("#")
        || text.substring(line, before).contains("//");
  }

  private static boolean endsWord(String text, int start, String word) {
    int end = start + word.length();
    return text.regionMatches(true, start, word, 0, word.length())
        && (end == text.length()
            || !(Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_'));
  }

  /** On the same line only, since the word could end a comment. */
  private static boolean follows(String text, int start, String word) {
    int from = blanksBefore(text, start) - word.length();
    return text.regionMatches(true, from, word, 0, word.length())
        && (from == 0
            || text.charAt(from - 1) <= ' '
            || "();'".indexOf(text.charAt(from - 1)) >= 0);
  }

  private static boolean opensStatement(String text, int start) {
    int end = blanksBefore(text, start);
    return end == 0 || "\n\r;!/\uFEFF".indexOf(text.charAt(end - 1)) >= 0;
  }

  private static int blanksBefore(String text, int start) {
    int end = start;
    while (end > 0 && (text.charAt(end - 1) == ' ' || text.charAt(end - 1) == '\t')) {
      end--;
    }
    return end;
  }

  private static boolean mayInclude(String text, Grammar grammar) {
    return ((grammar.has(Feature.PSQL) || grammar.has(Feature.MYSQL_CLIENT))
            && (text.contains("\\i") || text.contains("\\.")))
        || (grammar.has(Feature.SQLCMD) && opensWith(text, ":"))
        || (grammar.has(Feature.SQL_PLUS)
            && opensWith(text, "@", "sta", "STA", "Sta", "def", "DEF", "Def"))
        || (grammar.has(Feature.BANG_COMMANDS) && opensWith(text, "!"))
        || (grammar.has(Feature.DOT_COMMANDS) && opensWith(text, ".read"))
        || (grammar.has(Feature.NOTEBOOKS) && text.contains("%run"));
  }

  private static boolean opensWith(String text, String... commands) {
    for (String command : commands) {
      for (int i = text.indexOf(command); i >= 0; i = text.indexOf(command, i + 1)) {
        if (opensStatement(text, i)) {
          return true;
        }
      }
    }
    return false;
  }
}
