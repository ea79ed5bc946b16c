package dev.calcitelineage.internal.host;

import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** The lineage of Calcite's expressions over one row. */
final class HostExpressions {
  private final HostLineageQuery query;
  private final RelLineage row;
  private final @Nullable RelNode owner;
  private final List<RexNode> locals;
  private final @Nullable Value[] localValues;

  HostExpressions(HostLineageQuery query, RelLineage row) {
    this(query, row, null, List.of());
  }

  /**
   * The expressions of {@code owner}, whose inputs make up the row.
   *
   * @param locals what local references refer to
   */
  HostExpressions(
      HostLineageQuery query, RelLineage row, @Nullable RelNode owner, List<RexNode> locals) {
    this.query = query;
    this.row = row;
    this.owner = owner;
    this.locals = locals;
    this.localValues = new Value[locals.size()];
  }

  Value value(RexNode rex) {
    if (rex instanceof RexInputRef ref) {
      return field(ref.getIndex());
    } else if (rex instanceof RexLiteral) {
      return Value.NONE;
    } else if (rex instanceof RexCall call) {
      return call(call);
    } else if (rex instanceof RexLocalRef ref) {
      return local(ref.getIndex());
    } else if (rex instanceof RexFieldAccess access) {
      return access.getReferenceExpr() instanceof RexCorrelVariable variable
          ? correlated(variable, access.getField().getIndex())
          : value(access.getReferenceExpr()).field(access.getField().getName());
    } else if (rex instanceof RexCorrelVariable variable) {
      return StructAlignment.of(variable.getType(), i -> correlated(variable, i));
    } else if (rex instanceof RexDynamicParam parameter) {
      return query.parameter(parameter.getIndex());
    } else if (NewerOperators.isLambdaParameter(rex)) {
      // The call that takes the lambda has the collection among its other operands.
      return Value.NONE;
    }
    RexNode body = NewerOperators.lambdaBody(rex);
    return body != null
        ? value(body)
        : Value.of(Origin.column(rex.getClass().getSimpleName(), rex.toString(), true));
  }

  /** Adds all sources of the expression, with an indirect role. */
  void influence(RexNode rex, Role role, SourcesBuilder into) {
    if (rex.getClass() == RexCall.class
        && rex.getKind() != SqlKind.ITEM
        && rex.getKind() != SqlKind.COALESCE
        && !(((RexCall) rex).getOperator() instanceof SqlUserDefinedFunction)) {
      // The role replaces any that the operator would give.
      for (RexNode operand : ((RexCall) rex).getOperands()) {
        influence(operand, role, into);
      }
    } else {
      into.add(value(rex).flat(), role);
    }
  }

  /** What the conditions add to what decides the rows. */
  Sources rows(List<RexNode> conditions, Role role) {
    if (!query.tracksRows()) {
      return Sources.NONE;
    }
    SourcesBuilder rows = new SourcesBuilder();
    conditions.forEach(condition -> influence(condition, role, rows));
    return rows.build();
  }

  /** A Window numbers its constants after its input's fields. */
  Value field(int index) {
    return index < row.width() ? row.field(index) : Value.NONE;
  }

  private Value local(int index) {
    Value value = localValues[index];
    if (value == null) {
      value = value(locals.get(index));
      localValues[index] = value;
    }
    return value;
  }

  private Value correlated(RexCorrelVariable variable, int field) {
    return query.placeholders.slot(variable.id.getName(), variable.getType(), field).value();
  }

  private Value call(RexCall call) {
    if (call instanceof RexSubQuery subQuery) {
      return subQuery(subQuery);
    } else if (call instanceof RexOver over) {
      return over(over);
    } else if (call.getOperator() instanceof SqlAggFunction function) {
      return aggregate(function, call.getType(), call.getOperands());
    }
    List<RexNode> operands = call.getOperands();
    WorkspaceCall known = WorkspaceCall.of(call, owner);
    if (known != null) {
      List<@Nullable Value> arguments = new ArrayList<>();
      operands.forEach(
          operand -> arguments.add(FunctionHandlers.isDefault(operand) ? null : value(operand)));
      query.scalarCallees.add(Map.entry(known.name(), known.callee()));
      return known.value(arguments);
    }
    return switch (call.getKind()) {
      case AS, FINAL, RUNNING -> value(operands.get(0));
      case ROW -> StructAlignment.of(call.getType(), i -> value(operands.get(i)));
      case CASE, IF -> conditional(call);
      case ITEM -> item(call);
      case CAST -> cast(call);
      case COALESCE -> coalesce(call);
      default -> transformed(call, operands);
    };
  }

  private Value transformed(RexCall call, List<RexNode> operands) {
    return computed(call.getOperator(), call.getType(), operands, Role.TRANSFORMATION);
  }

  /** A built-in that takes and returns like structs, as COALESCE does, keeps their fields apart. */
  private Value computed(
      SqlOperator operator, RelDataType type, List<RexNode> operands, Role role) {
    boolean builtIn =
        !(operator instanceof SqlFunction function && function.getFunctionType().isUserDefined());
    SourcesBuilder loose = new SourcesBuilder();
    Value kept = Value.NONE;
    for (RexNode operand : operands) {
      Value value = value(operand);
      if (builtIn && StructAlignment.alike(type, operand.getType())) {
        kept = kept.union(StructAlignment.conform(value, operand.getType(), type).keptAs(role));
      } else {
        loose.add(value.flat(), role);
      }
    }
    Value result = kept.plus(loose.build());
    // A lenient validator lets a function pass of which nothing is known.
    return operator instanceof SqlUnresolvedFunction ? result.assumed() : result;
  }

  /**
   * Calcite also casts merely to change nullability, to pass a cursor or to make types agree, and
   * those casts copy.
   */
  private Value cast(RexCall call) {
    RexNode operand = call.getOperands().get(0);
    return call.getType().getSqlTypeName() == SqlTypeName.CURSOR
            || SqlTypeUtil.equalSansNullability(call.getType(), operand.getType())
            || (SqlPositions.isImplicit(call) && StructAlignment.within(call.getType()) == null)
        ? value(operand)
        : transformed(call, call.getOperands());
  }

  private Value coalesce(RexCall call) {
    RexNode side =
        owner instanceof SingleRel single ? UsingKey.side(call, single.getInput()) : null;
    return side != null ? value(side) : transformed(call, call.getOperands());
  }

  private Value conditional(RexCall call) {
    List<RexNode> operands = call.getOperands();
    List<RexNode> tests = new ArrayList<>();
    List<RexNode> results = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      (i % 2 == 0 && i + 1 < operands.size() ? tests : results).add(operands.get(i));
    }
    List<RexNode> original =
        call.getKind() == SqlKind.CASE
            ? new RewrittenCase(tests, results, locals).operands(call)
            : null;
    if (original != null) {
      return transformed(call, original);
    }
    SourcesBuilder conditions = new SourcesBuilder();
    tests.forEach(test -> influence(test, Role.CONDITIONAL, conditions));
    return transformed(call, results).plus(conditions.build());
  }

  private Value item(RexCall call) {
    RexNode container = call.getOperands().get(0);
    RexNode key = call.getOperands().get(1);
    RelDataType type = container.getType();
    if ((key instanceof RexLocalRef ref ? locals.get(ref.getIndex()) : key)
        instanceof RexLiteral literal) {
      boolean hasFields = type.isStruct() || type.getSqlTypeName() == SqlTypeName.DYNAMIC_STAR;
      if (hasFields && literal.getValue2() instanceof String name) {
        return value(container).field(name);
      }
      if (type.isStruct() && literal.getValue2() instanceof Number position) {
        return value(container).field(type.getFieldNames().get(position.intValue() - 1));
      }
    }
    return transformed(call, call.getOperands());
  }

  Value aggregate(SqlAggFunction function, RelDataType type, List<RexNode> arguments) {
    return computed(function, type, arguments, GroupHandlers.roleOfArguments(function));
  }

  private Value over(RexOver over) {
    RexWindow window = over.getWindow();
    SourcesBuilder keys = new SourcesBuilder();
    for (RexNode key : ReflectiveAccess.<List<RexNode>>field(window, "partitionKeys")) {
      influence(key, Role.WINDOW, keys);
    }
    for (RexFieldCollation key :
        ReflectiveAccess.<List<RexFieldCollation>>field(window, "orderKeys")) {
      influence(key.getKey(), Role.WINDOW, keys);
    }
    frame(window.getLowerBound(), window.getUpperBound(), keys);
    return aggregate(over.getAggOperator(), over.getType(), over.getOperands()).plus(keys.build());
  }

  /** Adds the offsets of a window's frame. */
  void frame(RexWindowBound lower, RexWindowBound upper, SourcesBuilder into) {
    for (RexWindowBound bound : List.of(lower, upper)) {
      RexNode offset = bound.getOffset();
      if (offset != null) {
        influence(offset, Role.WINDOW, into);
      }
    }
  }

  private Value subQuery(RexSubQuery subQuery) {
    RelLineage inner = query.getLineage(subQuery.rel);
    Value result =
        switch (subQuery.getKind()) {
          case EXISTS -> Value.NONE;
          case SCALAR_QUERY -> inner.field(0);
          case ARRAY_QUERY_CONSTRUCTOR, MULTISET_QUERY_CONSTRUCTOR, MAP_QUERY_CONSTRUCTOR ->
              CollectionHandlers.gathered(inner, subQuery.rel.getRowType(), subQuery.getType());
          default ->
              transformed(subQuery, subQuery.getOperands())
                  .union(Value.union(List.of(inner.fields())).as(Role.TRANSFORMATION));
        };
    Value value = result.plus(query.rowsOf(subQuery.rel));
    if (owner != null && value.hasSlots()) {
      List<String> names = new ArrayList<>();
      owner.getInputs().forEach(input -> names.addAll(input.getRowType().getFieldNames()));
      query.placeholders.offer(value, names, row);
    }
    return value;
  }
}
