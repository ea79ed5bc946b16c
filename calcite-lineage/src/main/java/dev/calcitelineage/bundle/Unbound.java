package dev.calcitelineage.bundle;

import org.apache.calcite.schema.SchemaPlus;

/**
 * A table or a function that is yet to learn where it lives.
 *
 * @param <T> what it becomes
 */
@FunctionalInterface
public interface Unbound<T> {
  /**
   * Makes the object. Called once, before anything is written.
   *
   * @param schema its schema in the finished session, whose tree has every bundle of the call
   * @param name its resolved name in that schema
   */
  T bind(SchemaPlus schema, String name);

  /** An object that needs nothing of the session. */
  static <T> Unbound<T> of(T value) {
    return (schema, name) -> value;
  }
}
