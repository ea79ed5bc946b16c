package dev.calcitelineage.internal.bind.script;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.flow.Condition;
import dev.calcitelineage.internal.bind.flow.DeclaredHandler;
import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.bind.flow.Handlers;
import dev.calcitelineage.internal.bind.flow.JumpTarget;
import dev.calcitelineage.internal.bind.flow.ObservedValue;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.query.AssignmentBinder;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.CollectionKeys;
import dev.calcitelineage.internal.bind.query.ProcedureCallBinder;
import dev.calcitelineage.internal.bind.query.ResultSink;
import dev.calcitelineage.internal.bind.query.StringFolder;
import dev.calcitelineage.internal.bind.query.VariableResolver;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.BuiltInCall;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.internal.syntax.tree.Catches;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Operator;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.util.Interrupts;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers blocks, assignments, branches, calls and jumps. */
final class ControlFlowLowering {
  private static final Pattern MAY_RAISE_ROW_COUNT =
      Pattern.compile("(?i)^\\w++\\W*+$|no_data_found|too_many_rows|'(02000|P000[23])'");

  private static final Pattern SYSTEM_CATALOG =
      Pattern.compile(
          "(?i)\\b(information_schema|pg_|to_reg|sys\\]?\\.|sys(objects|columns)|object_id|col_length|columnproperty)");

  private final StatementLowering lowering;
  private final Binder binder;
  private final BindContext context;
  private final FlowProgram program;

  ControlFlowLowering(StatementLowering lowering) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.context = lowering.context;
    this.program = context.program();
  }

  @Dispatch(Procedural.class)
  void lower(Procedural statement) {
    Interrupts.check();
    if (statement instanceof Procedural.Block block) {
      block(block);
    } else if (statement instanceof Procedural.Declare declare) {
      declare(declare);
    } else if (statement instanceof Procedural.Assign assign) {
      assign(assign);
    } else if (statement instanceof Procedural.If forms && forms.isOneOf()) {
      oneOf(
          Lists.transform(forms.branches(), form -> () -> lowering.lower(form)),
          () -> new Condition(Sources.NONE, Sources.NONE));
    } else if (statement instanceof Procedural.If choice) {
      BindContext tested =
          asksCatalog(choice) ? context.with(BindContext.Mode.GUARDED, true) : context;
      StatementLowering inside =
          lowering.in(
              asksIfTableIsAbsent(choice)
                  ? tested.with(BindContext.Mode.TABLE_ABSENT, true)
                  : tested);
      branch(
          choice.conditions(),
          Lists.transform(choice.branches(), branch -> () -> inside.lower(branch)));
    } else if (statement instanceof Procedural.Loop loop) {
      new LoopLowering(lowering).loop(loop);
    } else if (statement instanceof Procedural.ForRange range) {
      new LoopLowering(lowering).forRange(range);
    } else if (statement instanceof Procedural.Jump jump) {
      jump(jump);
    } else if (statement instanceof Procedural.Label label) {
      program.label(label.name().lower());
      context.variables().labels().add(label.name().lower());
    } else if (statement instanceof Procedural.Evaluate evaluate) {
      evaluate(evaluate);
    } else if (statement instanceof Procedural.Call call) {
      call(call, false);
      program.resume();
      if (context
          .semantics()
          .is(Semantics.Vocabulary.RAISING_PROCEDURES, call.name().last().lower())) {
        program.raise(Set.of(Failure.OTHER));
      }
    } else if (statement instanceof Procedural.Execute execute) {
      DynamicSqlLowering.execute(lowering, execute, false);
      program.resume();
    } else if (statement instanceof Procedural.Handler handler) {
      program.branch(List.of(), handlers(List.of(handler)), false);
    } else if (statement instanceof Procedural.DeclareCursor cursor) {
      new CursorLowering(lowering).declare(cursor);
    } else if (statement instanceof Procedural.Open open) {
      new CursorLowering(lowering).rows(open);
    } else if (statement instanceof Procedural.Fetch fetch) {
      new CursorLowering(lowering).fetch(fetch);
    } else if (statement instanceof Procedural.ForRows loop) {
      new CursorLowering(lowering).forRows(loop);
    } else if (statement instanceof Procedural.Return
        || statement instanceof Procedural.ReturnQuery
        || statement instanceof Procedural.ReturnRow) {
      returning(statement);
    }
  }

  /** Whether a condition may ask if a table, a column or a routine exists. */
  private boolean asksCatalog(Procedural.If choice) {
    return choice.conditions().stream()
        .anyMatch(test -> SYSTEM_CATALOG.matcher(context.document().text(test)).find());
  }

  /** Whether it is T-SQL's {@code IF OBJECT_ID(...) IS NULL}. */
  private static boolean asksIfTableIsAbsent(Procedural.If choice) {
    return !choice.conditions().isEmpty()
        && choice.conditions().get(0) instanceof Expr.Operation test
        && test.operators().equals(List.of(new Operator.Application(Operator.IS_NULL, 1)))
        && test.operands().get(0) instanceof Expr.Call call
        && call.name().last().lower().equals("object_id");
  }

  private void returning(Procedural statement) {
    if (lowering.returns != null) {
      new ReturnLowering(lowering, lowering.returns).lower(statement);
    } else if (statement instanceof Procedural.ReturnQuery query) {
      lowering.rowsOf(query.rows(), lowering.results);
    } else if (statement instanceof Procedural.Return exit) {
      if (exit.value() != null) {
        RexNode value = binder.expression(exit.value());
        if (RexFactory.type(value).hasRows()) {
          lowering.giveRows(new CursorLowering(lowering).rows(value), exit);
        }
      }
      program.jump(program.end());
    }
  }

  Value value(Expr expr) {
    return context.lineage(binder.expression(expr));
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

  private List<List<Step>> handlers(List<Procedural.Handler> handlers) {
    return alternatives(
        Lists.transform(handlers, handler -> () -> lowering.lower(handler.body())),
        false,
        List.of());
  }

  private List<List<Step>> alternatives(List<Runnable> arms, boolean exhaustive, List<Expr> tests) {
    List<List<Step>> steps = new ArrayList<>(arms.size());
    context
        .variables()
        .texts()
        .alternatives(
            Lists.transform(arms, arm -> () -> steps.add(program.record(arm))),
            exhaustive,
            () -> new StringFolder(binder).condition(tests),
            new StringFolder(binder).untaken(tests));
    return steps;
  }

  /**
   * The condition that the tests make. FOUND, {@code c%NOTFOUND} and a collection's COUNT are kept
   * apart from the values tested.
   */
  Condition condition(List<Expr> tests) {
    SourcesBuilder tested = new SourcesBuilder();
    SourcesBuilder rows = new SourcesBuilder();
    int lazyFrom = Integer.MAX_VALUE;
    for (Deque<Expr> open = new ArrayDeque<>(tests); !open.isEmpty(); ) {
      Expr test = open.pop();
      if (test instanceof Expr.Operation operation) {
        Lists.reverse(operation.operands()).forEach(open::push);
        int eager = operation.eagerOperands();
        if (eager < operation.operands().size()) {
          lazyFrom = Math.min(lazyFrom, operation.operands().get(eager).start());
        }
      } else {
        RexNode leaf =
            test.start() < lazyFrom
                ? binder.expression(test)
                : binder.lazyExpression(test, tested.build().union(rows.build()));
        // A whole collection may be tested, as in FORALL i IN INDICES OF v.
        boolean whole =
            RexFactory.type(leaf).element() != null && context.has(Trait.COLLECTION_TYPES);
        Sources sources =
            context
                .lineage(whole ? RexFactory.field(leaf, Value.ROWS, DataType.UNKNOWN) : leaf)
                .flat();
        Origin only = test instanceof Name && sources.size() == 1 ? sources.origin(0) : null;
        boolean ofRows = only != null && (only.isRows() || only.slot() == context.foundSlot());
        (ofRows ? rows : tested).add(sources);
      }
    }
    return new Condition(tested.build(), rows.build());
  }

  /**
   * Lowers a call. With {@code needsRows}, a procedure that cannot be seen into gives markers for
   * its rows.
   */
  void call(Procedural.Call call, boolean needsRows) {
    ResultSink results = ResultSink.renaming(call.resultSets(), lowering.results, context);
    Consumer<Name> run =
        name -> {
          BuiltInLowering builtIns = new BuiltInLowering(lowering.withResults(results), needsRows);
          if (name != call.name() && builtIns.lowerFolded(name, call)) {
            return;
          }
          ProcedureCallBinder calls = new ProcedureCallBinder(binder);
          Procedural.Call named =
              new Procedural.Call(
                  name,
                  call.arguments(),
                  call.results(),
                  call.onReceiver(),
                  call.start(),
                  call.end());
          BuiltInCall builtIn = calls.builtIn(named);
          if (builtIn != null && builtIns.runTexts(builtIn, named)) {
            return;
          }
          if (!calls.bind(named, results) && needsRows) {
            results.accept("", calls.unknownRows(named), context.document());
          }
        };
    // T-SQL's EXEC takes the name from a variable too.
    if (call.name().last().name().startsWith("@")) {
      List<Name> names = new StringFolder(binder).names(call.name());
      oneOf(
          Lists.transform(names, name -> () -> run.accept(name)),
          () -> condition(List.of(call.name())));
    } else {
      run.accept(call.name());
    }
  }

  private void block(Procedural.Block block) {
    BindContext inner =
        block.scoped()
            ? context
                .with(context.variables().block(block.label()))
                .with(BindContext.Mode.PROCEDURAL, context.isProcedural() || !context.inRoutine())
            : context;
    JumpTarget end = new JumpTarget();
    lowering.in(inner).inside(block.label(), end, null).controls().blockContents(block, end);
  }

  private void blockContents(Procedural.Block block, JumpTarget end) {
    List<List<Step>> handlers = new ArrayList<>(0);
    Runnable body =
        () -> {
          for (Statement statement : block.statements()) {
            if (statement instanceof Procedural.Handler handler) {
              // The handler may run in place of the rest of the block, or before any statement of
              // it.
              List<List<Step>> steps = handlers(List.of(handler));
              program.branch(List.of(), steps, false);
              handlers.addAll(steps);
              program.declare(
                  new DeclaredHandler(
                      handler.catches(), steps.get(0), handler.continues() ? null : end));
            } else {
              lowering.lower(statement);
              program.resume();
            }
          }
        };
    Supplier<Handlers> allHandlers =
        () -> {
          handlers.addAll(handlers(block.handlers()));
          return handlers.isEmpty()
              ? Handlers.NONE
              : new Handlers(handlers, catches(block), context.has(Trait.HANDLERS_ROLL_BACK));
        };
    program.block(end, body, allHandlers);
  }

  private static Catches catches(Procedural.Block block) {
    Catches catches = Catches.ROW_COUNT;
    for (Procedural.Handler handler :
        Iterables.concat(
            block.handlers(), Iterables.filter(block.statements(), Procedural.Handler.class))) {
      catches = catches.or(handler.catches());
    }
    return catches;
  }

  private void declare(Procedural.Declare declare) {
    VariableScope variables = context.variables();
    Expr given = declare.value();
    if (declare.aliasFor() && given != null) {
      VariableResolver.Found found =
          new VariableResolver(binder)
              .find(
                  given instanceof Name name
                      ? name
                      : nameOf(Identifier.loose(context.document().text(given)), given));
      if (found != null) {
        variables.declare(declare.name(), found.variable());
        return;
      }
    }
    RexNode value = given == null ? null : binder.expression(given);
    Variable variable = newVariable(declare.name(), declare.type());
    if (value != null) {
      new AssignmentBinder(binder).assign(nameOf(declare.name(), declare), value, given);
      if (VariableResolver.declaresConstant(context.document().text(declare))) {
        variable.markReadOnly();
      }
    } else {
      variables.setText(variable, SymbolicString.UNSET);
    }
  }

  Variable newVariable(Identifier name, @Nullable TypeName type) {
    Variable variable = newVariable(name, context.types().resolve(type));
    if (type != null && type.form() == TypeName.Form.TABLE) {
      new TableDdlLowering(lowering.binder).generate(variable, type);
    }
    return variable;
  }

  Variable newVariable(Identifier name, DataType type) {
    return context
        .variables()
        .declare(name, new Variable(name, context.newLocal(name.name()), type));
  }

  static Name nameOf(Identifier name, SyntaxNode at) {
    return new Name(List.of(name), at.start(), at.end());
  }

  private void assign(Procedural.Assign assign) {
    AssignmentBinder assignments = new AssignmentBinder(binder);
    if (assign.value() instanceof Expr.Subquery rows && assign.targets().size() == 1) {
      VariableResolver.Found found = new VariableResolver(binder).find(assign.targets().get(0));
      if (found != null && found.variable().type().hasRows()) {
        assignments.open(found.variable(), binder.query(rows.query()));
        return;
      }
    }
    RexNode value = binder.expression(assign.value());
    if (assign.targets().size() > 1) {
      assignments.into(
          assign.targets(), context.row(new Projection().addFields(value, null)), assign);
    } else if (assign.indexes().isEmpty()) {
      assignments.assign(assign.targets().get(0), value, assign.value());
    } else {
      Value index = Value.of(condition(assign.indexes()).tested().as(Role.CONDITIONAL));
      assignments.add(
          assign.targets().get(0),
          RexFactory.plus(value, RexFactory.given(index, DataType.UNKNOWN)));
      new CollectionKeys(binder).add(assign.targets().get(0), assign.indexes());
    }
  }

  private void evaluate(Procedural.Evaluate evaluate) {
    List<RexNode> values = new ArrayList<>();
    for (Expr expr : evaluate.values()) {
      if (expr instanceof Expr.Subquery perform
          && evaluate.values().size() == 1
          && evaluate.outcome() == Procedural.Evaluate.Outcome.GOES_ON) {
        new AssignmentBinder(binder).found(binder.query(perform.query()));
      } else {
        values.add(binder.expression(expr));
      }
    }
    switch (evaluate.outcome()) {
      case GOES_ON -> {}
      case ASSERTS ->
          values.stream()
              .limit(1)
              .forEach(test -> program.risk(Failure.OTHER, context.lineage(test).flat()));
      case REPORTS -> program.risk(Failure.OTHER, Sources.NONE);
      // An error that is only handed on, or that names a row count's, may be of either kind.
      case RAISES ->
          program.raise(
              MAY_RAISE_ROW_COUNT.matcher(context.document().text(evaluate)).find()
                  ? EnumSet.allOf(Failure.class)
                  : Set.of(Failure.OTHER));
    }
  }

  /**
   * Repeats {@code body}, once for each of the {@code rows} if there are any. It is given the
   * lowering for the statements inside the loop, and the loop's exit.
   */
  void repeat(
      @Nullable Identifier label,
      @Nullable Sources rows,
      SyntaxNode at,
      BiConsumer<StatementLowering, JumpTarget> body) {
    JumpTarget exit = new JumpTarget();
    JumpTarget next = new JumpTarget();
    StatementLowering inside = lowering.inside(label, exit, next);
    Runnable once =
        () -> {
          for (Variable stale :
              context.variables().texts().repeat(() -> body.accept(inside, exit))) {
            context.report(
                Diagnostic.Code.DYNAMIC_SQL,
                "dynamic SQL depends on "
                    + stale.name()
                    + ", which this loop changes; only its first text was analysed",
                at);
          }
        };
    program.loop(exit, next, rows, once);
  }

  private void jump(Procedural.Jump jump) {
    Identifier label = jump.label();
    Runnable go = () -> program.jump(target(jump));
    if (jump.kind() == Procedural.Jump.Kind.GOTO && label != null) {
      go =
          () -> {
            if (!context.inRoutine()) {
              checkScriptJump(label, jump);
            }
            program.goTo(label.lower());
          };
    }
    if (jump.condition() == null) {
      go.run();
    } else {
      branch(List.of(jump.condition()), List.of(go));
    }
  }

  /**
   * A script's statements are analysed one by one, so only values follow a jump, and only forwards.
   */
  private void checkScriptJump(Identifier label, Procedural.Jump jump) {
    boolean backwards = context.variables().labels().contains(label.lower());
    ObservedValue decides = program.observeRows(Sources.NONE);
    context.afterSolving(
        () -> {
          if (!program.holdsLabel(label.lower())
              && (backwards || !decides.value().flat().isEmpty())) {
            context.report(
                Diagnostic.Code.UNSUPPORTED,
                (backwards
                        ? "the statements that this GOTO repeats are analysed only once"
                        : "the condition of this GOTO is not a source of the statements that it skips")
                    + "; put the script in a procedure to follow it",
                jump);
          }
        });
  }

  /**
   * Where a jump goes. A jump out of nothing that is open, as LEAVE with a routine's name is, ends
   * the routine.
   */
  private JumpTarget target(Procedural.Jump jump) {
    for (StatementLowering.Frame frame = lowering.frame; frame != null; frame = frame.outer()) {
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
    return lowering.returns != null ? lowering.returns.exit : program.end();
  }
}
