package dev.calcitelineage.planner;

import dev.calcitelineage.metadata.host.FunctionHandlers;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/** Puts a call's arguments into its function's body. */
final class Expansion {
  private Expansion() {}

  static RelNode of(SqlBodiedFunction function, TableFunctionScan call) {
    RelOptCluster cluster = call.getCluster();
    Plans.reserveCorrelations(call);
    List<RexNode> arguments = arguments(function, call);
    RelNode body;
    try {
      body = function.body.convert(cluster, new Lookups());
    } catch (RuntimeException e) {
      throw new SqlFunctionException("the body of " + function, e);
    }
    return RelOptUtil.createCastRel(fill(body, arguments), call.getRowType(), true);
  }

  /** Each has exactly its parameter's type, so that no type in the body changes. */
  private static List<RexNode> arguments(SqlBodiedFunction function, TableFunctionScan call) {
    RelOptCluster cluster = call.getCluster();
    List<RexNode> operands = ((RexCall) call.getCall()).getOperands();
    List<RexNode> arguments = new ArrayList<>();
    for (Signature.Parameter parameter : function.signature.parameters()) {
      int i = parameter.ordinal();
      RexNode argument =
          i < operands.size() && !FunctionHandlers.isDefault(operands.get(i))
              ? operands.get(i)
              : defaultOf(function, parameter, cluster);
      if (!RexUtil.isDeterministic(argument)) {
        // The body would evaluate it at each use. So would a correlation, once Calcite has
        // decorrelated it.
        throw new SqlFunctionException(
            function
                + " cannot be inlined: the argument for "
                + parameter.name()
                + " is not deterministic");
      }
      RelDataType type = parameter.getType(cluster.getTypeFactory());
      arguments.add(
          argument.getType().equals(type)
              ? argument
              : cluster.getRexBuilder().makeAbstractCast(type, argument, false));
    }
    return arguments;
  }

  private static RexNode defaultOf(
      SqlBodiedFunction function, Signature.Parameter parameter, RelOptCluster cluster) {
    String sql = parameter.defaultValue();
    if (sql == null) {
      throw new SqlFunctionException(
          function + ": " + parameter.name() + " has no argument and no default");
    }
    try {
      return function.body.frontEnd.convertExpression(sql, cluster);
    } catch (RuntimeException e) {
      throw new SqlFunctionException("the default of " + function + "." + parameter.name(), e);
    }
  }

  private static RelNode fill(RelNode body, List<RexNode> arguments) {
    RexShuttle substitution =
        new RexShuttle() {
          @Override
          public RexNode visitDynamicParam(RexDynamicParam parameter) {
            return arguments.get(parameter.getIndex());
          }
        };
    return Plans.rewrite(body, rel -> rel.accept(substitution));
  }
}
