package dev.calcitelineage.rule;

import static dev.calcitelineage.planner.MemoryTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.calcitelineage.planner.MemoryTable;
import dev.calcitelineage.planner.Plant;
import dev.calcitelineage.planner.SqlFunctionDefinition;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.jdbc.CalciteConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Correlated arguments of the types that the generated queries lack. */
class ArgumentTypesTest {
  /**
   * The type of the parameter, the argument, the body, and each row's id with what the body gives
   * for it.
   */
  private static final String CASES =
      """
      VARCHAR | o.s | SELECT max(s || p) FROM t WHERE s <= p | 1,abab 2,cc 3,null
      DECIMAL(9,3) | o.d | SELECT sum(d * p) FROM t WHERE d <= p | 1,1.56250 2,9.37500 3,null
      DATE | o.dt | SELECT count(*) FROM t WHERE dt <= p | 1,1 2,2 3,0
      INTERVAL DAY | o.id * INTERVAL '1' DAY | SELECT CAST(max(dt + p) AS VARCHAR) FROM t | 1,1970-01-12 2,1970-01-13 3,1970-01-14
      INTEGER ARRAY | o.a | SELECT x FROM UNNEST(p) AS u(x) | 1,1 1,2 2,3
      ROW(x INTEGER, y VARCHAR) | o.r | SELECT max((p).x + id) FROM t | 1,8 2,9 3,null
      ROW(m BIGINT, n VARCHAR) | o.r | SELECT max((p).m + id) FROM t | 1,8 2,9 3,null
      ROW(x INTEGER, y VARCHAR) | o.r | SELECT (p).y FROM t WHERE id = (p).x - 4 | 1,five 2,six
      BIGINT | o.g | SELECT count(*) FROM (SELECT id FROM t LIMIT p) | 1,0 2,3 3,3
      BIGINT | o.g | SELECT count(*) FROM (SELECT id FROM t OFFSET p) | 1,3 2,0 3,3
      """;

  private static Plant open(Connection connection) throws SQLException {
    Plant plant = new Plant(connection.unwrap(CalciteConnection.class).getRootSchema());
    connection.setSchema("S");
    plant.schema.add(
        "T",
        MemoryTable.of(
            "id INTEGER, s VARCHAR, d DECIMAL(7,2), dt DATE, a INTEGER ARRAY, r ROW(x INTEGER, y VARCHAR), g BIGINT",
            row(1, "ab", new BigDecimal("1.25"), 5, List.of(1, 2), row(5, "five"), -5_000_000_000L),
            row(2, "c", new BigDecimal("2.50"), 10, List.of(3), row(6, "six"), 5_000_000_000L),
            row(3, null, null, null, null, null, null)));
    return plant;
  }

  @ParameterizedTest
  @EnumSource
  void eachReachesTheBody(Route route) throws SQLException {
    for (String line : CASES.lines().toList()) {
      String[] parts = line.split(" \\| ", -1);
      try (Connection connection = route.connect()) {
        SqlFunctionDefinition.builder()
            .parameter("p", parts[0])
            .body(parts[2])
            .build()
            .addTo(open(connection).schema, "F");
        List<String> rows =
            route.rows(
                connection, "SELECT o.id, f.* FROM t o, LATERAL TABLE(f(" + parts[1] + ")) f");
        assertThat(String.join(" ", rows)).as(line).isEqualTo(parts[3]);
      }
    }
  }

  @Test
  void aTableIsPassedByItsName() throws SQLException {
    try (Connection connection = Route.DRIVER.connect()) {
      Plant plant = open(connection);
      SqlFunctionDefinition.builder()
          .parameter("x", "TABLE(d DECIMAL(9,2), s VARCHAR)")
          .body("SELECT s FROM x WHERE d > 2")
          .build()
          .addTo(plant.schema, "F");
      assertThat(Plant.rows(connection, "SELECT * FROM TABLE(f(TABLE t))")).containsExactly("c");
      assertThat(plant.lineage("SELECT * FROM TABLE(f(TABLE t))")).isEqualTo("t.s || t.d:FIL");
    }
  }
}
