package dev.calcitelineage.internal.dialect;

/** What a built-in function does with a struct's fields or a map's entries. */
public enum StructFunction {
  /** Builds a struct of its arguments. */
  STRUCT,
  /** Builds a struct of alternating names and values. */
  NAMED,
  /** Sets its other arguments as fields of the first. */
  EXTENDED,
  /** Builds a struct of the fields of all its arguments. */
  JOINED,
  /** Builds an array of structs, with a field for each array. */
  ZIP,
  /** Takes the field that its second argument names. */
  FIELD,
  /** Takes the keys of a map. */
  KEYS,
  /** Takes the values of a map. */
  VALUES,
  /** Builds a map of keys and values in turn, or of an array of each. */
  MAP
}
