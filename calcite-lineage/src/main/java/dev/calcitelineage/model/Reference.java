package dev.calcitelineage.model;

/**
 * A column that a statement or routine names, or that a star expands to, whether or not it flows
 * anywhere.
 *
 * @param unresolved whether the workspace lacks the table or the column
 */
public record Reference(String table, String column, boolean unresolved) {}
