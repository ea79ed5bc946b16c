package dev.calcitelineage.impact;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.Internal;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Reference;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.ReportSink;
import dev.calcitelineage.model.Resolution;
import dev.calcitelineage.model.RoutineKind;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.RoutineStatus;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.model.TableInfo;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One state of a workspace, cut down to what a {@link Diff} compares. It holds SQL with its
 * literals, which no answer shows.
 */
public final class Snapshot {
  private static final Set<String> ASSIGNING_KINDS = Set.of("DECLARE", "SET");

  final LineageGraph graph;

  /** The statements of each file, but for the ignored ones that name no column and set nothing. */
  final Map<String, List<StatementDigest>> files = new LinkedHashMap<>();

  /** The tables, columns and routines that are named and were not found, with where. */
  final Map<Node, List<Place>> missing = new LinkedHashMap<>();

  /** The tables and routines that are defined, and their columns. */
  final Set<Node> defined = new LinkedHashSet<>();

  /** What is certain to fail. */
  final List<Finding> failures;

  final List<Computation> computations = new ArrayList<>();

  /** By routine, the columns that take what it returns. */
  final SetMultimap<String, Taker> takers = LinkedHashMultimap.create();

  /**
   * A column that takes a value from a call.
   *
   * @param column which of the routine's columns it takes, or {@link Source#ROWS}; null if that may
   *     be any
   */
  record Taker(Node node, @Nullable String column) {}

  /** {@code known} is the graph of these very results, or null if it must be built. */
  private Snapshot(Consumer<ReportSink> run, InputTextIndex texts, @Nullable LineageGraph known) {
    GraphBuilder builder = new GraphBuilder();
    SnapshotSink collector = new SnapshotSink(texts, known == null ? builder : statement -> {});
    run.accept(collector);
    graph = known == null ? builder.build() : known;
    failures = collector.failureCollector.findings();
    collector.finish();
  }

  /**
   * The state that {@code run} hands to its sink. Literals that its results elide are not compared.
   */
  public static Snapshot collect(Consumer<ReportSink> run) {
    return new Snapshot(run, new InputTextIndex(Dialect.ANSI, List.of()), null);
  }

  /** The state that {@code run} finds in the inputs, whose literals are compared too. */
  public static Snapshot collect(
      Consumer<ReportSink> run, Dialect dialect, Iterable<? extends Input> inputs) {
    return new Snapshot(run, new InputTextIndex(dialect, inputs), null);
  }

  /** The state that an analysis finds. */
  public static Snapshot of(Analyzer analyzer, Iterable<? extends Input> inputs) {
    return collect(sink -> analyzer.analyze(inputs, sink), analyzer.dialect(), inputs);
  }

  /** The state that a report describes. */
  public static Snapshot of(Report report) {
    return collect(report::sendTo);
  }

  /**
   * The state of a report of these inputs, which shares the report's graph if there are no
   * migrations. That graph has them as they count for the final schema, and a diff compares them as
   * they are written.
   */
  @Internal
  public static Snapshot of(
      Report report,
      Supplier<LineageGraph> graph,
      Dialect dialect,
      Iterable<? extends Input> inputs) {
    boolean migrates = report.statements().stream().anyMatch(each -> each.migration() != null);
    return new Snapshot(
        report::sendTo, new InputTextIndex(dialect, inputs), migrates ? null : graph.get());
  }

  Stream<StatementDigest> statements() {
    return files.values().stream().flatMap(List::stream);
  }

  /** The statement in which a span starts. */
  @Nullable StatementDigest statementAt(String file, Span span) {
    for (StatementDigest statement : Lists.reverse(files.getOrDefault(file, List.of()))) {
      if (statement.source().holds(span.line(), span.column())) {
        return statement;
      }
    }
    return null;
  }

  private void miss(Node node, Place place) {
    Node marked = Node.of(node.kind(), node.table(), node.column(), true);
    missing.computeIfAbsent(marked, key -> new ArrayList<>()).add(place);
  }

  private final class SnapshotSink implements ReportSink {
    private final ReportSink builder;
    private final FailureCollector failureCollector = new FailureCollector();
    private final InputTextIndex texts;

    /** Where the statements start that define routines. The routines stand in for them. */
    private final Set<Place> defining = new HashSet<>();

    /** Calls give the names under which callers see a routine's columns, and routines their own. */
    private final Map<String, List<String>> routineColumns = new HashMap<>();

    private final List<Taking> takings = new ArrayList<>();

    private record Taking(String routine, boolean rows, int position, Node node) {}

    /**
     * The tables that partly resolved statements read. Definitions arrive last, so only then is it
     * known which are missing.
     */
    private final Map<String, List<Place>> read = new LinkedHashMap<>();

    SnapshotSink(InputTextIndex texts, ReportSink builder) {
      this.builder = builder;
      this.texts = texts;
    }

    @Override
    public void statement(StatementLineage statement) {
      builder.statement(statement);
      failureCollector.statement(statement);
      if (statement.status() != Status.IGNORED
          || !statement.references().isEmpty()
          || ASSIGNING_KINDS.contains(statement.kind())) {
        // Rows of constants are data, of which a dump may hold more than fits in memory.
        boolean data =
            statement.kind().equals("INSERT")
                && statement.reads().isEmpty()
                && statement.calls().isEmpty()
                && statement.status() != Status.ERROR;
        StatementText text =
            data
                ? new StatementText("", statement.span(), Dialect.ANSI, false)
                : texts.of(statement);
        StatementDigest digest = StatementDigest.of(statement, text);
        files.computeIfAbsent(statement.file(), key -> new ArrayList<>()).add(digest);
        boolean computes = !statement.outputs().isEmpty() || (!digest.isDdl() && !digest.isError());
        if (!data && computes && !texts.isLog(statement.file())) {
          computations.add(Computation.of(statement, digest.purpose(), text));
        }
      }
      noteTakers(statement.outputs(), statement.calls());
      noteMissingRoutines(Place.of(statement), statement.calls());
      if (statement.status() != Status.ANALYZED) {
        noteMissing(
            Place.of(statement),
            lacked(statement.reads(), statement.diagnostics()),
            statement.references(),
            statement.outputs());
      }
    }

    /** The reads that a diagnostic is about. A migration also reads tables that later ones drop. */
    private static List<String> lacked(List<String> reads, List<Diagnostic> diagnostics) {
      Set<String> words = new HashSet<>();
      for (Diagnostic diagnostic : diagnostics) {
        if (diagnostic.code() == Diagnostic.Code.UNKNOWN_TABLE) {
          words.addAll(CauseFinder.words(diagnostic.message()));
        }
      }
      return words.isEmpty()
          ? List.of()
          : reads.stream()
              .filter(table -> words.contains(Iterables.getLast(CauseFinder.words(table), "")))
              .toList();
    }

    private void noteTakers(List<Output> outputs, List<Call> calls) {
      if (!calls.isEmpty()) {
        outputs.forEach(
            output ->
                noteTakers(
                    Computation.rowsOf(output), output.columns(), output.rowInputs(), calls));
      }
    }

    private void noteTakers(
        Node rows, List<ColumnLineage> columns, Inputs rowInputs, List<Call> calls) {
      columns.forEach(
          column -> noteTaker(rows.with(column.name(), List.of()), column.inputs(), calls));
      noteTaker(rows, rowInputs, calls);
    }

    private void noteTaker(Node node, Inputs inputs, List<Call> calls) {
      for (Source source : inputs.immediate()) {
        Integer index = source.call();
        if (index != null && index >= 0 && index < calls.size()) {
          Call call = calls.get(index);
          boolean rows = source.column() == null && call.kind() == RoutineKind.TABLE;
          takings.add(
              new Taking(
                  call.routine(),
                  rows,
                  source.column() == null ? -1 : call.columns().indexOf(source.column()),
                  node));
        }
      }
    }

    void finish() {
      read.forEach(
          (table, places) -> {
            Node rows = Node.of(Node.Kind.TABLE, table, null, false);
            if (!defined.contains(rows)) {
              places.forEach(place -> miss(rows, place));
            }
          });
      computations.removeIf(each -> defining.contains(each.place()));
      for (Taking taking : takings) {
        List<String> columns = routineColumns.getOrDefault(taking.routine, List.of());
        String column = taking.position < 0 ? null : Iterables.get(columns, taking.position, null);
        takers.put(taking.routine, new Taker(taking.node, taking.rows ? Source.ROWS : column));
      }
    }

    @Override
    public void routine(RoutineLineage routine) {
      builder.routine(routine);
      failureCollector.routine(routine);
      List<String> columns = routine.columns().stream().map(ColumnLineage::name).toList();
      define(Node.Kind.ROUTINE, routine.name(), columns);
      routineColumns.put(routine.name(), columns);
      noteMissing(routine);
      noteTakers(routine.outputs(), routine.calls());
      noteTakers(
          Node.of(Node.Kind.ROUTINE, routine.name(), null, false),
          routine.columns(),
          routine.rowInputs(),
          routine.calls());
      StatementDigest holder = statementAt(routine.file(), routine.span());
      StatementText text = new StatementText(routine.sql(), routine.span(), Dialect.ANSI, false);
      if (holder != null) {
        text = holder.source().part(routine.span(), routine.sql());
        if (holder.place().kind().startsWith("CREATE_")) {
          defining.add(holder.place());
        }
      }
      computations.add(Computation.of(routine, text));
    }

    @Override
    public void variant(RoutineLineage variant) {
      builder.variant(variant);
      failureCollector.variant(variant);
      noteMissing(variant);
    }

    private void noteMissing(RoutineLineage routine) {
      Place place = Place.of(routine);
      noteMissingRoutines(place, routine.calls());
      if (routine.status() != RoutineStatus.ANALYZED) {
        noteMissing(
            place,
            lacked(routine.reads(), routine.diagnostics()),
            routine.references(),
            routine.outputs());
        noteMissing(place, routine.columns(), routine.rows());
      }
    }

    @Override
    public void table(TableInfo table) {
      builder.table(table);
      define(Node.Kind.TABLE, table.name(), table.columns());
    }

    private void define(Node.Kind kind, String name, List<String> columns) {
      defined.add(Node.of(kind, name, null, false));
      columns.forEach(column -> defined.add(Node.of(kind, name, column, false)));
    }

    private void noteMissing(
        Place place, List<String> reads, List<Reference> references, List<Output> outputs) {
      reads.forEach(table -> read.computeIfAbsent(table, key -> new ArrayList<>()).add(place));
      for (Reference reference : references) {
        if (reference.unresolved()) {
          miss(Node.of(Node.Kind.TABLE, reference.table(), reference.column(), true), place);
        }
      }
      for (Output output : outputs) {
        if (output.unresolved() && output.target() != null) {
          miss(Node.of(Node.Kind.TABLE, output.target(), null, true), place);
        }
        noteMissing(place, output.columns(), output.rows());
      }
    }

    /** A call of an unknown scalar function need not lower the status, so every place counts. */
    private void noteMissingRoutines(Place place, List<Call> calls) {
      for (Call call : calls) {
        if (call.resolution() == Resolution.NOT_FOUND
            || call.resolution() == Resolution.AMBIGUOUS) {
          miss(Node.of(Node.Kind.ROUTINE, call.routine(), null, true), place);
        }
      }
    }

    private void noteMissing(Place place, List<ColumnLineage> columns, List<Source> rows) {
      for (Source source :
          Iterables.concat(
              rows, Iterables.concat(Lists.transform(columns, ColumnLineage::sources)))) {
        if (source.unresolved() && source.column() != null) {
          String table = Objects.requireNonNullElse(source.table(), Node.NO_TABLE);
          miss(Node.of(Node.Kind.TABLE, table, source.column(), true), place);
        }
      }
    }
  }
}
