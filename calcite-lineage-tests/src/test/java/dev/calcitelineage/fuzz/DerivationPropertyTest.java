package dev.calcitelineage.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.graph.Traverser;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Derivation;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds of the derivations of all our own SQL. */
class DerivationPropertyTest {
  @Test
  void gatheringThemChangesNoResultAndShowsNoConstant() {
    int steps = 0;
    for (Sample sample : Seeds.own()) {
      String sql = ElisionPropertyTest.COMPARED.matcher(sample.text()).replaceAll("'qzxmark'");
      Report gathered = analyze(sample.dialect(), sql, true);
      assertThat(results(gathered))
          .as(sql)
          .isEqualTo(results(analyze(sample.dialect(), sql, false)));
      List<Derivation> writes =
          columns(gathered)
              .flatMap(column -> column.writes().stream())
              .map(ColumnLineage.Write::derivation)
              .toList();
      for (Derivation step :
          Traverser.<Derivation>forGraph(each -> each.basis().steps()).breadthFirst(writes)) {
        steps++;
        assertThat(step.label() + step.expression() + step.basis().sources() + step.basis().calls())
            .as(sql)
            .doesNotContain("qzxmark");
      }
    }
    assertThat(steps).isGreaterThan(1000);
  }

  private static Report analyze(Dialect dialect, String sql, boolean derivations) {
    return Analyzer.builder()
        .dialect(dialect)
        .derivations(derivations)
        .threads(1)
        .build()
        .analyze(List.of(Input.sql("a.sql", sql)));
  }

  private static Stream<Output> outputs(Report report) {
    return report.statements().stream().flatMap(statement -> statement.outputs().stream());
  }

  private static Stream<ColumnLineage> columns(Report report) {
    return Stream.concat(
        outputs(report).flatMap(output -> output.columns().stream()),
        report.routines().stream().flatMap(routine -> routine.columns().stream()));
  }

  /** The order of a column's sources is left out. */
  private static List<Object> results(Report report) {
    return List.of(
        report.statements().stream()
            .map(
                statement ->
                    List.of(statement.status(), statement.diagnostics(), statement.references()))
            .toList(),
        outputs(report).map(output -> Set.copyOf(output.rows())).toList(),
        columns(report)
            .map(
                column ->
                    Arrays.asList(column.name(), column.expression(), Set.copyOf(column.sources())))
            .toList());
  }
}
