package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.catalog.BuiltInCall;
import dev.calcitelineage.internal.dialect.FunctionSpec;
import dev.calcitelineage.internal.dialect.GeneratorSpec;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.StructFunction;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.plan.BoundOperator;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Window;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.type.TypeSystem;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds a call in an expression: a built-in here, and anything else through {@link
 * UserFunctionBinder}.
 */
final class FunctionBinder {
  private final Binder binder;
  private final BindContext context;
  private final ExpressionBinder expressions;
  private final Scope scope;
  private final boolean wantsType;

  FunctionBinder(Binder binder, Scope scope) {
    this(binder, scope, true);
  }

  FunctionBinder(Binder binder, Scope scope, boolean wantsType) {
    this.wantsType = wantsType;
    this.binder = binder;
    this.context = binder.context;
    this.expressions = binder.expressions;
    this.scope = scope;
  }

  RexNode bind(Expr.Call call) {
    RexNode value = value(call);
    return context.clears(call.name())
        ? RexFactory.computed(Role.CONDITIONAL, value, RexFactory.type(value))
        : value;
  }

  private RexNode value(Expr.Call call) {
    Name name = call.name();
    RexNode method =
        context.has(Trait.COLLECTION_TYPES) ? new MethodBinder(binder, scope).function(call) : null;
    if (method != null) {
      return method;
    }
    boolean builtIn =
        name.isSimple() || context.namespace().isSystem(name, Semantics.Vocabulary.SYSTEM_ROUTINES);
    FunctionSpec spec = builtIn ? signature(call) : null;
    RexNode value = spec == null ? notListed(call, builtIn) : builtIn(call, spec);
    if (value == null) {
      boolean keyed =
          !call.withinGroup().isEmpty() || !call.orderBy().isEmpty() || !call.groupBy().isEmpty();
      boolean aggregates = call.over() != null || call.filter() != null || keyed;
      value = builtIn(call, aggregates ? FunctionSpec.AGGREGATE : FunctionSpec.SCALAR);
    }
    String exit = spec == null ? BuiltInCall.exit(name, context.namespace()) : null;
    if (exit != null
        && context.resolver().routines(name).stream()
            .flatMap(List::stream)
            .allMatch(found -> found.routine().syntax().body() == null)) {
      value = RexFactory.shared(value);
      new ExitBinder(binder).content(exit, call, value);
    }
    return withClauses(value, call, name.last().lower());
  }

  private @Nullable FunctionSpec signature(Expr.Call call) {
    Semantics semantics = context.semantics();
    Name name = call.name();
    int count = call.arguments().size();
    boolean over = call.over() != null;
    FunctionSpec qualified =
        name.isSimple()
            ? null
            : semantics.function(
                name.parts().get(name.parts().size() - 2).lower() + "." + name.last().lower(),
                count,
                over);
    return qualified != null ? qualified : semantics.function(name.last().lower(), count, over);
  }

  /**
   * Binds a call that has no signature. Returns null for a built-in that only transforms its
   * arguments.
   */
  private @Nullable RexNode notListed(Expr.Call call, boolean builtIn) {
    String function = call.name().last().lower();
    Semantics semantics = context.semantics();
    RexNode value = new UserFunctionBinder(binder, scope).any(call, builtIn);
    if (value != null || !builtIn) {
      return value;
    }
    RexNode ofText = new QueryTextBinder(binder).value(call, scope);
    if (ofText != null) {
      return ofText;
    }
    GeneratorSpec generator = semantics.generator(function);
    if (generator != null
        && !generator.readsTable()
        && !semantics.is(Semantics.Vocabulary.METHODS, function)) {
      FunctionRows produced = new GeneratorBinder(binder, scope, List.of()).bind(call, generator);
      scope.inputs().add(produced.plan().rel());
      return produced.value();
    }
    StructFunction kind = semantics.structFunction(function);
    if (kind != null) {
      return new StructFunctionBinder(binder, scope).bind(kind, call.arguments());
    }
    Relation proposed = scope.proposedRow();
    if (proposed != null
        && (function.equals("values") || function.equals("value"))
        && call.arguments().size() == 1
        && call.arguments().get(0).value() instanceof Name column) {
      return Objects.requireNonNullElse(
          binder.names.columnOf(proposed, column.last(), scope), RexFactory.NONE);
    }
    return null;
  }

  /** A call whose arguments act as the signature says. */
  RexNode builtIn(Expr.Call call, FunctionSpec spec) {
    List<Item> arguments = call.arguments();
    FunctionSpec.ArgumentUse first = spec.parameters().get(0);
    if (first == FunctionSpec.ArgumentUse.COPIED && !arguments.isEmpty()) {
      return expressions.bind(arguments.get(0).value(), scope);
    }
    if (first == FunctionSpec.ArgumentUse.LAST && !arguments.isEmpty()) {
      return BoundArgument.bindAll(binder, arguments, scope).get(arguments.size() - 1).value();
    }
    if (first == FunctionSpec.ArgumentUse.LOCATOR) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "what '" + call.name() + "' reads is not traced; only its argument is listed",
          call);
    }
    if (arguments.isEmpty() && first == FunctionSpec.ArgumentUse.GROUPING_KEY) {
      return new GroupingIdBinder(binder, scope).bind(call);
    }
    return fromArguments(call, spec);
  }

  /** A call whose value is made from its arguments, each in its own way. */
  private RexNode fromArguments(Expr.Call call, FunctionSpec spec) {
    List<Item> arguments = call.arguments();
    boolean aggregate = spec.isAggregate();
    Scope inner =
        aggregate && call.over() == null
            ? scope.insideAggregate(context.has(Trait.HAVING_SEES_ALIASES_FIRST))
            : scope;
    List<RexNode> computed = new ArrayList<>(arguments.size());
    List<RexNode> kept = new ArrayList<>(0);
    List<RexNode> conditions = new ArrayList<>(0);
    // A collection decides how many elements are mapped, even if the lambda uses none.
    RexNode mapped = RexFactory.NONE;
    Role deciding = Role.CONDITIONAL;
    String function = call.name().last().lower();
    TypeSystem system = expressions.typer().system();
    boolean typed =
        wantsType
            && expressions.infersTypes()
            && system.knows(function)
            && (call.name().isSimple() || !context.has(Trait.PACKAGES));
    List<DataType> types =
        typed ? new ArrayList<>(Collections.nCopies(arguments.size(), DataType.UNKNOWN)) : null;
    // A call has at most one date part, and none in a shorter form than the signature's.
    boolean awaitsDatePart = arguments.size() >= spec.parameters().size();
    for (int i = 0; i < arguments.size(); i++) {
      Expr argument = arguments.get(i).value();
      FunctionSpec.ArgumentUse parameter = spec.parameter(i, arguments.size());
      DataType type = DataType.UNKNOWN;
      if (awaitsDatePart && isDatePart(parameter, argument, computed)) {
        awaitsDatePart = false;
        type = argument instanceof Expr.Literal ? TypeSystem.UNTYPED : type;
      } else if (argument instanceof Expr.Lambda lambda) {
        RexNode body =
            expressions.lambda(
                lambda,
                parameters(lambda, spec, parameter, kept.isEmpty() ? computed : kept),
                inner);
        // What is mapped reaches the result through the lambda, if at all.
        if (spec.maps() && !RexFactory.isConstant(body)) {
          mapped = RexFactory.plus(mapped, expanded(kept));
          kept.clear();
        }
        (parameter == FunctionSpec.ArgumentUse.RESULT ? kept : computed).add(body);
      } else if (parameter.takesRow() && argument instanceof Name name) {
        (parameter.keepsFields() ? kept : computed).add(binder.names.rowOrColumn(name, inner));
      } else if (parameter.keepsFields()) {
        RexNode value =
            i == 0
                ? expressions.bind(argument, inner)
                : expressions.lazy(argument, inner, conditions.isEmpty() ? kept : conditions);
        type = ExpressionTyper.of(argument, value);
        kept.add(RexFactory.shared(compared(value, call)));
      } else if (parameter == FunctionSpec.ArgumentUse.CONDITION) {
        expressions.collect(argument, inner, conditions);
      } else if (parameter == FunctionSpec.ArgumentUse.GROUPING_KEY) {
        deciding = Role.GROUP_BY;
        expressions.collect(argument, inner, conditions);
      } else if (!namesNoColumn(parameter, argument)) {
        if (typed) {
          type = expressions.collectTyped(argument, inner, computed);
        } else {
          expressions.collect(argument, inner, computed);
        }
      }
      if (types != null && arguments.get(i).alias() == null) {
        types.set(i, type);
      }
    }
    if (spec == FunctionSpec.SCALAR && arguments.size() == 1 && computed.size() == 1) {
      RexNode field = asField(computed.get(0), call.name().last());
      if (field != null) {
        return field;
      }
    }
    RexNode value =
        result(
            aggregate ? Role.AGGREGATION : Role.TRANSFORMATION,
            computed,
            kept,
            function,
            types == null ? DataType.UNKNOWN : system.result(function, types));
    return RexFactory.aggregateIf(
        aggregate,
        RexFactory.plus(
            RexFactory.plus(value, mapped), RexFactory.influence(deciding, conditions)));
  }

  /** What decides how many elements some collections have. */
  private static RexNode expanded(List<RexNode> collections) {
    return RexFactory.latent(
        BoundOperator.EXPAND,
        collections.stream()
            .filter(input -> !RexFactory.isConstant(input))
            .map(RexFactory::unlisted)
            .toList());
  }

  /** In PostgreSQL {@code f(row)} is {@code row.f}, unless a function takes the call. */
  private @Nullable RexNode asField(RexNode row, Identifier name) {
    Shape fields = RexFactory.type(row).fields();
    int field =
        fields != null && context.has(Trait.FUNCTIONS_AS_FIELDS) ? fields.indexOf(name) : -1;
    return fields != null && field >= 0 ? RexFactory.field(row, fields, field) : null;
  }

  /** Where structs are compared, each field is chosen in the order of the fields before it. */
  private RexNode compared(RexNode value, Expr.Call call) {
    Shape shape = RexFactory.type(value).innerFields();
    if (shape == null
        || shape.isOpen()
        || !context
            .semantics()
            .is(Semantics.Vocabulary.STRUCT_COMPARERS, call.name().last().lower())
        || call.arguments().stream()
            .anyMatch(item -> item.value() instanceof Expr.Lambda || isColumnList(item.value()))) {
      return value;
    }
    List<RexNode> fields = new ArrayList<>(shape.size());
    List<RexNode> earlier = new ArrayList<>();
    for (RexNode field : new Projection().addFields(value, null).values()) {
      fields.add(RexFactory.plus(field, RexFactory.influence(Role.SORT, List.copyOf(earlier))));
      RexFactory.addTo(earlier, field);
    }
    return RexFactory.typed(RexFactory.struct(shape, fields), RexFactory.type(value));
  }

  /** A star, or DuckDB's {@code *COLUMNS(...)}, stands for several arguments and is no struct. */
  private static boolean isColumnList(Expr argument) {
    return argument instanceof Expr.Star
        || (argument instanceof Expr.Row row
            && row.fields().size() == 1
            && row.fields().get(0).value() instanceof Expr.Star star
            && star.start() == row.start());
  }

  private boolean namesNoColumn(FunctionSpec.ArgumentUse parameter, Expr argument) {
    return parameter == FunctionSpec.ArgumentUse.IGNORED
        || (parameter == FunctionSpec.ArgumentUse.COUNTED
            && argument instanceof Expr.Star star
            && star.pattern() == null
            && star.except().isEmpty()
            && !countsWholeRows(star));
  }

  /** A pattern variable of MATCH_RECOGNIZE is no table, and its star counts all its rows. */
  private boolean countsWholeRows(Expr.Star star) {
    Relation table =
        star.qualifier() instanceof Name name && context.has(Trait.COUNTS_WHOLE_ROWS)
            ? scope.relation(name.parts())
            : null;
    return table != null && table.isVisible();
  }

  private RexNode result(
      Role role, List<RexNode> computed, List<RexNode> kept, String function, DataType inferred) {
    computed.removeIf(RexFactory::isConstant);
    if (!inferred.mayHaveFields()) {
      // A scalar keeps no fields of its arguments.
      for (int i = 0; i < kept.size(); i++) {
        RexFactory.addTo(computed, kept.get(i));
      }
      return RexFactory.computed(role, computed, inferred);
    }
    Semantics semantics = context.semantics();
    TypeFamily family = semantics.returns(function);
    RexNode value =
        RexFactory.computed(
            role,
            computed,
            family == TypeFamily.ARRAY
                ? DataType.array(DataType.of(semantics.elements(function)))
                : DataType.of(family));
    if (kept.isEmpty()) {
      return ExpressionTyper.refined(value, inferred);
    }
    RexNode any = StructCoercion.anyOf(role, kept, false);
    DataType first = RexFactory.type(kept.get(0));
    if (first.family() == TypeFamily.MAP
        && (family == TypeFamily.MAP || (kept.size() > 1 && family != TypeFamily.ARRAY))) {
      // A choice among maps is a map, which a generator expands into two columns.
      any = RexFactory.typed(any, first.uncertain());
    }
    boolean collects =
        family == TypeFamily.ARRAY && RexFactory.type(any).family() == TypeFamily.STRUCT;
    return RexFactory.plus(
        collects
            ? RexFactory.typed(any, DataType.array(RexFactory.type(any)))
            : ExpressionTyper.refined(any, inferred),
        value);
  }

  /** What a lambda's parameters stand for, given the arguments before it. */
  private static List<RexNode> parameters(
      Expr.Lambda lambda,
      FunctionSpec spec,
      FunctionSpec.ArgumentUse parameter,
      List<RexNode> collections) {
    if (!spec.maps()) {
      return Collections.nCopies(
          lambda.parameters().size(),
          elementOf(StructCoercion.anyOf(Role.IDENTITY, List.copyOf(collections))));
    }
    // The result so far has no source but the start and the body, which count anyway.
    List<RexNode> values =
        new ArrayList<>(
            parameter == FunctionSpec.ArgumentUse.REDUCER ? List.of(RexFactory.NONE) : List.of());
    collections.forEach(collection -> values.add(elementOf(collection)));
    return values;
  }

  private boolean isDatePart(
      FunctionSpec.ArgumentUse parameter, Expr argument, List<RexNode> before) {
    if (parameter != FunctionSpec.ArgumentUse.DATE_PART_OR_SCALE) {
      return parameter == FunctionSpec.ArgumentUse.DATE_PART && isDatePart(argument);
    }
    return isDatePart(argument)
        && (before.stream()
                .anyMatch(value -> RexFactory.type(value).family() == TypeFamily.TEMPORAL)
            || !(argument instanceof Name name)
            || binder.names.known(name, scope) == null);
  }

  private boolean isDatePart(Expr argument) {
    Name name =
        argument instanceof Expr.Call call && call.name().last().lower().equals("week")
            ? call.name()
            : argument instanceof Name bare ? bare : null;
    return name == null
        ? argument instanceof Expr.Literal literal
            && literal.kind() == Expr.Literal.Kind.STRING
            && isDatePart(literal.text().toLowerCase(Locale.ROOT))
        : name.isSimple() && isDatePart(name.last().lower());
  }

  private boolean isDatePart(String name) {
    return context.semantics().is(Semantics.Vocabulary.DATE_PARTS, name);
  }

  private static RexNode elementOf(RexNode collection) {
    return RexFactory.shared(ExpressionBinder.element(collection, List.of()));
  }

  private RexNode withClauses(RexNode bare, Expr.Call call, String function) {
    RexNode value = bare;
    if (!call.withinGroup().isEmpty()) {
      List<RexNode> keys = expressions.all(call.withinGroup(), scope);
      boolean aggregated = context.semantics().is(Semantics.Vocabulary.ORDERED_SET, function);
      value =
          RexFactory.plus(
              value, RexFactory.influence(aggregated ? Role.AGGREGATION : Role.SORT, keys));
    }
    if (!call.orderBy().isEmpty()) {
      value =
          RexFactory.plus(
              value, RexFactory.influence(Role.SORT, expressions.all(call.orderBy(), scope)));
    }
    if (!call.groupBy().isEmpty()) {
      value =
          RexFactory.plus(
              value, RexFactory.influence(Role.GROUP_BY, expressions.all(call.groupBy(), scope)));
    }
    if (call.filter() != null) {
      value =
          RexFactory.plus(
              value,
              RexFactory.influence(
                  Role.CONDITIONAL, expressions.all(List.of(call.filter()), scope)));
    }
    if (call.over() != null) {
      value =
          RexFactory.aggregateIf(
              true,
              RexFactory.plus(value, RexFactory.influence(Role.WINDOW, windowKeys(call.over()))));
    }
    return value;
  }

  /** The keys of a window, with those of the named windows that it extends. */
  private List<RexNode> windowKeys(Window window) {
    List<RexNode> keys = new ArrayList<>(expressions.all(window.keys(), scope));
    // A named window's keys hold no other named window.
    Identifier base = scope.isInNamedWindow() ? null : window.base();
    List<Window> extended = new ArrayList<>(0);
    for (Scope at = scope; at != null && base != null; ) {
      Window named = named(base, at, extended);
      if (named == null) {
        at = at.parent();
      } else {
        extended.add(named);
        keys.addAll(expressions.all(named.keys(), at.inNamedWindow()));
        base = named.base();
      }
    }
    return keys;
  }

  private static @Nullable Window named(Identifier name, Scope at, List<Window> excluded) {
    for (Window.Named named : at.windows()) {
      if (named.name().matches(name)
          && excluded.stream().noneMatch(other -> other == named.window())) {
        return named.window();
      }
    }
    return null;
  }
}
