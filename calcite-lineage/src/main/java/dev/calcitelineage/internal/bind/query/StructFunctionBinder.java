package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.StructFunction;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds the built-in functions that build a struct or take one apart. */
final class StructFunctionBinder {
  private final Binder binder;
  private final Scope scope;

  StructFunctionBinder(Binder binder, Scope scope) {
    this.binder = binder;
    this.scope = scope;
  }

  /** Binds the call; returns null if the arguments do not tell the fields. */
  @Nullable RexNode bind(StructFunction function, List<Item> arguments) {
    return switch (function) {
      case STRUCT ->
          binder.expressions.row(Lists.transform(arguments, StructFunctionBinder::withName), scope);
      case NAMED -> named(arguments);
      case EXTENDED -> arguments.isEmpty() ? null : extended(arguments);
      case JOINED -> joined(arguments);
      case ZIP -> zipped(arguments);
      case KEYS, VALUES ->
          arguments.size() == 1
              ? side(arguments.get(0).value(), function == StructFunction.KEYS)
              : null;
      case MAP -> null;
      case FIELD ->
          arguments.size() == 2
                  && arguments.get(1).value() instanceof Expr.Literal name
                  && name.kind() == Expr.Literal.Kind.STRING
              ? new FieldBinder(binder.context)
                  .of(
                      binder.expressions.bind(arguments.get(0).value(), scope),
                      Identifier.loose(name.text()),
                      name)
              : null;
    };
  }

  /**
   * The keys or the values of a map that is built in place; null for any other, where both share
   * their sources.
   */
  private @Nullable RexNode side(Expr map, boolean keys) {
    List<Expr> parts = entries(binder.context, map);
    if (parts.isEmpty()) {
      return null;
    }
    List<RexNode> taken = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      // The other side is bound too, for the columns that it needs.
      RexNode part = binder.expressions.bind(parts.get(i), scope);
      if ((i % 2 == 0) == keys) {
        taken.add(part);
      }
    }
    return RexFactory.computed(Role.TRANSFORMATION, taken, DataType.array(DataType.UNKNOWN));
  }

  /** The keys and values, in turn, of a map that is built in place; empty for any other value. */
  static List<Expr> entries(BindContext context, Expr map) {
    List<Expr> parts = List.of();
    if (map instanceof Expr.Call call
        && call.name().isSimple()
        && context.semantics().structFunction(call.name().last().lower()) == StructFunction.MAP) {
      parts = Lists.transform(call.arguments(), Item::value);
    } else if (map instanceof Expr.Operation literal && literal.kind() == Expr.Operation.Kind.MAP) {
      parts = literal.operands();
    }
    return parts.size() % 2 == 0 && parts.stream().noneMatch(Expr.Star.class::isInstance)
        ? parts
        : List.of();
  }

  private static Item withName(Item field) {
    return field.alias() != null
        ? field
        : new Item(field.value(), SelectItemNamer.ofColumn(field.value()));
  }

  private RexNode struct(Projection fields) {
    return RexFactory.struct(
        fields.shape().pairingByName(binder.context.has(Trait.FIELDS_PAIR_BY_NAME)),
        fields.values());
  }

  private @Nullable RexNode named(List<Item> arguments) {
    List<Item> fields = new ArrayList<>();
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      if (!(arguments.get(i).value() instanceof Expr.Literal name)) {
        return null;
      }
      fields.add(new Item(arguments.get(i + 1).value(), Identifier.loose(name.text())));
    }
    return binder.expressions.row(fields, scope);
  }

  private RexNode extended(List<Item> arguments) {
    Projection fields =
        new Projection().addFields(binder.expressions.bind(arguments.get(0).value(), scope), null);
    Projection given =
        new Projection()
            .addFields(binder.expressions.row(arguments.subList(1, arguments.size()), scope), null);
    for (int i = 0; i < given.size(); i++) {
      int earlier = given.name(i) == Shape.STAR ? -1 : fields.indexOf(given.name(i));
      if (earlier < 0) {
        fields.add(given.name(i), given.value(i));
      } else {
        fields.set(earlier, given.value(i), null);
      }
    }
    return struct(fields);
  }

  private RexNode joined(List<Item> structs) {
    Projection fields = new Projection();
    structs.forEach(
        struct -> fields.addFields(binder.expressions.bind(struct.value(), scope), null));
    return struct(fields);
  }

  /**
   * The array of structs that zipping gives. A field is named as its column, or else by its
   * position from 0.
   */
  private RexNode zipped(List<Item> arrays) {
    Projection fields = new Projection();
    for (Item array : arrays) {
      Identifier name = SelectItemNamer.ofColumn(array.value());
      fields.add(
          name != null ? name : Identifier.loose(Integer.toString(fields.size())),
          ExpressionBinder.element(binder.expressions.bind(array.value(), scope), List.of()));
    }
    return RexFactory.typed(fields.struct(), DataType.array(DataType.struct(fields.shape())));
  }
}
