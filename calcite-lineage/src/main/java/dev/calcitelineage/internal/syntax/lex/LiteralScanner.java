package dev.calcitelineage.internal.syntax.lex;

import com.google.common.base.Ascii;
import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import java.util.Set;

/**
 * One pass of an {@link Elider} over whole statements. It cuts quotes and comments as the {@link
 * Lexer} does, and passes all else by a table, since it runs over every statement of a report.
 */
final class LiteralScanner {
  private static final Set<String> STRING_PREFIXES = Keywords.setOf("n e r q nq x b rb br");

  /** The characters at which something other than code may start. */
  private static final boolean[] STOPS = stops("'\"`[$-/#\\!:;@0vV");

  private static final boolean[] STOPS_WITH_DIGITS = stops("'\"`[$-/#\\!:;@0123456789()vV");

  private final String text;
  private final ScriptText source;
  private final Grammar grammar;
  private final boolean allNumbers;
  private final char[] shown;
  private boolean hides;

  /** Where the statement that is being passed starts. */
  private int statement;

  /** The depth of parentheses in the rows of VALUES; negative elsewhere. */
  private int rows = -1;

  /**
   * The offset of the first string that is never closed, or that touches a word; else the text's
   * length.
   */
  private int doubtful;

  /** Where QUOTED_IDENTIFIER is first turned off; negative until that was looked for. */
  private int quotesOff = -1;

  LiteralScanner(String text, Grammar grammar, boolean allNumbers) {
    this.text = text;
    this.shown = text.toCharArray();
    this.source = ScriptText.fragment(text, ClientVariables.NONE);
    this.grammar = grammar;
    this.allNumbers = allNumbers;
    this.doubtful = text.length();
  }

  private static boolean[] stops(String characters) {
    boolean[] stops = new boolean[128];
    for (int i = 0; i < characters.length(); i++) {
      stops[characters.charAt(i)] = true;
    }
    return stops;
  }

  String elide() {
    for (int i = nextStop(0); i < text.length(); i = nextStop(i)) {
      i = pass(i);
    }
    return hides ? new String(shown) : text;
  }

  /** Whether some quote looks stray, so that code and data may have changed places. */
  boolean hasStrayQuote() {
    return doubtful < text.length();
  }

  private int nextStop(int from) {
    boolean[] stops = allNumbers || rows >= 0 ? STOPS_WITH_DIGITS : STOPS;
    // Nothing from here on is hidden yet, and an array is quicker to read than the string.
    for (int i = from; i < shown.length; i++) {
      if (stops[shown[i] & 127] && shown[i] < 128) {
        return i;
      }
    }
    return shown.length;
  }

  /** Passes what starts at an offset, and gives the offset after it. */
  private int pass(int at) {
    char c = text.charAt(at);
    char second = source.at(at + 1);
    return switch (c) {
      case '\'' -> string(withPrefix(at));
      case '"' ->
          grammar.has(Feature.DOUBLE_QUOTED_STRINGS) || quotesAreOff(at)
              ? string(withPrefix(at))
              : name(at);
      case '`' -> grammar.has(Feature.BACKTICK_NAMES) ? name(at) : at + 1;
      case '[' ->
          grammar.has(Feature.BRACKET_NAMES) && !grammar.has(Feature.LIKELY_BRACKET_NAMES)
              ? name(at)
              : at + 1;
      case '$' -> opensDollarQuote(at) ? string(at) : at + 1;
      case '-' -> second == '-' ? comment(at, source.lineEnd(at)) : at + 1;
      case '/' -> slash(at, second);
      case '#' -> grammar.has(Feature.HASH_COMMENTS) ? comment(at, source.lineEnd(at)) : at + 1;
      case '\\', '!', ':' -> clientLine(at);
      case '@' -> grammar.has(Feature.STAGES) ? stage(at) : included(at);
      case 'v', 'V' -> values(at);
      case ';' -> {
        statement = at + 1;
        rows = -1;
        yield at + 1;
      }
      case '(', ')' -> parenthesis(at, c);
      default -> number(at);
    };
  }

  /** Whether the text itself has turned QUOTED_IDENTIFIER off somewhere before an offset. */
  private boolean quotesAreOff(int at) {
    if (!grammar.has(Feature.QUOTED_IDENTIFIER_SETTING)) {
      return false;
    }
    if (quotesOff < 0) {
      quotesOff = QuotedIdentifierScan.firstOff(text);
    }
    return at >= quotesOff;
  }

  private boolean followsWord(int at) {
    return at > 0 && ClientVariables.isNamePart(text.charAt(at - 1));
  }

  private int wordEnd(int from) {
    int end = from;
    while (ClientVariables.isNamePart(source.at(end))) {
      end++;
    }
    return end;
  }

  private int name(int at) {
    return Math.max(at + 1, QuoteScanner.nameEnd(source, at));
  }

  /** The path of a stage may hold what would open a comment elsewhere. */
  private int stage(int at) {
    int end = at + 1;
    while (source.at(end) > ' ' && ",;()'\"$".indexOf(source.at(end)) < 0) {
      end++;
    }
    return end;
  }

  /** What follows the file in SQL*Plus's {@code @file} is the values of its variables. */
  private int included(int at) {
    if (at > 0 || !grammar.has(Feature.WORD_COMMANDS)) {
      return at + 1;
    }
    int end = source.lineEnd(at);
    int file = source.skipBlanks(source.at(at + 1) == '@' ? at + 2 : at + 1);
    while (file < end && text.charAt(file) > ' ') {
      file = text.charAt(file) == '"' ? name(file) : file + 1;
    }
    hide(file + 1, end);
    return Math.max(file, end);
  }

  private int withPrefix(int quote) {
    int start = quote;
    while (followsWord(start)) {
      start--;
    }
    if (start == quote
        || text.charAt(start) == '_'
        || STRING_PREFIXES.contains(Ascii.toLowerCase(text.substring(start, quote)))) {
      return start;
    }
    doubtful = Math.min(doubtful, quote);
    return quote;
  }

  private boolean opensDollarQuote(int at) {
    return grammar.has(Feature.DOLLAR_QUOTES)
        && !followsWord(at)
        && !NumberScanner.isDigit(source.at(at + 1))
        && source.at(wordEnd(at + 1)) == '$';
  }

  private int string(int start) {
    QuoteScanner quotes = new QuoteScanner(source, start, grammar);
    int end = quotes.end();
    if (end < 0 || ClientVariables.isNamePart(source.at(end))) {
      doubtful = Math.min(doubtful, start);
    }
    if (end < 0) {
      hide(quotes.from, text.length());
      return text.length();
    }
    // A macro's body is an expression, so a string there is its value.
    if (!grammar.has(Feature.MACROS) && QuotedBody.isAt(text, statement, start, end)) {
      body(quotes, end);
    } else {
      hide(quotes.from, quotes.to(end));
    }
    return end;
  }

  private void body(QuoteScanner quotes, int end) {
    int[] places = new int[end - quotes.from + 1];
    String code = quotes.value(end, places);
    LiteralScanner inner = new LiteralScanner(code, grammar, allNumbers);
    String elided = inner.elide();
    for (int i = 0; i < code.length(); i++) {
      if (elided.charAt(i) != code.charAt(i)) {
        hide(places[i], places[i + 1]);
      }
    }
    doubtful = inner.hasStrayQuote() ? Math.min(doubtful, quotes.from) : doubtful;
  }

  private int slash(int at, char second) {
    if (second == '/'
        && grammar.has(Feature.SLASH_COMMENTS)
        && source.at(Math.max(0, at - 1)) != ':') {
      return comment(at, source.lineEnd(at));
    }
    if (second != '*' || (source.at(at + 2) == '!' && grammar.has(Feature.EXECUTABLE_COMMENTS))) {
      return at + 1;
    }
    int end = source.blockCommentEnd(at, grammar);
    return comment(at, end < 0 ? text.length() : end);
  }

  /** Code that is commented out has its strings too. An apostrophe within a word opens none. */
  private int comment(int start, int end) {
    for (int i = start; i < end; i++) {
      char quote = text.charAt(i);
      if (quote == '$' && opensDollarQuote(i)) {
        i = dollarQuoteInComment(i, end) - 1;
      } else if ((quote == '\'' || (quote == '"' && grammar.has(Feature.DOUBLE_QUOTED_STRINGS)))
          && !(followsWord(i) && followsWord(i - 1))) {
        int close = i + 1;
        while (close < end
            && (text.charAt(close) != quote || ClientVariables.isNamePart(source.at(close + 1)))) {
          close++;
        }
        if (close < end) {
          hide(i + 1, close);
        }
        i = close;
      }
    }
    return end;
  }

  /** Hides a string up to its closing tag or the comment's end, and gives the offset after it. */
  private int dollarQuoteInComment(int at, int end) {
    int from = wordEnd(at + 1) + 1;
    String tag = text.substring(at, from);
    int close = from;
    while (close < end && !text.startsWith(tag, close)) {
      close++;
    }
    hide(from, close);
    return close + tag.length();
  }

  /** The arguments of a client's command are the value of a variable, or a shell's command. */
  private int clientLine(int at) {
    char c = text.charAt(at);
    boolean command =
        c == '\\'
            ? source.opensLine(at) || grammar.has(Feature.BACKSLASH_COMMANDS)
            : c == ':'
                ? source.opensLine(at) && ClientLines.isSqlcmd(source, at)
                : source.opensLine(at) && "=<>~(".indexOf(source.at(at + 1)) < 0;
    if (!command || text.regionMatches(true, at + 1, "copy ", 0, "copy ".length())) {
      return at + 1;
    }
    int end = source.lineEnd(at);
    hide(c == '!' ? at + 1 : Math.min(end, Math.max(at + 2, wordEnd(at + 1) + 1)), end);
    return end;
  }

  private int values(int at) {
    if (followsWord(at) || !text.regionMatches(true, at, "value", 0, "value".length())) {
      return at + 1;
    }
    int end = wordEnd(at);
    boolean plural = end == at + "values".length() && (text.charAt(end - 1) | ' ') == 's';
    if (rows < 0 && (plural || end == at + "value".length()) && opensRow(end, plural)) {
      rows = 0;
    }
    return end;
  }

  /**
   * Whether a row follows, after white space and comments. Only VALUES takes one without
   * parentheses.
   */
  private boolean opensRow(int from, boolean bare) {
    int at = from;
    while (Character.isWhitespace(source.at(at))) {
      at++;
    }
    char c = source.at(at);
    return c == '('
        || (bare
            && (!Character.isLetter(c) || text.regionMatches(true, at, "row", 0, "row".length())));
  }

  private int parenthesis(int at, char c) {
    if (rows >= 0) {
      rows += c == '(' ? 1 : -1;
      int next = at + 1;
      while (rows == 0 && Character.isWhitespace(source.at(next))) {
        next++;
      }
      rows = rows == 0 && Character.isLetter(source.at(next)) ? -1 : rows;
    }
    return at + 1;
  }

  /** A hexadecimal constant is a string of bytes, and so is data anywhere. */
  private int number(int at) {
    int end = wordEnd(at);
    boolean named =
        followsWord(at)
            || (at > 0
                && "$:@#&".indexOf(text.charAt(at - 1)) >= 0
                && source.at(at + 1) != '.'
                && end - at < 4);
    if (!named && text.charAt(at) == '0' && (source.at(at + 1) | ' ') == 'x') {
      hide(at + 2, end);
    } else if (!named && (allNumbers || rows >= 0)) {
      hide(at, end);
    }
    return end;
  }

  private void hide(int from, int to) {
    if (from < to) {
      hides = true;
      blank(shown, from, to);
    }
  }

  /** Puts asterisks in the place of all but line breaks. */
  static void blank(char[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] != '\n' && text[i] != '\r') {
        text[i] = '*';
      }
    }
  }
}
