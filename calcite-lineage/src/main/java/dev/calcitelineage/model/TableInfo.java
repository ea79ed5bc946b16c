package dev.calcitelineage.model;

import java.util.List;

/**
 * A table or view as the workspace finally defines it. A last column {@code *} stands for columns
 * that are not known.
 */
public record TableInfo(String name, boolean view, List<String> columns) {
  public TableInfo {
    columns = List.copyOf(columns);
  }
}
