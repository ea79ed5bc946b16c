package dev.calcitelineage.bundle;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the clauses of an aggregate call that RelJson drops, such as FILTER and WITHIN GROUP. They
 * travel in the call's name, as {@code $CLAUSES} and a JSON object.
 */
final class AggregateJson {
  private static final String MARK = "$CLAUSES ";
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private record Clauses(
      @Nullable String name,
      int filter,
      boolean approximate,
      boolean ignoreNulls,
      @Nullable List<Integer> distinctKeys,
      List<SortKey> order) {}

  private record SortKey(
      int field, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {}

  private AggregateJson() {}

  /** The operator with those clauses in the names of its calls. */
  static RelNode hide(RelNode rel) {
    return withCalls(rel, AggregateJson::hideClauses);
  }

  /** The operator that {@link #hide} was given. */
  static RelNode restore(RelNode rel) {
    return withCalls(rel, AggregateJson::restoreClauses);
  }

  private static RelNode withCalls(RelNode rel, UnaryOperator<AggregateCall> each) {
    return rel instanceof Aggregate aggregate
        ? aggregate.copy(
            aggregate.getTraitSet(),
            aggregate.getInput(),
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            aggregate.getAggCallList().stream().map(each).toList())
        : rel;
  }

  private static AggregateCall hideClauses(AggregateCall call) {
    ImmutableBitSet keys = call.distinctKeys;
    List<SortKey> order =
        call.collation.getFieldCollations().stream()
            .map(key -> new SortKey(key.getFieldIndex(), key.direction, key.nullDirection))
            .toList();
    if (!call.hasFilter()
        && !call.isApproximate()
        && !call.ignoreNulls()
        && keys == null
        && order.isEmpty()) {
      return call;
    }
    Clauses clauses =
        new Clauses(
            call.name,
            call.filterArg,
            call.isApproximate(),
            call.ignoreNulls(),
            keys == null ? null : keys.asList(),
            order);
    return call.withName(MARK + MAPPER.valueToTree(clauses));
  }

  private static AggregateCall restoreClauses(AggregateCall call) {
    String name = call.name;
    if (name == null || !name.startsWith(MARK)) {
      return call;
    }
    try {
      Clauses clauses = MAPPER.readValue(name.substring(MARK.length()), Clauses.class);
      List<Integer> keys = clauses.distinctKeys;
      return call.withName(clauses.name)
          .withFilter(clauses.filter)
          .withApproximate(clauses.approximate)
          .withIgnoreNulls(clauses.ignoreNulls)
          .withDistinctKeys(keys == null ? null : ImmutableBitSet.of(keys))
          .withCollation(
              RelCollations.of(
                  clauses.order.stream()
                      .map(key -> new RelFieldCollation(key.field, key.direction, key.nulls))
                      .toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
