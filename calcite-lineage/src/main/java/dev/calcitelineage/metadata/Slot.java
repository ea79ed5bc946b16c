package dev.calcitelineage.metadata;

/**
 * A value that is not known yet where a plan is made: a parameter, a variable, a correlation, the
 * rows of a recursion so far, or a call. Slots are told apart by identity.
 */
public class Slot {
  private final String name;
  private final Value value;

  @SuppressWarnings("this-escape")
  public Slot(String name) {
    this.name = name;
    this.value = Value.of(Origin.of(this));
  }

  public final String name() {
    return name;
  }

  /** Stands for the slot until {@link Value#substitute} replaces it. */
  public final Value value() {
    return value;
  }

  @Override
  public String toString() {
    return name;
  }
}
