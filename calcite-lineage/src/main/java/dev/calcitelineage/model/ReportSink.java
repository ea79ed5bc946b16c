package dev.calcitelineage.model;

/**
 * Takes the results of a run as they finish: all statements in input order, then the routines, then
 * the tables. Calls come from one thread.
 */
public interface ReportSink {
  /** Takes the next statement. */
  void statement(StatementLineage statement);

  /** Takes the next routine. */
  default void routine(RoutineLineage routine) {}

  /** Takes the next table or view. */
  default void table(TableInfo table) {}
}
