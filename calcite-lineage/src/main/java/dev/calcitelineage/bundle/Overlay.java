package dev.calcitelineage.bundle;

import dev.calcitelineage.planner.PlanLineage;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.schema.Function;
import org.apache.calcite.schema.SchemaPlus;

/**
 * What a session keeps outside the host's schema. It is replaced whole.
 *
 * @param installs how many calls have gone into it
 * @param schemas by their paths
 * @param functions by {@link Host#key}, the latest first
 */
record Overlay(
    int installs,
    Map<List<String>, SchemaPlus> schemas,
    Map<List<String>, List<Claim<? extends Function>>> functions,
    List<RelOptRule> rules,
    PlanLineage lineage) {
  static final Overlay EMPTY = new Overlay(0, Map.of(), Map.of(), List.of(), PlanLineage.DEFAULT);
}
