package dev.calcitelineage.model;

/** How far a statement was understood. */
public enum Status {
  /** Every table, column and table function was resolved, and nothing was skipped. */
  ANALYZED,
  /** Lineage is given, and a diagnostic names each thing that is missing. */
  PARTIALLY_ANALYZED,
  /** The statement could not be read. */
  ERROR,
  /** It moves no data and defines no table, view or routine. */
  IGNORED
}
