package dev.calcitelineage.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Routines that are given as a name, parameters and a body, as a catalog's export has them. */
class BareBodyTest {
  private static final String TABLES =
      "CREATE TABLE orders (id int, net int); CREATE TABLE t (x int, y int);";

  @Test
  void parametersBindByPositionNameAndDefault() {
    StatementLineage call =
        call(
            "postgres",
            "(p int, rate int DEFAULT 1, extra int DEFAULT 0)",
            "SELECT net * rate + extra AS v FROM orders WHERE id = p",
            "SELECT v FROM t, h(x, rate => y)");
    assertThat(call.status()).isEqualTo(Status.ANALYZED);
    assertThat(sources(call))
        .containsExactlyInAnyOrder(
            "net TRANSFORMATION", "y TRANSFORMATION", "id FILTER", "x FILTER");
  }

  @Test
  void proceduralBody() {
    StatementLineage call =
        call(
            "postgres",
            "(p int)",
            "BEGIN IF p > 0 THEN RETURN QUERY SELECT net FROM orders; END IF; END",
            "SELECT net FROM t, h(x)");
    assertThat(call.status()).isEqualTo(Status.ANALYZED);
    assertThat(sources(call)).containsExactlyInAnyOrder("net IDENTITY", "x FILTER");
  }

  @Test
  void bodyAsTransactSqlStoresIt() {
    StatementLineage call =
        call(
            "tsql",
            "(@p int)",
            "RETURN (SELECT net FROM orders WHERE id = @p)",
            "SELECT net FROM t CROSS APPLY h(x)");
    assertThat(call.status()).isEqualTo(Status.ANALYZED);
    assertThat(sources(call)).containsExactlyInAnyOrder("net IDENTITY", "id FILTER", "x FILTER");
  }

  @Test
  void unknownParametersTakeAnyArgument() {
    StatementLineage call =
        call("postgres", null, "SELECT net FROM orders WHERE id = p", "SELECT net FROM t, h(x, y)");
    assertThat(call.status()).isEqualTo(Status.PARTIALLY_ANALYZED);
    assertThat(call.diagnostics().get(0).message())
        .contains("parameters of 'public.h' are not known");
    assertThat(sources(call))
        .containsExactlyInAnyOrder("net IDENTITY", "id FILTER", "x FILTER?", "y FILTER?");
  }

  @Test
  void unknownParametersAreCertainByPositionOrName() {
    StatementLineage call =
        call(
            "postgres",
            null,
            "SELECT net + $1 AS v FROM orders WHERE id = p",
            "SELECT v FROM t, h(x, p => y)");
    assertThat(call.status()).isEqualTo(Status.ANALYZED);
    assertThat(sources(call))
        .containsExactlyInAnyOrder(
            "net TRANSFORMATION", "x TRANSFORMATION", "id FILTER", "y FILTER");
  }

  @Test
  void argumentThatReachesNoFreeNameIsAssumedToReachEveryColumn() {
    StatementLineage call =
        call("postgres", null, "SELECT net FROM gone WHERE id = p", "SELECT net FROM t, h(x)");
    assertThat(sources(call))
        .containsExactlyInAnyOrder("net IDENTITY", "x TRANSFORMATION?", "id FILTER", "p FILTER");
  }

  @Test
  void missingFunctionNamesTheNearest() {
    StatementLineage call = call("postgres", "()", "SELECT 1", "SELECT * FROM other.h()");
    assertThat(call.diagnostics().get(0).message()).contains("did you mean public.h?");
  }

  private static StatementLineage call(String dialect, String parameters, String body, String sql) {
    List<Input> inputs =
        List.of(
            Input.sql("tables.sql", TABLES),
            new Input.Routine("routines.csv", Context.DEFAULT, List.of("h"), parameters, body),
            Input.sql("query.sql", sql));
    Analyzer analyzer = Analyzer.builder().dialect(Dialect.named(dialect)).threads(1).build();
    return Iterables.getLast(analyzer.analyze(inputs).statements());
  }

  /** The column and role of each source, with a question mark if it is assumed. */
  private static List<String> sources(StatementLineage call) {
    Output output = call.outputs().get(0);
    return Stream.concat(output.columns().get(0).sources().stream(), output.rows().stream())
        .map(source -> source.column() + " " + source.role() + (source.assumed() ? "?" : ""))
        .toList();
  }
}
