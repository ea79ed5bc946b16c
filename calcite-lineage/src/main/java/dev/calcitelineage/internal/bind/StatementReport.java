package dev.calcitelineage.internal.bind;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.findings.LineageCollector;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.callgraph.CallShift;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Reference;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.RoutineStatus;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts together the report of one statement, with that of each routine that it defines. */
final class StatementReport {
  private final Statement statement;
  private final BindContext context;
  private final LineageCollector findings;
  private final List<RoutineLineage> defined;

  StatementReport(Statement statement, BindContext context) {
    this.statement = statement;
    this.context = context;
    this.findings = context.findings();
    this.defined = findings.defined();
  }

  /**
   * Builds the report. With {@code usedVariables}, sources may have come from earlier statements.
   */
  StatementLineage build(@Nullable String name, boolean usedVariables) {
    List<Output> outputs = findings.outputs();
    if ((usedVariables || findings.hasCalls()) && findings.isComplete()) {
      reportInherited(outputs, usedVariables);
    }
    List<String> reads = findings.reads();
    List<Reference> references = findings.references();
    List<Call> calls = findings.calls();
    List<Diagnostic> diagnostics = findings.diagnostics();
    if (statement instanceof Dml.Insert insert
        && insert.source() instanceof Query.Values
        && reads.isEmpty()) {
      outputs = Lists.transform(outputs, StatementReport::withoutData);
    }
    if (!defined.isEmpty()) {
      outputs = new ArrayList<>(outputs);
      calls = new ArrayList<>(calls);
      for (RoutineLineage routine : defined) {
        CallShift shift = new CallShift(calls.size());
        outputs.addAll(Lists.transform(routine.outputs(), shift::of));
        calls.addAll(Lists.transform(routine.calls(), shift::of));
      }
      reads = withRoutines(reads, RoutineLineage::reads);
      references = withRoutines(references, RoutineLineage::references);
      diagnostics = withRoutines(diagnostics, RoutineLineage::diagnostics);
    }
    Document document = context.document();
    return new StatementLineage(
        document.file(),
        name == null && statement instanceof Ddl.CreateRoutine && defined.size() == 1
            ? defined.get(0).name()
            : name,
        document.span(statement),
        StatementKind.of(statement),
        status(reads, diagnostics),
        context.shown().whole(defined),
        reads,
        references,
        outputs,
        calls,
        diagnostics);
  }

  /** The constants that a script inserts are a table's data, as in a dump, and are not shown. */
  private static Output withoutData(Output output) {
    List<ColumnLineage> columns =
        Lists.transform(
            output.columns(),
            column ->
                column.expression() != null
                        && column.sources().isEmpty()
                        && column.inputs().immediate().isEmpty()
                    ? new ColumnLineage(column.name(), column.inputs(), null, null, column.writes())
                    : column);
    return new Output(
        output.target(), output.kind(), output.unresolved(), columns, output.rowInputs());
  }

  private <T> List<T> withRoutines(List<T> own, Function<RoutineLineage, List<T>> part) {
    Set<T> all = new LinkedHashSet<>(own);
    defined.forEach(routine -> all.addAll(part.apply(routine)));
    return List.copyOf(all);
  }

  /**
   * What an earlier statement could not resolve, or a callee could not list, is missing here too.
   */
  private void reportInherited(List<Output> outputs, boolean usedVariables) {
    Consumer<Source> check = source -> reportInherited(source, usedVariables);
    for (Output output : outputs) {
      output.rows().forEach(check);
      output.columns().forEach(column -> column.sources().forEach(check));
    }
  }

  private void reportInherited(Source source, boolean usedVariables) {
    if (Failure.isMarker(source)) {
      context.report(Diagnostic.Code.UNSUPPORTED, Failure.UNLISTED, statement);
    } else if (usedVariables && source.unresolved()) {
      String table =
          source.table() != null ? source.table() : String.join(" or ", source.candidates());
      context.report(
          Diagnostic.Code.UNKNOWN_TABLE,
          "data comes through a temporary table or variable from '"
              + table
              + "', which an earlier statement could not resolve",
          statement);
    }
  }

  private Status status(List<String> reads, List<Diagnostic> diagnostics) {
    boolean complete = true;
    boolean failed = false;
    for (Diagnostic diagnostic : diagnostics) {
      complete &= diagnostic.code() == Diagnostic.Code.DROPPED;
      failed |=
          diagnostic.code() == Diagnostic.Code.INTERNAL
              || diagnostic.code() == Diagnostic.Code.LIMIT;
    }
    boolean simple =
        !(statement instanceof Procedural)
            && defined.isEmpty()
            && !(statement instanceof Ddl.CreateTrigger);
    if (statement instanceof Statement.Invalid
        || (failed && simple)
        || (defined.size() == 1 && defined.get(0).status() == RoutineStatus.ERROR)) {
      return Status.ERROR;
    }
    if (!complete) {
      return Status.PARTIALLY_ANALYZED;
    }
    return findings.isRelevant() || !reads.isEmpty() ? Status.ANALYZED : Status.IGNORED;
  }
}
