package dev.calcitelineage.syntax.parse;

import dev.calcitelineage.dialect.Grammar.Feature;
import dev.calcitelineage.syntax.lex.Keywords;
import dev.calcitelineage.syntax.lex.SyntaxError;
import dev.calcitelineage.syntax.lex.Token;
import dev.calcitelineage.syntax.tree.Dml;
import dev.calcitelineage.syntax.tree.From;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Query;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which statement stands next, and reads sequences of them. */
final class Statements extends Area {
  private static final Set<String> PL_SQL_VERBS =
      Keywords.setOf(
          "IF CASE WHILE LOOP BEGIN END RETURN EXIT CONTINUE RAISE NULL COMMIT ROLLBACK UPDATE DELETE");

  Statements(Parsers parsers) {
    super(parsers);
  }

  /** One statement, without its terminator. */
  Statement one(@Nullable Identifier label) {
    int level = p.nesting.enterStatement();
    int start = start();
    Statement statement = at("SELECT") ? data(start) : dispatch(label, start);
    if (p.tails.takeInto() != null) {
      throw new SyntaxError("INTO cannot stand in this statement", start, false);
    }
    p.nesting.leaveStatement(level);
    return statement;
  }

  private Statement dispatch(@Nullable Identifier label, int start) {
    if (p.inBody && atAssignmentOrCall()) {
      return new Executes(p).assignmentOrCall();
    }
    return switch (key()) {
      case "(",
          "FROM",
          "VALUES",
          "TABLE",
          "INSERT",
          "DELETE",
          "MERGE",
          "PIVOT",
          "UNPIVOT",
          "PIVOT_WIDER",
          "PIVOT_LONGER" ->
          data(start);
      case "WITH" -> with(start);
      case "MAP", "REDUCE" -> has(Feature.HIVE_QL) ? data(start) : unknown();
      case "DEFINE" -> has(Feature.SNOWFLAKE_SCRIPTING) ? new Creates(p).create() : unknown();
      case "FUNCTION", "PROCEDURE" ->
          has(Feature.PL_SQL) && !p.inBody ? new Routines(p).member() : unknown();
      case "UPDATE" ->
          atAny(1, "STATISTICS", "EXTENSIONS") && !at(2, "SET") ? ignored(2, start) : data(start);
      case "REPLACE" -> at(1, "TABLE") ? new Creates(p).create() : data(start);
      case "CREATE" -> new Creates(p).create();
      case "ALTER" -> new Alters(p).alter();
      case "DROP" -> new Drops(p).drop();
      case "RENAME" -> new Alters(p).rename();
      case "CACHE" -> new TableDefinitions(p).cache();
      case "TRUNCATE" -> new Updates(p).truncate();
      case "COPY" -> new Transfers(p).copy();
      case "BULK" -> new Transfers(p).bulkInsert();
      case "LOAD" ->
          atAny(1, "DATA", "XML") ? new Transfers(p).loadData() : new Skipper(p).statement();
      case "UNLOAD" -> at(1, "(") ? new Transfers(p).unloadQuery() : ignored(2, start);
      case "EXPORT" -> new Transfers(p).export();
      case "IMPORT" -> new Transfers(p).importTable();
      case "APPLY", "AUTO" -> new Merges(p).applyChanges(start);
      case "SET" -> new Settings(p).set();
      case "USE" -> new Settings(p).use();
      case "SUMMARIZE" -> ignored(1, start);
      case "EXPLAIN" ->
          at(1, "ANALYZE")
                  && atAny(2, "INSERT", "UPDATE", "DELETE", "MERGE", "CREATE")
                  && eatIf(true, 2)
              ? one(null)
              : new Skipper(p).statement();
      default -> procedural(label, start);
    };
  }

  private Statement with(int start) {
    if (at(2, "AS") && at(3, "PROCEDURE")) {
      return new Routines(p).beforeCall();
    }
    return atAny(1, "FUNCTION", "PROCEDURE") && !atAny(2, "AS", "(")
        ? new Routines(p).beforeQuery()
        : data(start);
  }

  private Statement procedural(@Nullable Identifier label, int start) {
    return switch (key()) {
      case "BEGIN" -> new Blocks(p).begin(label);
      case "DECLARE" -> new Blocks(p).declare(label);
      case "DO" -> new Blocks(p).anonymous();
      case "LET" -> new Declarations(p).let();
      case "IF" -> new Branches(p).conditional();
      case "CASE" -> new Branches(p).choice();
      case "LOOP", "WHILE", "REPEAT", "FOR", "FOREACH", "FORALL" -> new Loops(p).loop(label);
      case "EXIT", "BREAK", "LEAVE", "CONTINUE", "ITERATE", "GOTO" -> new Branches(p).jump();
      case "RETURN", "PIPE" -> new Branches(p).returning();
      case "PERFORM", "PRINT", "ASSERT", "RAISE", "RAISERROR", "THROW", "SIGNAL" ->
          new Branches(p).evaluation();
      case "OPEN" -> new Cursors(p).open();
      case "FETCH" -> new Cursors(p).fetch();
      case "CALL", "{" -> new Executes(p).call();
      case "EXEC", "EXECUTE" -> new Executes(p).execute();
      case "PREPARE" -> new Executes(p).prepare();
      case "ASYNC", "AWAIT" -> new Executes(p).asynchronous();
      case "GET" ->
          at(1, "DIAGNOSTICS") || at(2, "DIAGNOSTICS")
              ? new Declarations(p).diagnostics()
              : new Skipper(p).statement();
      case "END" ->
          at(1, "CONVERSATION")
                  || (!p.inBody
                      && (has(Feature.NO_TOP_LEVEL_BLOCKS) || atAny(1, "TRANSACTION", "WORK")))
              ? ignored(1, start)
              : unknown();
      case "NULL" -> p.inBody ? ignored(1, start) : unknown();
      default -> Skipper.opensIgnored(key()) ? new Skipper(p).statement() : unknown();
    };
  }

  private Statement unknown() {

    // The first statement of a batch may call a procedure without EXEC.
    if (has(Feature.TRANSACT_SQL)
        && at(-1, Token.BATCH)
        && atName()
        && (atAny(1, ".", "..", Token.STRING, Token.VARIABLE)
            || in.identifier().lower().startsWith("sp_")
            || in.identifier().lower().startsWith("xp_"))) {
      return new Executes(p).procedure(start());
    }
    throw in.expected("a statement");
  }

  private Statement ignored(int words, int start) {
    String kind = words == 1 ? key() : String.join("_", key(), peek(1));
    skip(words);
    return new Skipper(p).rest(kind, start);
  }

  private boolean atAssignmentOrCall() {
    if (at("(") && has(Feature.PL_SQL)) {
      return at(2, "AS");
    }
    if (at(":")) {
      return in.is(1, Token.WORD) || at(1, Token.NUMBER);
    }
    if (has(Feature.TRANSACT_SQL) || !(atName() || at(Token.POSITION))) {
      return false;
    }
    // Other vendors' verbs are ordinary names of procedures in PL/SQL.
    if (has(Feature.PL_SQL) && (atAny(1, "(", Token.VARIABLE) || in.is(1, Token.TERMINATOR))) {
      return !PL_SQL_VERBS.contains(key());
    }
    return atAny(1, ":=", "=", ".") || (at(1, "[") && !atAny("RETURN", "IF", "WHILE", "CASE"));
  }

  /** A query or a write. */
  Statement data(int start) {
    Node node = queryOrDml(start);
    if (node instanceof Dml write) {
      return write;
    }
    QueryTails.Into into = p.tails.takeInto();
    return into == null
        ? new Statement.Select((Query) node, start, end())
        : into.of((Query) node, start, end());
  }

  /** A query, or a write that stands for the rows it returns. */
  Query queryOrWrite() {
    int start = start();
    Node node = queryOrDml(start);
    if (node instanceof Dml.Several) {
      throw new SyntaxError("several inserts cannot stand for a query", start, false);
    }
    return node instanceof Dml write ? new Query.Modifying(write, start, end()) : (Query) node;
  }

  private Node queryOrDml(int start) {
    Dml.Ctes with = p.queries.ctes();
    return switch (key()) {
      case "INSERT", "REPLACE" -> new Inserts(p).insert(with, start);
      case "UPDATE" -> new Updates(p).update(with, start);
      case "DELETE" -> new Updates(p).delete(with, start);
      case "MERGE" -> new Merges(p).merge(with, start);
      case "FROM" -> afterFrom(with, start);
      default -> p.queries.with(with, start);
    };
  }

  private Node afterFrom(Dml.Ctes with, int start) {
    int at = start();
    List<From> from = p.joins.from();
    if (at("INSERT")) {
      return new Inserts(p).afterFrom(with, from, start);
    }
    Query body = p.queries.after(p.selects.fromFirst(from, true, at));
    return with.list().isEmpty()
        ? body
        : new Query.With(with.recursive(), with.list(), body, start, end());
  }

  /** Insists that a statement ends here, and leaves its terminator unread. */
  void expectEnd() {
    boolean ended =
        atTerminator()
            || at(-1, ";")
            || (p.inBody && at("END"))
            || (has(Feature.OPTIONAL_SEMICOLONS)
                ? in.is(Token.OPENER)
                    || atAny("WITH", "(")
                    || Boundaries.atUnreservedOpener(this)
                    || atAny("THROW", "ENABLE", "DISABLE", "ADD", "SEND", "RECEIVE", "GET", "MOVE")
                : Boundaries.atNewParagraph(this));
    if (!ended) {
      throw in.expected("the end of the statement");
    }
  }

  void expectEndOfText() {
    eatAll(";");
    if (!at(Token.EOF)) {
      throw in.expected("the end of the text");
    }
  }
}
