package dev.calcitelineage.bind.script;

import dev.calcitelineage.bind.findings.Failures;
import dev.calcitelineage.bind.query.Assignments;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.Inserts;
import dev.calcitelineage.bind.query.Results;
import dev.calcitelineage.bind.query.VariableNames;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.catalog.Document;
import dev.calcitelineage.catalog.Indexer;
import dev.calcitelineage.metadata.OwnStack;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.syntax.tree.Ddl;
import dev.calcitelineage.syntax.tree.Dml;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Procedural;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers statements. One that fails costs only itself. */
public final class Lowering {
  /** Statements that are nested deeper than this are lowered on a stack of their own. */
  private static final int LEVELS_ON_CALLERS_STACK = 40;

  final Binder binder;
  final Binding binding;
  final Controls controls;

  /** Null outside a routine. */
  @Nullable Returns returns;

  /** Takes the rows of a bare query. */
  Results results;

  /** How many pieces of dynamic SQL are open around this point. */
  int dynamicDepth;

  private final List<RoutineLineage> defined = new ArrayList<>(0);
  private int depth;

  @SuppressWarnings("this-escape")
  public Lowering(Binding binding) {
    this.binding = binding;
    this.binder = new Binder(binding);
    this.controls = new Controls(this);
    this.results = this::resultSet;
  }

  /** The routines that the statements have defined for the workspace. */
  public List<RoutineLineage> defined() {
    return defined;
  }

  void resultSet(String key, Plan rows) {
    binding
        .findings()
        .write(key, Output.Kind.RESULT, false)
        .add(rows.shape(), binding.lineage(rows), binding.written(rows), binding.program());
  }

  /**
   * Tells one query's result set from all others; alternatives of one dynamic text share theirs.
   */
  String resultKey(Node query, Plan rows) {
    Document document = binding.document();
    if (!binding.inRoutine() && !document.isEmbedded()) {
      return Integer.toString(query.start());
    }
    return document.file()
        + ':'
        + document.span(query)
        + (document.isEmbedded() ? rows.shape().names() : "");
  }

  public void lower(Statement statement) {
    binder.nextStatement();
    try {
      if (++depth == LEVELS_ON_CALLERS_STACK) {
        OwnStack.run(() -> dispatch(statement));
      } else {
        dispatch(statement);
      }
    } catch (RuntimeException e) {
      Diagnostic cause = Failures.explain(e, binding.document().span(statement));
      binding.report(cause.code(), cause.message(), statement);
    } finally {
      depth--;
    }
  }

  private void dispatch(Statement statement) {
    if (statement instanceof Statement.Select select) {
      give(binder.select(select.query()), select);
    } else if (statement instanceof Dml write) {
      give(write(write), write);
    } else if (statement instanceof Procedural procedural) {
      controls.lower(procedural);
    } else if (statement instanceof Ddl ddl) {
      new Definitions(this).lower(ddl);
    } else if (statement instanceof Statement.Use use) {
      binding.resolver().enter(binding.namespace().use(use));
    } else if (statement instanceof Statement.Ignored ignored) {
      new TableDefinitions(this).mention(ignored.mentions());
    } else if (statement instanceof Statement.Invalid invalid) {
      Span at = binding.document().span(invalid.offset(), invalid.offset());
      binding
          .findings()
          .report(
              invalid.overLimit() ? Diagnostic.Code.LIMIT : Diagnostic.Code.SYNTAX,
              Text.display(invalid.message()),
              at);
    }
  }

  private void give(@Nullable Plan rows, Node query) {
    if (rows != null) {
      new Assignments(binder).found(rows);
      results.accept(resultKey(query, rows), rows);
    }
  }

  private @Nullable Plan write(Dml write) {
    if (write instanceof Dml.SelectInto into) {
      Name first = into.targets().get(0);
      boolean creates =
          Indexer.createsTable(into, binding.namespace())
              && new VariableNames(binder).find(first) == null;
      if (creates) {
        new Definitions(this).lower(Indexer.asCreate(into));
      } else {
        Plan rows = binder.query(into.query());
        if (into.strict()) {
          binding.program().raiseDependingOn(binding.lineage(rows).rows());
        }
        new Assignments(binder).into(into.targets(), rows, into);
      }
      return null;
    }
    if (write instanceof Dml.Insert insert && insert.execute() != null) {
      rowsOf(insert.execute(), (key, rows) -> new Inserts(binder).bind(insert, rows, null));
      return null;
    }
    return binder.write(write);
  }

  /**
   * Lowers a statement whose rows {@code taker} needs. Where they are not known it gets markers.
   */
  void rowsOf(Statement statement, Results taker) {
    Results outer = results;
    results = taker;
    try {
      if (statement instanceof Procedural.Call call) {
        controls.call(call, true);
      } else if (statement instanceof Procedural.Execute execute) {
        DynamicSql.execute(this, execute, true);
      } else if (statement instanceof Procedural.Open open) {
        taker.accept("", new Cursors(this).rows(open));
      } else {
        lower(statement);
      }
    } finally {
      results = outer;
    }
  }
}
