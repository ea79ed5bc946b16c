package dev.calcitelineage.workspace;

import com.google.common.io.Closeables;
import dev.calcitelineage.internal.syntax.Bookmark;
import dev.calcitelineage.internal.syntax.Parser;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.util.Interrupts;
import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses a script. One that is streamed is seen through a window, which grows to fit a statement.
 */
final class ScriptCursor implements StatementCursor {
  /** How many characters are asked of the stream at a time. */
  private static final int STEP = 1 << 21;

  /** The longest statement of a streamed script, in characters. */
  private static final int MAX_WINDOW =
      (int) Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 32);

  private final Parser.Script script;
  private final @Nullable StreamableText stream;

  private final int maxWindow;
  private final BiConsumer<Statement, ParsedInput> afterEach;
  private ParsedInput part;
  private @Nullable Reader reader;
  private char[] buffer = {};
  private boolean more;

  /** {@code afterEach} is told of each statement before the next is read. */
  ScriptCursor(
      ParsedInput parsed, Parser.Script script, BiConsumer<Statement, ParsedInput> afterEach) {
    this(parsed, script, afterEach, MAX_WINDOW);
  }

  ScriptCursor(
      ParsedInput parsed,
      Parser.Script script,
      BiConsumer<Statement, ParsedInput> afterEach,
      int maxWindow) {
    this.part = parsed;
    this.script = script;
    this.afterEach = afterEach;
    this.stream = parsed.stream();
    this.more = stream != null;

    this.maxWindow = maxWindow;
  }

  @Override
  public @Nullable Statement next() {
    while (!script.hasNext()) {
      if (!more) {
        return null;
      }
      Interrupts.check();
      int from = script.bookmark().from();
      if (part.document().text().length() - from >= maxWindow) {
        script.abandon();
        return tooLong(from);
      }
      try {
        slide(from);
      } catch (IOException e) {
        more = false;
        part = part.in(part.document().part(from, ""));
        return new Statement.Invalid(
            "the rest of " + part.input().file() + " cannot be read: " + e.getMessage(),
            0,
            false,
            0,
            0);
      }
    }
    Statement statement = script.next();
    part.document().readIn(script.mode(), statement);
    if (!script.innerModes().isEmpty()) {
      script.innerModes().forEach(part.document()::startMode);
    }
    afterEach.accept(statement, part);
    return statement;
  }

  /**
   * Keeps the window from an offset, and at least doubles that, so that no text is parsed often.
   */
  private void slide(int from) throws IOException {
    reader = reader != null ? reader : Objects.requireNonNull(stream).open();
    String window = part.document().text();
    int length = window.length() - from;
    int least = Math.min(2 * length + 1, maxWindow);
    buffer = buffer.length >= least ? buffer : new char[Math.min(least + STEP, maxWindow)];
    window.getChars(from, window.length(), buffer, 0);
    while (more && length < least) {
      int read = reader.read(buffer, length, Math.min(buffer.length - length, STEP));
      more = read >= 0;
      length += Math.max(read, 0);
    }
    part = part.in(part.document().part(from, new String(buffer, 0, length)));
    script.slide(part.document().text(), more);
  }

  private Statement tooLong(int from) {
    int start = Math.max(from, Whitespace.ANY.negate().indexIn(part.document().text(), from + 1));
    return new Statement.Invalid(
        "this statement is longer than "
            + maxWindow
            + " characters, a 32nd of the Java heap; reading goes on after the next line that ends in a semicolon",
        start,
        true,
        start,
        start);
  }

  @Override
  public ParsedInput part() {
    return part;
  }

  @Override
  public Bookmark bookmark() {
    return script.bookmark();
  }

  @Override
  public int reach() {
    return script.reach();
  }

  @Override
  public void close() {
    Closeables.closeQuietly(reader);
  }
}
