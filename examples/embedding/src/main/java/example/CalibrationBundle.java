package example;

import dev.calcitelineage.bundle.Bundle;
import dev.calcitelineage.bundle.Unbound;
import dev.calcitelineage.planner.SqlFunctionDefinition;
import java.util.List;
import java.util.Map;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.TableFunction;
import org.apache.calcite.schema.impl.AbstractSchema;

/** A library: one schema, with one table function that is written in SQL. */
final class CalibrationBundle implements Bundle {
  private static final SqlFunctionDefinition SCALED =
      SqlFunctionDefinition.builder()
          .parameter("p_id", "INTEGER")
          .parameter("p_factor", "INTEGER", "1")
          .body("SELECT celsius * p_factor AS val FROM plant.readings WHERE sensor = p_id")
          .build();

  @Override
  public List<Map.Entry<String, Schema>> schemas() {
    return List.of(Map.entry("calibration", new AbstractSchema()));
  }

  @Override
  public List<Map.Entry<String, Unbound<TableFunction>>> tableFunctions() {
    return List.of(Map.entry("calibration.scaled", SCALED::bind));
  }
}
