package dev.calcitelineage.metadata;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Reads rows whose lineage is given: those of a table, or of a slot such as a table variable. */
public final class BoundScan extends BoundRel {
  final RelLineage lineage;

  public BoundScan(RelOptCluster cluster, RelLineage lineage) {
    super(cluster, List.of(), lineage.width());
    this.lineage = lineage;
  }
}
