package dev.calcitelineage.internal.bind.scope;

import com.google.common.collect.ImmutableList;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.plan.BoundSelect;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.util.LimitExceeded;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A select list under construction. */
public final class Projection {
  private final List<RexNode> values = new ArrayList<>();
  private final List<Identifier> names = new ArrayList<>();
  private final List<@Nullable SyntaxNode> written = new ArrayList<>();

  /** The last position of each name, kept only for a long list. */
  private @Nullable Map<String, Integer> positions;

  public Projection() {}

  public Projection add(Identifier name, RexNode value, @Nullable SyntaxNode source) {
    if (values.size() == LimitExceeded.MAX_COLUMNS) {
      throw new LimitExceeded(
          "a select list expands to more than "
              + LimitExceeded.MAX_COLUMNS
              + " columns, which is the limit");
    }
    if (positions != null) {
      positions.put(name.lower(), values.size());
    }
    values.add(value);
    names.add(name);
    written.add(source);
    return this;
  }

  public Projection add(Identifier name, RexNode value) {
    return add(name, value, null);
  }

  public Projection addAll(BoundQuery plan) {
    for (int i = 0; i < plan.width(); i++) {
      add(plan.shape().name(i), plan.column(i), plan.written(i));
    }
    return this;
  }

  /** Adds each field of a struct, or a {@code *} if they are not known. */
  public Projection addFields(RexNode struct, @Nullable SyntaxNode source) {
    Shape fields = RexFactory.type(struct).innerFields();
    if (fields == null) {
      return add(Shape.STAR, struct, source);
    }
    RexNode shared = RexFactory.shared(struct);
    for (int i = 0; i < fields.size(); i++) {
      add(fields.name(i), RexFactory.field(shared, fields, i), source);
    }
    return this;
  }

  public int size() {
    return values.size();
  }

  public Identifier name(int index) {
    return names.get(index);
  }

  public RexNode value(int index) {
    return values.get(index);
  }

  public List<RexNode> values() {
    return values;
  }

  public @Nullable SyntaxNode written(int index) {
    return written.get(index);
  }

  /** A column that another expression uses too. */
  public RexNode share(int index) {
    RexNode shared = RexFactory.shared(values.get(index));
    values.set(index, shared);
    return shared;
  }

  /** Each value, {@linkplain #share shared}. */
  public List<RexNode> shareAll() {
    values.replaceAll(RexFactory::shared);
    return ImmutableList.copyOf(values);
  }

  public void set(int index, RexNode value, @Nullable SyntaxNode source) {
    values.set(index, value);
    written.set(index, source);
  }

  /** The position of the last column of that name; negative if there is none. */
  public int indexOf(Identifier name) {
    int from = names.size() - 1;
    if (from > 64) {
      if (positions == null) {
        positions = new HashMap<>();
        for (int i = 0; i <= from; i++) {
          positions.put(names.get(i).lower(), i);
        }
      }
      from = positions.getOrDefault(name.lower(), -1);
    }
    for (int i = from; i >= 0; i--) {
      if (names.get(i).matches(name)) {
        return i;
      }
    }
    return -1;
  }

  public Shape shape() {
    Shape.Builder shape = new Shape.Builder(values.size());
    for (int i = 0; i < values.size(); i++) {
      DataType type = RexFactory.type(values.get(i));
      shape.add(
          names.get(i),
          type.family() == TypeFamily.LITERAL ? DataType.UNKNOWN : type.hidden(false));
    }
    return shape.build();
  }

  public RexNode struct() {
    return RexFactory.struct(shape(), values);
  }

  /** These columns, with the rows of the inputs and what else decides them. */
  public BoundQuery over(List<RelNode> inputs, List<RexNode> influences) {
    return new BoundQuery(
        new BoundSelect(inputs, influences, values), shape(), written, BoundQuery.ValueTable.NONE);
  }

  public BoundQuery over(BoundQuery input) {
    return over(List.of(input.rel()), List.of());
  }
}
