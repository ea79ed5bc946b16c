package dev.calcitelineage.bind.query;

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
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import java.util.List;
import org.apache.calcite.rex.RexNode;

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

  RexNode of(RexNode value, Identifier field, Node at) {
    DataType type = Rex.type(value);
    if (field.name().startsWith("%")) {
      return Rex.field(value, Value.ROWS, DataType.UNKNOWN);
    }
    if (type.family() == Family.MAP) {
      return Expressions.element(value, List.of());
    }
    if (!type.mayHaveFields()) {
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
}
