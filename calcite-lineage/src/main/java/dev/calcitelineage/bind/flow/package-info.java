/**
 * Control flow, the same for every procedural language: a statement or body is lowered to a {@link
 * dev.calcitelineage.bind.flow.Program} over slots, and one solver fills them in. May use {@code
 * model} and {@code metadata}.
 */
@NullMarked
package dev.calcitelineage.bind.flow;

import org.jspecify.annotations.NullMarked;
