package dev.calcitelineage.bind.query;

import com.google.common.primitives.Ints;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.dialect.Semantics;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds {@code value.name}: a struct's field, a document's key, or an attribute. */
final class Fields {
  private final Binding binding;

  Fields(Binding binding) {
    this.binding = binding;
  }

  /** The path that the name's parts from {@code from} on take into the value. */
  RexNode path(RexNode value, Name name, int from) {
    RexNode result = value;
    for (int i = from; i < name.parts().size(); i++) {
      result = of(result, name.parts().get(i), name);
    }
    return result;
  }

  /** Likewise into a column, which unlike a variable is no struct where the dialect has none. */
  RexNode columnPath(RexNode column, Name name, int from) {
    RexNode result = column;
    for (int i = from; i < name.parts().size(); i++) {
      result = ofColumn(result, name.parts().get(i), name);
    }
    return result;
  }

  RexNode ofColumn(RexNode value, Identifier field, Node at) {
    return binding.has(Trait.NO_STRUCTS) && !Rex.type(value).isKnown()
        ? Rex.transformed(value)
        : of(value, field, at);
  }

  /**
   * The field that {@code s['a']} or {@code s[1]} means; null if the subscript is none of a known
   * struct.
   */
  @Nullable RexNode bySubscript(RexNode value, List<Expr> subscripts) {
    Shape fields = Rex.type(value).fields();
    if (fields == null
        || subscripts.size() != 1
        || !(subscripts.get(0) instanceof Expr.Literal key)) {
      return null;
    }
    Integer position =
        binding.has(Trait.NUMBERED_FIELDS) && !fields.isOpen() ? Ints.tryParse(key.text()) : null;
    int index =
        key.kind() == Expr.Literal.Kind.STRING
            ? fields.indexOf(Identifier.loose(key.text()))
            : position == null ? -1 : position - 1;
    return index < 0 || index >= fields.size() ? null : Rex.field(value, fields, index);
  }

  RexNode of(RexNode value, Identifier field, Node at) {
    DataType type = Rex.type(value);
    if (field.name().startsWith("%")) {
      return Rex.field(value, Value.ROWS, DataType.UNKNOWN);
    }
    if (type.family() == Family.MAP) {
      return Expressions.element(value, List.of());
    }
    if (!type.mayHaveFields() && !(type.element() != null && binding.has(Trait.COLLECTION_TYPES))) {
      return Rex.computed(
          Role.TRANSFORMATION, value, type.family() == Family.DOCUMENT ? type : DataType.UNKNOWN);
    }
    Shape fields = type.innerFields();
    int index = fields == null ? -1 : indexOf(fields, field);
    if (fields != null && index >= 0) {
      DataType own = fields.type(index);
      return Rex.field(
          value, fields.key(index), type.family() == Family.ARRAY ? DataType.array(own) : own);
    }
    if (binding.semantics().is(Semantics.Vocabulary.METHODS, field.lower())
        && type.family() != Family.STRUCT
        && binding.has(Trait.COLLECTION_TYPES)) {
      // Like count(*), a collection's size and bounds depend on what decided its elements alone.
      boolean collection = type.family() == Family.ARRAY || type.family() == Family.MAP;
      return collection
          ? Rex.field(value, Value.ROWS, DataType.of(Family.NUMBER))
          : Rex.transformed(value);
    }
    if (fields != null && !fields.isOpen() && isMethod(field)) {
      return Rex.assumed(Rex.transformed(value));
    }
    if (fields != null && !fields.isOpen()) {
      binding.report(
          Diagnostic.Code.UNKNOWN_COLUMN,
          "there is no field '" + field + "' here; the fields are " + Messages.list(fields.names()),
          at);
      return Rex.assumed(Rex.transformed(value));
    }
    return Rex.field(value, binding.spelling(field), DataType.UNKNOWN);
  }

  /** Values keep their fields without regard to case, so a type need not be stricter. */
  private static int indexOf(Shape fields, Identifier field) {
    int index = fields.indexOf(field);
    return index >= 0 ? index : fields.indexOf(Identifier.loose(field.name()));
  }

  /** Whether some object type may have a method of that name. */
  private boolean isMethod(Identifier name) {
    return binding.has(Trait.COLLECTION_TYPES)
        && binding.resolver().routinesLike(name).stream()
            .anyMatch(label -> label.endsWith("." + name.name()));
  }
}
