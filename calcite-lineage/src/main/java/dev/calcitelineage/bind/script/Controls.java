package dev.calcitelineage.bind.script;

import com.google.common.collect.Lists;
import dev.calcitelineage.bind.flow.Program;
import dev.calcitelineage.bind.flow.Step;
import dev.calcitelineage.bind.flow.Target;
import dev.calcitelineage.bind.query.Assignments;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.ProcedureCalls;
import dev.calcitelineage.bind.query.VariableNames;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.metadata.Interrupts;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Procedural;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers blocks, assignments, branches, loops and jumps. */
final class Controls {
  private final Lowering lowering;
  private final Binder binder;
  private final Binding binding;
  private final Program program;
  private final List<Frame> frames = new ArrayList<>(0);
  private Map<String, Target> labels = Map.of();

  /** A block or loop that a jump may leave; only a loop has a {@code next}. */
  private record Frame(@Nullable Identifier label, Target exit, @Nullable Target next) {}

  Controls(Lowering lowering) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.binding = lowering.binding;
    this.program = binding.program();
  }

  void lower(Procedural statement) {
    Interrupts.check();
    if (statement instanceof Procedural.Block block) {
      block(block);
    } else if (statement instanceof Procedural.Declare declare) {
      declare(declare);
    } else if (statement instanceof Procedural.Assign assign) {
      assign(assign);
    } else if (statement instanceof Procedural.If choice) {
      List<Value> conditions = choice.conditions().stream().map(this::value).toList();
      branch(
          conditions, Lists.transform(choice.branches(), branch -> () -> lowering.lower(branch)));
    } else if (statement instanceof Procedural.Loop loop) {
      loop(loop);
    } else if (statement instanceof Procedural.ForRange range) {
      forRange(range);
    } else if (statement instanceof Procedural.Jump jump) {
      jump(jump);
    } else if (statement instanceof Procedural.Label label) {
      program.label(label(label.name()));
    } else if (statement instanceof Procedural.Evaluate evaluate) {
      evaluate(evaluate);
    } else if (statement instanceof Procedural.Call call) {
      new ProcedureCalls(binder).bind(call, lowering.results);
    } else if (statement instanceof Procedural.Execute execute) {
      new DynamicSql(lowering).execute(execute, false);
    } else if (statement instanceof Procedural.DeclareHandler handler) {
      branch(List.of(Value.NONE), List.of(() -> lowering.lower(handler.body())));
    } else if (!new Cursors(lowering).lower(statement)) {
      returning(statement);
    }
  }

  private void returning(Procedural statement) {
    Returns returns = lowering.returns;
    if (returns != null) {
      returns.lower(statement);
    } else if (statement instanceof Procedural.ReturnQuery query) {
      lowering.rowsOf(query.rows(), lowering.results);
    } else if (statement instanceof Procedural.Return exit) {
      if (exit.value() != null) {
        RexNode value = binder.expression(exit.value());
        if (Rex.type(value).hasRows()) {
          Plan rows = new Cursors(lowering).rows(value);
          lowering.results.accept(lowering.resultKey(exit, rows), rows);
        }
      }
      program.jump(program.end());
    }
  }

  Value value(Expr expr) {
    return binding.lineage(binder.expression(expr));
  }

  /** Lowers each arm under its condition; one more arm than conditions is the ELSE. */
  void branch(List<Value> conditions, List<Runnable> arms) {
    program.branch(conditions, alternatives(arms, arms.size() > conditions.size()));
  }

  List<List<Step>> alternatives(List<Runnable> arms, boolean exhaustive) {
    List<List<Step>> steps = new ArrayList<>(arms.size());
    binding
        .variables()
        .alternatives(
            Lists.transform(arms, arm -> () -> steps.add(program.record(arm))), exhaustive);
    return steps;
  }

  private void block(Procedural.Block block) {
    boolean outer = binding.isProcedural();
    binding.procedural(outer || (block.scoped() && !binding.inRoutine()));
    Target end = new Target();
    frames.add(new Frame(block.label(), end, null));
    List<List<Step>> handlers = new ArrayList<>(0);
    Runnable body =
        () -> {
          for (Statement statement : block.statements()) {
            if (statement instanceof Procedural.DeclareHandler handler) {
              // It may run in place of the rest of the block, or before any statement of it.
              List<List<Step>> steps =
                  alternatives(List.of(() -> lowering.lower(handler.body())), false);
              program.branch(List.of(Value.NONE), steps);
              handlers.addAll(steps);
            } else {
              lowering.lower(statement);
            }
          }
        };
    Supplier<List<List<Step>>> allHandlers =
        () -> {
          handlers.addAll(
              alternatives(
                  Lists.transform(block.handlers(), handler -> () -> lowering.lower(handler)),
                  false));
          return handlers;
        };
    try {
      binding.within(
          block.scoped() ? binding.variables().block(block.label()) : binding.variables(),
          () -> program.block(end, body, allHandlers));
    } finally {
      frames.remove(frames.size() - 1);
      binding.procedural(outer);
    }
  }

  private void declare(Procedural.Declare declare) {
    Variables variables = binding.variables();
    Expr given = declare.value();
    if (declare.aliasFor() && given != null) {
      VariableNames.Found found =
          new VariableNames(binder)
              .find(
                  given instanceof Name name
                      ? name
                      : nameOf(Identifier.loose(binding.document().text(given)), given));
      if (found != null) {
        variables.declare(declare.name(), found.variable());
        return;
      }
    }
    RexNode value = given == null ? null : binder.expression(given);
    Variable variable = newVariable(declare.name(), binding.types().resolve(declare.type()));
    if (value != null) {
      new Assignments(binder).assign(nameOf(declare.name(), declare), value, given);
    } else {
      variables.setText(variable, Text.UNSET);
    }
  }

  Variable newVariable(Identifier name, DataType type) {
    return binding
        .variables()
        .declare(name, new Variable(name, binding.newLocal(name.name()), type));
  }

  static Name nameOf(Identifier name, Node at) {
    return new Name(List.of(name), at.start(), at.end());
  }

  private void assign(Procedural.Assign assign) {
    Assignments assignments = new Assignments(binder);
    RexNode value = binder.expression(assign.value());
    if (assign.targets().size() > 1) {
      assignments.into(
          assign.targets(), binding.row(new Projection().addFields(value, null)), assign);
    } else if (assign.indexes().isEmpty()) {
      assignments.assign(assign.targets().get(0), value, assign.value());
    } else {
      List<RexNode> indexes = assign.indexes().stream().map(binder::expression).toList();
      assignments.add(
          assign.targets().get(0), Rex.plus(value, Rex.influence(Role.CONDITIONAL, indexes)));
    }
  }

  private void evaluate(Procedural.Evaluate evaluate) {
    for (Expr expr : evaluate.values()) {
      if (expr instanceof Expr.Subquery perform && evaluate.values().size() == 1) {
        new Assignments(binder).found(binder.query(perform.query()));
      } else {
        binder.expression(expr);
      }
    }
    if (evaluate.raises()) {
      program.raise();
    }
  }

  /** Repeats {@code body}, once for each of the {@code rows} if there are any. */
  void repeat(@Nullable Identifier label, @Nullable Sources rows, Consumer<Target> body) {
    Frame frame = new Frame(label, new Target(), new Target());
    frames.add(frame);
    try {
      Runnable once =
          () -> binding.variables().alternatives(List.of(() -> body.accept(frame.exit())), false);
      program.loop(frame.exit(), Objects.requireNonNull(frame.next()), rows, once);
    } finally {
      frames.remove(frames.size() - 1);
    }
  }

  private void loop(Procedural.Loop loop) {
    Expr condition = loop.condition();
    repeat(
        loop.label(),
        null,
        exit -> {
          if (condition != null && !loop.testedAfter()) {
            whileTrue(value(condition), () -> lowering.lower(loop.body()), exit);
          } else {
            lowering.lower(loop.body());
            if (condition != null) {
              branch(List.of(value(condition)), List.of(() -> program.jump(exit)));
            }
          }
        });
  }

  private void whileTrue(Value condition, Runnable body, Target exit) {
    branch(List.of(condition), List.of(body, () -> program.jump(exit)));
  }

  /** A counter comes from its bounds, which are also the loop's condition. */
  private void forRange(Procedural.ForRange range) {
    List<RexNode> bounds = range.bounds().stream().map(binder::expression).toList();
    RexNode all = Rex.computed(Role.TRANSFORMATION, bounds, DataType.of(Family.NUMBER));
    RexNode each =
        range.elements() && !bounds.isEmpty()
            ? Rex.kept(Role.TRANSFORMATION, bounds.get(0), Rex.type(bounds.get(0)).elementType())
            : all;
    Runnable body =
        () -> {
          List<Name> names = range.variables();
          if (!range.elements()) {
            names.forEach(name -> newVariable(name.last(), DataType.of(Family.NUMBER)));
          }
          for (Name name : names) {
            new Assignments(binder)
                .assign(name, names.size() > 1 ? Rex.transformed(each) : each, null);
          }
          lowering.lower(range.body());
        };
    Value condition = binding.lineage(all);
    binding.within(
        binding.variables().block(range.label()),
        () -> repeat(range.label(), null, exit -> whileTrue(condition, body, exit)));
  }

  private void jump(Procedural.Jump jump) {
    Identifier label = jump.label();
    Runnable go = () -> program.jump(target(jump));
    if (jump.kind() == Procedural.Jump.Kind.GOTO && label != null) {
      go = () -> program.goTo(label(label));
    }
    if (jump.condition() == null) {
      go.run();
    } else {
      branch(List.of(value(jump.condition())), List.of(go));
    }
  }

  /** A jump out of nothing that is open, as LEAVE with a routine's name is, ends the routine. */
  private Target target(Procedural.Jump jump) {
    for (Frame frame : Lists.reverse(frames)) {
      boolean meant =
          jump.label() == null
              ? frame.next() != null
              : frame.label() != null && frame.label().matches(jump.label());
      if (meant) {
        return jump.kind() == Procedural.Jump.Kind.CONTINUE && frame.next() != null
            ? frame.next()
            : frame.exit();
      }
    }
    return lowering.returns != null ? lowering.returns.exit() : program.end();
  }

  private Target label(Identifier name) {
    labels = labels.isEmpty() ? new HashMap<>() : labels;
    return labels.computeIfAbsent(name.lower(), key -> new Target());
  }
}
