package dev.calcitelineage.rule;

import dev.calcitelineage.internal.host.PlanWalker;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.rules.SubstitutionRule;
import org.immutables.value.Value;

/**
 * Inlines the calls within an operator's sub-queries.
 *
 * <p>Before:
 *
 * <pre>
 * Filter(EXISTS({ TableFunctionScan(SCALED($cor0.ID, 2)) }))
 * </pre>
 *
 * <p>After:
 *
 * <pre>
 * Filter(FOUND)
 *   Apply(?1 = ID)
 *     TableScan(SENSORS)
 *     Project(FOUND) over .. over Filter(SENSOR_ID = ?1) over TableScan(READINGS)
 * </pre>
 *
 * @see InlineRules#FILTER_SUB_QUERY
 */
@Value.Enclosing
public final class InlineInSubQueryRule extends RelRule<InlineInSubQueryRule.Config>
    implements SubstitutionRule {
  private InlineInSubQueryRule(Config config) {
    super(config);
  }

  /**
   * Leaves an operator to the one that sets the variables that it uses. A variable that none sets
   * is its own: Calcite's decorrelator drops a Project's list of them.
   */
  @Override
  public boolean matches(RelOptRuleCall call) {
    Set<CorrelationId> free = RelOptUtil.getVariablesUsed(CurrentPlan.of(call.rel(0)));
    RelNode root = call.getPlanner().getRoot();
    if (free.isEmpty() || root == null) {
      return free.isEmpty();
    }
    Set<CorrelationId> set = new HashSet<>();
    PlanWalker.rewrite(
        CurrentPlan.of(root),
        rel -> {
          set.addAll(rel.getVariablesSet());
          return rel;
        });
    return Collections.disjoint(free, set);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Inliner.inline(call);
  }

  @Override
  public boolean autoPruneOld() {
    return true;
  }

  private static boolean callsInSubQuery(RelNode rel) {
    return PlanWalker.subQueries(rel).stream().anyMatch(Inliner::hasCall);
  }

  /** The rule's configuration. */
  @Value.Immutable
  public interface Config extends RelRule.Config {

    /** A configuration that matches the operators of that class. */
    static Config matching(Class<? extends RelNode> operator) {
      return ImmutableInlineInSubQueryRule.Config.builder()
          .operandSupplier(
              operand ->
                  operand
                      .operand(operator)
                      .predicate(InlineInSubQueryRule::callsInSubQuery)
                      .anyInputs())
          .description("InlineInSubQueryRule:" + operator.getSimpleName())
          .build();
    }

    @Override
    default InlineInSubQueryRule toRule() {
      return new InlineInSubQueryRule(this);
    }
  }
}
