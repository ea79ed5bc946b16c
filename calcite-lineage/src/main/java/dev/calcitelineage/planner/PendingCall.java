package dev.calcitelineage.planner;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlUserDefinedTableFunction;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/**
 * Stands for all overloads of a name. An operator table is not shown a call's arguments, but an
 * operator is, and then puts the right one in its own place.
 */
final class PendingCall extends SqlUnresolvedFunction {
  private final List<SqlOperator> named;
  private final Function<SqlValidator, CallingHost> host;

  PendingCall(
      SqlIdentifier name,
      SqlOperandTypeChecker operands,
      List<SqlOperator> named,
      Function<SqlValidator, CallingHost> host) {
    super(
        name,
        null,
        InferTypes.ANY_NULLABLE,
        operands,
        null,
        SqlFunctionCategory.USER_DEFINED_TABLE_FUNCTION);
    this.named = named;
    this.host = host;
  }

  /** If count and names settle it, the function can give a {@code ?} argument its type. */
  @Override
  public SqlNode rewriteCall(SqlValidator validator, SqlCall call) {
    List<SqlOperator> fitting = overloads(validator).byShape(call);
    if (fitting.size() == 1) {
      ((SqlBasicCall) call).setOperator(fitting.get(0));
      makeCursors(call, validator.getTypeFactory());
    }
    return call;
  }

  /** Calcite has made a query of {@code TABLE t}, and would take that for a scalar. */
  private static void makeCursors(SqlCall call, RelDataTypeFactory types) {
    if (SqlBodiedFunction.of(call.getOperator()) == null) {
      return;
    }
    List<RelDataType> parameters = FunctionMatcher.metadata(call.getOperator()).paramTypes(types);
    for (int i = 0; i < call.operandCount(); i++) {
      if (call.operand(i) instanceof SqlSelect query
          && parameters.get(i).getSqlTypeName() == SqlTypeName.CURSOR) {
        call.setOperand(i, SqlStdOperatorTable.CURSOR.createCall(query.getParserPosition(), query));
      }
    }
  }

  @Override
  public boolean checkOperandTypes(SqlCallBinding binding, boolean throwOnFailure) {
    return true;
  }

  @Override
  public RelDataType inferReturnType(SqlOperatorBinding operatorBinding) {
    SqlCallBinding binding = (SqlCallBinding) operatorBinding;
    SqlBasicCall call = (SqlBasicCall) binding.getCall();
    SqlValidator validator = binding.getValidator();
    SqlValidatorScope scope = Objects.requireNonNull(binding.getScope());
    List<SqlOperator> fitting = overloads(validator).resolve(binding);
    if (fitting.size() != 1) {
      List<String> candidates =
          fitting.stream()
              .map(operator -> SqlBodiedFunction.signatureOf(operator, binding.getTypeFactory()))
              .toList();
      call.setOperator(MarkerFunction.of(getNameAsId(), candidates, binding));
    } else {
      call.setOperator(fitting.get(0));
      if (validator.config().typeCoercionEnabled()) {
        validator
            .getTypeCoercion()
            .userDefinedFunctionCoercion(scope, call, (SqlFunction) fitting.get(0));
      }
    }
    return call.getOperator().validateOperands(validator, scope, call);
  }

  private FunctionMatcher overloads(SqlValidator validator) {
    CallingHost caller = host.apply(validator);
    return new FunctionMatcher(
        named.stream().map(operator -> readBy(caller, operator)).toList(),
        validator.getCatalogReader().nameMatcher());
  }

  /**
   * If the function has a SQL body, an operator that carries the host's reading of it into the
   * plan.
   */
  private static SqlOperator readBy(CallingHost caller, SqlOperator operator) {
    SqlBodiedFunction function = SqlBodiedFunction.of(operator);
    if (function == null) {
      return operator;
    }
    SqlBodiedFunction reading = function.readBy(caller);
    List<FunctionParameter> parameters = reading.getParameters();
    Function<RelDataTypeFactory, List<RelDataType>> typesIn =
        factory -> parameters.stream().map(parameter -> parameter.getType(factory)).toList();
    List<RelDataType> types = typesIn.apply(caller.types());
    List<SqlTypeFamily> families =
        types.stream()
            .map(
                type ->
                    Objects.requireNonNullElse(
                        type.getSqlTypeName().getFamily(), SqlTypeFamily.ANY))
            .toList();
    return new SqlUserDefinedTableFunction(
        operator.getNameAsId(),
        operator.getKind(),
        ReturnTypes.CURSOR,
        InferTypes.explicit(types),
        OperandTypes.operandMetadata(
            families,
            typesIn,
            i -> parameters.get(i).getName(),
            i -> parameters.get(i).isOptional()),
        reading);
  }
}
