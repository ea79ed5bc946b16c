/**
 * Lineage of a host's own plans: a handler for each of Calcite's operators and expressions, and
 * {@code getColumnOrigins} as a view of the result. Nothing here is loaded to analyse SQL text.
 *
 * <p>It links only what Calcite 1.36 has, and no member of Calcite's whose type is Guava's, because
 * Flink relocates Guava. May use {@code metadata} and {@code model}.
 */
@NullMarked
package dev.calcitelineage.metadata.host;

import org.jspecify.annotations.NullMarked;
