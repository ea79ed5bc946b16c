package dev.calcitelineage.internal.syntax.lex;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.syntax.Limits;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the tokens of one statement. Distances count from the current token, so -1 is the
 * one just read. {@link #start} and {@link #end} are offsets in the script, even inside a string.
 */
public final class TokenCursor {
  private static final int SHOWN = 40;

  private final SymbolTable symbols;
  private final TokenBuffer buffer = new TokenBuffer();
  private final Lexer lexer;
  private final UnreadLog unread;
  private int @Nullable [] offsets;
  private int index;
  private int id;

  /** The current token's key and traits, which a parser tests many times over. */
  private String key = Token.EOF;

  private int traits;

  public TokenCursor(SymbolTable symbols) {
    this(symbols, new UnreadLog());
  }

  private TokenCursor(SymbolTable symbols, UnreadLog unread) {
    this.symbols = symbols;
    this.unread = unread;
    this.lexer = new Lexer(symbols, buffer);
  }

  public Dialect dialect() {
    return symbols.dialect;
  }

  public Grammar grammar() {
    return symbols.grammar;
  }

  public ScriptText source() {
    return lexer.source();
  }

  /** Starts at an offset of a text, when no other cursor over the same symbols is in use. */
  public void restart(ScriptText source, int offset) {
    symbols.trim();
    unread.takeFrom(0);
    open(source, offset);
  }

  void open(ScriptText source, int offset) {
    offsets = source.offsets;
    lexer.seek(source, offset);
    buffer.clear();
    buffer.add(Lexer.BATCH, offset, offset);
    index = 0;
    next();
  }

  /** Forgets the tokens after the current one, since the text's {@link TextMode} has changed. */
  public void cutRestAgain() {
    buffer.count = index + 1;
    buffer.texts.keySet().removeIf(place -> place > index);
    lexer.seek(source(), buffer.ends[index]);
  }

  /** Another cursor, at an offset of a text. */
  public TokenCursor over(ScriptText source, int offset) {
    TokenCursor tokens = new TokenCursor(symbols, unread);
    tokens.open(source, offset);
    return tokens;
  }

  /** A cursor over SQL that the script does not spell as it is, all of which has one offset. */
  public TokenCursor standingAt(String sql, int offset) {
    int[] places = new int[sql.length() + 1];
    Arrays.fill(places, offset);
    return over(new ScriptText(sql, sql.length(), false, places, source().variables), 0);
  }

  /** A cursor over the SQL that the current string holds. */
  public TokenCursor inside() {
    ScriptText outer = source();
    int end = buffer.ends[index];
    if (buffer.texts.containsKey(index)) {
      return standingAt(text(), start());
    }
    QuoteScanner quotes = new QuoteScanner(outer, buffer.starts[index], lexer.grammar());
    if (quotes.isVerbatim(end)) {
      return over(outer.until(quotes.to(end)), quotes.from);
    }
    int[] places = new int[end - quotes.from + 1];
    String value = quotes.value(end, places);
    for (int i = 0; i <= value.length(); i++) {
      places[i] = inScript(places[i]);
    }
    return over(new ScriptText(value, value.length(), false, places, outer.variables), 0);
  }

  public void next() {
    if (index + 1 >= buffer.count) {
      readTo(index + 1);
    }
    enter(buffer.ids[++index]);
  }

  private void enter(int symbol) {
    id = symbol;
    key = symbols.keys[symbol];
    traits = symbols.traits[symbol];
  }

  private int idAt(int distance) {
    int place = Math.max(0, index + distance);
    if (place >= buffer.count) {
      readTo(place);
    }
    return buffer.ids[place];
  }

  private void readTo(int place) {
    while (place >= buffer.count) {
      if (buffer.count > Limits.STATEMENT_TOKENS) {
        throw new SyntaxError(
            "this statement has more than " + Limits.STATEMENT_TOKENS + " tokens; split it",
            inScript(buffer.starts[1]),
            true);
      }
      lexer.read();
    }
  }

  int id() {
    return id;
  }

  public String key() {
    return key;
  }

  public boolean at(String wanted) {
    return key == wanted;
  }

  /** The key of the token at a distance from the current one. */
  public String peek(int distance) {
    int other = idAt(distance);
    return symbols.keys[other];
  }

  /** Whether the current token has any of some traits. */
  public boolean is(int wanted) {
    return (traits & wanted) != 0;
  }

  public boolean is(int distance, int wanted) {
    int other = idAt(distance);
    return (symbols.traits[other] & wanted) != 0;
  }

  /** How tightly the current token binds as a binary operator, or 0. */
  public int precedence() {
    return traits >> Token.PRECEDENCE_SHIFT;
  }

  public int precedenceAt(int distance) {
    int other = idAt(distance);
    return symbols.traits[other] >> Token.PRECEDENCE_SHIFT;
  }

  /** Whether the current token has one of some keys. */
  public boolean atAny(String... keys) {
    return Arrays.asList(keys).contains(key());
  }

  /** The identifier of the current token, which must be a {@link Token#WORD}. */
  public Identifier identifier() {
    return symbols.identifiers[id];
  }

  /** The current string's value, a bad token's message, or any other token as written. */
  public String text() {
    String given = buffer.texts.isEmpty() ? null : buffer.texts.get(index);
    if (given != null) {
      return given;
    }
    ScriptText source = source();
    int start = buffer.starts[index];
    int end = buffer.ends[index];
    String text =
        id == Lexer.STRING
            ? new QuoteScanner(source, start, lexer.grammar()).value(end, null)
            : source.text.substring(start, end);
    return source.expand(text, symbols.grammar);
  }

  /** The text from a mark to the token just read, with client variables replaced. */
  public String textFrom(int mark) {
    int start = buffer.starts[mark];
    return source()
        .variables
        .expand(
            source().text.substring(start, Math.max(start, buffer.ends[index - 1])),
            symbols.grammar);
  }

  /** The offset in the script at which the current token starts. */
  public int start() {
    return inScript(buffer.starts[index]);
  }

  /** Where the current token ends. */
  public int tokenEnd() {
    return inScript(buffer.ends[index]);
  }

  /** Where the token just read ends. */
  public int end() {
    return inScript(buffer.ends[index - 1]);
  }

  /** The offset in the script at which this cursor's text ends. */
  public int endOfText() {
    return inScript(source().limit);
  }

  private int inScript(int offset) {
    return offsets == null ? offset : offsets[offset];
  }

  /** Whether nothing parts the token at a distance from the one before it. */
  public boolean touches(int distance) {
    idAt(distance);
    return buffer.starts[index + distance] == buffer.ends[index + distance - 1];
  }

  /** How many line breaks part the current token from the one before it. */
  public int lineBreaks() {
    int breaks = 0;
    for (int i = buffer.ends[index - 1]; i < buffer.starts[index]; i++) {
      char c = source().at(i);
      breaks += c == '\n' || (c == '\r' && source().at(i + 1) != '\n') ? 1 : 0;
    }
    return breaks;
  }

  /** Where a branch of {@code $IF} was passed over since the last call, or -1. */
  public int takeDroppedBranch() {
    if (!hasDroppedBranch()) {
      return -1;
    }
    int offset = buffer.droppedBranch;
    buffer.droppedBranch = -1;
    return inScript(offset);
  }

  public boolean hasDroppedBranch() {
    return buffer.droppedBranch >= 0 && buffer.droppedBranch < buffer.starts[index];
  }

  /**
   * A cursor from a mark that takes the $ELSE branches; null if that would not reach the one passed
   * over.
   */
  public @Nullable TokenCursor withElseBranches(int mark) {
    if (buffer.takesElse || buffer.droppedBranch < buffer.starts[mark]) {
      return null;
    }
    TokenCursor tokens = new TokenCursor(symbols, unread);
    tokens.buffer.takesElse = true;
    tokens.open(source(), buffer.starts[mark]);
    return tokens;
  }

  /** A place to come back to. */
  public int mark() {
    return index;
  }

  public void reset(int mark) {
    unread.rewind(this, mark);
    index = mark;
    enter(buffer.ids[mark]);
  }

  /** Reads one half of the current {@code >>}, which closes two types. */
  public void halve() {
    enter(OperatorScanner.SINGLE['>']);
    buffer.ids[index] = id;
  }

  public UnreadLog unread() {
    return unread;
  }

  /** Notes that what starts here is passed over, though it may move data. */
  public void markUnread(String what) {
    unread.add(this, what);
  }

  public SyntaxError error(String message) {
    return new SyntaxError(id == Lexer.BAD ? text() : message, start(), false);
  }

  public SyntaxError expected(String what) {
    if (id == Lexer.EOF || id == Lexer.BATCH) {
      return new SyntaxError("expected " + what + " but the statement ends here", end(), false);
    }
    // A string may be a password, so it is never shown.
    if (id == Lexer.STRING || at(Token.BINARY)) {
      return error("expected " + what + " but found a string");
    }
    int start = buffer.starts[index];
    return error(
        "expected "
            + what
            + " but found '"
            + source().text.substring(start, Math.min(buffer.ends[index], start + SHOWN))
            + "'");
  }
}
