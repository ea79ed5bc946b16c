package dev.calcitelineage.internal.host;

import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Recognises a CASE that Calcite made of a function which has no condition in the SQL. */
final class RewrittenCase {
  private final List<RexNode> locals;
  private final List<RexNode> conditions;
  private final List<RexNode> results;

  /** {@code locals} are what local references refer to. */
  RewrittenCase(List<RexNode> conditions, List<RexNode> results, List<RexNode> locals) {
    this.locals = locals;
    this.conditions = conditions.stream().map(this::bare).toList();
    this.results = results.stream().map(this::bare).toList();
  }

  /**
   * The operands of the function that {@code call} was made of; null if it is a CASE in the SQL
   * too.
   */
  @Nullable List<RexNode> operands(RexCall call) {
    if (conditions.stream()
        .anyMatch(
            condition ->
                !(condition instanceof RexCall test) || SqlPositions.isWritten(test, call))) {
      return null;
    }
    if (conditions.size() == 1 && isNullIf((RexCall) conditions.get(0))) {
      return ((RexCall) conditions.get(0)).getOperands();
    }
    boolean choice =
        conditions.stream().allMatch(this::testsOnlyResults)
            && conditions.stream().anyMatch(this::testsForNull);
    return choice || (conditions.size() == 1 && guardsWindow((RexCall) conditions.get(0)))
        ? results
        : null;
  }

  /** NULLIF(a, b) is CASE WHEN a = b THEN NULL ELSE a END. */
  private boolean isNullIf(RexCall test) {
    return test.getKind() == SqlKind.EQUALS
        && results.size() == 2
        && RexUtil.isNull(results.get(0))
        && bare(test.getOperands().get(0)).equals(results.get(1));
  }

  /**
   * COALESCE, NVL, GREATEST and LEAST choose one of their operands, by testing them for null and
   * ordering them.
   */
  private boolean testsOnlyResults(RexNode condition) {
    if (!(bare(condition) instanceof RexCall test)) {
      return false;
    }
    return switch (test.getKind()) {
      case AND, OR -> test.getOperands().stream().allMatch(this::testsOnlyResults);
      case IS_NULL, IS_NOT_NULL, GREATER_THAN, LESS_THAN ->
          test.getOperands().stream()
              .map(this::bare)
              .allMatch(operand -> results.contains(operand) || RexUtil.isNull(operand));
      default -> false;
    };
  }

  private boolean testsForNull(RexNode condition) {
    return bare(condition) instanceof RexCall test
        && (test.getKind() == SqlKind.IS_NULL
            || test.getKind() == SqlKind.IS_NOT_NULL
            || test.getOperands().stream().anyMatch(this::testsForNull));
  }

  /** SUM, AVG and the variances over a window first ask how many values it has. */
  private boolean guardsWindow(RexCall test) {
    return test.getOperands().size() == 2
        && bare(test.getOperands().get(0)) instanceof RexOver count
        && count.getKind() == SqlKind.COUNT
        && !count.getOperands().isEmpty()
        && bare(test.getOperands().get(1)) instanceof RexLiteral
        && results.stream().anyMatch(result -> isOverSame(result, count));
  }

  private boolean isOverSame(RexNode result, RexOver count) {
    RexNode value = bare(result);
    return value instanceof RexOver over
        ? over.getWindow().equals(count.getWindow())
            && over.getOperands().equals(count.getOperands())
        : value.getKind() == SqlKind.MINUS
            && isOverSame(((RexCall) value).getOperands().get(0), count);
  }

  /** The expression behind casts and local references. */
  private RexNode bare(RexNode rex) {
    if (rex instanceof RexLocalRef ref) {
      return bare(locals.get(ref.getIndex()));
    }
    return rex.getKind() == SqlKind.CAST ? bare(((RexCall) rex).getOperands().get(0)) : rex;
  }
}
