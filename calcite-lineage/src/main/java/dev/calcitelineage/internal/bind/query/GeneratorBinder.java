package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.dialect.GeneratorSpec;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.plan.BoundOperator;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.type.TypeSystem;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds the built-in functions that give rows. They are no calls: their columns trace to their
 * input.
 */
final class GeneratorBinder {
  /** What a value table calls an element that has no alias. */
  private static final String UNNAMED = "f0_";

  private final Binder binder;
  private final BindContext context;
  private final Scope scope;
  private final List<Identifier> aliases;

  /** {@code aliases} are the names that the call site gives the columns, if any. */
  GeneratorBinder(Binder binder, Scope scope, List<Identifier> aliases) {
    this.binder = binder;
    this.context = binder.context;
    this.scope = scope;
    this.aliases = aliases;
  }

  FunctionRows bind(Expr.Call call, GeneratorSpec generator) {
    if (generator.readsTable()) {
      return new TableGeneratorBinder(binder, scope).bind(call, generator);
    }
    if ((generator.kind() == GeneratorSpec.Kind.EXPLODE
            || generator.kind() == GeneratorSpec.Kind.UNNEST)
        && call.arguments().size() == 1
        && call.arguments().get(0).value() instanceof Expr.Call map
        && !StructFunctionBinder.entries(context, map).isEmpty()) {
      boolean arrays =
          generator.kind() == GeneratorSpec.Kind.UNNEST || !map.name().last().lower().equals("map");
      return entries(call, generator, arguments(map), arrays);
    }
    List<RexNode> arguments = arguments(call);
    DataType type =
        TypeSystem.of(context.semantics())
            .result(call.name().last().lower(), Lists.transform(arguments, RexFactory::type));
    RexNode all = RexFactory.shared(RexFactory.computed(Role.TRANSFORMATION, arguments, type));
    Projection columns = new Projection();
    int starred = addFixed(context, generator, call, all, columns);
    RexNode first = arguments.isEmpty() ? RexFactory.NONE : arguments.get(0);
    switch (generator.kind()) {
      case OPEN -> addOpen(all, columns);
      case UNNEST ->
          arguments.forEach(
              argument -> addUnnested(argument, call, arguments.size() == 1, columns));
      case EXPLODE -> addExploded(first, columns);
      case ELEMENT -> addElementOrFields(first, call, columns);
      case INLINE -> addFields(element(first), columns);
      case POPULATE -> addPopulated(first, arguments, all, columns);
      case STACK -> addStacked(call, arguments, columns);
      case TUPLE -> {
        for (int i = 1; i < arguments.size(); i++) {
          columns.add(
              Identifier.loose("c" + (i - 1)),
              RexFactory.computed(
                  Role.TRANSFORMATION, List.of(first, arguments.get(i)), DataType.UNKNOWN));
        }
      }
      default -> {}
    }
    boolean anonymous = columns.size() == 1 && columns.name(0) == call.name().last();
    return new FunctionRows(
        expanding(columns, arguments),
        anonymous,
        -1,
        generator.kind() == GeneratorSpec.Kind.COLUMNS ? starred : columns.size());
  }

  /** The rows of a map that is built in place: of keys and values in turn, or of two arrays. */
  private FunctionRows entries(
      Expr.Call call, GeneratorSpec generator, List<RexNode> parts, boolean arrays) {
    Projection columns = new Projection();
    addFixed(context, generator, call, RexFactory.NONE, columns);
    List<RexNode> keys = new ArrayList<>();
    List<RexNode> values = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      (i % 2 == 0 ? keys : values).add(arrays ? element(parts.get(i)) : parts.get(i));
    }
    columns
        .add(Identifier.loose("key"), StructCoercion.anyOf(Role.TRANSFORMATION, keys))
        .add(Identifier.loose("value"), StructCoercion.anyOf(Role.TRANSFORMATION, values));
    return FunctionRows.of(expanding(columns, parts));
  }

  /** The arguments, after the object of a method such as {@code x.nodes(...)}. */
  private List<RexNode> arguments(Expr.Call call) {
    List<RexNode> arguments = new ArrayList<>();
    Name name = call.name();
    if (!name.isSimple()
        && context.semantics().is(Semantics.Vocabulary.METHODS, name.last().lower())) {
      arguments.add(
          binder.names.bind(
              new Name(name.parts().subList(0, name.parts().size() - 1), name.start(), name.end()),
              scope));
    }
    for (Item argument : call.arguments()) {
      arguments.add(RexFactory.shared(binder.expressions.bind(argument.value(), scope)));
    }
    return arguments;
  }

  /** Adds the columns that the generator always has, and counts those that {@code *} lists. */
  static int addFixed(
      BindContext context,
      GeneratorSpec generator,
      Expr.Call call,
      RexNode value,
      Projection columns) {
    int starred = 0;
    for (GeneratorSpec.Column column : generator.columns()) {
      String bare = column.name();
      Identifier name =
          bare.equals(GeneratorSpec.FUNCTION_NAME)
              ? call.name().last()
              : bare.equals(Origin.ALL)
                  ? Shape.STAR
                  : Identifier.of(bare, false, context.namespace().dialect());
      columns.add(
          name,
          !column.hasSource()
              ? RexFactory.constant(TypeFamily.NUMBER)
              : name == Shape.STAR ? RexFactory.assumed(value) : value);
      starred += column.optional() && call.arguments().size() < 3 ? 0 : 1;
    }
    return starred;
  }

  private void addOpen(RexNode value, Projection columns) {
    for (Identifier name : aliases.isEmpty() ? List.of(Shape.STAR) : aliases) {
      columns.add(name, value);
    }
  }

  private static RexNode element(RexNode collection) {
    RexNode element = ExpressionBinder.element(collection, List.of());
    DataType known = RexFactory.type(collection).element();
    return RexFactory.shared(known == null ? element : RexFactory.typed(element, known));
  }

  private void addFields(RexNode element, Projection columns) {
    if (RexFactory.type(element).innerFields() == null && !aliases.isEmpty()) {
      addOpen(RexFactory.transformed(element), columns);
    } else {
      columns.addFields(element, null);
    }
  }

  private static Projection addEntry(RexNode map, Projection columns) {
    return columns
        .add(Identifier.loose("key"), RexFactory.transformed(map))
        .add(Identifier.loose("value"), element(map));
  }

  private void addUnnested(RexNode collection, Expr.Call call, boolean only, Projection columns) {
    RexNode element = element(collection);
    if (RexFactory.type(collection).family() == TypeFamily.MAP) {
      addEntry(collection, columns);
    } else if (isTextVector(collection)) {
      addLexemes(collection, columns);
    } else if (RexFactory.type(element).family() == TypeFamily.STRUCT
        || (only && aliases.size() > 1)) {
      addFields(element, columns);
    } else {
      columns.add(call.name().last(), element);
    }
  }

  private static boolean isTextVector(RexNode value) {
    return "tsvector".equals(RexFactory.type(value).exact());
  }

  private static Projection addLexemes(RexNode vector, Projection columns) {
    for (String part : List.of("lexeme", "positions", "weights")) {
      columns.add(Identifier.loose(part), RexFactory.transformed(vector));
    }
    return columns;
  }

  private void addExploded(RexNode collection, Projection columns) {
    if (RexFactory.type(collection).family() == TypeFamily.MAP
        || aliases.size() - columns.size() == 2) {
      addEntry(collection, columns);
    } else {
      columns.add(Identifier.loose("col"), element(collection));
    }
  }

  /**
   * Adds the columns of DuckDB's UNNEST, whose options take it down to the fields of a list's
   * structs.
   */
  private static void addElementOrFields(RexNode value, Expr.Call call, Projection columns) {
    boolean deep =
        call.arguments().stream()
            .skip(1)
            .anyMatch(
                option ->
                    !(option.value() instanceof Expr.Literal given
                        && given.text().equalsIgnoreCase("false")));
    if (deep
        ? RexFactory.type(value).mayHaveFields()
        : RexFactory.type(value).family() == TypeFamily.STRUCT) {
      addLeaves(element(value), deep, columns);
    } else {
      columns.add(call.name().last(), element(value));
    }
  }

  private static void addLeaves(RexNode struct, boolean deep, Projection columns) {
    Projection fields = new Projection().addFields(struct, null);
    for (int i = 0; i < fields.size(); i++) {
      if (deep && RexFactory.type(fields.value(i)).fields() != null) {
        addLeaves(fields.value(i), true, columns);
      } else {
        columns.add(fields.name(i), fields.value(i));
      }
    }
  }

  /**
   * Each field comes from the document or, where that lacks it, from the same field of the base.
   */
  private void addPopulated(
      RexNode base, List<RexNode> arguments, RexNode all, Projection columns) {
    Shape fields = RexFactory.type(base).fields();
    if (fields == null) {
      addOpen(all, columns);
    }
    for (int i = 0; fields != null && i < fields.size(); i++) {
      List<RexNode> operands = new ArrayList<>(arguments);
      operands.set(0, RexFactory.field(base, fields, i));
      columns.add(
          fields.name(i), RexFactory.computed(Role.TRANSFORMATION, operands, DataType.UNKNOWN));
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
      columns.add(
          Identifier.loose("col" + column), StructCoercion.anyOf(Role.TRANSFORMATION, cells));
    }
  }

  /** The rows of JSON_TABLE, XMLTABLE, or OPENJSON with its list of columns. */
  FunctionRows declared(Expr.Call call, List<ColumnDefinition> definitions) {
    RexNode all =
        RexFactory.shared(
            RexFactory.computed(Role.TRANSFORMATION, arguments(call), DataType.UNKNOWN));
    Projection columns = new Projection();
    for (ColumnDefinition column : definitions) {
      TypeName type = column.type();
      boolean counter =
          type != null
              && type.form() == TypeName.Form.NAMED
              && type.name().last().lower().equals("ordinality");
      columns.add(
          column.name(),
          counter
              ? RexFactory.constant(TypeFamily.NUMBER)
              : RexFactory.typed(
                  withDefault(all, column.generated()), context.types().resolve(type)));
    }
    return FunctionRows.of(expanding(columns, List.of(all)));
  }

  private RexNode withDefault(RexNode value, @Nullable Expr fallback) {
    return fallback == null
        ? value
        : RexFactory.plus(value, RexFactory.transformed(binder.expressions.bind(fallback, scope)));
  }

  /** The elements of an array, which {@code name} stands for, with their fields as columns too. */
  FunctionRows elements(RexNode array, Identifier name) {
    RexNode element = element(array);
    DataType type = RexFactory.type(element);
    Projection columns = new Projection();
    if (RexFactory.type(array).family() == TypeFamily.MAP) {
      return FunctionRows.of(expanding(addEntry(array, columns), List.of(array)));
    }
    if (isTextVector(array)) {
      return FunctionRows.of(expanding(addLexemes(array, columns), List.of(array)));
    }
    if (type.family() == TypeFamily.STRUCT
        && type.fields() != null
        && (aliases.isEmpty() || !context.has(Trait.STRUCT_PATHS) || type.fields().size() == 1)) {
      int fields = columns.addFields(element, null).size();
      return new FunctionRows(
          expanding(columns.add(name, element), List.of(array)), false, fields, fields);
    }
    if (!type.isKnown()
        && aliases.isEmpty()
        && context.has(Trait.VALUE_TABLES)
        && name.lower().equals(UNNAMED)) {
      // Nothing can name such an element, so what is asked of its * is one of its fields.
      return new FunctionRows(
          expanding(columns.add(Shape.STAR, element).add(name, element), List.of(array)),
          false,
          1,
          1);
    }
    columns.add(name, element);
    if (type.mayHaveFields() && type.family() != TypeFamily.ARRAY && aliases.isEmpty()) {
      columns.add(Shape.STAR, element);
    }
    return new FunctionRows(expanding(columns, List.of(array)), false, 0, 1);
  }

  /** The rows of Oracle's {@code TABLE(collection)}. */
  FunctionRows collection(RexNode collection) {
    RexNode element = element(collection);
    FunctionRows produced = elements(collection, Identifier.loose("COLUMN_VALUE"));
    boolean unknown = !RexFactory.type(element).isKnown();
    return unknown ? FunctionRows.of(produced.plan()) : produced;
  }

  /** The rows that a table argument or a result set holds. */
  FunctionRows table(RexNode table) {
    DataType type = RexFactory.type(table);
    Shape shape = Objects.requireNonNullElse(type.fields(), Shape.OPEN);
    return FunctionRows.of(context.scan(shape, TableValues.read(context.lineage(table), type)));
  }

  /** The rows, whose number those inputs decide. The fields that an element is built of do not. */
  private static BoundQuery expanding(Projection columns, List<RexNode> inputs) {
    return columns.over(
        List.of(),
        List.of(
            RexFactory.latent(
                BoundOperator.EXPAND,
                inputs.stream()
                    .filter(input -> !RexFactory.isConstant(input))
                    .map(RexFactory::unlisted)
                    .toList())));
  }
}
