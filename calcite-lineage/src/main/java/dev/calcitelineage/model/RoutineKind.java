package dev.calcitelineage.model;

/** How a routine is called. */
public enum RoutineKind {
  TABLE,
  SCALAR,
  PROCEDURE
}
