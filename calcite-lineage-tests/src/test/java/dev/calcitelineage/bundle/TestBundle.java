package dev.calcitelineage.bundle;

import dev.calcitelineage.planner.MemoryTable;
import dev.calcitelineage.planner.Plant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.schema.ScalarFunction;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.TableFunction;
import org.apache.calcite.schema.impl.AbstractSchema;

/** A bundle that a test fills in. */
class TestBundle implements Bundle {
  final List<Map.Entry<String, Schema>> schemas = new ArrayList<>();
  final List<Map.Entry<String, Unbound<Table>>> tables = new ArrayList<>();
  final List<Map.Entry<String, Unbound<TableFunction>>> tableFunctions = new ArrayList<>();
  final List<Map.Entry<String, Unbound<ScalarFunction>>> scalarFunctions = new ArrayList<>();
  final List<RelOptRule> rules = new ArrayList<>();
  private final String name;

  TestBundle(String name) {
    this.name = name;
  }

  TestBundle schema(String schema) {
    schemas.add(Map.entry(schema, new AbstractSchema()));
    return this;
  }

  /** A table with the one column N and the one row 7. */
  TestBundle table(String table) {
    tables.add(Map.entry(table, Unbound.of(MemoryTable.of("n INTEGER", MemoryTable.row(7)))));
    return this;
  }

  TestBundle function(String function, String body, String... parameters) {
    tableFunctions.add(Map.entry(function, Plant.function(body, parameters).build()::bind));
    return this;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Map.Entry<String, Schema>> schemas() {
    return schemas;
  }

  @Override
  public List<Map.Entry<String, Unbound<Table>>> tables() {
    return tables;
  }

  @Override
  public List<Map.Entry<String, Unbound<TableFunction>>> tableFunctions() {
    return tableFunctions;
  }

  @Override
  public List<Map.Entry<String, Unbound<ScalarFunction>>> scalarFunctions() {
    return scalarFunctions;
  }

  @Override
  public List<RelOptRule> rules() {
    return rules;
  }
}
