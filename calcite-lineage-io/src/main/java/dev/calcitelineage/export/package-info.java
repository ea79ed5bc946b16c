/**
 * One writer for each output format, and the reader of stored reports. May use {@code model},
 * {@code impact}, {@code ingest} and {@code internal.text}.
 */
@NullMarked
package dev.calcitelineage.export;

import org.jspecify.annotations.NullMarked;
