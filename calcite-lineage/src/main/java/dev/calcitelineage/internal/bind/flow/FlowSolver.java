package dev.calcitelineage.internal.bind.flow;

import com.google.common.base.Verify;
import dev.calcitelineage.internal.routine.Decider;
import dev.calcitelineage.internal.routine.DeciderGraph;
import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.internal.routine.RoutineSummary;
import dev.calcitelineage.internal.routine.StepValue;
import dev.calcitelineage.internal.syntax.tree.Catches;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.util.Interrupts;
import dev.calcitelineage.internal.util.WorkBudget;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program over lineage instead of data: an assignment replaces, branches merge, and loops
 * run to a fixed point. Targets keep their states between visits, so an inner loop runs again only
 * if something new reaches it.
 */
final class FlowSolver {
  private final WorkBudget budget;

  /** The variables whose values are kept {@link Value#bounded bounded}. */
  private final BitSet recursive;

  private final Map<Slot, Integer> indexes;
  private final Function<Slot, @Nullable Value> entry;
  private final Function<Slot, @Nullable Value> current = this::valueOf;

  /** By a block's depth, what decides the rows of the FOR loop that it holds. */
  private final ControlDependence[] loopRows;

  private final Set<JumpTarget> labelsPassed = new HashSet<>();
  private final DeciderGraph deciders = new DeciderGraph();

  /** The value of each step that has been visited. */
  private final Map<Object, StepValue> stepValues = new IdentityHashMap<>();

  private FlowState state;
  private ControlDependence conditions = ControlDependence.NONE;
  private int depth = -1;
  private @Nullable Catcher catcher;
  private boolean again;

  /** What decides each kind of error that leaves the program. */
  private final Map<Failure, Sources> uncaught = new EnumMap<>(Failure.class);

  FlowSolver(
      Map<Slot, Integer> indexes,
      Function<Slot, @Nullable Value> entry,
      List<Value> start,
      int depths,
      WorkBudget budget,
      BitSet recursive) {
    this.budget = budget;
    this.recursive = recursive;
    this.indexes = indexes;
    this.entry = entry;
    this.loopRows = new ControlDependence[depths];
    Arrays.fill(loopRows, ControlDependence.NONE);
    this.state =
        new FlowState(PersistentArray.of(start), PersistentArray.of(Arrays.asList(loopRows)), true);
  }

  void run(Step.Block program) {
    FlowState start = state;
    do {
      again = false;
      labelsPassed.clear();
      state = start;
      block(program);
    } while (again);
    deciders.close(budget);
  }

  /** A value of the run as it really is, once the run has ended. */
  Value finished(Value value) {
    return deciders.expand(value);
  }

  Map<Failure, Sources> uncaught() {
    return uncaught;
  }

  /** The value that a variable has at the point reached. */
  Value value(int variable) {
    return state.values().get(variable);
  }

  private @Nullable Value valueOf(Slot slot) {
    Integer index = indexes.get(slot);
    return index != null
        ? value(index)
        : RoutineSummary.isFillable(slot) ? entry.apply(slot) : null;
  }

  /** What is given to a step, with the variables as they are at the point reached. */
  private Value visit(Object step, Supplier<Value> given) {
    return stepValues
        .computeIfAbsent(step, key -> new StepValue(given.get(), deciders))
        .visit(current);
  }

  @Dispatch(Step.class)
  private void run(List<Step> steps) {
    budget.spend(steps.size());
    for (Step step : steps) {
      if (step instanceof Step.Assign assign) {
        assign(assign);
      } else if (step instanceof Step.Observe observe) {
        observe(observe);
      } else if (step instanceof Step.Branch branch) {
        branch(branch);
      } else if (step instanceof Step.Block block) {
        block(block);
      } else if (step instanceof Step.Loop loop) {
        loop(loop);
      } else if (step instanceof Step.Jump jump) {
        jump(jump.target());
      } else if (step instanceof Step.Raise raise) {
        raise.kinds().forEach(kind -> fail(kind, Sources.NONE, true));
        state = state.dead();
      } else if (step instanceof Step.Risk risk) {
        fail(
            risk.kind(),
            visit(risk, () -> risk.operands().given.as(Role.CONDITIONAL)).flat(),
            false);
      } else if (step instanceof Step.Label label) {
        labelsPassed.add(label.target());
        state = state.join(label.target().arrived);
      } else {
        Verify.verify(step instanceof Step.Shadow);
      }
    }
  }

  /** The conditions in force, with the guards and the loops of the blocks from those depths on. */
  private ControlDependence control(int guardsFrom, int loopsFrom) {
    ControlDependence control = conditions;
    for (int i = guardsFrom; i <= depth; i++) {
      control = control.union(state.guards().get(i));
      control = i >= loopsFrom ? control.union(loopRows[i]) : control;
    }
    return control;
  }

  private void observe(Step.Observe observe) {
    Value value = visit(observe, () -> observe.observed().given);
    budget.spendOnSources(value.weight());
    observe.observed().see(observe.rows() ? value.plus(reached().ofRows()) : value);
    if (observe.rows() && catcher != null) {
      catcher.rowsWritten.add(observe.observed());
    }
  }

  /** All that decides whether this point is reached. */
  private ControlDependence reached() {
    return control(0, 0).union(notRaised());
  }

  private void assign(Step.Assign assign) {
    Value given =
        assign.mode() == Step.Mode.GATHER
            ? withoutDeciders(assign.value().given.substitute(current))
            : visit(assign, () -> assign.value().given);
    if (assign.value().inGap) {
      assign.value().see(given);
    }
    Value value =
        switch (assign.mode()) {
          case BIND, GATHER -> given;
          case REPLACE, ADD -> given.plus(conditions.ofValues());
          case REPLACE_ROWS, ADD_ROWS -> withRows(given, reached().ofRows());
        };
    int variable = assign.variable();
    Value whole = value(variable);
    Value replaced = whole.with(assign.path(), value);
    Value changed = recursive.get(variable) ? replaced.bounded() : replaced;
    budget.spendOnSources(changed.weight());
    boolean adds =
        assign.mode() == Step.Mode.ADD
            || assign.mode() == Step.Mode.GATHER
            || assign.mode() == Step.Mode.ADD_ROWS;
    state = state.with(variable, adds ? whole.union(changed) : changed);
    if (catcher != null) {
      // Only a handler can tell whether this assignment was reached, so the block itself goes on
      // without that.
      boolean conditional = assign.mode() == Step.Mode.REPLACE || assign.mode() == Step.Mode.ADD;
      Value reached =
          conditional
              ? changed.with(assign.path(), changed.at(assign.path()).plus(notRaised().ofValues()))
              : changed;
      catcher.seen = catcher.seen.with(variable, catcher.seen.get(variable).union(reached));
      if (assign.mode() == Step.Mode.REPLACE_ROWS || assign.mode() == Step.Mode.ADD_ROWS) {
        catcher.tablesWritten.set(variable);
      }
    }
  }

  private static Value withoutDeciders(Value value) {
    return value.map(sources -> sources.filter(origin -> !(origin.slot() instanceof Decider)));
  }

  /** What decided that no error has led to a handler so far. */
  private ControlDependence notRaised() {
    ControlDependence control = ControlDependence.NONE;
    for (Catcher open = catcher; open != null; open = open.outer) {
      control = control.union(open.raisedUnder);
    }
    return control;
  }

  private static Value withRows(Value table, Sources more) {
    return more.isEmpty()
        ? table
        : table.with(List.of(Value.ROWS), table.field(Value.ROWS).plus(more));
  }

  private void branch(Step.Branch branch) {
    ControlDependence outer = conditions;
    FlowState before = state;
    FlowState after = branch.exhaustive() ? null : before;
    for (int i = 0; i < branch.arms().size(); i++) {
      state = before;
      if (i < branch.conditions().size()) {
        conditions = conditions.union(test(branch.conditions().get(i)));
      }
      run(branch.arms().get(i));
      after = after == null ? state : after.join(state);
    }
    conditions = outer;
    state = Objects.requireNonNullElse(after, before);
  }

  private ControlDependence test(Condition condition) {
    Value parts =
        visit(
            condition,
            () ->
                Value.of(condition.tested().as(Role.CONDITIONAL))
                    .with(List.of(Value.ROWS), Value.of(condition.rows())));
    return ControlDependence.of(parts.unlisted().flat(), parts.field(Value.ROWS).flat());
  }

  private void block(Step.Block block) {
    JumpTarget end = block.end();
    end.depth = ++depth;

    if (block.handlers().bodies().isEmpty()) {
      run(block.body());
    } else {
      runWithHandlers(block);
    }
    state = state.join(end.arrived);
    addTo(block.guarded(), state.guards().get(depth).ofValues());
    state = state.withGuard(depth--, ControlDependence.NONE);
  }

  private void runWithHandlers(Step.Block block) {
    Catcher outer = catcher;
    FlowState before = state;
    Catcher own = new Catcher(outer, depth, block.handlers(), before.values());
    catcher = own;
    run(block.body());
    catcher = outer;
    own.close();
    FlowState after = state;
    ControlDependence outside = conditions;
    conditions = conditions.union(own.raisedUnder);
    for (List<Step> handler : block.handlers().bodies()) {
      state = new FlowState(own.seen, before.guards(), before.live());
      run(handler);
      after = after.join(state);
    }
    conditions = outside;
    state = after;
    // An error also undoes what the block wrote before it.
    own.tablesWritten.stream()
        .forEach(i -> state = state.with(i, withRows(value(i), own.raisedUnder.ofRows())));
    if (block.handlers().undoes()) {
      own.rowsWritten.forEach(rows -> rows.see(Value.of(own.raisedUnder.ofRows())));
    }
  }

  private void loop(Step.Loop loop) {
    Sources rows = loop.rows();
    Sources each = rows == null ? Sources.NONE : visit(loop, () -> Value.of(rows)).flat();
    loopRows[depth] = ControlDependence.of(Sources.NONE, each);
    JumpTarget head = loop.head();
    while (hasNews(head)) {
      Interrupts.check();
      run(loop.body());
    }
    loopRows[depth] = ControlDependence.NONE;
    state = rows == null ? state.dead() : state;
    addTo(loop.assigned(), each);
  }

  /**
   * Goes to the top of a loop; true if its body has not yet been run with all that is known there.
   */
  private boolean hasNews(JumpTarget head) {
    FlowState before = head.arrived;
    ControlDependence under = head.under;
    head.arrive(state);
    state = Objects.requireNonNull(head.arrived);
    head.under = control(0, 0);
    return before == null
        || before.values() != state.values()
        || before.live() != state.live()
        || !head.under.equals(under);
  }

  private void addTo(BitSet variables, Sources more) {
    if (!more.isEmpty()) {
      variables.stream().forEach(i -> state = state.with(i, value(i).plus(more)));
    }
  }

  /**
   * Hands an error to each block whose handlers may take it, up to the first that must.
   *
   * @param operands what decides whether the error happens, once this point is reached
   * @param certain whether it always does, so that what follows depends on not coming here
   */
  private void fail(Failure kind, Sources operands, boolean certain) {
    ControlDependence own = ControlDependence.of(operands, Sources.NONE);
    for (Catcher open = catcher; open != null; open = open.outer) {
      if (kind.mayReach(open.handlers.catches())) {
        ControlDependence reached = control(0, open.depth).union(own);
        open.raisedUnder = open.raisedUnder.union(reached);
        if (certain) {
          state = state.withGuard(open.depth, state.guards().get(open.depth).union(reached));
        }
        if (open.handlers.catches() == Catches.ALL) {
          return;
        }
      }
    }
    uncaught.merge(kind, control(0, 0).union(own).ofValues(), Sources::union);
  }

  private void jump(JumpTarget target) {
    state = state.withGuard(target.depth, control(target.depth, target.depth + 1));
    again |= target.arrive(state) && labelsPassed.contains(target);
    state = state.dead();
  }
}
