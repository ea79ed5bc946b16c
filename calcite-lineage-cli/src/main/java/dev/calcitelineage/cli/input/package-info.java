/** The options and commands that say what is read. Uses the library's public API only. */
@NullMarked
package dev.calcitelineage.cli.input;

import org.jspecify.annotations.NullMarked;
