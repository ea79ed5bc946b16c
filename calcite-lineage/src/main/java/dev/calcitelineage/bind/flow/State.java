package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;

/** What is known at one point of a program. */
final class State {
  final Value[] values;

  /** By a block's depth, what decided that no jump to its end has been taken. */
  final Sources[] guards;

  /** Code after a jump is still followed, since nothing is simplified away, but joins nothing. */
  boolean live;

  State(Value[] values, Sources[] guards, boolean live) {
    this.values = values;
    this.guards = guards;
    this.live = live;
  }

  State copy() {
    return new State(values.clone(), guards.clone(), live);
  }

  /** Adds another way of getting here; true if that is news. */
  boolean join(State other) {
    boolean changed = false;
    for (int i = 0; i < guards.length; i++) {
      Sources both = guards[i].union(other.guards[i]);
      changed |= both != guards[i];
      guards[i] = both;
    }
    if (other.live && !live) {
      System.arraycopy(other.values, 0, values, 0, values.length);
      live = true;
      return true;
    }
    for (int i = 0; other.live == live && i < values.length; i++) {
      if (values[i] != other.values[i]) {
        Value both = values[i].union(other.values[i]);
        if (both != values[i] && !both.equals(values[i])) {
          values[i] = both;
          changed = true;
        }
      }
    }
    return changed;
  }

  /** Whether {@link #join} found news, or there was no state yet. */
  static boolean arrive(Target target, State state) {
    if (target.arrived == null) {
      target.arrived = state.copy();
      return true;
    }
    return target.arrived.join(state);
  }
}
