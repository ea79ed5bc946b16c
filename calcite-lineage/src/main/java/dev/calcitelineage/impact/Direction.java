package dev.calcitelineage.impact;

/** Which way a trace walks. */
public enum Direction {
  /** To where the data comes from. */
  UPSTREAM,
  /** To where the data goes. */
  DOWNSTREAM
}
