package dev.calcitelineage.internal.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/**
 * A table function that holds a part of a plan, out of the reach of Calcite's rewrites. Its
 * arguments are the fields of the correlation variables that the part uses and does not set.
 */
public final class SealedPlan extends SqlUserDefinedFunction {
  private final RelNode plan;
  private final List<RexNode> parameters;

  private SealedPlan(RelNode plan, List<RexNode> parameters, ImplementableFunction unopened) {
    // Calcite tells functions apart by their names.
    super(
        new SqlIdentifier("SEALED_" + plan.getId(), SqlParserPos.ZERO),
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.CURSOR,
        InferTypes.ANY_NULLABLE,
        null,
        unopened);
    this.plan = plan;
    this.parameters = parameters;
  }

  /**
   * A call that has the plan's rows.
   *
   * @param free the variables that are set outside the plan
   * @param unopened what Calcite is given if it tries to run the call
   */
  public static RelNode seal(
      RelNode plan, Set<CorrelationId> free, ImplementableFunction unopened) {
    List<RexNode> fields = new ArrayList<>();
    replaceFields(
        plan,
        field -> {
          if (field.getReferenceExpr() instanceof RexCorrelVariable variable
              && free.contains(variable.id)
              && !fields.contains(field)) {
            fields.add(field);
          }
          return field;
        });
    RexNode call =
        plan.getCluster()
            .getRexBuilder()
            .makeCall(plan.getRowType(), new SealedPlan(plan, fields, unopened), fields);
    return LogicalTableFunctionScan.create(
        plan.getCluster(), List.of(), call, null, plan.getRowType(), null);
  }

  /** The plan that the operator holds, or the operator itself if it holds none. */
  public static RelNode open(RelNode rel) {
    if (!(rel instanceof TableFunctionScan scan
        && scan.getCall() instanceof RexCall call
        && call.getOperator() instanceof SealedPlan sealed)) {
      return rel;
    }
    return call.getOperands().equals(sealed.parameters)
        ? sealed.plan
        : replaceFields(
            sealed.plan,
            field ->
                sealed.parameters.contains(field)
                    ? call.getOperands().get(sealed.parameters.indexOf(field))
                    : field);
  }

  private static RelNode replaceFields(
      RelNode plan, Function<RexFieldAccess, RexNode> replacement) {
    RexShuttle shuttle =
        new RexShuttle() {
          @Override
          public RexNode visitFieldAccess(RexFieldAccess field) {
            return field.getReferenceExpr() instanceof RexCorrelVariable
                ? replacement.apply(field)
                : super.visitFieldAccess(field);
          }
        };
    return PlanWalker.rewrite(plan, rel -> rel.accept(shuttle));
  }
}
