package dev.calcitelineage.internal.host;

import java.lang.reflect.Method;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.jspecify.annotations.Nullable;

/** Where in its SQL a call was written, which newer releases of Calcite keep in a plan. */
public final class SqlPositions {
  /** The position of a cast that the validator added. It is told by identity. */
  private static final SqlParserPos IMPLICIT = new SqlParserPos(0, 0);

  private static final @Nullable Method GET =
      ReflectiveAccess.method(RexCall.class, "getParserPosition");
  private static final @Nullable Method MAKE =
      ReflectiveAccess.method(
          RexBuilder.class,
          "makeCall",
          SqlParserPos.class,
          RelDataType.class,
          SqlOperator.class,
          List.class);

  private SqlPositions() {}

  /**
   * Convertlets that mark each cast which the validator added, and which it gave the position of
   * its operand.
   */
  public static SqlRexConvertletTable markingImplicitCasts(SqlRexConvertletTable convertlets) {
    return call -> {
      SqlRexConvertlet convertlet = convertlets.get(call);
      if (convertlet == null
          || MAKE == null
          || call.getKind() != SqlKind.CAST
          || !call.getParserPosition().equals(call.operand(0).getParserPosition())) {
        return convertlet;
      }
      return (context, node) -> {
        RexNode converted = convertlet.convertCall(context, node);
        return converted instanceof RexCall cast
                && cast.getKind() == SqlKind.CAST
                && of(cast).equals(node.getParserPosition())
            ? (RexNode)
                ReflectiveAccess.invoke(
                    MAKE,
                    context.getRexBuilder(),
                    IMPLICIT,
                    cast.getType(),
                    cast.getOperator(),
                    cast.getOperands())
            : converted;
      };
    };
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isImplicit(RexCall cast) {
    return of(cast) == IMPLICIT;
  }

  /**
   * Whether both have a place of their own in the SQL. What a rewrite makes has none, or all the
   * same one.
   */
  static boolean isWritten(RexCall part, RexCall whole) {
    SqlParserPos position = of(part);
    SqlParserPos outer = of(whole);
    return !position.equals(SqlParserPos.ZERO)
        && !outer.equals(SqlParserPos.ZERO)
        && !position.equals(outer);
  }

  /** Whether the call is known to have no place in the SQL. */
  static boolean isMadeUp(RexCall call) {
    return GET != null && of(call).getLineNum() == 0;
  }

  private static SqlParserPos of(RexCall call) {
    return GET == null ? SqlParserPos.ZERO : (SqlParserPos) ReflectiveAccess.invoke(GET, call);
  }
}
