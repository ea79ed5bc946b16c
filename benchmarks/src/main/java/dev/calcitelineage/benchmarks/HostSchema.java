package dev.calcitelineage.benchmarks;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.RelConversionException;
import org.apache.calcite.tools.ValidationException;

/** A Calcite schema of empty tables, made from plain CREATE TABLE statements. */
public final class HostSchema {
  private static final Pattern TABLE =
      Pattern.compile("(?is)create\\s+table\\s+(\\w+)\\s*\\((.*?)\\)\\s*;");
  private static final Pattern COLUMN =
      Pattern.compile(
          "(?i)(\\w+)\\s+(\\w+)(?:\\s*\\((\\d+)(?:\\s*,\\s*(\\d+))?\\))?(\\s+not\\s+null)?");

  private HostSchema() {}

  /** The schema PUBLIC of a new root. */
  public static SchemaPlus of(String ddl) {
    SchemaPlus schema =
        CalciteSchema.createRootSchema(false).plus().add("PUBLIC", new AbstractSchema());
    Matcher table = TABLE.matcher(ddl.toUpperCase(Locale.ROOT));
    while (table.find()) {
      RelDataType rowType = rowType(table.group(2));
      schema.add(
          table.group(1),
          new AbstractTable() {
            @Override
            public RelDataType getRowType(RelDataTypeFactory types) {
              return rowType;
            }
          });
    }
    return schema;
  }

  /** The plan that Calcite's own planner makes of a query, before any optimising. */
  public static RelNode plan(SchemaPlus schema, String sql)
      throws SqlParseException, ValidationException, RelConversionException {
    Planner planner =
        Frameworks.getPlanner(
            Frameworks.newConfigBuilder()
                .defaultSchema(schema)
                .parserConfig(
                    SqlParser.config()
                        .withQuotedCasing(org.apache.calcite.avatica.util.Casing.TO_UPPER)
                        .withConformance(SqlConformanceEnum.LENIENT))
                .operatorTable(
                    SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
                        SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL))
                .build());
    return planner.rel(planner.validate(planner.parse(sql.replaceFirst(";\\s*$", "")))).project();
  }

  private static RelDataType rowType(String columns) {
    RelDataTypeFactory.Builder row = new JavaTypeFactoryImpl().builder();
    Matcher column = COLUMN.matcher(columns);
    while (column.find()) {
      SqlTypeName type = SqlTypeName.valueOf(column.group(2));
      if (column.group(4) != null) {
        row.add(
            column.group(1),
            type,
            Integer.parseInt(column.group(3)),
            Integer.parseInt(column.group(4)));
      } else if (column.group(3) != null) {
        row.add(column.group(1), type, Integer.parseInt(column.group(3)));
      } else {
        row.add(column.group(1), type);
      }
      row.nullable(column.group(5) == null);
    }
    return row.build();
  }
}
