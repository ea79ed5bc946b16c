package dev.calcitelineage.catalog;

import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.metadata.Origin;
import org.jspecify.annotations.Nullable;

/**
 * As much of a type as lineage needs.
 *
 * @param fields those of a struct, a table or a cursor, where they are known
 * @param element that of an array, or a map's value
 * @param automatic whether the database fills the column, so that an INSERT may skip it
 * @param hidden whether {@code *} and an INSERT with no column list leave the column out
 */
public record DataType(
    Family family,
    @Nullable Shape fields,
    @Nullable DataType element,
    boolean automatic,
    boolean hidden) {
  private static final DataType[] PLAIN = plainTypes();

  public static final DataType UNKNOWN = of(Family.UNKNOWN);

  /** Deeper types are cut, as paths are, so that recursive ones end. */
  private static final int MAX_DEPTH = 2 * Origin.MAX_PATH;

  private static DataType[] plainTypes() {
    Family[] families = Family.values();
    DataType[] types = new DataType[families.length];
    for (Family family : families) {
      types[family.ordinal()] = new DataType(family, null, null, false, false);
    }
    return types;
  }

  public static DataType of(Family family) {
    return PLAIN[family.ordinal()];
  }

  /** A struct, a table or a cursor. */
  public static DataType of(Family family, Shape fields) {
    return fields.depth() < MAX_DEPTH ? new DataType(family, fields, null, false, false) : UNKNOWN;
  }

  public static DataType struct(Shape fields) {
    return of(Family.STRUCT, fields);
  }

  /** An array or a map. */
  public static DataType collection(Family family, DataType element) {
    return element.depth() < MAX_DEPTH
        ? new DataType(family, null, element, false, false)
        : UNKNOWN;
  }

  public static DataType array(DataType element) {
    return collection(Family.ARRAY, element);
  }

  int depth() {
    return fields != null ? fields.depth() + 1 : element != null ? element.depth() + 1 : 0;
  }

  DataType asAutomatic() {
    return new DataType(family, fields, element, true, hidden);
  }

  public DataType hidden(boolean value) {
    return hidden == value ? this : new DataType(family, fields, element, automatic, value);
  }

  public boolean isKnown() {
    return family != Family.UNKNOWN;
  }

  /** Whether it is a table or a cursor, whose value also says what decides its rows. */
  public boolean hasRows() {
    return family == Family.TABLE || family == Family.CURSOR;
  }

  /** Whether a value of it may have fields, perhaps inside collections. */
  public boolean mayHaveFields() {
    return element != null
        ? element.mayHaveFields()
        : family == Family.UNKNOWN || family.compareTo(Family.ARRAY) >= 0;
  }

  /** The type of an element. That of a document is a document. */
  public DataType elementType() {
    return element != null ? element : family == Family.DOCUMENT ? this : UNKNOWN;
  }

  /** The fields of a struct, or of the structs in a collection. */
  public @Nullable Shape innerFields() {
    return element != null ? element.innerFields() : fields;
  }
}
