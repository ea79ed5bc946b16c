package dev.calcitelineage.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ElisionPropertyTest {
  /** A constant of a comparison, in plain SQL or in a body in dollar quotes. */
  static final Pattern COMPARED =
      Pattern.compile(
          "(?i)(?<=(?:WHERE|AND|OR|WHEN|ON|IF) [a-z_.]{1,30} [=<>] )(?:'[\\w -]*+'|\\d++)(?=[\\s;)])");

  @Test
  void elidingKeepsEveryPositionAndEveryEdge() {
    int changed = 0;
    for (Sample sample : Seeds.own()) {
      List<StatementLineage> shown = analyze(sample, true).statements();
      List<StatementLineage> elided = analyze(sample, false).statements();
      assertThat(elided).hasSameSizeAs(shown);
      for (int i = 0; i < shown.size(); i++) {
        assertThat(lineage(elided.get(i))).as(sample.text()).isEqualTo(lineage(shown.get(i)));
        String sql = shown.get(i).sql();
        String stars = elided.get(i).sql();
        assertThat(stars).hasSameSizeAs(sql);
        assertThat(
                IntStream.range(0, sql.length())
                    .allMatch(at -> stars.charAt(at) == '*' || stars.charAt(at) == sql.charAt(at)))
            .as(stars)
            .isTrue();
        changed += stars.equals(sql) ? 0 : 1;
      }
    }
    assertThat(changed).isGreaterThan(200);
  }

  @Test
  void noConstantOfAComparisonComesOut() {
    int marked = 0;
    for (Sample sample : Seeds.own()) {
      Sample with =
          new Sample(sample.dialect(), COMPARED.matcher(sample.text()).replaceAll("'qzxmark'"));
      if (!with.equals(sample)) {
        marked++;
        assertThat(analyze(with, false).toString())
            .as(with.text())
            .doesNotContainIgnoringCase("qzxmark");
      }
    }
    assertThat(marked).isGreaterThan(30);
  }

  private static Report analyze(Sample sample, boolean literals) {
    return Analyzer.builder()
        .dialect(sample.dialect())
        .literals(literals)
        .threads(1)
        .build()
        .analyze(List.of(Input.sql("a.sql", sample.text())));
  }

  /** All but text, which the names of unaliased columns and of programs are. */
  private static List<Object> lineage(StatementLineage statement) {
    return List.of(
        statement.status(),
        statement.span(),
        statement.outputs().stream()
            .map(
                output ->
                    List.of(
                        edges(output.rows()),
                        output.columns().stream().map(column -> edges(column.sources())).toList()))
            .toList());
  }

  private static List<String> edges(List<Source> sources) {
    return sources.stream()
        .map(
            source ->
                source.name().replaceAll("'[^']*'|^(program \\w+|\\w+ [^.]*)", "") + source.role())
        .toList();
  }
}
