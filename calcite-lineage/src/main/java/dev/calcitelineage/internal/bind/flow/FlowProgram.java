package dev.calcitelineage.internal.bind.flow;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.internal.syntax.tree.Catches;
import dev.calcitelineage.internal.util.LargeStack;
import dev.calcitelineage.internal.util.WorkBudget;
import dev.calcitelineage.internal.util.WorkMeter;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the steps of one statement or body, in order, and then solves them. */
public final class FlowProgram {
  /** Steps that are nested deeper than this are solved on a stack of their own. */
  private static final int LEVELS_ON_CALLERS_STACK = 200;

  private final WorkBudget budget;
  private final List<Slot> variables = new ArrayList<>(0);
  private final List<ObservedValue> observations = new ArrayList<>();
  private final List<Step.Assign> allAssignments = new ArrayList<>(0);
  private final List<Step> constants = new ArrayList<>(0);
  private final List<DeclaredHandler> declared = new ArrayList<>(0);
  private final BitSet tables = new BitSet(0);
  private final JumpTarget end = new JumpTarget();
  private Map<Slot, Integer> indexes = Map.of();
  private Map<Slot, Set<String>> fields = Map.of();
  private Map<String, JumpTarget> labels = Map.of();
  private Set<String> placed = Set.of();
  private List<Step> steps = new ArrayList<>();

  /** The variable of each assignment so far, but for tables, whose rows say what controls them. */
  private int[] assignments = new int[4];

  private int assignmentCount;
  private int nesting;
  private int deepest;

  /**
   * How deeply the steps of a declared handler may nest, which adds to that of each place where it
   * runs.
   */
  private int handlerLevels;

  private Map<Failure, Sources> failures = Map.of();
  private @Nullable ShadowProgram shadow;

  public FlowProgram(WorkBudget budget) {
    this.budget = budget;
  }

  /** The end of the whole program, where RETURN goes. */
  public JumpTarget end() {
    return end;
  }

  /** The value, once the variables in it are filled in. */
  public ObservedValue observe(Value value) {
    ObservedValue observed = new ObservedValue(value);
    if (value.hasSlots()) {
      steps.add(new Step.Observe(observed, false));
      observations.add(observed);
    }
    return observed;
  }

  /** What decides some rows, with what decides whether they are written at all. */
  public ObservedValue observeRows(Sources rows) {
    ObservedValue observed = new ObservedValue(Value.of(rows));
    if (rows.hasSlots() || nesting > 0 || end.firstJump >= 0) {
      steps.add(new Step.Observe(observed, true));
      observations.add(observed);
    }
    return observed;
  }

  /** Gives each later assignment a shadow. */
  public void cast(ShadowProgram program) {
    shadow = program;
  }

  /** The value, once the shadows of the variables in it are filled in. */
  public ObservedValue observeShadow(Value value) {
    ObservedValue observed = new ObservedValue(value);
    steps.add(Objects.requireNonNull(shadow).observation(observed));
    return observed;
  }

  /** Adds the step, and gives the variable's index. */
  private int addAssignment(Slot variable, List<String> path, Value value, Step.Mode mode) {
    Integer index = indexes.get(variable);
    if (index == null) {
      index = variables.size();
      indexes = indexes.isEmpty() ? new IdentityHashMap<>(4) : indexes;
      indexes.put(variable, index);
      variables.add(variable);
    }
    ObservedValue observed = new ObservedValue(value);
    observations.add(observed);
    Step.Assign assign = new Step.Assign(index, path, observed, mode);
    observed.assigned = true;
    if (shadow != null) {
      steps.add(shadow.assignment(variable, assign));
    }
    steps.add(assign);
    allAssignments.add(assign);
    return index;
  }

  public void assign(Slot variable, List<String> path, Value value, Step.Mode mode) {
    int index = addAssignment(variable, path, value, mode);
    if (!path.isEmpty()) {
      fields = fields.isEmpty() ? new IdentityHashMap<>(4) : fields;
      fields
          .computeIfAbsent(variable, key -> new HashSet<>())
          .add(path.get(0).toLowerCase(Locale.ROOT));
    }
    if (mode == Step.Mode.REPLACE_ROWS || mode == Step.Mode.ADD_ROWS) {
      tables.set(index);
    } else {
      if (assignmentCount == assignments.length) {
        assignments = Arrays.copyOf(assignments, assignmentCount * 2);
      }
      assignments[assignmentCount++] = index;
    }
  }

  public void assign(Slot variable, Value value) {
    assign(variable, List.of(), value, Step.Mode.REPLACE);
  }

  /** Gives a variable exactly that value: no condition, jump or loop around it adds anything. */
  public void bind(Slot variable, Value value) {
    addAssignment(variable, List.of(), value, Step.Mode.BIND);
  }

  /** Binds a constant, which holds on every path, wherever it is first met. */
  public void bindAtStart(Slot constant, Value value) {
    int first = steps.size();
    bind(constant, value);
    while (steps.size() > first) {
      constants.add(steps.remove(first));
    }
  }

  /** Adds exactly that value to what a variable holds. */
  public void gather(Slot variable, Value value) {
    addAssignment(variable, List.of(), value, Step.Mode.GATHER);
  }

  /** The lower-case names of the fields of the variable that have been assigned on their own. */
  public Set<String> assignedFields(Slot variable) {
    return fields.getOrDefault(variable, Set.of());
  }

  /**
   * Notes an operation that fails for some values of the sources, so that a handler may take over.
   */
  public void risk(Failure kind, Sources operands) {
    ObservedValue observed = new ObservedValue(Value.of(operands));
    // Nothing is handed on here, so it adds no input to a statement that is only partly analysed.
    observed.see(Value.NONE);
    observations.add(observed);
    steps.add(new Step.Risk(kind, observed));
  }

  /**
   * What decides each kind of error that no handler is sure to take, once the program is solved.
   */
  public Map<Failure, Sources> failures() {
    return failures;
  }

  /** Whether the next step stands inside a block, a branch or a loop. */
  public boolean isNested() {
    return nesting > 0;
  }

  /** Whether the variable has been assigned rows. */
  public boolean holdsRows(Slot variable) {
    Integer index = indexes.get(variable);
    return index != null && tables.get(index);
  }

  /** A position for {@link #substituteSince}. */
  public int mark() {
    return observations.size();
  }

  /**
   * Says that the steps since {@code mark} are of a statement that is only partly analysed. What
   * they assign gets the {@code gap} as a source. If it {@code writes}, what goes in is among the
   * {@link #gapInputs}.
   */
  public void markGap(int mark, Sources gap, boolean writes) {
    for (ObservedValue observed : observations.subList(mark, observations.size())) {
      observed.inGap |= writes;
      observed.given = observed.assigned ? observed.given.plus(gap) : observed.given;
    }
  }

  /** The values that go into such statements, once the program is solved. */
  public List<Value> gapInputs() {
    return observations.stream()
        .filter(observed -> observed.inGap)
        .map(ObservedValue::value)
        .toList();
  }

  /** Fills in slots that are no variables, such as those of a recursive query, in later steps. */
  public void substituteSince(int mark, Function<Slot, @Nullable Value> values) {
    for (ObservedValue observed : observations.subList(mark, observations.size())) {
      observed.given = observed.given.substitute(values);
    }
  }

  /** The steps that {@code lowering} adds, which are not run until they are put in another. */
  public List<Step> record(Runnable lowering) {
    List<Step> outer = steps;
    List<Step> inner = new ArrayList<>();
    steps = inner;
    deepest = Math.max(deepest, ++nesting);
    try {
      lowering.run();
    } finally {
      nesting--;
      steps = outer;
    }
    return inner;
  }

  public void branch(List<Condition> conditions, List<List<Step>> arms, boolean exhaustive) {
    steps.add(new Step.Branch(conditions, arms, exhaustive));
  }

  /** A block without handlers. */
  public void block(JumpTarget blockEnd, Runnable body) {
    block(blockEnd, body, () -> Handlers.NONE);
  }

  /** A block, whose {@code handlers} are asked for once its body is lowered. */
  public void block(JumpTarget blockEnd, Runnable body, Supplier<Handlers> handlers) {
    int outer = declared.size();
    List<Step> inner;
    try {
      inner = record(body);
    } finally {
      while (declared.size() > outer) {
        declared.remove(declared.size() - 1);
      }
    }
    BitSet guarded = assignedSince(blockEnd.firstJump);
    steps.add(new Step.Block(blockEnd, inner, handlers.get(), guarded));
  }

  /** A loop that a jump to {@code exit} leaves, and one to {@code next} goes on with. */
  public void loop(JumpTarget exit, JumpTarget next, @Nullable Sources rows, Runnable body) {
    int before = assignmentCount;
    exit.firstJump = before;
    Runnable repeat =
        () -> {
          List<Step> once = record(() -> block(next, body));

          steps.add(new Step.Loop(new JumpTarget(), rows, once, assignedSince(before)));
        };
    block(exit, repeat);
  }

  private BitSet assignedSince(int position) {
    BitSet assigned = new BitSet();
    for (int i = position; i >= 0 && i < assignmentCount; i++) {
      assigned.set(assignments[i]);
    }
    return assigned;
  }

  public void jump(JumpTarget target) {
    target.firstJump = target.firstJump < 0 ? assignmentCount : target.firstJump;
    steps.add(new Step.Jump(target));
  }

  /** A jump to a label. What follows, to the end, depends on whether it is taken. */
  public void goTo(String label) {
    end.firstJump = end.firstJump < 0 ? assignmentCount : end.firstJump;
    steps.add(new Step.Jump(labelled(label)));
  }

  /** Marks the place at which a GOTO to that name arrives. */
  public void label(String name) {
    placed = placed.isEmpty() ? new HashSet<>() : placed;
    placed.add(name);
    steps.add(new Step.Label(labelled(name)));
  }

  /** Whether the label stands in this program. */
  public boolean holdsLabel(String name) {
    return placed.contains(name);
  }

  private JumpTarget labelled(String name) {
    labels = labels.isEmpty() ? new HashMap<>() : labels;
    return labels.computeIfAbsent(name, key -> new JumpTarget());
  }

  /** Raises an error of one of those kinds. */
  public void raise(Set<Failure> kinds) {
    if (declared.stream().noneMatch(FlowProgram::resumesAfterErrors)) {
      steps.add(new Step.Raise(kinds));
      return;
    }
    kinds.forEach(kind -> risk(kind, Sources.NONE));
    resume();
  }

  /** Puts a handler in force until the end of the block that is being lowered. */
  public void declare(DeclaredHandler handler) {
    declared.add(handler);
    handlerLevels = Math.max(handlerLevels, deepest - nesting);
  }

  private static boolean resumesAfterErrors(DeclaredHandler handler) {
    return handler.exit() == null && handler.catches() != Catches.ROW_COUNT;
  }

  /** Follows a statement that may fail: a CONTINUE handler may run before the next. */
  public void resume() {
    for (int i = 0; i < declared.size(); i++) {
      if (resumesAfterErrors(declared.get(i))) {
        branch(List.of(), List.of(record(repeat(declared.get(i)))), false);
      }
    }
  }

  /** Adds a handler's steps once more. */
  private Runnable repeat(DeclaredHandler handler) {
    return () -> {
      deepest = Math.max(deepest, nesting + handlerLevels);
      steps.addAll(handler.body());
      JumpTarget exit = handler.exit();
      if (exit != null) {
        jump(exit);
      }
    };
  }

  /** Whether a declared handler is in force. */
  public boolean hasDeclaredHandler() {
    return !declared.isEmpty();
  }

  /** Follows a FETCH or SELECT INTO: the innermost handler for NOT FOUND runs if it has no row. */
  public void handleNotFound(Sources rows) {
    for (DeclaredHandler handler : Lists.reverse(declared)) {
      if (handler.catches() == Catches.ROW_COUNT) {
        branch(List.of(new Condition(Sources.NONE, rows)), List.of(record(repeat(handler))), false);
        return;
      }
    }
  }

  /** Raises an error or not, by how many rows a query has. */
  public void raiseDependingOn(Sources rows) {
    branch(
        List.of(new Condition(Sources.NONE, rows)),
        List.of(record(() -> raise(Set.of(Failure.ROW_COUNT)))),
        false);
  }

  /**
   * Works out every {@link ObservedValue}.
   *
   * @param entry each variable's value at the start; null leaves its slot in place
   * @return the last value of each variable that is assigned
   */
  public Map<Slot, Value> solve(Function<Slot, @Nullable Value> entry) {
    if (steps.isEmpty()) {
      return Map.of();
    }
    FlowSolver solver = solver(entry, budget);
    steps.addAll(0, constants);
    constants.clear();
    Step.Block all = whole();
    if (deepest > LEVELS_ON_CALLERS_STACK) {
      LargeStack.run(() -> solver.run(all));
    } else {
      solver.run(all);
    }
    observations.forEach(observed -> observed.finish(solver::finished));
    failures =
        Maps.transformValues(
            solver.uncaught(), sources -> solver.finished(Value.of(sources)).flat());
    return lastValues(solver);
  }

  /** As {@link #solve}, and after it, for the shadows. Their work has a budget of its own. */
  public Map<Slot, Value> solveShadow(Function<Slot, @Nullable Value> entry) {
    FlowSolver solver = solver(entry, new WorkBudget(new WorkMeter()));
    Runnable run = () -> Objects.requireNonNull(shadow).run(solver, whole());
    // Copying the steps takes several frames for each level.
    if (deepest > LEVELS_ON_CALLERS_STACK / 4) {
      LargeStack.run(run);
    } else {
      run.run();
    }
    return lastValues(solver);
  }

  private Step.Block whole() {
    return new Step.Block(end, steps, Handlers.NONE, assignedSince(end.firstJump));
  }

  private FlowSolver solver(Function<Slot, @Nullable Value> entry, WorkBudget work) {
    List<Value> start = new ArrayList<>(variables.size());
    for (Slot variable : variables) {
      start.add(Objects.requireNonNullElse(entry.apply(variable), variable.value()));
    }
    return new FlowSolver(
        indexes,
        entry,
        start,
        deepest + 2,
        work,
        RecursiveVariables.among(allAssignments, indexes));
  }

  private Map<Slot, Value> lastValues(FlowSolver solver) {
    Map<Slot, Value> assigned = new LinkedHashMap<>();
    for (int i = 0; i < variables.size(); i++) {
      assigned.put(variables.get(i), solver.value(i));
    }
    return Maps.transformValues(assigned, solver::finished);
  }
}
