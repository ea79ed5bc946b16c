package dev.calcitelineage.metadata;

import org.apache.calcite.rel.RelNode;

/**
 * Gives the lineage of one class of operator, and of its subclasses.
 *
 * @param <R> the operator
 */
@FunctionalInterface
public interface LineageHandler<R extends RelNode> {
  /**
   * The operator's lineage, with a value for each field. Ask {@code query} for that of its inputs.
   */
  RelLineage lineage(R rel, LineageQuery query);
}
