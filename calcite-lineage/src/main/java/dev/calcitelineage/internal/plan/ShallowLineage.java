package dev.calcitelineage.internal.plan;

import dev.calcitelineage.metadata.LineageQuery;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of the binder's plans as far as the nearest select list, whose columns a {@link
 * Cutter} stands in for. It leaves what decides rows aside, and keeps its answers apart from those
 * of the plans.
 */
public final class ShallowLineage {
  /** How many operators in a row are looked through. */
  private static final int MAX_DEPTH = 64;

  private final LineageQuery whole;
  private final Cutter cutter;
  private final BoundExpressions expressions;
  private final Map<RelNode, RelLineage> answers = new IdentityHashMap<>();
  private final Map<RexNode, Value> shares = new IdentityHashMap<>();
  private final Map<Slot, Supplier<Value>> recursive = new HashMap<>();
  private int depth;

  /** Says what stands for the places at which the lineage stops. */
  public interface Cutter {
    /** What stands for a column of a select list. */
    Value column(BoundSelect select, int field);

    /** What stands for a shared expression; null to look inside it. */
    @Nullable Value shared(RexNode share);

    /** What stands for a value whose whole lineage is all that is known. */
    Value skipped(Value value);

    /** Sees each column of each operator that is asked for. */
    void passed(RelNode rel, int field, Value value);
  }

  public ShallowLineage(LineageQuery whole, Cutter cutter) {
    this.whole = whole;
    this.cutter = cutter;
    this.expressions =
        new BoundExpressions(whole) {
          @Override
          RelLineage lineage(RelNode rel) {
            return of(rel);
          }

          @Override
          Value share(BoundCall call) {
            Value value = shares.get(call);
            if (value == null) {
              value = cutter.shared(call);
              value = value != null ? value : value(call.operands.get(0));
              shares.put(call, value);
            }
            return value;
          }
        };
  }

  /** An expression, in which the rows of a recursion so far are the columns of its branches. */
  public Value of(RexNode rex) {
    return expressions
        .value(rex)
        .substitute(slot -> recursive.containsKey(slot) ? recursive.get(slot).get() : null);
  }

  /** An operator's columns, each worked out when it is first asked for. */
  public RelLineage of(RelNode rel) {
    return answers.computeIfAbsent(
        rel, key -> RelLineage.lazy(((BoundRel) rel).width(), i -> guarded(rel, i), Sources.NONE));
  }

  private Value guarded(RelNode rel, int field) {
    try {
      Value value =
          ++depth > MAX_DEPTH
              ? cutter.skipped(whole.getLineage(rel).field(field))
              : field(rel, field);
      cutter.passed(rel, field, value);
      return value;
    } finally {
      depth--;
    }
  }

  private Value field(RelNode rel, int field) {
    if (rel instanceof BoundSelect select) {
      return cutter.column(select, field);
    } else if (rel instanceof BoundSetOp set) {
      List<RelNode> copied = set.except ? set.getInputs().subList(0, 1) : set.getInputs();
      return Value.union(copied.stream().map(branch -> of(branch).field(field)).toList());
    } else if (rel instanceof BoundRecursion recursion) {
      for (int i = 0;
          i < recursion.slots.size() && recursive.get(recursion.slots.get(i)) == null;
          i++) {
        int column = i;
        recursive.put(recursion.slots.get(i), () -> of(rel).field(column));
      }
      return of(recursion.getInputs().get(0)).field(field);
    }
    return whole.getLineage(rel).field(field);
  }
}
