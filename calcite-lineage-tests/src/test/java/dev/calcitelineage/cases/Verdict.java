package dev.calcitelineage.cases;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.RoutineKind;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares a case's expectations with what is reported. */
final class Verdict {
  private final Case expected;
  private final StatementLineage statement;
  private final List<String> faults = new ArrayList<>();
  private int checks;

  private Verdict(Case expected) {
    this.expected = expected;
    Report report = expected.analyzer().analyze(expected.inputs());
    this.statement = Iterables.getLast(report.statements());
    report.statements().stream()
        .flatMap(any -> any.diagnostics().stream())
        .filter(diagnostic -> diagnostic.code() == Diagnostic.Code.INTERNAL)
        .forEach(diagnostic -> faults.add(diagnostic.message()));
  }

  /** Empty if all is as expected. */
  static List<String> faults(Case expected) {
    Verdict verdict = new Verdict(expected);
    verdict.checkColumns();
    verdict.checkCalls();
    verdict.checkLists();
    if (verdict.checks != expected.lines("--=").size() || verdict.checks == 0) {
      verdict.faults.add("an expectation is missing or not understood");
    }
    if (!verdict.faults.isEmpty() && !verdict.statement.diagnostics().isEmpty()) {
      verdict.faults.add(
          verdict.statement.diagnostics().stream().map(Diagnostic::message).toList().toString());
    }
    return verdict.faults;
  }

  private Stream<Source> allSources() {
    return statement.outputs().stream()
        .flatMap(
            output ->
                Stream.concat(
                    output.rows().stream(),
                    output.columns().stream().flatMap(column -> column.sources().stream())))
        .filter(source -> source.column() != null);
  }

  private static Stream<String> direct(List<Source> sources) {
    return sources.stream()
        .filter(source -> source.column() != null && source.role().isDirect())
        .map(source -> source.name() + " " + source.role().name().charAt(0));
  }

  private void checkColumns() {
    List<String[]> wanted =
        expected.lines("--=").stream()
            .filter(line -> line.contains("<-"))
            .map(line -> line.split(" *<- *", -1))
            .toList();
    checks += wanted.size();
    List<String> names = new ArrayList<>();
    List<List<Source>> sources = new ArrayList<>();
    boolean written = statement.outputs().stream().anyMatch(output -> output.target() != null);
    for (Output output : statement.outputs()) {
      for (ColumnLineage column : output.columns()) {
        String name = (output.target() == null ? "" : output.target() + ".") + column.name();
        if (!written || !names.contains(name)) {
          names.add(name);
          sources.add(new ArrayList<>());
        }
        sources.get(names.lastIndexOf(name)).addAll(column.sources());
      }
    }
    for (int i = 0; i < wanted.size(); i++) {
      String name = wanted.get(i)[0];
      int at = written ? Iterables.indexOf(names, other -> names(name, other)) : i;
      if (names.size() != wanted.size() || at < 0 || !names(name, names.get(at))) {
        faults.add(
            "columns: wanted " + wanted.stream().map(line -> line[0]).toList() + ", got " + names);
        return;
      }
      compare(name, items(wanted.get(i)[1]), direct(sources.get(at)));
    }
  }

  private void checkCalls() {
    List<String> wanted = expected.lines("--= call ");
    List<Call> calls =
        statement.calls().stream().filter(call -> call.kind() == RoutineKind.TABLE).toList();
    int lines = wanted.size() + expected.lines("--= no calls").size();
    checks += lines;
    if (lines > 0 && wanted.size() != calls.size()) {
      faults.add(
          "calls: wanted " + wanted.size() + ", got " + calls.stream().map(Call::routine).toList());
      return;
    }
    for (int i = 0; i < wanted.size(); i++) {
      List<String> words = Splitter.on(' ').splitToList(wanted.get(i));
      Call call = calls.get(i);
      compare(
          "call",
          List.of(words.get(0) + " " + words.get(1)),
          Stream.of(call.routine() + " " + call.resolution()));
      for (String pair : words.subList(2, words.size())) {
        String[] sides = pair.split("=", 2);
        Stream<String> bound =
            call.arguments().stream()
                .filter(argument -> sides[0].equalsIgnoreCase(argument.parameter()))
                .flatMap(argument -> direct(argument.sources()));
        compare(pair, List.of(sides[1] + " I"), bound);
      }
    }
  }

  private void checkLists() {
    for (String line : expected.lines("--= indirect")) {
      checks++;
      List<String> wanted =
          items(line).stream().map(item -> item.replaceFirst("(\\S+) (.*)", "$2 $1")).toList();
      compare(
          "indirect",
          wanted,
          allSources()
              .filter(source -> !source.role().isDirect())
              .map(source -> source.name() + " " + source.role()));
    }
    check("status", Stream.of(statement.status().name()));
    check("reads", statement.reads().stream());
    check(
        "references",
        statement.references().stream()
            .map(reference -> reference.table() + "." + reference.column()));
    check(
        "diagnostics",
        statement.diagnostics().stream().map(diagnostic -> diagnostic.code().name()));
    check("assumed", allSources().filter(Source::assumed).map(Source::name));
    check("unresolved", allSources().filter(Source::unresolved).map(Source::name));
    check("targets", statement.outputs().stream().map(Output::target).filter(Objects::nonNull));
  }

  private void check(String what, Stream<String> got) {
    for (String line : expected.lines("--= " + what)) {
      if (!line.contains("<-")) {
        checks++;
        compare(what, items(line), got);
      }
    }
  }

  private static List<String> items(String list) {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(list);
  }

  private void compare(String what, List<String> wanted, Stream<String> reported) {
    List<String> got = reported.distinct().sorted().toList();
    if (wanted.size() != got.size()
        || !wanted.stream().allMatch(one -> got.stream().anyMatch(other -> names(one, other)))) {
      faults.add(what + ": wanted " + wanted + ", got " + got);
    }
  }

  private boolean names(String wanted, String got) {
    return ("." + expected.fold(got)).endsWith("." + expected.fold(wanted));
  }
}
