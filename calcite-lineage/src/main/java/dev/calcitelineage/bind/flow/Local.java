package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Slot;

/** The slot of a variable that holds nothing until its owner assigns to it. */
public final class Local extends Slot {
  private final Object owner;

  public Local(String name, Object owner) {
    super(name);
    this.owner = owner;
  }

  public boolean belongsTo(Object other) {
    return owner == other;
  }
}
