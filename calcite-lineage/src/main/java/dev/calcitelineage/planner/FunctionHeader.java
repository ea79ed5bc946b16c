package dev.calcitelineage.planner;

import com.google.common.base.Preconditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.jspecify.annotations.Nullable;

/**
 * The checked head of a SQL-bodied function.
 *
 * @param name its qualified name
 * @param columns null if the body gives them
 */
record FunctionHeader(
    List<String> name, List<TypedParameter> parameters, @Nullable RelDataType columns) {
  private static final Pattern TABLE = Pattern.compile("(?is)\\s*TABLE\\s*(\\(.*)");

  /** A parameter with its type, which is nullable unless it is a table: a CURSOR with columns. */
  record TypedParameter(
      int ordinal,
      String name,
      RelDataType type,
      @Nullable RelDataType columns,
      @Nullable String defaultValue)
      implements FunctionParameter {
    @Override
    public int getOrdinal() {
      return ordinal;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public RelDataType getType(RelDataTypeFactory typeFactory) {
      return typeFactory.copyType(type);
    }

    @Override
    public boolean isOptional() {
      return defaultValue != null;
    }
  }

  static FunctionHeader of(
      List<String> name, SqlFunctionDefinition definition, SqlFrontEnd frontEnd) {
    try {

      RelDataTypeFactory types = frontEnd.typeFactory();
      SqlValidator validator = frontEnd.validator(types);
      List<TypedParameter> parameters = new ArrayList<>();
      Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      for (SqlFunctionDefinition.Parameter parameter : definition.parameters()) {
        String value = parameter.defaultValue();
        if (value != null) {
          // A default has no lineage, so it may read no table.
          refuse(frontEnd.parseExpression(value), SqlKind.SELECT, "a default cannot hold a query");
        }
        Matcher table = TABLE.matcher(parameter.type());
        RelDataType rows =
            table.matches()
                ? nullableFields(type("ROW" + table.group(1), frontEnd, validator), types)
                : null;
        Preconditions.checkArgument(rows == null || value == null, "a table cannot have a default");
        parameters.add(
            new TypedParameter(
                parameters.size(),
                simpleName(parameter.name(), seen, frontEnd),
                rows == null
                    ? type(parameter.type(), frontEnd, validator)
                    : types.createSqlType(SqlTypeName.CURSOR),
                rows,
                value));
      }
      seen.clear();
      RelDataTypeFactory.Builder columns = types.builder();
      for (SqlFunctionDefinition.Column column : definition.columns()) {
        columns.add(
            simpleName(column.name(), seen, frontEnd), type(column.type(), frontEnd, validator));
      }
      FunctionHeader header =
          new FunctionHeader(
              List.copyOf(name), List.copyOf(parameters), seen.isEmpty() ? null : columns.build());
      SqlNode query = LimitParameters.parse(definition.body(), header, frontEnd);
      Preconditions.checkArgument(
          query.isA(SqlKind.QUERY), "the body must be a query, not %s", query.getKind());
      return header;
    } catch (RuntimeException e) {
      throw new SqlFunctionException(String.join(".", name), e);
    }
  }

  private static RelDataType nullableFields(RelDataType row, RelDataTypeFactory types) {
    RelDataTypeFactory.Builder fields = types.builder();
    row.getFieldList()
        .forEach(field -> fields.add(field.getName(), field.getType()).nullable(true));
    return fields.build();
  }

  private static void refuse(@Nullable SqlNode node, SqlKind kind, String message) {
    if (node instanceof SqlNodeList list) {
      list.forEach(item -> refuse(item, kind, message));
    } else if (node != null && node.getKind() == kind) {
      throw new IllegalArgumentException(message);
    } else if (node instanceof SqlCall call) {
      call.getOperandList().forEach(operand -> refuse(operand, kind, message));
    }
  }

  private static String simpleName(String text, Set<String> seen, SqlFrontEnd frontEnd) {
    List<String> parts = frontEnd.parseName(text);
    Preconditions.checkArgument(parts.size() == 1, "'%s' is not a simple name", text);
    Preconditions.checkArgument(seen.add(parts.get(0)), "%s is declared twice", parts.get(0));
    return parts.get(0);
  }

  private static RelDataType type(String text, SqlFrontEnd frontEnd, SqlValidator validator) {
    try {
      SqlCall cast = (SqlCall) frontEnd.parseExpression("CAST(NULL AS " + text + ")");
      RelDataType type =
          cast.operand(1) instanceof SqlIntervalQualifier interval
              ? validator.getTypeFactory().createSqlIntervalType(interval)
              : cast.<SqlDataTypeSpec>operand(1).deriveType(validator);
      return validator.getTypeFactory().createTypeWithNullability(type, true);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("'" + text + "' is not a type", e);
    }
  }

  String dottedName() {
    return String.join(".", name);
  }
}
