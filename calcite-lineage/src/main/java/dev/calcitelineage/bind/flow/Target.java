package dev.calcitelineage.bind.flow;

import org.jspecify.annotations.Nullable;

/** Where a jump goes: the end of a block, or a label. */
public final class Target {
  /** How many assignments the program had at the first jump here; negative before that. */
  int firstJump = -1;

  int depth;
  @Nullable State arrived;

  /** For the top of a loop, what it was last run under. */
  @Nullable Control under;

  public Target() {}

  /** Adds a way of getting here; true if that is news. */
  boolean arrive(State state) {
    State before = arrived;
    arrived = before == null ? state : before.join(state);
    return arrived != before;
  }
}
