package dev.calcitelineage.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.workspace.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Flyway's files are ordered by version, wherever they stand. */
class MigrationOrderTest {
  @Test
  void aVersionWithNoDescriptionTakesItsPlace() {
    assertThat(sorted("a/R__views.sql", "a/V2__b.sql", "b/V1_1.sql", "b/V1.sql"))
        .containsExactly("b/V1.sql", "b/V1_1.sql", "a/V2__b.sql", "a/R__views.sql");
  }

  @Test
  void aBaselineNeedsItsDescription() {
    assertThat(sorted("V3__c.sql", "x__y/B1.sql", "B2__base.sql"))
        .containsExactly("B2__base.sql", "x__y/B1.sql", "V3__c.sql");
  }

  private static List<String> sorted(String... files) {
    List<Input> inputs =
        new ArrayList<>(Stream.of(files).map(file -> Input.sql(file, "")).toList());
    MigrationOrder.sort(inputs);
    return inputs.stream().map(Input::file).toList();
  }
}
