package dev.calcitelineage.workspace;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import java.util.List;

/** Short ways to state and read lineage in tests. */
final class Lineages {
  static final Analyzer POSTGRES = Analyzer.builder().dialect(Dialect.POSTGRES).threads(1).build();

  private Lineages() {}

  static StatementLineage last(Report report) {
    return report.statements().get(report.statements().size() - 1);
  }

  /** The names of the sources of a column of the statement's first output. */
  static List<String> sources(StatementLineage statement, int column) {
    return statement.outputs().get(0).columns().get(column).sources().stream()
        .map(Source::name)
        .distinct()
        .toList();
  }

  static Input.Script row(int line, String session, String sql) {
    return new Input.Script(
        "log.csv", new Context(null, null, List.of(), session), () -> sql, line, null);
  }
}
