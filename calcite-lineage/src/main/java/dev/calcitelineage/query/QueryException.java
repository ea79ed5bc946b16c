package dev.calcitelineage.query;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A query is wrong, or failed as it ran. The message is the cause, fit for users. */
public final class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;
  private final int column;

  QueryException(String message, SqlParserPos place, @Nullable Throwable cause) {
    super(message, cause);
    this.line = place.getLineNum();
    this.column = place.getColumnNum();
  }

  /** Finds place and cause among Calcite's layers of exceptions. */
  static QueryException of(Throwable failure) {
    List<Throwable> chain = Throwables.getCausalChain(failure);
    SqlParserPos place = SqlParserPos.ZERO;
    for (Throwable cause : chain) {
      if (cause instanceof StackOverflowError) {
        return new QueryException("the query is nested too deeply", SqlParserPos.ZERO, failure);
      }
      if (cause instanceof CalciteContextException context) {
        place = new SqlParserPos(context.getPosLine(), context.getPosColumn());
      } else if (cause instanceof SqlParseException syntax && syntax.getPos() != null) {
        place = syntax.getPos();
      }
    }
    return new QueryException(describe(Throwables.getRootCause(failure)), place, failure);
  }

  private static String describe(Throwable root) {
    String message = Objects.requireNonNullElse(root.getMessage(), root.toString());
    // These speak of the planner's operators, which the user never wrote.
    if (root instanceof RelOptPlanner.CannotPlanException
        || (root instanceof UnsupportedOperationException && root.getMessage() == null)
        || message.startsWith("Unable to implement")) {
      return "the query is valid, but Calcite cannot run it; write it in another way";
    }
    if (root instanceof NumberFormatException) {
      return "text was used as a number: " + message.replace("For input string: ", "");
    }
    // A parser's message repeats the place, and goes on to list every token that it expected.
    return message
        .lines()
        .findFirst()
        .orElse("")
        .replaceFirst(" at line \\d+, column \\d+\\.?", "");
  }

  /** The line of the mistake, from 1; 0 if it has no place, as when a running query fails. */
  public int line() {
    return line;
  }

  /** Its column, from 1. */
  public int column() {
    return column;
  }
}
