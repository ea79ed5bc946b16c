package dev.calcitelineage.workspace;

import dev.calcitelineage.bind.Engine;
import dev.calcitelineage.bind.Session;
import dev.calcitelineage.bind.findings.Failures;
import dev.calcitelineage.bind.scope.Workbench;
import dev.calcitelineage.catalog.Catalog;
import dev.calcitelineage.catalog.Entry;
import dev.calcitelineage.catalog.Indexer;
import dev.calcitelineage.catalog.Namespace;
import dev.calcitelineage.catalog.Routine;
import dev.calcitelineage.catalog.Table;
import dev.calcitelineage.metadata.Derived;
import dev.calcitelineage.metadata.Interrupts;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.TableInfo;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The two things that are done to a unit: indexing its definitions, and analysing its statements.
 */
final class Passes {
  final Analyzer analyzer;
  final Engine engine;
  final Units units;
  Includes includes;

  Passes(Analyzer analyzer) {
    this.analyzer = analyzer;
    this.engine = new Engine(analyzer.variables(), analyzer.tableFunctions());
    this.units = new Units(analyzer, engine);
    this.includes = new Includes(units);
  }

  Catalog newCatalog(boolean changes) {
    return new Catalog(engine, units.namespace(Context.DEFAULT).database(), changes);
  }

  Unit open(Input input, int rank) {
    return includes.started(units.open(input, rank));
  }

  Indexer indexer(Namespace namespace) {
    return new Indexer(namespace, text -> units.parser(namespace).dynamic(text));
  }

  /** The unit's entries. {@code seen} takes each statement. */
  List<Entry> index(Unit unit, Indexer indexer, Consumer<Statement> seen) {
    if (startsAnew(unit, indexer.namespace())) {
      indexer.enter(unit.namespace());
    }
    for (Iterator<Statement> statements = includes.statements(unit); statements.hasNext(); ) {
      Interrupts.check();
      Statement statement = statements.next();
      indexer.index(statement, unit.document());
      indexer.enter(
          Objects.requireNonNullElse(
              includes.namespaceAfter(statement, unit), indexer.namespace()));
      seen.accept(statement);
    }
    return indexer.take();
  }

  private static boolean startsAnew(Unit unit, Namespace current) {
    return unit.setsNamespace() || unit.namespace().dialect() != current.dialect();
  }

  /** Moves the session on to the unit. */
  void begin(Unit unit, Session session) {
    session.nextDocument();
    if (startsAnew(unit, session.namespace())) {
      session.enter(unit.namespace());
    }
  }

  StatementLineage analyze(
      Statement statement,
      Unit unit,
      Session session,
      Workbench workbench,
      @Nullable Consumer<String> dependencies) {
    if (unit.isUnreadable() && statement instanceof Statement.Invalid invalid) {
      Span at = unit.document().span(statement);
      Diagnostic cause =
          new Diagnostic(Diagnostic.Code.UNREADABLE, invalid.message(), at.line(), at.column());
      return Failures.of(statement, unit.document(), unit.statementName(), cause);
    }
    StatementLineage lineage =
        session.analyze(
            statement,
            unit.document(),
            unit.statementName(),
            unit.input() instanceof Input.View,
            workbench,
            dependencies);
    session.enter(
        Objects.requireNonNullElse(includes.namespaceAfter(statement, unit), session.namespace()));
    return lineage;
  }

  /** Hands over the routines, then the tables. */
  static void finish(Catalog catalog, ReportSink sink) {
    for (Routine routine : catalog.routines()) {
      Interrupts.check();
      sink.routine(Objects.requireNonNull(routine.analysis(Derived.Reader.DIRECT).lineage()));
    }
    for (Table table : catalog.tables()) {
      Interrupts.check();
      sink.table(
          new TableInfo(
              table.label(),
              table.kind() == Table.Kind.VIEW,
              table.shape(Derived.Reader.DIRECT).names()));
    }
  }
}
