package dev.calcitelineage.fuzz;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the analyzer may never do, whatever the text. */
final class Faults {
  private static final Pattern PLACE_IN_CODE = Pattern.compile("\\w+\\.java:\\d+");

  /** A fault. Two with the same {@code kind} are taken to have one cause. */
  record Fault(String kind, String detail) {}

  private final List<String> lines;
  private final List<Fault> found = new ArrayList<>();

  private Faults(String text) {
    // A lone CR ends a line only in a text that has no LF.
    lines = Splitter.on(text.contains("\n") ? '\n' : '\r').splitToList(text);
  }

  /** Analyses a sample, and gives the first fault. */
  static Optional<Fault> of(Sample sample) {
    Analyzer analyzer = Analyzer.builder().dialect(sample.dialect()).threads(1).build();
    try {
      return in(analyzer.analyze(List.of(Input.sql("fuzz.sql", sample.text()))), sample.text());
    } catch (RuntimeException | AssertionError e) {
      String place =
          Arrays.stream(e.getStackTrace())
              .map(Object::toString)
              .filter(frame -> frame.contains("dev.calcitelineage."))
              .findFirst()
              .orElse("");
      return Optional.of(
          new Fault(
              e.getClass().getSimpleName() + " at " + place, Throwables.getStackTraceAsString(e)));
    }
  }

  /** The first fault in the report on a text. */
  static Optional<Fault> in(Report report, String text) {
    Faults faults = new Faults(text);
    for (StatementLineage statement : report.statements()) {
      faults.span("statement", statement.span());
      faults.parts(statement.outputs(), statement.calls(), statement.diagnostics());
    }
    for (RoutineLineage routine : report.routines()) {
      faults.span("routine", routine.span());
      faults.columns(routine.columns());
      faults.parts(routine.outputs(), routine.calls(), routine.diagnostics());
    }
    return faults.found.stream().findFirst();
  }

  /** Drops tokens for as long as the same kind of fault remains. */
  static Sample shrink(Sample sample, Fault fault) {
    List<String> tokens = sample.tokens();
    for (int size = tokens.size() / 2; size > 0; size = size > 8 ? size / 2 : size - 1) {
      for (int at = tokens.size() - size; at >= 0; at -= size > 8 ? size / 2 : 1) {
        List<String> fewer = new ArrayList<>(tokens);
        fewer.subList(at, Math.min(at + size, fewer.size())).clear();
        if (of(sample.with(fewer)).filter(same -> same.kind().equals(fault.kind())).isPresent()) {
          tokens = fewer;
        }
      }
    }
    return sample.with(tokens);
  }

  /** A fault with the least text that shows it. */
  static String describe(Sample sample, Fault fault) {
    return fault.kind()
        + "\n-- dialect: "
        + sample.dialect()
        + "\n"
        + shrink(sample, fault).text()
        + "\n"
        + fault.detail();
  }

  private void parts(List<Output> outputs, List<Call> calls, List<Diagnostic> diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
      if (diagnostic.code() == Diagnostic.Code.INTERNAL) {
        Matcher place = PLACE_IN_CODE.matcher(diagnostic.message());
        found.add(
            new Fault("INTERNAL at " + (place.find() ? place.group() : "?"), diagnostic.message()));
      }
      if (!holds(diagnostic.line(), diagnostic.column())) {
        found.add(new Fault(diagnostic.code() + " outside the text", diagnostic.toString()));
      }
    }
    outputs.forEach(output -> columns(output.columns()));
    calls.forEach(call -> span("call", call.span()));
  }

  private void columns(List<ColumnLineage> columns) {
    columns.stream()
        .map(ColumnLineage::span)
        .filter(Objects::nonNull)
        .forEach(span -> span("column", span));
  }

  private void span(String owner, Span span) {
    if (!holds(span.line(), span.column()) || !holds(span.endLine(), span.endColumn())) {
      found.add(new Fault(owner + " outside the text", span.toString()));
    } else if (span.endLine() < span.line()
        || (span.endLine() == span.line() && span.endColumn() < span.column())) {
      found.add(new Fault(owner + " ends before it starts", span.toString()));
    }
  }

  private boolean holds(int line, int column) {
    return line >= 1
        && line <= lines.size()
        && column >= 1
        && column <= lines.get(line - 1).length() + 1;
  }
}
