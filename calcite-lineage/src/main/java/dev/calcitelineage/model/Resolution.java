package dev.calcitelineage.model;

/** What a call was matched to. */
public enum Resolution {
  /** One routine, whose body is composed in. */
  RESOLVED,
  /** Several routines fit. */
  AMBIGUOUS,
  /** No routine fits. */
  NOT_FOUND,
  /** One routine, whose body is not SQL or could not be read. */
  OPAQUE,
  /** Table functions were switched off. */
  DISABLED
}
