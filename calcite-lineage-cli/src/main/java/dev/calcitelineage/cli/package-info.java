/** The command line. It uses only the library's public API. */
@NullMarked
package dev.calcitelineage.cli;

import org.jspecify.annotations.NullMarked;
