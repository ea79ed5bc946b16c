package dev.calcitelineage.rule;

import dev.calcitelineage.planner.SqlBodiedFunction;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.volcano.VolcanoPlanner;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.SubstitutionRule;
import org.immutables.value.Value;

/**
 * Replaces a call of a SQL-bodied function by its body, and the calls in that by theirs.
 *
 * <p>Before:
 *
 * <pre>
 * TableFunctionScan(SCALED($cor0.ID, 2))
 * </pre>
 *
 * <p>After:
 *
 * <pre>
 * Project(VAL = CELSIUS * 2)
 *   Filter(SENSOR_ID = $cor0.ID)
 *     TableScan(READINGS)
 * </pre>
 *
 * @see InlineRules#CALL
 */
@Value.Enclosing
public final class InlineCallRule extends RelRule<InlineCallRule.Config>
    implements SubstitutionRule {
  private static final HepProgram REMOVE_SUB_QUERIES =
      HepProgram.builder()
          .addRuleCollection(
              List.of(
                  CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
                  CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
                  CoreRules.JOIN_SUB_QUERY_TO_CORRELATE))
          .build();

  private InlineCallRule(Config config) {
    super(config);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    RelNode body = Inliner.inline(call.rel(0));
    if (call.getPlanner() instanceof VolcanoPlanner) {
      // A program removes sub-queries before it starts Volcano, which would not run these.
      HepPlanner hep = new HepPlanner(REMOVE_SUB_QUERIES, call.getPlanner().getContext());
      hep.setRoot(body);
      body = hep.findBestExp();
    }
    call.transformTo(body);
  }

  /** The call cannot be run, yet would look cheaper than its body. */
  @Override
  public boolean autoPruneOld() {
    return true;
  }

  /** The rule's configuration. */
  @Value.Immutable
  public interface Config extends RelRule.Config {
    /** For every call of a SQL-bodied function. */
    static Config everyCall() {
      return ImmutableInlineCallRule.Config.builder()
          .operandSupplier(
              operand ->
                  operand
                      .operand(LogicalTableFunctionScan.class)
                      .predicate(scan -> SqlBodiedFunction.calledBy(scan) != null)
                      .noInputs())
          .build();
    }

    @Override
    default InlineCallRule toRule() {
      return new InlineCallRule(this);
    }
  }
}
