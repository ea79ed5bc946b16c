package dev.calcitelineage.internal.bind.flow;

import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.metadata.Sources;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One step of a {@link FlowProgram}. */
public sealed interface Step {
  /** How an assignment treats what the variable held, and the conditions in force. */
  enum Mode {
    /**
     * Replaces the value, whatever the conditions: for a loop's variable or an argument, whose uses
     * stand under those conditions themselves.
     */
    BIND,
    /** Adds to the value, without the conditions in force or those that its variables hold. */
    GATHER,
    /** Replaces the value, on which the conditions are CONDITIONAL. */
    REPLACE,
    /** Adds to the value, as to one element of an array. */
    ADD,
    /** Replaces a table's rows, on which the conditions are a FILTER. */
    REPLACE_ROWS,
    /** Adds to a table's rows. */
    ADD_ROWS
  }

  /** Gives the observed value to a variable, or to its field at {@code path}. */
  record Assign(int variable, List<String> path, ObservedValue value, Mode mode) implements Step {}

  /**
   * Works out an {@link ObservedValue}. For {@code rows}, what decides whether the step runs is
   * added.
   */
  record Observe(ObservedValue observed, boolean rows) implements Step {}

  /**
   * Each arm runs under its own condition, if it has one, and all earlier ones.
   *
   * @param exhaustive whether one of the arms always runs
   */
  record Branch(List<Condition> conditions, List<List<Step>> arms, boolean exhaustive)
      implements Step {}

  /**
   * Steps that a jump to {@code end} leaves.
   *
   * @param guarded the variables whose last value depends on whether such a jump is taken
   */
  record Block(JumpTarget end, List<Step> body, Handlers handlers, BitSet guarded)
      implements Step {}

  /**
   * Repeats its body. With {@code rows} it runs once for each of them; otherwise until a jump.
   *
   * @param head holds the state at the top of the loop so far
   */
  record Loop(JumpTarget head, @Nullable Sources rows, List<Step> body, BitSet assigned)
      implements Step {}

  /** Goes to the target. */
  record Jump(JumpTarget target) implements Step {}

  /** Raises an error of one of those kinds. */
  record Raise(Set<Failure> kinds) implements Step {}

  /** An operation that fails for some values of the operands. */
  record Risk(Failure kind, ObservedValue operands) implements Step {}

  /**
   * An assignment or observation of the {@link ShadowProgram}, which the program itself passes
   * over.
   */
  record Shadow(Step step) implements Step {}

  /** Where a GOTO arrives. */
  record Label(JumpTarget target) implements Step {}
}
