package dev.calcitelineage.planner;

import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.TemporalTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

/** A table over rows in memory. */
public final class MemoryTable extends AbstractTable implements ScannableTable, TemporalTable {
  private final RelProtoDataType type;
  private final List<Object[]> rows;

  private MemoryTable(RelProtoDataType type, List<Object[]> rows) {
    this.type = type;
    this.rows = rows;
  }

  /** Takes its columns as in CREATE TABLE. All are nullable. */
  public static MemoryTable of(String columns, Object[]... rows) {
    try {
      SqlCall cast =
          (SqlCall) SqlParser.create("CAST(NULL AS ROW(" + columns + "))").parseExpression();
      SqlDataTypeSpec spec = cast.operand(1);
      RelDataTypeFactory factory = new JavaTypeFactoryImpl();
      CalciteCatalogReader catalog =
          new CalciteCatalogReader(
              CalciteSchema.createRootSchema(false),
              List.of(),
              factory,
              CalciteConnectionConfig.DEFAULT);
      RelDataType row =
          spec.deriveType(
              SqlValidatorUtil.newValidator(
                  SqlStdOperatorTable.instance(), catalog, factory, SqlValidator.Config.DEFAULT));
      RelDataTypeFactory.Builder nullable = factory.builder();
      row.getFieldList()
          .forEach(field -> nullable.add(field.getName(), field.getType()).nullable(true));
      return new MemoryTable(RelDataTypeImpl.proto(nullable.build()), List.of(rows));
    } catch (SqlParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public static Object[] row(Object... values) {
    return values;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory typeFactory) {
    return type.apply(typeFactory);
  }

  @Override
  public Enumerable<Object[]> scan(DataContext root) {
    return Linq4j.asEnumerable(rows);
  }

  @Override
  public String getSysStartFieldName() {
    return "TS";
  }

  @Override
  public String getSysEndFieldName() {
    return "TS";
  }
}
