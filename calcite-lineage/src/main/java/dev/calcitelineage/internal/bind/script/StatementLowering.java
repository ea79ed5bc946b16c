package dev.calcitelineage.internal.bind.script;

import dev.calcitelineage.internal.bind.findings.FailureReport;
import dev.calcitelineage.internal.bind.findings.GapLog;
import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.bind.flow.JumpTarget;
import dev.calcitelineage.internal.bind.query.AssignmentBinder;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.DatasetResolver;
import dev.calcitelineage.internal.bind.query.InsertBinder;
import dev.calcitelineage.internal.bind.query.ResultSink;
import dev.calcitelineage.internal.bind.query.VariableResolver;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.catalog.Indexer;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.routine.GapSlot;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.util.LargeStack;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers statements to the steps of a {@link FlowProgram}. One that fails costs only itself.
 *
 * <p>It is immutable: a nested statement is lowered by a copy that knows what encloses it.
 */
public final class StatementLowering {
  /** Statements that are nested deeper than this are lowered on a stack of their own. */
  private static final int LEVELS_ON_CALLERS_STACK = 40;

  /** A block or loop that a jump may leave; only a loop has a {@code next}. */
  record Frame(
      @Nullable Frame outer,
      @Nullable Identifier label,
      JumpTarget exit,
      @Nullable JumpTarget next) {}

  final Binder binder;
  final BindContext context;

  /** Takes the rows of a bare query. */
  final ResultSink results;

  /** Takes what RETURN gives; null outside a routine. */
  final @Nullable RoutineResult returns;

  /** The innermost open block or loop. */
  final @Nullable Frame frame;

  /** How many pieces of dynamic SQL are open around this point. */
  final int dynamicDepth;

  private final int depth;

  private StatementLowering(
      Binder binder,
      ResultSink results,
      @Nullable RoutineResult returns,
      @Nullable Frame frame,
      int dynamicDepth,
      int depth) {
    this.binder = binder;
    this.context = binder.context();
    this.results = results;
    this.returns = returns;
    this.frame = frame;
    this.dynamicDepth = dynamicDepth;
    this.depth = depth;
  }

  /**
   * The lowering for the outermost statement of a script or a body. A bare query is a result set.
   */
  public static StatementLowering of(BindContext context) {
    return new StatementLowering(new Binder(context), resultSets(context), null, null, 0, 0);
  }

  /** A sink that lists each result set as an output. */
  static ResultSink resultSets(BindContext context) {
    return ResultSink.of(
        true,
        (key, rows, document) -> {
          DerivationRecorder derivations = context.derivations();
          context
              .findings()
              .write(key, Output.Kind.RESULT, false)
              .add(
                  rows.shape(),
                  context.lineage(rows),
                  context.with(document).written(rows),
                  derivations == null ? null : derivations.written(rows, null, null),
                  context.program());
        });
  }

  StatementLowering in(BindContext other) {
    return other == context
        ? this
        : new StatementLowering(binder.in(other), results, returns, frame, dynamicDepth, depth);
  }

  StatementLowering withResults(ResultSink sink) {
    return new StatementLowering(binder, sink, returns, frame, dynamicDepth, depth);
  }

  StatementLowering withReturns(RoutineResult result) {
    return new StatementLowering(binder, results, result, frame, dynamicDepth, depth);
  }

  /** A copy for the statements of a block or, with a {@code next}, of a loop. */
  StatementLowering inside(@Nullable Identifier label, JumpTarget exit, @Nullable JumpTarget next) {
    return new StatementLowering(
        binder, results, returns, new Frame(frame, label, exit, next), dynamicDepth, depth);
  }

  /** A copy for dynamic SQL, in which RETURN goes only to {@code end}. */
  StatementLowering inDynamicSql(ResultSink sink, JumpTarget end) {
    return new StatementLowering(
        binder,
        sink,
        RoutineResult.ofNestedText(context, end, sink),
        frame,
        dynamicDepth + 1,
        depth);
  }

  ControlFlowLowering controls() {
    return new ControlFlowLowering(this);
  }

  /**
   * Tells one query's result set from all others; alternatives of one dynamic text share theirs.
   */
  String resultKey(SyntaxNode query, BoundQuery rows) {
    Document document = context.document();
    if (!context.inRoutine() && !document.isEmbedded()) {
      return Integer.toString(query.start());
    }
    return document.file()
        + ':'
        + document.span(query)
        + (document.isEmbedded() ? rows.shape().names() : "");
  }

  /** Hands the rows of a query in this text to {@link #results}. */
  void giveRows(BoundQuery rows, SyntaxNode query) {
    results.accept(resultKey(query, rows), rows, context.document());
  }

  public void lower(Statement statement) {
    GapLog gaps = context.findings().gaps();
    int unplaced = gaps.unplaced();
    int outlets = gaps.outlets();
    int mark = context.program().mark();
    Variable result = context.variables().lastResult();
    StatementLowering own =
        new StatementLowering(
            new Binder(context), results, returns, frame, dynamicDepth, depth + 1);
    try {
      context.budget().spendOnStatement();
      if (own.depth == LEVELS_ON_CALLERS_STACK) {
        LargeStack.run(() -> own.dispatch(statement));
      } else {
        own.dispatch(statement);
      }
      own.binder.assignCaptures();
    } catch (RuntimeException e) {
      Diagnostic cause = FailureReport.explain(e, context.document().span(statement));
      context.report(cause.code(), cause.message(), statement);
      gaps.markUnreadable();
    }
    if (gaps.unplaced() > unplaced && context.isSummarised()) {
      context.program().markGap(mark, GapSlot.ANY.mark(), gaps.outlets() > outlets);
    }
    gaps.placedDownTo(unplaced);
    if (result != null
        && result == context.variables().lastResult()
        && !(statement instanceof Procedural.Declare)) {
      context.variables().lastResult(null);
    }
  }

  @Dispatch(Statement.class)
  private void dispatch(Statement statement) {
    if (statement instanceof Statement.Select select) {
      give(binder.select(select.query()), select);
    } else if (statement instanceof Dml write) {
      give(write(write), write);
      if (write.evolves() && !context.inRoutine()) {
        movePast(write);
      }
    } else if (statement instanceof Procedural.Call call && keepsResults()) {
      ResultSink keeping =
          (key, rows, document) -> {
            results.accept(key, rows, document);
            keepResult(rows);
          };
      withResults(ResultSink.of(results.isListing(), keeping)).controls().lower(call);
    } else if (statement instanceof Procedural procedural) {
      controls().lower(procedural);
    } else if (statement instanceof Ddl ddl) {
      new DdlLowering(this).lower(ddl);
    } else if (statement instanceof Statement.Use use) {
      use(use);
    } else if (statement instanceof Statement.Ignored ignored) {
      new TableDdlLowering(binder).mention(ignored.mentions());
      TemporaryTableLowering temporaries = new TemporaryTableLowering(context);
      temporaries.transaction(ignored.kind());
      temporaries.dropEnded(ignored);
      if (ignored.changesCatalog() && !context.inRoutine()) {
        movePast(ignored);
        new SchemaLowering(binder).checkDropped(ignored);
      }
      if (ignored.function() != null) {
        new ImplicitCallCheck(context).check(ignored.function(), "operator or cast");
      }
      if (ignored.role() != null) {
        checkRole(ignored.role(), ignored);
      }
      context.resolver().enter(context.resolver().namespace().after(ignored));
    } else if (statement instanceof Statement.Unread unread) {
      report(unread);
    } else if (statement instanceof Statement.Invalid invalid) {
      report(invalid);
    } else if (statement instanceof Statement.Include) {
      // The included file is an input of its own.
    }
  }

  /** Lets the statements that follow see what this one did to the catalog. */
  private void movePast(Statement statement) {
    context
        .resolver()
        .moveTo(
            DdlLowering.after(
                statement, StatementSite.of(context.document(), statement, context.namespace())));
  }

  private void use(Statement.Use use) {
    boolean lasts =
        use.kind() != Statement.Use.Kind.ENTER && use.kind() != Statement.Use.Kind.LEAVE;
    if (dynamicDepth > 0 && lasts && !context.has(Trait.USE_ENDS_WITH_DYNAMIC_SQL)) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "this change of schema is not followed out of its dynamic SQL, so later names may mean other tables",
          use);
    }
    context.resolver().enter(context.namespace().use(use));
  }

  private void report(Statement.Unread unread) {
    Name table = unread.table();
    if (table == null
        || context.resolver().table(table).table() != null
        || new DatasetResolver(context).variable(table) != null) {
      context.findings().gaps().markUnreadable();
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          unread.what() + " is not read, so lineage may be missing",
          unread);
    }
  }

  private void checkRole(Identifier role, SyntaxNode at) {
    Identifier first = context.namespace().schema();
    if (context.has(Trait.ROLE_NAMES_SCHEMA)
        && (first == null || !first.matches(role))
        && context.resolver().hasTablesIn(role)) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "names are not looked up in the schema of the role '"
              + role
              + "'; put it first on the search path",
          at);
    }
  }

  private void report(Statement.Invalid invalid) {
    if (context.document().isEmbedded()) {
      context.findings().gaps().markUnknownCode();
    } else {
      context.findings().gaps().markUnreadable();
    }
    Span at = context.document().span(invalid.offset(), invalid.offset());
    String message = SymbolicString.display(context.shown().unparsed(context.document(), invalid));
    if (invalid.overLimit()) {
      context.findings().report(Diagnostic.Code.LIMIT, message, at);
    } else if (context.is(BindContext.Mode.UNCERTAIN_TEXT)) {
      context
          .findings()
          .report(
              Diagnostic.Code.DYNAMIC_SQL,
              "a part of this dynamic SQL could not be read: " + message,
              at);
    } else {
      context.findings().report(Diagnostic.Code.SYNTAX, message, at);
    }
  }

  private boolean keepsResults() {
    return context.semantics().generator("result_scan") != null;
  }

  /** Keeps a query's rows for a next statement that reads them as a table. */
  private void keepResult(BoundQuery rows) {
    Variable kept =
        new Variable(
            Identifier.loose("result"),
            context.newLocal("result"),
            DataType.of(TypeFamily.TABLE, rows.shape()));
    context.program().bind(kept.slot(), TableValues.of(context.lineage(rows), kept.type()));
    kept.addReads(context.inRoutine() ? List.of() : context.findings().reads());
    context.variables().lastResult(kept);
  }

  private void give(@Nullable BoundQuery rows, SyntaxNode query) {
    if (rows != null) {
      new AssignmentBinder(binder).found(rows);
      giveRows(rows, query);
      if (keepsResults()) {
        keepResult(rows);
      }
    }
  }

  private @Nullable BoundQuery write(Dml write) {
    if (write instanceof Dml.SelectInto into) {
      Name first = into.targets().get(0);
      boolean creates =
          Indexer.createsTable(into, context.namespace())
              && new VariableResolver(binder).find(first) == null;
      if (creates) {
        new DdlLowering(this).lower(Indexer.asCreate(into));
      } else {
        BoundQuery rows = binder.query(into.query());
        if (into.strict()) {
          context.program().raiseDependingOn(context.lineage(rows).rows());
        } else if (context.program().hasDeclaredHandler()) {
          context.program().handleNotFound(context.lineage(rows).rows());
        }
        AssignmentBinder.ofQuery(binder, into.query(), rows).into(into.targets(), rows, into);
      }
      return null;
    }
    if (write instanceof Dml.Insert insert && insert.execute() != null) {
      rowsOf(
          insert.execute(),
          (key, rows, document) ->
              new InsertBinder(binder.in(context.with(document))).bindResult(insert, rows));
      return null;
    }
    return binder.write(write);
  }

  /**
   * Lowers a statement whose rows {@code taker} needs. Where they are not known it gets markers.
   */
  void rowsOf(Statement statement, ResultSink taker) {
    StatementLowering inner = withResults(taker);
    if (statement instanceof Procedural.Call call) {
      inner.controls().call(call, true);
    } else if (statement instanceof Procedural.Execute execute) {
      DynamicSqlLowering.execute(inner, execute, true);
    } else if (statement instanceof Procedural.Open open) {
      taker.accept("", new CursorLowering(inner).rows(open), context.document());
    } else {
      inner.lower(statement);
    }
  }
}
