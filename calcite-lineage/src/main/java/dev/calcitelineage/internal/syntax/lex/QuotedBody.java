package dev.calcitelineage.internal.syntax.lex;

import java.util.regex.Pattern;

/** Tells the string that is a routine's or a block's code in SQL from one that is data. */
final class QuotedBody {
  /** How far from its string a routine's header is looked for. */
  private static final int HEADER = 20_000;

  /** How far back the start of a line comment is looked for. */
  private static final int COMMENT_WIDTH = 200;

  private QuotedBody() {}

  /** They are compiled on first use. */
  private static final class Patterns {
    static final Pattern BLOCK = Pattern.compile("(?i)\\bDO(\\s+LANGUAGE\\s+\\S+)?\\s*\\z");
    static final Pattern ROUTINE = Pattern.compile("(?i)\\b(FUNCTION|PROCEDURE)\\b");
    static final Pattern UNQUOTED_BODY = Pattern.compile("(?i)\\b(BEGIN|SELECT|IDENTIFIED)\\b");
    static final Pattern COMMENT = Pattern.compile("--.*+|/\\*(?s:.*?)\\*/");
    static final Pattern OTHER_LANGUAGE =
        Pattern.compile("(?i)\\bLANGUAGE\\s++['\"]?+(?!(sql|plpgsql)\\b)\\w++(?!\\s*+[,)])");
  }

  /**
   * Whether the string from {@code start} to {@code end} is such code. A body in another language
   * is not, since its own strings could not be told.
   *
   * @param statement where the string's statement starts
   */
  static boolean isAt(String text, int statement, int start, int end) {
    int last = start - 1;
    while (last > statement && Character.isWhitespace(text.charAt(last))) {
      last--;
    }
    if (!(text.charAt(start) == '$' && mayEndHeader(text, statement, last))
        && !endsWith(text, last, "as")
        && !endsWith(text, last, "do")
        && !endsWith(text, last, "plpgsql")) {
      return false;
    }
    String before =
        withoutComments(text.substring(Math.max(statement, start - HEADER), start)).stripTrailing();
    boolean body =
        Patterns.BLOCK.matcher(before).find()
            || (endsWith(before, before.length() - 1, "as")
                && Patterns.ROUTINE.matcher(before).find()
                && !Patterns.UNQUOTED_BODY.matcher(before).find());
    if (!body) {
      return false;
    }
    int next = text.indexOf(';', end);
    String after = text.substring(end, Math.min(end + HEADER, next < 0 ? text.length() : next));
    return !Patterns.OTHER_LANGUAGE.matcher(before + ' ' + withoutComments(after)).find();
  }

  /**
   * Whether a header may end at {@code last}, perhaps in a comment. This spares each string of a
   * long list a search of the text before it.
   */
  private static boolean mayEndHeader(String text, int statement, int last) {
    if (last < 0 || ",([=|".indexOf(text.charAt(last)) < 0) {
      return true;
    }
    int limit = Math.max(statement, last - COMMENT_WIDTH);
    for (int i = last; i >= limit && text.charAt(i) != '\n'; i--) {
      if (text.startsWith("--", i)) {
        return true;
      }
    }
    return false;
  }

  private static boolean endsWith(String text, int last, String word) {
    int from = last + 1 - word.length();
    return from >= 0
        && (text.charAt(last) | ' ') == word.charAt(word.length() - 1)
        && text.regionMatches(true, from, word, 0, word.length())
        && (from == 0 || !ClientVariables.isNamePart(text.charAt(from - 1)));
  }

  private static String withoutComments(String text) {
    return Patterns.COMMENT.matcher(text).replaceAll(" ");
  }
}
