package dev.calcitelineage.internal.syntax;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.ScriptText;
import dev.calcitelineage.internal.syntax.lex.SyntaxError;
import dev.calcitelineage.internal.syntax.lex.TextMode;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.parse.AbstractParser;
import dev.calcitelineage.internal.syntax.parse.ClientCommandParser;
import dev.calcitelineage.internal.syntax.parse.NestingGuard;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.procedural.ErrorRecovery;
import dev.calcitelineage.internal.syntax.procedural.StatementListParser;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a script one statement at a time. Between statements it holds only an offset. The text may
 * be a window on a longer script, which the caller moves on when nothing more can be read in it.
 */
final class ScriptReader extends AbstractParser {
  private static final String END_OF_ROWS = "\n\\.";

  private static final int MAX_LOOKAHEAD = 4096;

  private ScriptText source;
  private int offset;

  /** Whether the script goes on past the text. */
  private boolean partial;

  /** The client's state and the offset before the last attempt at a statement. */
  private ScriptText stateBefore;

  private int offsetBefore;

  /** Text is passed over until this stands at the end of a line. */
  private @Nullable String awaited;

  /** Whether the rest of the script may hold the line that ends COPY's data. */
  private boolean mayHoldData = true;

  ScriptReader(ParserContext context, ScriptText source, int offset) {
    super(context);
    this.source = source;
    this.stateBefore = source.continuedIn(source.text());
    this.offset = offset;
    this.offsetBefore = offset;
  }

  ScriptText source() {
    return source;
  }

  /** Where the last statement ends, with the tokens after it that an error's message may name. */
  int reach() {
    return Math.max(
        offset, Math.min(Math.min(source.reach(), source.text().length()), offset + MAX_LOOKAHEAD));
  }

  /** The mode in which the last statement was read. */
  TextMode mode() {
    return stateBefore.variables().mode();
  }

  boolean isPartial() {
    return partial;
  }

  /** The place before the last statement or, if none could be read, where reading must go on. */
  Bookmark bookmark() {
    return new Bookmark(stateBefore, offsetBefore);
  }

  /** Goes on in a text that starts where {@link #bookmark} says. */
  void slide(String text, boolean more) {
    Bookmark moved = bookmark().in(text);
    stateBefore = moved.state;
    source = stateBefore.continuedIn(text);
    offset = moved.offset;
    offsetBefore = offset;
    partial = more;
  }

  /** Gives up the statement that does not end in this window, up to a line's closing semicolon. */
  void abandon() {
    awaited = ";";
    source = stateBefore.continuedIn(source.text());
  }

  private void markPlace() {
    offsetBefore = offset;
    if (!stateBefore.hasStateOf(source)) {
      stateBefore = source.continuedIn(source.text());
    }
  }

  /** The next statement, or null if the text holds no more that are surely whole. */
  @Nullable Statement read() {
    if (awaited != null && !pass(awaited)) {
      markPlace();
      return partial ? null : endlessRows();
    }
    for (markPlace(); offset < source.text().length(); markPlace()) {
      context.restart(source, offset);
      if (at(Token.EOF)) {
        break;
      }
      int start = start();
      Statement statement;
      try {
        statement = attempt();
      } catch (NestingGuard.NeedsOwnStack deep) {
        context.restart(source, start);
        statement = context.nesting.onOwnStack(() -> Optional.ofNullable(attempt())).orElse(null);
      }
      // Tokens that came from one client variable share a place, which must still be left behind.
      offset = Math.max(offset, start + 1);
      boolean rows = statement != null && opensRows(statement);
      if (rows) {
        // The lexer has looked into the rows, where a lone quote seems to open an endless string.
        source = source.continuedIn(source.text());
      }
      if (partial && source.isCutShort(offset)) {
        break;
      }
      if (statement != null) {
        awaited = rows ? END_OF_ROWS : null;
        return statement;
      }
    }
    offset = partial ? offsetBefore : source.text().length();
    return null;
  }

  private @Nullable Statement attempt() {
    int start = start();
    int mark = in.mark();
    try {
      if (eatAny(";", Token.BATCH)
          || (at("/") && in.lineBreaks() > 0 && eat("/"))
          || (has(Feature.GO_BATCHES) && eat("GO"))) {
        offset = end();
        return null;
      }
      ClientCommandParser client =
          at("SELECT") || at("INSERT") ? null : new ClientCommandParser(context);
      if (client != null && client.atLine()) {
        offset = client.endOfLine();
        return client.run(offset);
      }
      Statement statement = new StatementListParser(context).labelled();
      if (!(statement instanceof Procedural.Label)) {
        context.statements.expectEnd();
      }
      if (!eat(";") && at(Token.COMMAND)) {
        client = new ClientCommandParser(context);
        Statement captured = client.captured(statement);
        if (captured != null) {
          offset = client.endOfLine();
          return captured;
        }
      }
      offset = end();
      return statement;
    } catch (SyntaxError error) {
      context.inBody = false;
      return recover(mark, start, error);
    }
  }

  private Statement recover(int mark, int start, SyntaxError error) {
    try {
      Statement invalid = new ErrorRecovery(context).skip(mark, error);
      offset = Math.max(offset, invalid.end());
      return invalid;
    } catch (SyntaxError tooLong) {
      // The tokens fill the buffer, so the rest is passed a few at a time.
      do {
        context.restart(source, end());
        for (int i = 0; i < 1_000 && !atTerminator(); i++) {
          next();
        }
      } while (!atTerminator());
      offset = end();
      return (error.isOverLimit() ? error : tooLong).toInvalid(start, offset);
    }
  }

  /** Whether rows follow the statement, as they do {@code COPY ... FROM stdin}. */
  private boolean opensRows(Statement statement) {
    if (mayHoldData
        && statement instanceof Dml.Load load
        && load.location().equals("stdin")
        && has(Feature.INLINE_COPY_DATA)) {
      mayHoldData = partial || endOf(END_OF_ROWS) >= 0;
      return mayHoldData;
    }
    return false;
  }

  /** Moves past the marker or, if it is not in the text, as far as it surely is not. */
  private boolean pass(String marker) {
    int end = endOf(marker);
    awaited = end >= 0 ? null : marker;
    offset = end >= 0 ? end : Math.max(offset, source.text().length() - marker.length());
    return end >= 0;
  }

  /** The offset after the next marker that ends a line, or -1. */
  private int endOf(String marker) {
    String text = source.text();
    for (int at = text.indexOf(marker, offset); at >= 0; at = text.indexOf(marker, at + 1)) {
      int end = at + marker.length();
      if (end == text.length() ? !partial : text.charAt(end) == '\n' || text.charAt(end) == '\r') {
        return end;
      }
    }
    return -1;
  }

  /** What earlier windows took for rows cannot be read again as SQL, so the loss is reported. */
  private @Nullable Statement endlessRows() {
    boolean rows = END_OF_ROWS.equals(awaited);
    awaited = null;
    offset = source.text().length();
    return rows
        ? new Statement.Invalid(
            "the rows of the last COPY are never closed by \\.; is the dump cut short?",
            offset,
            false,
            offset,
            offset)
        : null;
  }
}
