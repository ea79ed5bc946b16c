package dev.calcitelineage.internal.bind.flow;

import com.google.common.base.VerifyException;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A second set of values for a program's variables, which takes the same paths and no condition.
 * Where each assignment gives a slot of its own, the solution tells which assignments reach each
 * use.
 */
public final class ShadowProgram {
  private final BiFunction<Slot, Value, Value> unexplained;
  private final List<ObservedValue> observations = new ArrayList<>();
  private final Map<JumpTarget, JumpTarget> targets = new IdentityHashMap<>();
  private @Nullable Value next;

  /** {@code unexplained} gives the shadow of a variable's new value, where no other was given. */
  public ShadowProgram(BiFunction<Slot, Value, Value> unexplained) {
    this.unexplained = unexplained;
  }

  /** Gives the shadow of the value that is assigned next. */
  public void explainNext(Value shadow) {
    next = shadow;
  }

  Step assignment(Slot variable, Step.Assign real) {
    Value value = next != null ? next : unexplained.apply(variable, real.value().given);
    next = null;
    return new Step.Shadow(
        new Step.Assign(real.variable(), real.path(), new ObservedValue(value), real.mode()));
  }

  Step observation(ObservedValue observed) {
    observations.add(observed);
    return new Step.Shadow(new Step.Observe(observed, false));
  }

  /** Runs the shadow of the whole program. */
  void run(FlowSolver solver, Step.Block program) {
    solver.run(of(program));
    observations.forEach(observed -> observed.finish(solver::finished));
  }

  private List<Step> of(List<Step> steps) {
    return steps.stream().map(this::of).filter(Objects::nonNull).toList();
  }

  @Dispatch(Step.class)
  private @Nullable Step of(Step step) {
    if (step instanceof Step.Shadow shadow) {
      return shadow.step();
    } else if (step instanceof Step.Assign || step instanceof Step.Observe) {
      return null;
    } else if (step instanceof Step.Branch branch) {
      return new Step.Branch(List.of(), ofEach(branch.arms()), branch.exhaustive());
    } else if (step instanceof Step.Block block) {
      return of(block);
    } else if (step instanceof Step.Loop loop) {
      return new Step.Loop(
          of(loop.head()),
          loop.rows() == null ? null : Sources.NONE,
          of(loop.body()),
          loop.assigned());
    } else if (step instanceof Step.Jump jump) {
      return new Step.Jump(of(jump.target()));
    } else if (step instanceof Step.Label label) {
      return new Step.Label(of(label.target()));
    } else if (step instanceof Step.Risk) {
      return null;
    } else if (step instanceof Step.Raise) {
      return step;
    }
    throw new VerifyException();
  }

  private Step.Block of(Step.Block block) {
    Handlers handlers = block.handlers();
    return new Step.Block(
        of(block.end()),
        of(block.body()),
        new Handlers(ofEach(handlers.bodies()), handlers.catches(), handlers.undoes()),
        block.guarded());
  }

  /** A target keeps the states that have reached it, so the shadow needs its own. */
  private JumpTarget of(JumpTarget target) {
    return targets.computeIfAbsent(target, key -> new JumpTarget());
  }

  private List<List<Step>> ofEach(List<List<Step>> lists) {
    return lists.stream().map(this::of).toList();
  }
}
