package dev.calcitelineage.internal.syntax.procedural;

import dev.calcitelineage.internal.syntax.lex.SyntaxError;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.parse.NodeFactory;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.model.RoutineKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body of one routine: a query, an expression, a list of SQL statements, or procedural
 * code.
 */
public final class RoutineBodyParser extends AbstractBodyParser {

  public RoutineBodyParser(ParserContext context) {
    super(context);
  }

  /** Reads a body that is the whole text, given the language that its header declares, if any. */
  public RoutineBody whole(RoutineKind kind, @Nullable String declared) {
    int start = start();
    // PL/pgSQL's directives to its compiler say nothing about lineage.
    while (atAny(Token.OPERATOR, "#VARIABLE_CONFLICT") && in.text().startsWith("#")) {
      skip(at(Token.OPERATOR) ? 3 : 2);
    }
    boolean procedural = false;
    try {
      procedural = "plpgsql".equals(declared) || language.atProceduralText(kind);
      if (procedural) {
        return body(
            NodeFactory.sequence(
                new StatementListParser(context).toEnd(true), start, Math.max(start, end())),
            true);
      }
      if (language.atSqlStatements(declared != null)) {
        return body(returningLast(new StatementListParser(context).toEnd(false), start), false);
      }
      procedural = language.atProceduralBody(kind, true);
      Statement body = read(kind, procedural);
      context.statements.expectEndOfText();
      return body(body, procedural);
    } catch (SyntaxError error) {
      return body(error.toInvalid(start, in.endOfText()), procedural);
    }
  }

  private static RoutineBody body(Statement statement, boolean procedural) {
    return new RoutineBody(statement, procedural ? RoutineBody.PROCEDURAL : RoutineBody.SQL);
  }

  /**
   * Like {@link #inline}, but a body that cannot be read still leaves its routine, whose header
   * starts at a mark, defined.
   */
  RoutineBody recovering(RoutineKind kind, boolean introduced, int header) {
    int depth = context.nesting.depth();
    boolean inBody = context.inBody;
    int start = start();
    boolean procedural = false;
    try {
      procedural = language.atProceduralBody(kind, introduced);
      Statement body = read(kind, procedural);
      if (!atAny(",", "OPTIONS", "SELECT")) {
        context.statements.expectEnd();
      }
      return body(body, procedural);
    } catch (SyntaxError error) {
      if (error.isOverLimit()) {
        throw error;
      }
      context.nesting.unwind(depth);
      context.inBody = inBody;
      return body(
          error.toInvalid(start, new ErrorRecovery(context).skip(header, error, true).end()),
          procedural);
    }
  }

  /** A body that stands unquoted in its statement. */
  Statement inline(RoutineKind kind) {
    return read(kind, language.atProceduralBody(kind, true));
  }

  private Statement read(RoutineKind kind, boolean procedural) {
    return procedural ? language.proceduralBody(kind) : language.sqlBody(kind);
  }

  /** Reads a body that is one query or one expression. */
  Statement queryOrExpression(RoutineKind kind) {
    int start = start();
    eat("RETURN");
    eatIf(at("TABLE", "(") && context.queries.atQueryInParentheses(1), 1);
    if (context.queries.atQuery(0)) {
      return new Procedural.ReturnQuery(context.statements.data(start()), start, end());
    }
    if (kind == RoutineKind.TABLE && in.source().isScript()) {
      return new Procedural.ReturnQuery(NodeFactory.statement(query()), start, end());
    }
    Expr value = expression();
    if (kind == RoutineKind.TABLE && value instanceof Expr.Subquery rows) {
      return new Procedural.ReturnQuery(
          NodeFactory.statement(context.queries.after(rows.query())), start, end());
    }
    return new Procedural.Return(value, start, end());
  }

  /** In a body of plain SQL statements, the rows of the last are the result. */
  Statement returningLast(List<Statement> statements, int start) {
    int last = statements.size() - 1;
    if (last >= 0 && returnsRows(statements.get(last))) {
      Statement rows = statements.get(last);
      statements.set(last, new Procedural.ReturnQuery(rows, rows.start(), rows.end()));
    }
    return NodeFactory.sequence(statements, start, Math.max(start, end()));
  }

  private static boolean returnsRows(Statement statement) {
    return statement instanceof Statement.Select
        || (statement instanceof Dml.Insert insert && !insert.returning().isEmpty())
        || (statement instanceof Dml.Update update && !update.returning().isEmpty())
        || (statement instanceof Dml.Delete delete && !delete.returning().isEmpty())
        || (statement instanceof Dml.Merge merge && !merge.returning().isEmpty());
  }
}
