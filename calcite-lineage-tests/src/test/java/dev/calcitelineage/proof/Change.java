package dev.calcitelineage.proof;

import dev.calcitelineage.model.Source;
import java.util.List;

/** A statement that changes one source column and nothing else. */
record Change(Place place, String sql) {
  /** A column, or one field of it if {@code field} is not empty. */
  record Place(String table, String column, String field) {
    String inTable() {
      return field.isEmpty() ? column : column + "." + field;
    }

    boolean isNamedBy(Source source) {
      return ("public." + table).equals(source.table())
          && column.equals(source.column())
          && (source.path().isEmpty() || source.path().equals(List.of(field)));
    }

    @Override
    public String toString() {
      return table + "." + inTable();
    }
  }
}
