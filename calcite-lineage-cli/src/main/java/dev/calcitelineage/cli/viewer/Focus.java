package dev.calcitelineage.cli.viewer;

import org.jspecify.annotations.Nullable;

/**
 * The trace on which a page opens.
 *
 * @param table a table, view or file, spelt as the report spells it
 * @param column one of its columns; null for all of them
 * @param depth the most hops to draw each way; {@link Integer#MAX_VALUE} for no limit
 * @param directOnly whether indirect edges start switched off
 */
public record Focus(
    String table,
    @Nullable String column,
    boolean upstream,
    boolean downstream,
    int depth,
    boolean directOnly) {}
