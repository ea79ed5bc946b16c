package dev.calcitelineage.proof.program;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.StatementLineage;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A count of a view's rows is explained by the statement's reads and the view's join, and needs
 * both.
 */
class RowCountProofTest {
  private static final String MISS = "s0.id changes h1 in one of [id, a, b, c, d]";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO h0 (a) SELECT a FROM joined; GET DIAGNOSTICS n = ROW_COUNT",
        "SELECT CAST(count(*) AS bigint) INTO n FROM joined"
      })
  void eachStepFromTheJoinToTheCountIsNeeded(String counting) throws SQLException {
    ProgramProof.Evidence evidence = run(counting);
    List<StatementLineage> unread =
        evidence.statements().stream().map(RowCountProofTest::withoutReads).toList();

    assertThat(evidence.misses(source -> true)).isEmpty();
    assertThat(evidence.misses(source -> source.role() != Role.JOIN)).contains(MISS);
    assertThat(
            new ProgramProof.Evidence(evidence.trial(), unread, evidence.attached())
                .misses(source -> true))
        .contains(MISS);
    assertThat(
            new ProgramProof.Evidence(
                    evidence.trial(), evidence.statements(), ArrayListMultimap.create())
                .misses(source -> true))
        .contains(MISS);
  }

  private static ProgramProof.Evidence run(String counting) throws SQLException {
    Engine engine = new PostgresEngine();
    Program program =
        new Program(
            List.of("CREATE VIEW joined AS SELECT s1.a FROM s1 JOIN s0 ON s0.id < 10 + s1.id"),
            "DO $$ DECLARE n bigint; BEGIN " + counting + "; INSERT INTO h1 (a) VALUES (n); END $$",
            List.of());
    ProgramProof proof = new ProgramProof(engine);
    proof.add(
        new ProgramWorld(
            0, ProgramWorld.generate(engine, 0).tables(), List.of(), List.of(program)));
    assertThat(proof.refused).isEmpty();
    assertThat(proof.misses).isEmpty();
    return proof.sample.get(0);
  }

  private static StatementLineage withoutReads(StatementLineage one) {
    return new StatementLineage(
        one.file(),
        one.name(),
        one.span(),
        one.kind(),
        one.status(),
        one.sql(),
        List.of(),
        one.references(),
        one.outputs(),
        one.calls(),
        one.diagnostics());
  }
}
