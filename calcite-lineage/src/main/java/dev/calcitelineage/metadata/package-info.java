/**
 * The one place where lineage is computed: a handler for each operator, reached through {@link
 * dev.calcitelineage.metadata.LineageQuery}, and the summaries of routines. Knows no SQL text. May
 * use {@code model}.
 */
@NullMarked
package dev.calcitelineage.metadata;

import org.jspecify.annotations.NullMarked;
