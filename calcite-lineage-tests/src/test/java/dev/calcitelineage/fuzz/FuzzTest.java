package dev.calcitelineage.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A seeded sample of the fuzzing. {@code -Dfuzz.inputs} and {@code -Dfuzz.seed} choose another. */
class FuzzTest {
  private static final Duration HANG = Duration.ofSeconds(60);

  @Test
  void noMutantIsAFault() {
    List<Sample> seeds = Seeds.own();
    Mutator mutator = new Mutator(seeds);
    Random random = new Random(Long.getLong("fuzz.seed", 0));
    Map<String, String> findings = new TreeMap<>();
    for (int left = Integer.getInteger("fuzz.inputs", 5_000); left > 0; left--) {
      Sample seed = seeds.get(random.nextInt(seeds.size()));
      Dialect dialect =
          random.nextInt(4) == 0
              ? Dialect.values()[random.nextInt(Dialect.values().length)]
              : seed.dialect();
      Sample mutant =
          mutator.mutate(new Sample(dialect, seed.text()), 1 + random.nextInt(4), random);
      faultOf(mutant)
          .ifPresent(
              fault ->
                  findings.computeIfAbsent(fault.kind(), kind -> Faults.describe(mutant, fault)));
    }
    assertThat(findings.values()).isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> earlierFindingsStayMended() {
    return Seeds.findings().stream()
        .map(
            sample ->
                DynamicTest.dynamicTest(
                    sample.text(), () -> assertThat(faultOf(sample)).isEmpty()));
  }

  @Test
  void aSpanOutsideTheTextIsAFault() {
    Report report =
        Analyzer.of(Dialect.ANSI).analyze(List.of(Input.sql("a.sql", "SELECT a FROM t")));
    assertThat(Faults.in(report, "SELECT a FROM t")).isEmpty();
    assertThat(Faults.in(report, "SELECT a FROM "))
        .map(Faults.Fault::kind)
        .contains("statement outside the text");
  }

  @Test
  void anInternalDiagnosticIsAFault() {
    Diagnostic internal = new Diagnostic(Diagnostic.Code.INTERNAL, "failed in Joins.java:7", 1, 1);
    StatementLineage statement =
        new StatementLineage(
            "a.sql",
            null,
            new Span(1, 1, 1, 2),
            "SELECT",
            Status.ERROR,
            "x",
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(internal));
    assertThat(Faults.in(new Report(List.of(statement), List.of(), List.of()), "x"))
        .map(Faults.Fault::kind)
        .contains("INTERNAL at Joins.java:7");
  }

  private static Optional<Faults.Fault> faultOf(Sample sample) {
    return assertTimeoutPreemptively(HANG, () -> Faults.of(sample), sample::toString);
  }
}
