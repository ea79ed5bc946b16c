package dev.calcitelineage.metadata;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** An operator of the binder's plans. They are made for lineage, and are never optimised or run. */
public abstract class BoundRel extends AbstractRelNode {
  private final List<RelNode> inputs;
  private final int width;

  BoundRel(RelOptCluster cluster, List<RelNode> inputs, int width) {
    super(cluster, cluster.traitSet());
    this.inputs = inputs;
    this.width = width;
  }

  @Override
  public final List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  protected final RelDataType deriveRowType() {
    return BoundTypes.row(width);
  }
}
