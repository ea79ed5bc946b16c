package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is known at one point of a program.
 *
 * @param guards by a block's depth, what decided that no jump to its end has been taken
 * @param live false after a jump; such code is still followed, since nothing is simplified away,
 *     but joins nothing
 */
record State(Trie<Value> values, Trie<Control> guards, boolean live) {
  State with(int variable, Value value) {
    return new State(values.with(variable, value), guards, live);
  }

  State withGuard(int depth, Control guard) {
    Trie<Control> changed = guards.with(depth, guard);
    return changed == guards ? this : new State(values, changed, live);
  }

  State dead() {
    return new State(values, guards, false);
  }

  /** With another way of getting here; this very object if that is no news. */
  State join(@Nullable State other) {
    if (other == null) {
      return this;
    }
    Trie<Control> anyGuard = guards.merge(other.guards, Control::union);
    Trie<Value> any =
        live == other.live ? union(values, other.values) : live ? values : other.values;
    boolean reached = live || other.live;
    return any == values && anyGuard == guards && reached == live
        ? this
        : new State(any, anyGuard, reached);
  }

  static Trie<Value> union(Trie<Value> first, Trie<Value> second) {
    return first.merge(
        second,
        (own, other) -> {
          Value both = own.union(other);
          return both.equals(own) ? own : both;
        });
  }
}
