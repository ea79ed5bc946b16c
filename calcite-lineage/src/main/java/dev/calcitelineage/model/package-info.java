/** Immutable results of an analysis. Uses no other package of the project. */
@NullMarked
package dev.calcitelineage.model;

import org.jspecify.annotations.NullMarked;
