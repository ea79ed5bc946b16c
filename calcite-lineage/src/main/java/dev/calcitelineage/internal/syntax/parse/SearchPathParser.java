package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;

/** Reads what changes PostgreSQL's search path: SET, RESET, DISCARD and {@code set_config}. */
final class SearchPathParser extends AbstractParser {
  SearchPathParser(ParserContext context) {
    super(context);
  }

  /** Reads a SET, which may also be of something else. */
  Statement set() {
    int setting = atAny(1, "SESSION", "LOCAL") ? 2 : 1;
    boolean local = at(1, "LOCAL");
    if (!atSearchPath(setting) && !(local && at(2, "SCHEMA"))) {
      return new SettingParser(context).set();
    }
    int start = start();
    skip(setting + 1);
    boolean resets = !local && at(1, "DEFAULT");
    List<Identifier> path = new SettingParser(context).searchPath();
    return new Statement.Use(
        null, path, resets ? Statement.Use.Kind.RESET : extent(local), start, end());
  }

  private boolean atSearchPath(int distance) {
    if (!at(distance, Token.QUOTED)) {
      return at(distance, "SEARCH_PATH");
    }
    int mark = in.mark();
    skip(distance);
    boolean found = in.identifier().lower().equals("search_path");
    in.reset(mark);
    return found;
  }

  private static Statement.Use.Kind extent(boolean local) {
    return local ? Statement.Use.Kind.TRANSACTION : Statement.Use.Kind.SESSION;
  }

  /** Whether a RESET or DISCARD stands here that ends the search path or the temporary tables. */
  boolean atReset() {
    return at(1, "ALL")
        || (at("DISCARD") && atAny(1, "TEMP", "TEMPORARY"))
        || (at("RESET") && (atSearchPath(1) || at(1, "SCHEMA")));
  }

  Statement reset() {
    boolean tables = at("DISCARD");
    boolean path = !atAny(1, "TEMP", "TEMPORARY");
    int start = start();
    List<Statement> parts = new ArrayList<>(List.of(new Skipper(context).statement()));
    if (path) {
      parts.add(new Statement.Use(null, null, Statement.Use.Kind.RESET, start, end()));
    }
    if (tables) {
      parts.add(NodeFactory.ignored(Statement.Ignored.DISCARD_TEMP, start, end()));
    }
    return new Ddl.Several(parts, start, end());
  }

  /**
   * Adds its change of the search path to a statement that was read from a mark on, and that opens
   * with a call of {@code set_config}.
   */
  Statement withSetConfig(Statement statement, int mark) {
    int past = in.mark();
    in.reset(mark);
    skip(at(1, "SET_CONFIG") ? 2 : 4);
    List<Identifier> path = new ArrayList<>();
    if (eat("(") && at(Token.STRING) && string().equalsIgnoreCase("search_path") && eat(",")) {
      if (at(Token.STRING, ",")) {
        for (String schema :
            Splitter.on(',').trimResults(Whitespace.ANY).omitEmptyStrings().split(string())) {
          path.add(
              Identifier.of(
                  CharMatcher.is('"').trimFrom(schema), schema.startsWith("\""), in.dialect()));
        }
      } else {
        in.markUnread("the computed search path");
      }
    }
    boolean local = at(",", "TRUE");
    in.reset(past);
    // A dump empties the path and then qualifies every name, but for those in routines' bodies.
    return path.isEmpty()
        ? statement
        : new Ddl.Several(
            List.of(
                statement,
                new Statement.Use(null, path, extent(local), statement.start(), statement.end())),
            statement.start(),
            statement.end());
  }
}
