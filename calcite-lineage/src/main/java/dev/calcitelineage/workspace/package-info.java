/**
 * Many inputs as one workspace: order, threads and refresh. The library's entry point is {@link
 * dev.calcitelineage.workspace.Analyzer}. May use every package but {@code impact}, {@code ingest}
 * and {@code export}.
 */
@NullMarked
package dev.calcitelineage.workspace;

import org.jspecify.annotations.NullMarked;
