package dev.calcitelineage.bind.query;

import com.google.common.primitives.Ints;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.bind.scope.TableValues;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.dialect.Generator;
import dev.calcitelineage.dialect.Semantics;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.ColumnDefinition;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;

/**
 * Binds the built-in functions that give rows. They are no calls: their columns trace to their
 * input.
 */
final class Generators {

  private final Binder binder;
  private final Binding binding;
  private final Scope scope;
  private final List<Identifier> aliases;

  /** {@code aliases} are the names that the call site gives the columns, if any. */
  Generators(Binder binder, Scope scope, List<Identifier> aliases) {
    this.binder = binder;
    this.binding = binder.binding;
    this.scope = scope;
    this.aliases = aliases;
  }

  Produced bind(Expr.Call call, Generator generator) {
    if (generator.readsTable()) {
      return new TableGenerators(binder, scope).bind(call, generator);
    }
    List<RexNode> arguments = arguments(call);
    RexNode all = Rex.shared(Rex.computed(Role.TRANSFORMATION, arguments, DataType.UNKNOWN));
    Projection columns = new Projection();
    int starred = addFixed(binding, generator, call, all, columns);
    RexNode first = arguments.isEmpty() ? Rex.NONE : arguments.get(0);
    switch (generator.kind()) {
      case OPEN -> addOpen(all, columns);
      case UNNEST ->
          arguments.forEach(
              argument -> addUnnested(argument, call, arguments.size() == 1, columns));
      case EXPLODE -> addExploded(first, columns);
      case ELEMENT -> addElementOrFields(first, call, columns);
      case INLINE -> addFields(element(first), columns);
      case POPULATE -> addPopulated(first, all, columns);
      case STACK -> addStacked(call, arguments, columns);
      case TUPLE -> {
        for (int i = 1; i < arguments.size(); i++) {
          columns.add(
              Identifier.loose("c" + (i - 1)),
              Rex.computed(
                  Role.TRANSFORMATION, List.of(first, arguments.get(i)), DataType.UNKNOWN));
        }
      }
      default -> {}
    }
    boolean anonymous = columns.size() == 1 && columns.name(0) == call.name().last();
    return new Produced(
        binding.row(columns),
        anonymous,
        -1,
        generator.kind() == Generator.Kind.COLUMNS ? starred : columns.size());
  }

  /** The arguments, after the object of a method such as {@code x.nodes(...)}. */
  private List<RexNode> arguments(Expr.Call call) {
    List<RexNode> arguments = new ArrayList<>();
    Name name = call.name();
    if (!name.isSimple()
        && binding.semantics().is(Semantics.Vocabulary.METHODS, name.last().lower())) {
      arguments.add(
          binder.names.bind(
              new Name(name.parts().subList(0, name.parts().size() - 1), name.start(), name.end()),
              scope));
    }
    for (Item argument : call.arguments()) {
      arguments.add(Rex.shared(binder.expressions.bind(argument.value(), scope)));
    }
    return arguments;
  }

  /** Adds the columns that the generator always has, and counts those that {@code *} lists. */
  static int addFixed(
      Binding binding, Generator generator, Expr.Call call, RexNode value, Projection columns) {
    int starred = 0;
    for (String column : generator.columns()) {
      String bare = column.replace("#", "").replace("?", "");
      Identifier name =
          bare.equals("@")
              ? call.name().last()
              : bare.equals(Origin.ALL)
                  ? Shape.STAR
                  : Identifier.of(bare, false, binding.namespace().dialect());
      columns.add(
          name,
          column.contains("#")
              ? Rex.constant(Family.NUMBER)
              : name == Shape.STAR ? Rex.assumed(value) : value);
      starred += column.contains("?") && call.arguments().size() < 3 ? 0 : 1;
    }
    return starred;
  }

  private void addOpen(RexNode value, Projection columns) {
    for (Identifier name : aliases.isEmpty() ? List.of(Shape.STAR) : aliases) {
      columns.add(name, value);
    }
  }

  private static RexNode element(RexNode collection) {
    RexNode element = Expressions.element(collection, List.of());
    DataType known = Rex.type(collection).element();
    return Rex.shared(known == null ? element : Rex.typed(element, known));
  }

  private void addFields(RexNode element, Projection columns) {
    if (Rex.type(element).innerFields() == null && !aliases.isEmpty()) {
      addOpen(Rex.transformed(element), columns);
    } else {
      columns.addFields(element, null);
    }
  }

  private static Projection addEntry(RexNode map, Projection columns) {
    return columns
        .add(Identifier.loose("key"), Rex.transformed(map))
        .add(Identifier.loose("value"), element(map));
  }

  private void addUnnested(RexNode collection, Expr.Call call, boolean only, Projection columns) {
    RexNode element = element(collection);
    if (Rex.type(collection).family() == Family.MAP) {
      addEntry(collection, columns);
    } else if (Rex.type(element).family() == Family.STRUCT || (only && aliases.size() > 1)) {
      addFields(element, columns);
    } else {
      columns.add(call.name().last(), element);
    }
  }

  private void addExploded(RexNode collection, Projection columns) {
    if (Rex.type(collection).family() == Family.MAP || aliases.size() - columns.size() == 2) {
      addEntry(collection, columns);
    } else {
      columns.add(Identifier.loose("col"), element(collection));
    }
  }

  /** DuckDB's UNNEST, whose options take it down to the fields of a list's structs. */
  private static void addElementOrFields(RexNode value, Expr.Call call, Projection columns) {
    boolean deep =
        call.arguments().stream()
            .skip(1)
            .anyMatch(
                option ->
                    !(option.value() instanceof Expr.Literal given
                        && given.text().equalsIgnoreCase("false")));
    if (deep ? Rex.type(value).mayHaveFields() : Rex.type(value).family() == Family.STRUCT) {
      addLeaves(element(value), deep, columns);
    } else {
      columns.add(call.name().last(), element(value));
    }
  }

  private static void addLeaves(RexNode struct, boolean deep, Projection columns) {
    Projection fields = new Projection().addFields(struct, null);
    for (int i = 0; i < fields.size(); i++) {
      if (deep && Rex.type(fields.value(i)).fields() != null) {
        addLeaves(fields.value(i), true, columns);
      } else {
        columns.add(fields.name(i), fields.value(i));
      }
    }
  }

  private void addPopulated(RexNode base, RexNode all, Projection columns) {
    Shape fields = Rex.type(base).fields();
    if (fields == null) {
      addOpen(all, columns);
    }
    for (int i = 0; fields != null && i < fields.size(); i++) {
      columns.add(fields.name(i), all);
    }
  }

  private void addStacked(Expr.Call call, List<RexNode> arguments, Projection columns) {
    Integer rows =
        !arguments.isEmpty() && call.arguments().get(0).value() instanceof Expr.Literal count
            ? Ints.tryParse(count.text())
            : null;
    int values = Math.max(0, arguments.size() - 1);
    int width =
        rows != null && rows > 0
            ? (int) ((values + (long) rows - 1) / rows)
            : Math.max(1, aliases.size());
    for (int column = 0; column < width; column++) {
      List<RexNode> cells = new ArrayList<>();
      for (int i = 1 + column; i < arguments.size(); i += width) {
        cells.add(arguments.get(i));
      }
      columns.add(Identifier.loose("col" + column), Coercions.anyOf(Role.TRANSFORMATION, cells));
    }
  }

  /** JSON_TABLE, XMLTABLE, or OPENJSON with its list of columns. */
  Produced declared(Expr.Call call, List<ColumnDefinition> definitions) {
    RexNode all = Rex.shared(Rex.computed(Role.TRANSFORMATION, arguments(call), DataType.UNKNOWN));
    Projection columns = new Projection();
    for (ColumnDefinition column : definitions) {
      TypeName type = column.type();
      boolean counter =
          type != null
              && type.form() == TypeName.Form.NAMED
              && type.name().last().lower().equals("ordinality");
      columns.add(
          column.name(),
          counter ? Rex.constant(Family.NUMBER) : Rex.typed(all, binding.types().resolve(type)));
    }
    return Produced.of(binding.row(columns));
  }

  /** The elements of an array, which {@code name} stands for, with their fields as columns too. */
  Produced elements(RexNode array, Identifier name) {
    RexNode element = element(array);
    DataType type = Rex.type(element);
    Projection columns = new Projection();
    if (Rex.type(array).family() == Family.MAP) {
      return Produced.of(binding.row(addEntry(array, columns)));
    }
    if (type.family() == Family.STRUCT
        && type.fields() != null
        && (aliases.isEmpty() || !binding.has(Trait.STRUCT_PATHS) || type.fields().size() == 1)) {
      int fields = columns.addFields(element, null).size();
      return new Produced(binding.row(columns.add(name, element)), false, fields, fields);
    }
    columns.add(name, element);
    if (type.mayHaveFields() && type.family() != Family.ARRAY && aliases.isEmpty()) {
      columns.add(Shape.STAR, element);
    }
    return new Produced(binding.row(columns), false, 0, 1);
  }

  /** Oracle's {@code TABLE(collection)}. */
  Produced collection(RexNode collection) {
    RexNode element = element(collection);
    Produced produced = elements(collection, Identifier.loose("COLUMN_VALUE"));
    boolean unknown = !Rex.type(element).isKnown();
    return unknown ? Produced.of(produced.plan()) : produced;
  }

  /** The rows that a table argument or a result set holds. */
  Produced table(RexNode table) {
    DataType type = Rex.type(table);
    Shape shape = Objects.requireNonNullElse(type.fields(), Shape.OPEN);
    return Produced.of(binding.scan(shape, TableValues.read(binding.lineage(table), type)));
  }
}
