package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Relation;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.bind.scope.TableValues;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.dialect.Generator;
import dev.calcitelineage.dialect.Semantics;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.ColumnDefinition;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.From;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Query;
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
  private static final List<String> WINDOW_COLUMNS =
      List.of("window_start", "window_end", "window_time");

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
    if (generator.kind().ordinal() >= Generator.Kind.WINDOW.ordinal()) {
      return overTable(call, generator);
    }
    List<RexNode> arguments = arguments(call);
    RexNode all = Rex.shared(Rex.computed(Role.TRANSFORMATION, arguments, DataType.UNKNOWN));
    Projection columns = new Projection();
    int starred = addFixed(generator, call, all, columns);
    RexNode first = arguments.isEmpty() ? Rex.NONE : arguments.get(0);
    switch (generator.kind()) {
      case OPEN -> addOpen(all, columns);
      case UNNEST ->
          arguments.forEach(
              argument -> addElement(argument, call, arguments.size() == 1, true, columns));
      case EXPLODE -> addElement(first, call, true, false, columns);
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
  private int addFixed(Generator generator, Expr.Call call, RexNode value, Projection columns) {
    int starred = 0;
    for (String column : generator.columns()) {
      String bare = column.replace("#", "").replace("?", "");
      Identifier name =
          bare.equals("@")
              ? call.name().last()
              : Identifier.of(bare, false, binding.namespace().dialect());
      columns.add(name, column.contains("#") ? Rex.constant(Family.NUMBER) : value);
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
    return Rex.shared(Expressions.element(collection, List.of()));
  }

  private void addFields(RexNode element, Projection columns) {
    if (Rex.type(element).innerFields() == null && !aliases.isEmpty()) {
      addOpen(Rex.transformed(element), columns);
    } else {
      columns.addFields(element, null);
    }
  }

  private void addElement(
      RexNode collection, Expr.Call call, boolean only, boolean spread, Projection columns) {
    RexNode element = element(collection);
    DataType type = Rex.type(collection);
    int wanted = aliases.size() - columns.size();
    if (type.family() == Family.MAP || (only && !spread && wanted == 2)) {
      columns
          .add(Identifier.loose("key"), Rex.transformed(collection))
          .add(Identifier.loose("value"), element);
    } else if (spread && (Rex.type(element).family() == Family.STRUCT || (only && wanted > 1))) {
      addFields(element, columns);
    } else {
      columns.add(
          binding.has(Trait.GENERATORS_EXPAND) ? Identifier.loose("col") : call.name().last(),
          element);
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
            ? com.google.common.primitives.Ints.tryParse(count.text())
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
      return Produced.of(
          binding.row(
              columns
                  .add(Identifier.loose("key"), Rex.transformed(array))
                  .add(Identifier.loose("value"), element)));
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

  private Produced overTable(Expr.Call call, Generator generator) {
    List<Item> arguments = call.arguments();
    Scope inner = new Scope(scope);
    Relation input = inner.join(input(call, generator));
    List<RexNode> described = new ArrayList<>();
    List<Identifier> describedNames = new ArrayList<>();
    for (Item argument : arguments.subList(Math.min(1, arguments.size()), arguments.size())) {
      if (argument.value() instanceof Expr.Call descriptor
          && descriptor.name().last().lower().equals("descriptor")) {
        for (Item column : descriptor.arguments()) {
          Rex.addTo(described, binder.expressions.bind(column.value(), inner));
          describedNames.add(
              Objects.requireNonNullElse(ItemNames.ofColumn(column.value()), Shape.STAR));
        }
      } else if (generator.kind() == Generator.Kind.SEARCH
          || generator.kind() == Generator.Kind.WINDOW) {
        binder.expressions.collect(argument.value(), inner, described);
      } else if (generator.kind() != Generator.Kind.FILE) {
        binder.expressions.influence(Role.FILTER, argument.value(), inner);
      }
    }
    RexNode derived = Rex.shared(Rex.computed(Role.TRANSFORMATION, described, DataType.UNKNOWN));
    Projection columns = new Projection();
    if (generator.kind() == Generator.Kind.SEARCH) {
      inner.influence(Role.FILTER, described);
      columns
          .add(Identifier.loose("KEY"), Rex.influence(Role.FILTER, described))
          .add(Identifier.loose("RANK"), derived);
      return Produced.of(inner.project(columns));
    }
    for (int i = 0; i < input.shape().size(); i++) {
      Identifier name = input.shape().name(i);
      if (generator.kind() != Generator.Kind.EXCLUDE
          || name == Shape.STAR
          || describedNames.stream().noneMatch(name::matches)) {
        columns.add(name, input.column(i));
      }
    }
    for (String added :
        generator.kind() == Generator.Kind.WINDOW ? WINDOW_COLUMNS : generator.columns()) {
      int earlier = columns.indexOf(Identifier.loose(added));
      if (earlier >= 0) {
        columns.set(earlier, derived, null);
      } else {
        columns.add(Identifier.loose(added), derived);
      }
    }
    return Produced.of(inner.project(columns));
  }

  /** The table, query or file that the first argument gives. */
  private Relation input(Expr.Call call, Generator generator) {
    Expr first =
        call.arguments().isEmpty()
            ? new Expr.Default(call.start(), call.end())
            : call.arguments().get(0).value();
    Froms froms = new Froms(binder, new Scope(scope));
    if (generator.kind() == Generator.Kind.FILE) {
      return files(first, froms);
    }
    if (first instanceof Expr.TableArgument || first instanceof Expr.Subquery) {
      Query query =
          first instanceof Expr.TableArgument table
              ? table.query()
              : ((Expr.Subquery) first).query();
      Scope keyed = new Scope(scope);
      Plan plan = keyed.join(Relation.of(binder.queries.bind(query, scope), null)).plan();
      keyed.influence(
          Role.WINDOW,
          binder.expressions.all(
              first instanceof Expr.TableArgument table ? table.keys() : List.of(), keyed));
      return Relation.of(keyed.project(new Projection().addAll(plan)), null);
    }
    Name name =
        first instanceof Name given
                && new VariableNames(binder).find(given) == null
                && !VariableNames.hasSigil(given.parts().get(0))
            ? given
            : new Texts(binder).name(first);
    return froms.table(new From.Table(name, null, List.of(), first.start(), first.end()), true);
  }

  private Relation files(Expr locations, Froms froms) {
    List<Plan> plans = new ArrayList<>();
    Relation last = Relation.of(binding.row(new Projection()), null);
    for (Expr location :
        locations instanceof Expr.Array array ? array.elements() : List.of(locations)) {
      last =
          froms.relation(
              new Datasets(binding).file(new Texts(binder).fold(location).cover(1).get(0)),
              null,
              null,
              true);
      plans.add(last.plan());
    }
    return plans.size() <= 1
        ? last
        : Relation.of(
            new SetOperations(binder)
                .combine(Query.SetOperation.Kind.UNION, false, plans, locations),
            null);
  }
}
