/** Dialects as data: each states only its differences from a parent. May use {@code model}. */
@NullMarked
package dev.calcitelineage.dialect;

import org.jspecify.annotations.NullMarked;
