package dev.calcitelineage.bind.script;

import com.google.common.collect.Lists;
import dev.calcitelineage.bind.flow.Condition;
import dev.calcitelineage.bind.flow.Program;
import dev.calcitelineage.bind.flow.Step;
import dev.calcitelineage.bind.flow.Target;
import dev.calcitelineage.bind.query.Assignments;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.ProcedureCalls;
import dev.calcitelineage.bind.query.Results;
import dev.calcitelineage.bind.query.Texts;
import dev.calcitelineage.bind.query.VariableNames;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.metadata.Interrupts;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Procedural;
import dev.calcitelineage.syntax.tree.Statement;
import dev.calcitelineage.syntax.tree.TypeName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers blocks, assignments, branches, calls and jumps. */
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
      branch(
          choice.conditions(),
          Lists.transform(choice.branches(), branch -> () -> lowering.lower(branch)));
    } else if (statement instanceof Procedural.Loop loop) {
      new Loops(lowering).loop(loop);
    } else if (statement instanceof Procedural.ForRange range) {
      new Loops(lowering).forRange(range);
    } else if (statement instanceof Procedural.Jump jump) {
      jump(jump);
    } else if (statement instanceof Procedural.Label label) {
      program.label(label(label.name()));
    } else if (statement instanceof Procedural.Evaluate evaluate) {
      evaluate(evaluate);
    } else if (statement instanceof Procedural.Call call) {
      call(call, false);
    } else if (statement instanceof Procedural.Execute execute) {
      DynamicSql.execute(lowering, execute, false);
    } else if (statement instanceof Procedural.DeclareHandler handler) {
      program.branch(List.of(), handlers(List.of(handler.body())), false);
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
  void branch(List<Expr> tests, List<Runnable> arms) {
    List<Condition> conditions = tests.stream().map(test -> condition(List.of(test))).toList();
    boolean exhaustive = arms.size() > tests.size();
    program.branch(conditions, alternatives(arms, exhaustive, tests), exhaustive);
  }

  /** Lowers arms of which one always runs, and then asks what decides which. */
  void oneOf(List<Runnable> arms, Supplier<Condition> decides) {
    List<List<Step>> steps = alternatives(arms, true, List.of());
    program.branch(List.of(decides.get()), steps, true);
  }

  private List<List<Step>> handlers(List<Statement> bodies) {
    return alternatives(
        Lists.transform(bodies, body -> () -> lowering.lower(body)), false, List.of());
  }

  private List<List<Step>> alternatives(List<Runnable> arms, boolean exhaustive, List<Expr> tests) {
    List<List<Step>> steps = new ArrayList<>(arms.size());
    binding
        .variables()
        .texts()
        .alternatives(
            Lists.transform(arms, arm -> () -> steps.add(program.record(arm))),
            exhaustive,
            () -> new Texts(binder).condition(tests));
    return steps;
  }

  /** Sets FOUND, {@code c%NOTFOUND} and a collection's COUNT apart from the values tested. */
  Condition condition(List<Expr> tests) {
    SourcesBuilder tested = new SourcesBuilder();
    SourcesBuilder rows = new SourcesBuilder();
    for (Deque<Expr> open = new ArrayDeque<>(tests); !open.isEmpty(); ) {
      Expr test = open.pop();
      if (test instanceof Expr.Operation operation) {
        Lists.reverse(operation.operands()).forEach(open::push);
      } else {
        RexNode leaf = binder.expression(test);
        // As in FORALL i IN INDICES OF v.
        boolean whole = Rex.type(leaf).element() != null && binding.has(Trait.COLLECTION_TYPES);
        Sources sources =
            binding.lineage(whole ? Rex.field(leaf, Value.ROWS, DataType.UNKNOWN) : leaf).flat();
        Origin only = test instanceof Name && sources.size() == 1 ? sources.origin(0) : null;
        boolean ofRows = only != null && (only.isRows() || only.slot() == binding.foundSlot());
        (ofRows ? rows : tested).add(sources);
      }
    }
    return new Condition(tested.build(), rows.build());
  }

  /** With {@code needsRows}, a procedure that cannot be seen into gives markers for its rows. */
  void call(Procedural.Call call, boolean needsRows) {
    Results results = lowering.results;
    Consumer<Name> run =
        name -> {
          ProcedureCalls calls = new ProcedureCalls(binder);
          Procedural.Call named =
              new Procedural.Call(name, call.arguments(), call.results(), call.start(), call.end());
          if (!calls.bind(named, results) && needsRows) {
            results.accept("", calls.unknownRows(named));
          }
        };
    // T-SQL's EXEC takes the name from a variable too.
    if (call.name().last().name().startsWith("@")) {
      List<Name> names = new Texts(binder).names(call.name());
      oneOf(
          Lists.transform(names, name -> () -> run.accept(name)),
          () -> condition(List.of(call.name())));
    } else {
      run.accept(call.name());
    }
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
              List<List<Step>> steps = handlers(List.of(handler.body()));
              program.branch(List.of(), steps, false);
              handlers.addAll(steps);
            } else {
              lowering.lower(statement);
            }
          }
        };
    Supplier<List<List<Step>>> allHandlers =
        () -> {
          handlers.addAll(handlers(block.handlers()));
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
    Variable variable = newVariable(declare.name(), declare.type());
    if (value != null) {
      new Assignments(binder).assign(nameOf(declare.name(), declare), value, given);
    } else {
      variables.setText(variable, Text.UNSET);
    }
  }

  Variable newVariable(Identifier name, @Nullable TypeName type) {
    Variable variable = newVariable(name, binding.types().resolve(type));
    if (type != null && type.form() == TypeName.Form.TABLE) {
      new TableDefinitions(lowering).generate(variable, type);
    }
    return variable;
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
    if (assign.value() instanceof Expr.Subquery rows && assign.targets().size() == 1) {
      VariableNames.Found found = new VariableNames(binder).find(assign.targets().get(0));
      if (found != null && found.variable().type().hasRows()) {
        assignments.open(found.variable(), binder.query(rows.query()));
        return;
      }
    }
    RexNode value = binder.expression(assign.value());
    if (assign.targets().size() > 1) {
      assignments.into(
          assign.targets(), binding.row(new Projection().addFields(value, null)), assign);
    } else if (assign.indexes().isEmpty()) {
      assignments.assign(assign.targets().get(0), value, assign.value());
    } else {
      Value index = Value.of(condition(assign.indexes()).tested().as(Role.CONDITIONAL));
      assignments.add(assign.targets().get(0), Rex.plus(value, Rex.given(index, DataType.UNKNOWN)));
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

  /**
   * Repeats {@code body}, which is given its exit; once for each of the {@code rows} if there are
   * any.
   */
  void repeat(@Nullable Identifier label, @Nullable Sources rows, Node at, Consumer<Target> body) {
    Frame frame = new Frame(label, new Target(), new Target());
    frames.add(frame);
    Runnable once =
        () -> {
          for (Variable stale :
              binding.variables().texts().repeat(() -> body.accept(frame.exit()))) {
            binding.report(
                Diagnostic.Code.DYNAMIC_SQL,
                "dynamic SQL depends on "
                    + stale.name()
                    + ", which this loop changes; only its first text was analysed",
                at);
          }
        };
    try {
      program.loop(frame.exit(), Objects.requireNonNull(frame.next()), rows, once);
    } finally {
      frames.remove(frames.size() - 1);
    }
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
      branch(List.of(jump.condition()), List.of(go));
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
