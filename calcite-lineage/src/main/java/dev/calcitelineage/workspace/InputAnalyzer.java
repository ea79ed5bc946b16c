package dev.calcitelineage.workspace;

import dev.calcitelineage.internal.bind.BindingEngine;
import dev.calcitelineage.internal.bind.ScriptSession;
import dev.calcitelineage.internal.bind.findings.FailureReport;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.ThreadContext;
import dev.calcitelineage.internal.catalog.Catalog;
import dev.calcitelineage.internal.catalog.CatalogEntry;
import dev.calcitelineage.internal.catalog.Indexer;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.catalog.Routine;
import dev.calcitelineage.internal.catalog.RoutineAnalysis;
import dev.calcitelineage.internal.catalog.RoutineCell;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.routine.NestedCall;
import dev.calcitelineage.internal.syntax.Parser;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.util.FixpointCell;
import dev.calcitelineage.internal.util.Interrupts;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.MigrationStep;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.model.TableInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The two things that are done to an input: indexing its definitions, and analysing its statements.
 */
final class InputAnalyzer {
  /**
   * A long script often has its definitions first. From here on, its rest is scanned now and then.
   */
  private static final int FIRST_SCAN = 1 << 16;

  final Analyzer analyzer;
  final BindingEngine engine;
  final InputParser parser;
  IncludeResolver includes;
  private final DefinitionIndexer definitions;
  private final boolean batch;
  private final EncodingNotes encodings = new EncodingNotes();

  /** In a {@code batch}, which keeps no results, large texts are streamed. */
  InputAnalyzer(Analyzer analyzer, boolean batch) {
    this.analyzer = analyzer;
    this.batch = batch;
    this.engine =
        new BindingEngine(
            analyzer.variables(),
            analyzer.tableFunctions(),
            analyzer.clearingFunctions(),
            analyzer.derivations());
    this.parser = new InputParser(analyzer, engine, batch);
    this.definitions = new DefinitionIndexer(parser, batch);
    this.includes = new IncludeResolver(parser, analyzer.variables());
  }

  Catalog newCatalog(boolean changes) {
    return new Catalog(engine, parser.namespace(Context.DEFAULT).database(), changes);
  }

  ParsedInput open(Input input, int rank) {
    return includes.started(parser.open(input, rank));
  }

  Indexer indexer(Namespace namespace) {
    return new Indexer(namespace, text -> parser.parser(namespace).dynamic(text));
  }

  /**
   * The catalog entries that the input makes. {@code seen} takes each statement that is read, which
   * in a batch may leave out the end of a long script.
   */
  List<CatalogEntry> index(ParsedInput parsed, Indexer indexer, Consumer<Statement> seen) {
    if (startsAnew(parsed, indexer.namespace())) {
      indexer.enter(parsed.namespace());
    }
    List<CatalogEntry> entries = new ArrayList<>();
    long nextScan =
        batch && parsed.isLong() && parsed.stream() == null && parsed.statements() == null
            ? FIRST_SCAN
            : Long.MAX_VALUE;
    try (StatementCursor cursor = includes.statements(parsed)) {
      for (Statement statement = cursor.next(); statement != null; statement = cursor.next()) {
        Interrupts.check();
        entries.addAll(definitions.index(statement, cursor, indexer));
        indexer.enter(
            Objects.requireNonNullElse(
                includes.namespaceAfter(statement, cursor.part()), indexer.namespace()));
        seen.accept(statement);
        if (statement.end() >= nextScan) {
          if (!mayDefine(parsed, statement.end())) {
            break;
          }
          nextScan = 4L * statement.end();
        }
      }
    }
    return entries;
  }

  /** Whether the rest of the script that is being read may define something. */
  private boolean mayDefine(ParsedInput parsed, int from) {
    Parser reading = parser.parser(parsed.namespace());
    return reading.substitutes() || reading.mayDefine(parsed.document().text().substring(from));
  }

  private static boolean startsAnew(ParsedInput parsed, Namespace current) {
    return parsed.setsNamespace() || parsed.namespace().dialect() != current.dialect();
  }

  /** Prepares the session for the input's statements. */
  void begin(ParsedInput parsed, ScriptSession session) {
    session.nextDocument();
    if (startsAnew(parsed, session.namespace())) {
      session.enter(parsed.namespace());
    }
  }

  StatementLineage analyze(
      Statement statement,
      ParsedInput parsed,
      ScriptSession session,
      ThreadContext thread,
      @Nullable Consumer<String> dependencies) {
    if (parsed.input() instanceof Input.Note note) {
      return new StatementLineage(
          note.file(),
          null,
          parsed.document().span(statement),
          "NOTE",
          Status.IGNORED,
          "",
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          List.of(note.diagnostic()));
    }
    if (parsed.isUnreadable() && statement instanceof Statement.Invalid invalid) {
      Span at = parsed.document().span(statement);
      Diagnostic cause =
          new Diagnostic(Diagnostic.Code.UNREADABLE, invalid.message(), at.line(), at.column());
      return FailureReport.of(statement, parsed.document(), parsed.statementName(), cause);
    }
    MigrationStep step =
        session.namespace().scope().migration()
            ? MigrationStepReader.read(statement, session.resolverAt(statement, parsed.document()))
            : null;
    StatementLineage lineage =
        session.analyze(
            statement,
            parsed.document(),
            parsed.statementName(),
            parsed.input() instanceof Input.View || parsed.input().context().target() != null,
            thread,
            dependencies);
    session.enter(
        Objects.requireNonNullElse(
            includes.namespaceAfter(statement, parsed), session.namespace()));
    RenderedScript rendered = parsed.rendered();
    lineage =
        encodings.add(
            rendered == null ? lineage : rendered.withGaps(lineage, statement, parsed.document()),
            statement,
            parsed);
    return step == null ? lineage : lineage.withMigration(step);
  }

  /** Hands over the routines, the variants that they call, and the tables. */
  static void finish(Catalog catalog, ReportSink sink) {
    Deque<RoutineAnalysis> callers = new ArrayDeque<>();
    for (Routine routine : catalog.routines()) {
      Interrupts.check();
      callers.add(routine.analysis(FixpointCell.Reader.DIRECT));
      RoutineLineage lineage = callers.getLast().lineage().get();
      sink.routine(routine.isGone() ? lineage.asGone() : lineage);
    }
    Set<String> variants = new HashSet<>();
    while (!callers.isEmpty()) {
      for (NestedCall call : callers.remove().summary().effects().calls().values()) {
        if (call.callee() instanceof RoutineCell cell
            && cell.variantId() != null
            && variants.add(cell.variantId())) {
          Interrupts.check();
          callers.add(cell.get());
          sink.variant(cell.variantLineage());
        }
      }
    }
    for (Table table : catalog.tables()) {
      Interrupts.check();
      sink.table(
          new TableInfo(
              table.label(),
              table.kind() == Table.Kind.VIEW,
              SymbolicString.display(table.shape(FixpointCell.Reader.DIRECT)).names()));
    }
  }
}
