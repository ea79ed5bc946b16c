package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Sources;

/**
 * What a branch or a loop tests.
 *
 * @param tested CONDITIONAL for what is assigned under it, and FILTER for the rows that are written
 * @param rows for a test of whether a query had rows, such as FOUND: what decided those rows, which
 *     keeps its roles
 */
public record Condition(Sources tested, Sources rows) {}
