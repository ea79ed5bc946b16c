package dev.calcitelineage.planner;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableMultimap;
import com.google.common.collect.Multimap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.jspecify.annotations.Nullable;

/**
 * Declares SQL-bodied functions in a Calcite JSON model, as a custom schema whose operand has the
 * list {@code functions}.
 */
public final class SqlFunctionSchemaFactory implements SchemaFactory {
  private record JsonParameter(
      @JsonProperty(required = true) String name,
      @JsonProperty(required = true) String type,
      @JsonProperty("default") @Nullable String defaultValue) {}

  private record JsonColumn(
      @JsonProperty(required = true) String name, @JsonProperty(required = true) String type) {}

  private record JsonFunction(
      @JsonProperty(required = true) String name,
      @Nullable List<JsonParameter> parameters,
      @Nullable List<JsonColumn> columns,
      @JsonProperty(required = true) String sql,
      @Nullable List<String> defaultSchema,
      @Nullable Map<String, String> properties) {
    SqlFunctionDefinition definition() {
      SqlFunctionDefinition.Builder builder =
          SqlFunctionDefinition.builder()
              .body(sql)
              .defaultSchema(Objects.requireNonNullElse(defaultSchema, List.of()))
              .properties(Objects.requireNonNullElse(properties, Map.of()));
      for (JsonParameter parameter :
          Objects.requireNonNullElse(parameters, List.<JsonParameter>of())) {
        builder.addParameters(
            new SqlFunctionDefinition.Parameter(
                parameter.name, parameter.type, parameter.defaultValue));
      }
      for (JsonColumn column : Objects.requireNonNullElse(columns, List.<JsonColumn>of())) {
        builder.column(column.name, column.type);
      }
      return builder.build();
    }
  }

  @Override
  public Schema create(SchemaPlus parent, String name, Map<String, Object> operand) {
    Object declared = operand.get("functions");
    Preconditions.checkArgument(
        declared != null, "the operand of schema %s has no \"functions\"", name);
    CalciteSchema owner = Objects.requireNonNull(parent.unwrap(CalciteSchema.class));
    ImmutableMultimap.Builder<String, Function> builder = ImmutableMultimap.builder();
    for (JsonFunction function : new ObjectMapper().convertValue(declared, JsonFunction[].class)) {
      List<String> path = new ArrayList<>(owner.path(name));
      path.add(function.name);
      builder.put(function.name, function.definition().bind(owner.root(), path));
    }
    Multimap<String, Function> functions = builder.build();
    return new AbstractSchema() {
      @Override
      protected Multimap<String, Function> getFunctionMultimap() {
        return functions;
      }
    };
  }
}
