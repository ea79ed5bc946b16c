package dev.calcitelineage.internal.syntax.procedural;

import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.parse.NodeFactory;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.tree.Catches;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.model.RoutineKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads SQL Server's Transact-SQL. */
final class TransactSqlParser extends LanguageParser {

  TransactSqlParser(ParserContext context) {
    super(context);
  }

  @Override
  public Statement statement(@Nullable Identifier label) {
    return switch (key()) {
      case "BEGIN" -> at(1, "TRY") ? tryCatch() : super.statement(label);
      case "(" -> at(1, Token.VARIABLE) ? afterParameters() : super.statement(label);
      case "EXEC" -> execute();
      case "PRINT" -> new JumpParser(context).evaluation();
      case "RAISERROR" -> raiseError();
      case "THROW" -> new JumpParser(context).signal();
      case "BREAK", "EXIT" -> jump(Procedural.Jump.Kind.EXIT);
      case "CONTINUE" -> jump(Procedural.Jump.Kind.CONTINUE);
      default -> super.statement(label);
    };
  }

  /** Query Store and the plan cache put a statement's parameters before it. */
  private Statement afterParameters() {
    skipGroup();
    return context.statements.one(null);
  }

  private Statement tryCatch() {
    int start = start();
    skip(2);
    List<Statement> statements = new StatementListParser(context).inBlock();
    expect("END", "TRY");
    eatAll(";");
    expect("BEGIN", "CATCH");
    Statement body = new StatementListParser(context).branch();
    expect("END", "CATCH");
    Procedural.Handler handler =
        new Procedural.Handler(Catches.ALL, false, body, body.start(), end());
    return new Procedural.Block(null, false, statements, List.of(handler), start, end());
  }

  private Statement raiseError() {
    int start = start();
    next();
    // The old form has no comma after its number.
    eat(Token.NUMBER);
    List<Expr> values = new JumpParser(context).values(false);
    if (at("WITH") && atAny(1, "LOG", "NOWAIT", "SETERROR")) {
      next();
      eatAll("LOG", "NOWAIT", "SETERROR", ",");
    }
    // A severity of up to 10 only informs.
    boolean informs =
        values.size() > 1
            && values.get(1) instanceof Expr.Literal severity
            && severity.text().matches("0*(\\d|10)");
    return new Procedural.Evaluate(
        values,
        informs ? Procedural.Evaluate.Outcome.GOES_ON : Procedural.Evaluate.Outcome.REPORTS,
        start,
        end());
  }

  /** Reads a jump that names no loop, since a word after it opens the next statement. */
  private Statement jump(Procedural.Jump.Kind kind) {
    int start = start();
    next();
    return new Procedural.Jump(kind, null, null, start, end());
  }

  /** The first statement of a batch may call a procedure without EXEC. */
  @Override
  Statement unknown() {
    boolean call =
        at(-1, Token.BATCH)
            && atName()
            && (atAny(
                    1,
                    ".",
                    "..",
                    Token.STRING,
                    Token.VARIABLE,
                    Token.NUMBER,
                    "-",
                    "NULL",
                    "DEFAULT")
                || at(Token.QUOTED)
                || in.is(1, Token.TERMINATOR)
                || (in.is(1, Token.NAME) && in.is(2, Token.TERMINATOR))
                || in.identifier().lower().startsWith("sp_")
                || in.identifier().lower().startsWith("xp_"));
    return call ? new ExecParser(context).call(start()) : super.unknown();
  }

  @Override
  public Statement execute() {
    int start = start();
    if (at(1, "AS")) {
      if (atAny(2, "USER", "LOGIN")) {
        in.markUnread("the default schema of this user");
      }
      return new ExecuteParser(context).ignored();
    }
    next();
    return new ExecParser(context).call(start);
  }

  /** Only SET and SELECT assign, and only EXEC calls. */
  @Override
  boolean atAssignmentOrCall() {
    return false;
  }

  /** A SELECT here is the next statement, and never a value. */
  @Override
  public Expr value() {
    return expression();
  }

  @Override
  boolean atTransaction() {
    return !at(1, ";") && super.atTransaction();
  }

  /** A block only groups statements: its variables last to the end of the batch. */
  @Override
  Statement endBlock(
      @Nullable Identifier label,
      List<Statement> statements,
      List<Procedural.Handler> handlers,
      int start) {
    return new Procedural.Block(label, false, statements, handlers, start, end());
  }

  @Override
  boolean atLabel() {
    return in.is(Token.WORD) && at(1, ":");
  }

  @Override
  boolean hasGoto() {
    return true;
  }

  @Override
  boolean labelsStandAlone() {
    return true;
  }

  /** A rule here checks the values of a column, and runs no statement. */
  @Override
  public @Nullable Statement create(Ddl.Mode mode, boolean temporary, int start) {
    return at("RULE") ? null : super.create(mode, temporary, start);
  }

  /** ALTER gives a routine or a trigger a whole new definition. */
  @Override
  public @Nullable Statement alter(int start) {
    return atAny("FUNCTION", "PROCEDURE", "PROC", "TRIGGER")
        ? create(Ddl.Mode.REPLACE, false, start)
        : null;
  }

  /** A procedure's name may have a number, as in {@code p;2}. */
  @Override
  Name routineName() {
    Name name = objectName();
    eat(";", Token.NUMBER);
    return name;
  }

  @Override
  boolean atTriggerBody() {
    return at("AS");
  }

  /** The body of a procedure needs no BEGIN and END, and runs to the end of its batch. */
  @Override
  Statement proceduralBody(RoutineKind kind) {
    if (kind != RoutineKind.PROCEDURE) {
      return super.proceduralBody(kind);
    }
    int start = start();
    List<Statement> statements = statementsToEnd(true);
    return NodeFactory.sequence(
        statements,
        start,
        statements.isEmpty() ? start : statements.get(statements.size() - 1).end());
  }

  @Override
  boolean routineFillsBatch() {
    return true;
  }
}
