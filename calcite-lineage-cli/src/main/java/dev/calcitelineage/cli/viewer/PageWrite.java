package dev.calcitelineage.cli.viewer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One assignment or branch that fills a column.
 *
 * @param step its position among the unit's steps
 * @param sources the positions of the column's sources that it has; null for all
 * @param immediate likewise, of the column's immediate sources
 */
record PageWrite(int step, @Nullable List<Integer> sources, @Nullable List<Integer> immediate) {}
