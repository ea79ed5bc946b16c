package dev.calcitelineage.model;

/** How far a routine's body was understood. */
public enum RoutineStatus {
  /** Nothing has needed the body yet. A report never holds this status. */
  PENDING,
  ANALYZED,
  PARTIALLY_ANALYZED,
  /** The body is not SQL. */
  OPAQUE,
  /** The body could not be read. */
  ERROR
}
