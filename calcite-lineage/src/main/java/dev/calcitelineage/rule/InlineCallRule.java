package dev.calcitelineage.rule;

import dev.calcitelineage.internal.host.SealedPlan;
import dev.calcitelineage.planner.SqlBodiedFunction;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.rules.SubstitutionRule;
import org.immutables.value.Value;

/**
 * Replaces a call of a SQL-bodied function by its body, and the calls in that by theirs. A lateral
 * call is replaced together with its Correlate.
 *
 * <p>Before:
 *
 * <pre>
 * Correlate($cor0)
 *   TableScan(SENSORS)
 *   TableFunctionScan(SCALED($cor0.ID, 2))
 * </pre>
 *
 * <p>After:
 *
 * <pre>
 * Project(ID, VAL = CELSIUS * 2)
 *   Join(SENSOR_ID = ID)
 *     TableScan(SENSORS)
 *     TableScan(READINGS)
 * </pre>
 *
 * @see InlineRules#CALL
 */
@Value.Enclosing
public final class InlineCallRule extends RelRule<InlineCallRule.Config>
    implements SubstitutionRule {

  private InlineCallRule(Config config) {
    super(config);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Inliner.inline(call);
  }

  /** A correlated call is inlined together with the operator that sets its variables. */
  private static boolean isOutermost(RelNode rel) {
    if (!(rel instanceof LogicalCorrelate
        || (rel instanceof LogicalTableFunctionScan
            && (SqlBodiedFunction.calledBy(rel) != null || SealedPlan.open(rel) != rel)))) {
      return false;
    }
    RelNode plan = CurrentPlan.of(rel);
    return (!(plan instanceof Correlate correlate) || Inliner.hasCall(correlate.getRight()))
        && RelOptUtil.getVariablesUsed(plan).isEmpty();
  }

  /** The call cannot be run, yet would look cheaper than its body. */
  @Override
  public boolean autoPruneOld() {
    return true;
  }

  /** The rule's configuration. */
  @Value.Immutable
  public interface Config extends RelRule.Config {
    /** A configuration that matches every call of a SQL-bodied function. */
    static Config everyCall() {
      return ImmutableInlineCallRule.Config.builder()
          .operandSupplier(
              operand ->
                  operand.operand(RelNode.class).predicate(InlineCallRule::isOutermost).anyInputs())
          .build();
    }

    @Override
    default InlineCallRule toRule() {
      return new InlineCallRule(this);
    }
  }
}
