/**
 * The project file, {@code lineage.yaml}, which says once what a repository's inputs are. Start at
 * {@link dev.calcitelineage.project.Project}. May use {@code export} and what that uses.
 */
@NullMarked
package dev.calcitelineage.project;

import org.jspecify.annotations.NullMarked;
