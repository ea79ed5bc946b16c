package dev.calcitelineage.internal.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelShuttle;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.validate.SqlConformance;
import org.jspecify.annotations.Nullable;

/**
 * The step by which a connection makes an overflow an error. Calcite 1.36 lacks it, and its
 * constructor differs among later releases.
 */
public final class CheckedArithmetic {
  private static final @Nullable Method REQUIRED =
      ReflectiveAccess.method(SqlConformance.class, "checkedArithmetic");
  private static final @Nullable Class<?> STEP = ReflectiveAccess.type("sql2rel.ConvertToChecked");

  private CheckedArithmetic() {}

  /** The plan with checked arithmetic, if the conformance requires that. */
  public static RelNode apply(RelNode plan, SqlConformance conformance) {
    if (REQUIRED == null
        || STEP == null
        || !(Boolean) ReflectiveAccess.invoke(REQUIRED, conformance)) {
      return plan;
    }
    RexBuilder rex = plan.getCluster().getRexBuilder();
    Constructor<?> constructor = STEP.getConstructors()[0];
    try {
      return plan.accept(
          (RelShuttle)
              (constructor.getParameterCount() == 1
                  ? constructor.newInstance(rex)
                  : constructor.newInstance(rex, true)));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot call " + constructor, e);
    }
  }
}
