package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.SyntaxError;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which statement stands next, and hands it to its parser. */
public final class StatementParser extends AbstractParser {

  StatementParser(ParserContext context) {
    super(context);
  }

  /**
   * Reads one statement of any kind, and leaves its terminator unread. If a part that may move data
   * was passed over, the statement comes with a {@link Statement.Unread}.
   */
  public Statement one(@Nullable Identifier label) {
    int level = context.nesting.enterStatement();
    int start = start();
    int mark = in.mark();
    int logged = in.unread().size();
    boolean query = at("SELECT");
    boolean configures = (query || at("PERFORM")) && at(at(2, ".") ? 3 : 1, "SET_CONFIG");
    Statement statement = query ? data(start, true) : withoutInto(label, start);
    if (configures) {
      statement = new SearchPathParser(context).withSetConfig(statement, mark);
    }
    context.nesting.leaveStatement(level);

    Statement.Unread unread = in.unread().takeFrom(logged);
    return unread == null ? statement : new Ddl.Several(List.of(statement, unread), start, end());
  }

  private Statement withoutInto(@Nullable Identifier label, int start) {
    IntoCollector outer = context.into;
    IntoCollector into = new IntoCollector();
    context.into = into;
    int mark = in.mark();
    PassedText outerPassed = context.passed;
    PassedText passed = new PassedText(in.unread().size());
    context.passed = passed;
    try {
      Statement statement = dispatch(label, start);
      into.expectEmpty(start);
      if (statement instanceof Statement.Ignored) {
        new Skipper(context).checkStatement(mark);
      }
      return passed.around(statement, this);
    } finally {
      context.into = outer;
      context.passed = outerPassed;
    }
  }

  private Statement dispatch(@Nullable Identifier label, int start) {
    Statement assignment = context.inBody ? context.procedural.assignmentOrCall() : null;
    if (assignment != null) {
      return assignment;
    }
    return switch (key()) {
      case "(" -> at(1, Token.VARIABLE) ? context.procedural.statement(label) : data(start, true);
      case "FROM",
          "VALUES",
          "TABLE",
          "INSERT",
          "DELETE",
          "MERGE",
          "PIVOT",
          "UNPIVOT",
          "PIVOT_WIDER",
          "PIVOT_LONGER" ->
          data(start, true);
      case "WITH" -> with(start);
      case "MAP", "REDUCE" ->
          has(Feature.TRANSFORM_SCRIPTS) ? data(start, true) : context.procedural.statement(label);
      case "DEFINE" ->
          has(Feature.DEFINE_STATEMENTS)
              ? new CreateParser(context).create()
              : context.procedural.statement(label);

      case "UPDATE" ->
          atAny(1, "STATISTICS", "EXTENSIONS") && !at(2, "SET")
              ? new Skipper(context).namedBy(2)
              : data(start, true);
      case "REPLACE" -> at(1, "TABLE") ? new CreateParser(context).create() : data(start, true);
      case "CREATE" -> new CreateParser(context).create();
      case "ALTER" -> new AlterParser(context).alter();
      case "DROP" -> new DropParser(context).drop();
      case "UNDROP" -> new DropParser(context).undrop();
      case "RENAME" -> new AlterParser(context).rename();
      case "CACHE" -> new CreateTableParser(context).cache();
      case "TRUNCATE" -> new UpdateParser(context).truncate();
      case "COPY" -> new TransferParser(context).copy();
      case "BULK" -> new TransferParser(context).bulkInsert();
      case "LOAD" ->
          atAny(1, "DATA", "XML")
              ? new TransferParser(context).loadData()
              : new Skipper(context).statement();
      case "UNLOAD" ->
          at(1, "(") ? new TransferParser(context).unloadQuery() : new Skipper(context).namedBy(2);
      case "EXPORT" -> new TransferParser(context).export();
      case "IMPORT" -> new TransferParser(context).importTable();
      case "APPLY", "AUTO" -> new MergeParser(context).applyChanges(start);
      case "SET" ->
          at(1, "STATEMENT") && at(3, "=") ? afterFor() : new SearchPathParser(context).set();
      case "COMPILE" -> atAny(1, "PLAN", "AND") ? afterFor() : context.procedural.statement(label);
      case "ANALYZE" -> analyze(label);
      case "RESET", "DISCARD" ->
          new SearchPathParser(context).atReset()
              ? new SearchPathParser(context).reset()
              : at("RESET") && has(Feature.PROPERTY_SET)
                  ? new SettingParser(context).reset()
                  : context.procedural.statement(label);
      case "USE" -> new SettingParser(context).use();
      case "SUMMARIZE" -> new Skipper(context).namedBy(1);
      case "EXPLAIN" -> explain();
      default -> context.procedural.statement(label);
    };
  }

  /** The statement that MariaDB's SET STATEMENT or Flink's COMPILE PLAN holds. */
  private Statement afterFor() {
    skipTo("FOR");
    next();

    return one(null);
  }

  /** MariaDB's ANALYZE of a write runs it. */
  private Statement analyze(@Nullable Identifier label) {
    int opening = at(1, "FORMAT") && at(2, "=") ? 4 : 1;
    if (atAny(opening, "INSERT", "REPLACE", "UPDATE", "DELETE")
        && !in.is(opening + 1, Token.TERMINATOR)) {
      skip(opening);
      return one(null);
    }
    return context.procedural.statement(label);
  }

  /** With ANALYZE, the statement is run, so that a write takes place. */
  private Statement explain() {
    int mark = in.mark();
    next();
    boolean runs = false;
    if (eat("(")) {
      for (; !atTerminator() && !eat(")"); next()) {
        runs |= atAny("ANALYZE", "ANALYSE") && !atAny(1, "FALSE", "OFF");
      }
    } else {
      runs = eatAny("ANALYZE", "ANALYSE");
      eat("VERBOSE");
    }
    if (runs && (at("CREATE") || atWrite())) {
      return one(null);
    }
    in.reset(mark);
    return new Skipper(context).statement();
  }

  /** Whether a write opens here, or a WITH that holds one or leads to one. */
  private boolean atWrite() {
    boolean ctes = at("WITH");
    int distance = 0;
    while (!atAny(distance, "INSERT", "UPDATE", "DELETE", "MERGE") || at(distance - 1, "FOR")) {
      if (!ctes || in.is(distance++, Token.TERMINATOR)) {
        return false;
      }
    }
    return true;
  }

  private Statement with(int start) {
    Statement procedure = context.procedural.withProcedure();
    return procedure != null ? procedure : data(start, true);
  }

  /**
   * Reads a query or a write that is part of another statement, with the INTO that the query may
   * hold.
   */
  public Statement data(int start) {
    return data(start, false);
  }

  /**
   * With {@code whole}, the statement stands by itself, and so may become a block that defines
   * routines for it.
   */
  private Statement data(int start, boolean whole) {
    IntoCollector outer = context.into;
    IntoCollector into = new IntoCollector();
    context.into = into;
    try {
      SyntaxNode node = queryOrDml(start);
      LocalRoutines routines = whole ? into.takeRoutines() : null;
      Statement statement;
      if (node instanceof Dml write) {
        into.expectEmpty(start);
        statement = write;
      } else {
        statement = into.statement((Query) node, start, end());
      }
      return routines == null ? statement : routines.around(statement, start);
    } finally {
      context.into = outer;
    }
  }

  /** A query, or a write that stands for the rows it returns. */
  public Query queryOrWrite() {
    int start = start();
    SyntaxNode node = queryOrDml(start);
    if (node instanceof Dml.Several) {
      throw new SyntaxError("several inserts cannot stand for a query", start, false);
    }
    return node instanceof Dml write ? new Query.Modifying(write, start, end()) : (Query) node;
  }

  private SyntaxNode queryOrDml(int start) {
    Dml.Ctes with = context.queries.ctes();
    return switch (key()) {
      case "INSERT", "REPLACE" -> new InsertParser(context).insert(with, start);
      case "UPDATE" -> new UpdateParser(context).update(with, start);
      case "DELETE" -> new UpdateParser(context).delete(with, start);
      case "MERGE" -> new MergeParser(context).merge(with, start);
      case "FROM" -> afterFrom(with, start);
      default -> context.queries.with(with, start);
    };
  }

  private SyntaxNode afterFrom(Dml.Ctes with, int start) {
    int at = start();
    List<From> from = context.joins.from();
    if (at("INSERT")) {
      return new InsertParser(context).afterFrom(with, from, start);
    }
    Query body = context.queries.after(context.selects.fromFirst(from, true, at));
    return with.list().isEmpty()
        ? body
        : new Query.With(with.recursive(), with.list(), body, start, end());
  }

  /** Fails unless a statement ends here, and leaves its terminator unread. */
  public void expectEnd() {
    boolean ended =
        atTerminator()
            || at(-1, ";")
            || (context.inBody && at("END"))
            || (has(Feature.OPTIONAL_SEMICOLONS)
                ? in.is(Token.OPENER)
                    || atAny("WITH", "(")
                    || StatementBoundary.atUnreservedOpener(this)
                    || atAny("THROW", "ENABLE", "DISABLE", "ADD", "SEND", "RECEIVE", "GET", "MOVE")
                : StatementBoundary.atNewStatementLine(this));
    if (!ended) {
      throw in.expected("the end of the statement");
    }
  }

  public void expectEndOfText() {
    eatAll(";");
    if (!at(Token.EOF)) {
      throw in.expected("the end of the text");
    }
  }
}
