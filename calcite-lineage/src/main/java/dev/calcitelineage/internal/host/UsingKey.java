package dev.calcitelineage.internal.host;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the COALESCE of both sides that Calcite's validator makes of a key of USING or
 * NATURAL. Only a FULL JOIN needs it: the key of any other is the column of one side.
 */
final class UsingKey {
  /** One field of an operator's row. */
  private record Position(RelNode rel, int index) {
    /** The field of an input that this one copies or casts, if there is one. */
    @Nullable Position below() {
      if (rel instanceof Join join) {
        int split = join.getLeft().getRowType().getFieldCount();
        return index < split
            ? new Position(join.getLeft(), index)
            : new Position(join.getRight(), index - split);
      }
      if (rel instanceof Project project
          && uncast(project.getProjects().get(index)) instanceof RexInputRef ref) {
        return new Position(project.getInput(), ref.getIndex());
      }
      return rel instanceof Filter ? new Position(rel.getInput(0), index) : null;
    }

    Position lowest() {
      Position next = below();
      return next == null ? this : next.lowest();
    }
  }

  private UsingKey() {}

  /** The operand that the SQL means, if the call over that input is such a key. */
  static @Nullable RexNode side(RexCall coalesce, RelNode input) {
    List<RexNode> sides = coalesce.getOperands().stream().map(UsingKey::uncast).toList();
    if (!SqlPositions.isMadeUp(coalesce)
        || sides.size() != 2
        || !(sides.get(1) instanceof RexInputRef ref)) {
      return null;
    }
    Set<Position> left = lowest(sides.get(0), input);
    Position right = new Position(input, ref.getIndex());
    for (Position at = right; at != null; at = at.below()) {
      if (at.rel instanceof Join join && equates(join, left, right.lowest())) {
        JoinRelType type = join.getJoinType();
        return type == JoinRelType.FULL ? null : sides.get(type == JoinRelType.RIGHT ? 1 : 0);
      }
    }
    return null;
  }

  private static boolean equates(Join join, Set<Position> left, Position right) {
    return RelOptUtil.conjunctions(join.getCondition()).stream()
        .anyMatch(
            condition ->
                condition instanceof RexCall test
                    && test.getKind() == SqlKind.EQUALS
                    && SqlPositions.isMadeUp(test)
                    && !Collections.disjoint(left, lowest(test.getOperands().get(0), join))
                    && lowest(test.getOperands().get(1), join).equals(Set.of(right)));
  }

  /** Where the fields come from that a key is made of. Any other expression has none. */
  private static Set<Position> lowest(RexNode key, RelNode row) {
    RexNode bare = uncast(key);
    if (bare instanceof RexInputRef ref) {
      return Set.of(new Position(row, ref.getIndex()).lowest());
    }
    return bare.getKind() != SqlKind.COALESCE
        ? Set.of()
        : ((RexCall) bare)
            .getOperands().stream()
                .flatMap(operand -> lowest(operand, row).stream())
                .collect(Collectors.toSet());
  }

  private static RexNode uncast(RexNode rex) {
    return rex.getKind() == SqlKind.CAST ? uncast(((RexCall) rex).getOperands().get(0)) : rex;
  }
}
