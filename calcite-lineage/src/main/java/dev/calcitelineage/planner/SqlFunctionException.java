package dev.calcitelineage.planner;

/**
 * A SQL-bodied function cannot be declared, read or inlined. The message names it and the cause.
 */
public final class SqlFunctionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SqlFunctionException(String message) {
    super(message);
  }

  SqlFunctionException(String function, Throwable cause) {
    super(function + ": " + SqlFrontEnd.cause(cause), cause);
  }
}
