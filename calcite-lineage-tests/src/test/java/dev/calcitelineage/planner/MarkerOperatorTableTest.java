package dev.calcitelineage.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.model.Resolution;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls that no function fits, or several. */
class MarkerOperatorTableTest {
  private final Plant plant = new Plant();

  @BeforeEach
  void overload() {
    plant.define("F", "SELECT k AS x FROM dest", "a BIGINT");
    plant.define("F", "SELECT v AS x FROM dest", "b VARCHAR");
    plant.define("F", "SELECT id AS x FROM sensors", "c DOUBLE");
    plant.define("F", "SELECT factor AS x FROM sensors", "a INTEGER", "b INTEGER");
    plant.define("F", "SELECT celsius AS x FROM readings", "a INTEGER", "b INTEGER", "c INTEGER 0");
    Plant.function("SELECT 1 AS x", "a BIGINT").build().addTo(plant.root, "F");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '"',
      textBlock =
          """
      f(1) ==> RESOLVED ==> dest.k
      f('a') ==> RESOLVED ==> dest.v
      f(1e0) ==> RESOLVED ==> sensors.id
      f(b => NULL) ==> RESOLVED ==> dest.v
      f(b => ?) ==> RESOLVED ==> dest.v
      f(1, 2, 3) ==> RESOLVED ==> readings.celsius
      f(1, '2', DEFAULT) ==> RESOLVED ==> readings.celsius
      f(NULL) ==> AMBIGUOUS ==> f.x?
      f(?) ==> AMBIGUOUS ==> f.x?
      f(1, 2) ==> AMBIGUOUS ==> f.x?
      f(b => 1, a => 2) ==> AMBIGUOUS ==> f.x?
      f() ==> NOT_FOUND ==> f.x?
      f(z => 1) ==> NOT_FOUND ==> f.x?
      f(ARRAY[1]) ==> NOT_FOUND ==> f.x?
      s.nowhere(1) ==> NOT_FOUND ==> nowhere.x?
      """)
  void narrowsByCountNamesAndTypes(String call, Resolution resolution, String lineage) {
    PlanReport report = plant.report("SELECT x FROM TABLE(" + call + ")");
    assertThat(report.calls().get(0).resolution()).isEqualTo(resolution);
    assertThat(Plant.show(report)).isEqualTo(lineage);
  }

  @Test
  void anAmbiguousCallListsItsCandidates() {
    assertThat(plant.report("SELECT x FROM TABLE(f(1, 2))").calls().get(0).candidates())
        .containsExactly("S.F(INTEGER, INTEGER)", "S.F(INTEGER, INTEGER, INTEGER)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      textBlock =
          """
      SELECT m.x, name FROM sensors, LATERAL TABLE(missing(id)) m ==> missing.x? sensors.id~:TRA | sensors.name
      SELECT x, name FROM sensors, LATERAL TABLE(missing(n => id)) ==> missing.x? sensors.id~:TRA | sensors.name
      SELECT x, name FROM TABLE(missing()) JOIN sensors ON y = id ==> missing.x? | sensors.name || missing.y?:JOI sensors.id:JOI
      SELECT m.name, s.name FROM sensors s, TABLE(missing()) m ==> missing.name? | sensors.name
      SELECT * FROM TABLE(missing()) m(a, b) ==> missing.a? | missing.b?
      SELECT * FROM TABLE(missing()) ==> missing.*?
      SELECT a FROM (SELECT * FROM TABLE(missing())) ==> missing.a?
      """)
  void aMarkerHasTheColumnsThatTheQueryAsksOfIt(String sql, String expected) {
    assertThat(plant.lineage(sql)).isEqualTo(expected);
  }
}
