package dev.calcitelineage.proof;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.calcitelineage.ingest.TestDatabase;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Whenever a change of one source column changes a result on PostgreSQL, the lineage names that
 * column. {@code -Dproof.worlds} and {@code -Dproof.seed} choose the size and the first world.
 */
class ProofTest {
  private static final int WORLDS = Integer.getInteger("proof.worlds", 6);
  private static final Proof PROOF = new Proof();

  /** The first queries that were run, each with its lineage. */
  private static final Map<Experiment.Observed, Output> SAMPLE = new LinkedHashMap<>();

  @BeforeAll
  static void run() throws SQLException {
    long seed = Long.getLong("proof.seed", 0);
    try (TestDatabase database = TestDatabase.postgres();
        Connection connection = database.connect()) {
      for (int i = 0; i < WORLDS; i++) {
        World world = World.generate(seed + i);
        Map<Experiment.Observed, Output> judged =
            PROOF.add(world, Experiment.run(connection, world));
        if (SAMPLE.size() < 500) {
          SAMPLE.putAll(judged);
        }
      }
    }
    System.out.println(PROOF);
  }

  @Test
  void everyEffectIsInTheLineage() {
    assertThat(Proof.shortest(PROOF.misses, 5)).isEmpty();
  }

  @Test
  void theQueriesRunAndReactToChanges() {
    assertThat(PROOF.flawed.size())
        .as("%s", Proof.shortest(PROOF.flawed, 3))
        .isLessThanOrEqualTo(PROOF.queries / 100);
    assertThat(PROOF.sensitive).isGreaterThan(PROOF.queries * 3 / 4);
  }

  /** Lineage that names everything would have no miss either. */
  @Test
  void mostDirectEdgesShowAnEffect() {
    assertThat(PROOF.effectiveEdges).isGreaterThan(PROOF.directEdges / 2);
  }

  @Test
  void aDroppedEdgeIsAMiss() {
    Map.Entry<Experiment.Observed, Output> query =
        SAMPLE.entrySet().stream()
            .filter(one -> markOfFirstColumn(one.getKey()).isPresent())
            .findFirst()
            .orElseThrow();
    Change.Place place = markOfFirstColumn(query.getKey()).orElseThrow();
    Output lineage = query.getValue();
    ColumnLineage first = lineage.columns().get(0);
    List<ColumnLineage> columns = new ArrayList<>(lineage.columns());
    columns.set(0, without(first, source -> source.role().isDirect() && place.isNamedBy(source)));

    assertThat(Judge.misses(query.getKey(), lineage)).isEmpty();
    assertThat(Judge.misses(query.getKey(), with(columns, lineage.rows())))
        .singleElement()
        .asString()
        .startsWith(place + " ");
  }

  @TestFactory
  Stream<DynamicTest> theLossOfAnyRoleIsAMiss() {
    return Arrays.stream(Role.values())
        .map(
            role ->
                DynamicTest.dynamicTest(
                    role.name(),
                    () -> {
                      Predicate<Source> lost = source -> source.role() == role;
                      assertThat(SAMPLE.entrySet())
                          .anyMatch(
                              query -> {
                                List<ColumnLineage> columns =
                                    query.getValue().columns().stream()
                                        .map(column -> without(column, lost))
                                        .toList();
                                return !Judge.misses(
                                        query.getKey(),
                                        with(
                                            columns,
                                            query.getValue().rows().stream()
                                                .filter(lost.negate())
                                                .toList()))
                                    .isEmpty();
                              });
                    }));
  }

  private static Optional<Change.Place> markOfFirstColumn(Experiment.Observed observed) {
    return Maps.filterValues(observed.after, result -> result.isMarked(0)).keySet().stream()
        .map(Change::place)
        .findFirst();
  }

  private static ColumnLineage without(ColumnLineage column, Predicate<Source> lost) {
    return new ColumnLineage(
        column.name(),
        Inputs.of(column.sources().stream().filter(lost.negate()).toList()),
        null,
        null);
  }

  private static Output with(List<ColumnLineage> columns, List<Source> rows) {
    return new Output(null, Output.Kind.RESULT, false, columns, Inputs.of(rows));
  }
}
