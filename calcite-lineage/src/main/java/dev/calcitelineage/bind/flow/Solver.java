package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Interrupts;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program over lineage instead of data: an assignment replaces, branches merge, and loops
 * run to a fixed point. A loop keeps its state between visits, so nesting costs no more than depth.
 */
final class Solver {
  private final Map<Slot, Integer> indexes;
  private final Function<Slot, @Nullable Value> entry;
  private final Function<Slot, @Nullable Value> current = this::valueOf;

  /** By a block's depth, what decides the rows of the FOR loop that it holds. */
  private final Sources[] loopRows;

  private final Set<Target> labelsPassed = new HashSet<>();
  private State state;
  private Sources conditions = Sources.NONE;
  private int depth = -1;
  private @Nullable Catcher catcher;
  private boolean again;

  /** What the handlers of a block may find: any value that a variable has had in it. */
  private static final class Catcher {
    final State seen;
    Sources raisedUnder = Sources.NONE;

    Catcher(State seen) {
      this.seen = seen;
    }
  }

  Solver(Map<Slot, Integer> indexes, Function<Slot, @Nullable Value> entry, int depths) {
    this.indexes = indexes;
    this.entry = entry;
    this.loopRows = new Sources[depths];
    Arrays.fill(loopRows, Sources.NONE);
    this.state = new State(new Value[0], loopRows, true);
  }

  /** The variables' values at the end. */
  Value[] run(Step.Block program, Value[] start) {
    do {
      again = false;
      labelsPassed.clear();
      state = new State(start.clone(), loopRows.clone(), true);
      block(program);
    } while (again);
    return state.values;
  }

  private @Nullable Value valueOf(Slot slot) {
    Integer index = indexes.get(slot);
    return index != null ? state.values[index] : entry.apply(slot);
  }

  private void run(List<Step> steps) {
    for (Step step : steps) {
      if (step instanceof Step.Assign assign) {
        assign(assign);
      } else if (step instanceof Step.Observe observe) {
        Value value = observe.cell().given.substitute(current);
        observe.cell().see(observe.rows() ? value.plus(control(0)) : value);
      } else if (step instanceof Step.Branch branch) {
        branch(branch);
      } else if (step instanceof Step.Block block) {
        block(block);
      } else if (step instanceof Step.Loop loop) {
        loop(loop);
      } else if (step instanceof Step.Jump jump) {
        jump(jump.target());
      } else {
        Target label = ((Step.Label) step).target();
        labelsPassed.add(label);
        if (label.arrived != null) {
          state.join(label.arrived);
        }
      }
    }
  }

  /**
   * What decides whether this point is reached, leaving out loops around the block at {@code from}.
   */
  private Sources control(int from) {
    Sources control = conditions.as(Role.FILTER);
    for (int i = 0; i <= depth; i++) {
      control = control.union(state.guards[i]).union(i >= from ? loopRows[i] : Sources.NONE);
    }
    return control;
  }

  private void assign(Step.Assign assign) {
    Value value = assign.value().given.substitute(current);
    Value whole = state.values[assign.variable()];
    Step.Mode mode = assign.mode();
    if (mode == Step.Mode.REPLACE || mode == Step.Mode.ADD) {
      value = value.plus(conditions.as(Role.CONDITIONAL));
    } else {
      Sources control = control(0);
      value =
          control.isEmpty()
              ? value
              : value.with(List.of(Value.ROWS), value.field(Value.ROWS).plus(control));
    }
    Value changed = whole.with(assign.path(), value);
    boolean replaces = mode == Step.Mode.REPLACE || mode == Step.Mode.REPLACE_ROWS;
    state.values[assign.variable()] = replaces ? changed : whole.union(changed);
    if (catcher != null) {
      Value[] seen = catcher.seen.values;
      seen[assign.variable()] = seen[assign.variable()].union(changed);
    }
  }

  private void branch(Step.Branch branch) {
    Sources outer = conditions;
    State before = state;
    State after = branch.arms().size() > branch.conditions().size() ? null : before.copy();
    for (int i = 0; i < branch.arms().size(); i++) {
      state = before.copy();
      if (i < branch.conditions().size()) {
        conditions = conditions.union(branch.conditions().get(i).substitute(current).flat());
      }
      run(branch.arms().get(i));
      after = joined(after, state);
    }
    conditions = outer;
    state = Objects.requireNonNullElse(after, before);
  }

  private static State joined(@Nullable State first, State second) {
    if (first == null) {
      return second;
    }
    first.join(second);
    return first;
  }

  private void block(Step.Block block) {
    Target end = block.end();
    end.depth = ++depth;
    end.arrived = null;
    if (block.handlers().isEmpty()) {
      run(block.body());
    } else {
      runWithHandlers(block);
    }
    State arrived = end.arrived;
    if (arrived != null) {
      state.join(arrived);
    }
    addTo(block.guarded(), state.guards[depth].as(Role.CONDITIONAL));
    state.guards[depth--] = Sources.NONE;
  }

  private void runWithHandlers(Step.Block block) {
    Catcher outer = catcher;
    Catcher own = new Catcher(state.copy());
    catcher = own;
    run(block.body());
    catcher = outer;
    if (outer != null) {
      for (int i = 0; i < own.seen.values.length; i++) {
        outer.seen.values[i] = outer.seen.values[i].union(own.seen.values[i]);
      }
    }
    State after = state;
    Sources outside = conditions;
    conditions = conditions.union(own.raisedUnder);
    for (List<Step> handler : block.handlers()) {
      state = own.seen.copy();
      run(handler);
      after.join(state);
    }
    conditions = outside;
    state = after;
  }

  private void loop(Step.Loop loop) {
    Value rows = loop.rows();
    Sources each = rows == null ? Sources.NONE : rows.substitute(current).flat();
    loopRows[depth] = each;
    Target head = loop.head();
    State.arrive(head, state);
    do {
      Interrupts.check();
      state = Objects.requireNonNull(head.arrived).copy();
      run(loop.body());
    } while (State.arrive(head, state));
    loopRows[depth] = Sources.NONE;
    state = Objects.requireNonNull(head.arrived).copy();
    state.live &= rows != null;
    addTo(loop.assigned(), each);
  }

  private void addTo(BitSet variables, Sources more) {
    for (int i = variables.nextSetBit(0);
        i >= 0 && !more.isEmpty();
        i = variables.nextSetBit(i + 1)) {
      state.values[i] = state.values[i].plus(more);
    }
  }

  private void jump(@Nullable Target target) {
    if (target != null) {
      state.guards[target.depth] = control(target.depth + 1);
      again |= State.arrive(target, state) && labelsPassed.contains(target);
    } else if (catcher != null) {
      catcher.raisedUnder = catcher.raisedUnder.union(conditions);
    }
    state.live = false;
  }
}
