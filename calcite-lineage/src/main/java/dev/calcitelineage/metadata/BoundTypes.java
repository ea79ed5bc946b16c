package dev.calcitelineage.metadata;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * The types of the binder's plans. All are ANY, since lineage needs none and a table may be
 * unknown; names stay in the binder's scopes.
 */
public final class BoundTypes {
  /** The one factory of the binder's clusters. */
  public static final RelDataTypeFactory FACTORY =
      new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);

  static final RelDataType ANY = FACTORY.createSqlType(SqlTypeName.ANY);

  private BoundTypes() {}

  /** A row of that many fields. Operators make theirs only if asked. */
  static RelDataType row(int width) {
    List<RelDataTypeField> fields = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      fields.add(new RelDataTypeFieldImpl("$" + i, i, ANY));
    }
    return new RelRecordType(fields);
  }
}
