package dev.calcitelineage.internal.bind.query;

import com.google.common.base.VerifyException;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Placeholders;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.dialect.AliasRank;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.internal.syntax.tree.Dispatch;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Operator;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.type.TypeSystem;
import dev.calcitelineage.internal.util.LargeStack;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds an expression to what it does with its operands' lineage. */
final class ExpressionBinder {

  private static final Set<Operator> DIVISIONS =
      Set.of(Operator.DIVIDE, Operator.INTEGER_DIVIDE, Operator.MODULO);

  private final Binder binder;
  private final BindContext context;
  private @Nullable ExpressionTyper typer;

  ExpressionBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  ExpressionTyper typer() {
    if (typer == null) {
      typer = new ExpressionTyper(TypeSystem.of(context.semantics()));
    }
    return typer;
  }

  /** Whether operators, functions and CASE are given exact types, which only overloads need. */
  boolean infersTypes() {
    return typer().system().isExact()
        && (context.isProcedural() || context.resolver().catalog().mayHaveRoutines());
  }

  private DataType bool() {
    return typer().system().bool();
  }

  RexNode bind(Expr expr, Scope scope) {
    return bind(expr, scope, true);
  }

  /**
   * Without {@code typed}, nothing will ask for the value's exact type, so it is not worked out.
   */
  @Dispatch(Expr.class)
  private RexNode bind(Expr expr, Scope scope, boolean typed) {
    if (expr instanceof Name name) {
      return binder.names.bind(name, scope);
    } else if (expr instanceof Expr.Literal literal) {
      return literal(literal);
    }
    try {
      return binder.statement.descend() ? onOwnStack(expr, scope) : nested(expr, scope, typed);
    } finally {
      binder.statement.ascend();
    }
  }

  /**
   * Binds an expression on a large stack, and evaluates it there too, since that recurses as
   * deeply.
   */
  private RexNode onOwnStack(Expr expr, Scope scope) {
    return LargeStack.get(
        () -> {
          RexNode value = nested(expr, scope, true);
          return RexFactory.aggregateIf(
              RexFactory.holdsAggregate(value),
              RexFactory.given(context.lineage(value), RexFactory.type(value)));
        });
  }

  @Dispatch(Expr.class)
  private RexNode nested(Expr expr, Scope scope, boolean typed) {
    if (expr instanceof Expr.Operation operation) {
      return operation(operation, scope);
    } else if (expr instanceof Expr.Call call) {
      return new FunctionBinder(binder, scope, typed).bind(call);
    } else if (expr instanceof Expr.Case choice) {
      return choice(choice, scope);
    } else if (expr instanceof Expr.Cast cast) {
      return cast(cast, scope);
    } else if (expr instanceof Expr.Subquery subquery) {
      return subquery(subquery, scope);
    }
    return other(expr, scope);
  }

  @Dispatch(Expr.class)
  private RexNode other(Expr expr, Scope scope) {
    if (expr instanceof Expr.Field field) {
      return new FieldBinder(context).ofColumn(bind(field.operand(), scope), field.field(), field);
    } else if (expr instanceof Expr.Index index) {
      RexNode collection = bind(index.operand(), scope);
      RexNode field = new FieldBinder(context).bySubscript(collection, index.indexes());
      return field != null ? field : subscripted(collection, all(index.indexes(), scope));
    } else if (expr instanceof Expr.Row row) {
      return row(row.fields(), scope);
    } else if (expr instanceof Expr.Array array) {
      List<RexNode> elements =
          Lists.newArrayList(Lists.transform(array.elements(), element -> bind(element, scope)));
      RexNode any = anyOf(array.elements(), elements, 0);
      return RexFactory.typed(any, typer().system().array(RexFactory.type(any)));
    } else if (expr instanceof Expr.Placeholder placeholder) {
      return binder.names.placeholder(placeholder);
    } else if (expr instanceof Expr.Star star) {
      RexNode repeated = scope.repeatedColumn();
      if (repeated != null && star.pattern() != null) {
        return repeated;
      }
      Projection columns = new Projection();
      new StarExpander(binder, scope).expand(star, columns);
      return columns.struct();
    } else if (expr instanceof Expr.TableArgument table) {
      return table(table, scope);
    } else if (expr instanceof Expr.Lambda lambda) {
      return lambda(lambda, List.of(), scope);
    } else if (expr instanceof Expr.Capture capture) {
      RexNode value = RexFactory.shared(bind(capture.value(), scope));
      binder.statement.capture(
          new StatementState.Capture(capture.variable(), capture.value(), value), scope);
      if (scope.hasRelations() && !context.has(Trait.SILENT_ASSIGNMENTS)) {
        new AssignmentBinder(binder).carry(binder.statement.captures());
      }
      return value;
    } else if (expr instanceof Expr.Default) {
      return RexFactory.NONE;
    }
    throw new VerifyException();
  }

  /**
   * Binds an operand that the {@code earlier} ones may make needless, as the second one of
   * COALESCE.
   */
  RexNode lazy(Expr expr, Scope scope, List<RexNode> earlier) {
    binder.statement.enterLazy(earlier, 0);
    RexNode value = bind(expr, scope);
    binder.statement.leaveLazy();
    return value;
  }

  /** Binds the expressions, and returns those that have a source. */
  List<RexNode> all(List<Expr> exprs, Scope scope) {
    if (exprs.isEmpty()) {
      return List.of();
    }
    List<RexNode> operands = new ArrayList<>();
    for (int i = 0; i < exprs.size(); i++) {
      collect(exprs.get(i), scope, operands);
    }
    return operands;
  }

  /** Adds the expression as an operand of a step that is at least a transformation. */
  void collect(Expr expr, Scope scope, List<RexNode> operands) {
    if (expr instanceof Expr.Operation operation) {
      List<Expr> inner = operation.operands();
      int eager = operation.eagerOperands();
      int first = operands.size();
      for (int i = 0; i < inner.size(); i++) {
        if (i >= eager) {
          binder.statement.enterLazy(operands, first);
          collect(inner.get(i), scope, operands);
          binder.statement.leaveLazy();
        } else {
          collect(inner.get(i), scope, operands);
        }
      }
      noteDivision(operation, operands, first);
    } else if (!(expr instanceof Expr.Literal literal)
        || literal.kind() == Expr.Literal.Kind.STRING) {
      RexFactory.addTo(operands, bind(expr, scope, false));
    }
  }

  /** As {@link #collect}, and returns the expression's type. */
  DataType collectTyped(Expr expr, Scope scope, List<RexNode> operands) {
    if (expr instanceof Expr.Literal literal && literal.kind() != Expr.Literal.Kind.STRING) {
      return typer().literal(literal);
    }
    if (!(expr instanceof Expr.Operation operation)) {
      RexNode value = bind(expr, scope);
      RexFactory.addTo(operands, value);
      return ExpressionTyper.of(expr, value);
    }
    if (operation.kind() == Expr.Operation.Kind.PREDICATE) {
      collect(operation, scope, operands);
      return bool();
    }
    List<DataType> types = new ArrayList<>(operation.operands().size());
    int first = operands.size();
    for (Expr operand : operation.operands()) {
      types.add(collectTyped(operand, scope, operands));
    }
    noteDivision(operation, operands, first);
    return typer().operation(operation, types);
  }

  /** A division may fail. Its operands are those from {@code first} on. */
  private void noteDivision(Expr.Operation operation, List<RexNode> operands, int first) {
    if (mayMeetHandler()
        && operands.size() > first
        && operation.operators().stream().anyMatch(step -> DIVISIONS.contains(step.operator()))) {
      noteRisk(List.copyOf(operands.subList(first, operands.size())));
    }
  }

  /** Whether a handler may take an error of this code: one of its own, or of a caller. */
  boolean mayMeetHandler() {
    return context.inRoutine() || context.program().isNested();
  }

  /** Notes that the statement fails for some values of the operands. */
  void noteRisk(List<RexNode> operands) {
    binder.statement.risk(
        Failure.OTHER,
        context.lineage(RexFactory.influence(Role.CONDITIONAL, operands)).flat(),
        context);
  }

  /** Notes an expression that decides the rows of the scope's block. */
  void influence(Role role, @Nullable Expr expr, Scope scope) {
    if (expr != null) {
      List<RexNode> operands = new ArrayList<>();
      collect(expr, scope, operands);
      scope.influence(role, operands);
    }
  }

  private RexNode literal(Expr.Literal literal) {
    return switch (literal.kind()) {
      case STRING ->
          context.placeholders() == Placeholders.NONE
                  || literal.text().indexOf(SymbolicString.HOLE) < 0
              ? RexFactory.constant(TypeFamily.LITERAL)
              : context.placeholders().holes(literal.text());
      case NULL -> RexFactory.NONE;
      case NUMBER, BOOLEAN, TYPED -> RexFactory.constant(typer().literal(literal));
    };
  }

  private RexNode operation(Expr.Operation operation, Scope scope) {
    if (operation.kind() == Expr.Operation.Kind.UNCHANGED) {
      return bind(operation.operands().get(0), scope);
    }
    List<RexNode> operands = new ArrayList<>();
    if (!infersTypes()) {
      collect(operation, scope, operands);
      return byFamily(operation, operands);
    }
    DataType type = collectTyped(operation, scope, operands);
    return type.exact() != null && !type.mayHaveFields()
        ? RexFactory.computed(Role.TRANSFORMATION, operands, type)
        : ExpressionTyper.refined(byFamily(operation, operands), type);
  }

  private RexNode byFamily(Expr.Operation operation, List<RexNode> operands) {
    return switch (operation.kind()) {
      case PREDICATE -> RexFactory.computed(Role.TRANSFORMATION, operands, bool());
      case CONCAT -> concatenation(operands);
      case PLUS, ARITHMETIC ->
          RexFactory.computed(Role.TRANSFORMATION, operands, arithmeticType(operation, operands));
      default -> RexFactory.computed(Role.TRANSFORMATION, operands, DataType.UNKNOWN);
    };
  }

  /** Arrays of structs keep their fields when they are joined. */
  private static RexNode concatenation(List<RexNode> operands) {
    for (RexNode operand : operands) {
      if (RexFactory.type(operand).innerFields() != null) {
        return StructCoercion.anyOf(Role.TRANSFORMATION, operands);
      }
    }
    return RexFactory.computed(Role.TRANSFORMATION, operands, DataType.UNKNOWN);
  }

  /**
   * The type of an arithmetic operation, which is a number only if every operand is certain to be
   * one.
   */
  private static DataType arithmeticType(Expr.Operation operation, List<RexNode> operands) {
    int constants = 0;
    for (Expr operand : operation.operands()) {
      constants +=
          operand instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER
              ? 1
              : 0;
      if (operand instanceof Expr.Operation) {
        return DataType.UNKNOWN;
      }
    }
    for (RexNode operand : operands) {
      if (RexFactory.type(operand).family() != TypeFamily.NUMBER) {
        return DataType.UNKNOWN;
      }
    }
    return constants + operands.size() == operation.operands().size()
        ? DataType.of(TypeFamily.NUMBER)
        : DataType.UNKNOWN;
  }

  private RexNode choice(Expr.Case choice, Scope scope) {
    List<RexNode> conditions = new ArrayList<>();
    if (choice.operand() != null) {
      collect(choice.operand(), scope, conditions);
    }
    List<RexNode> results = new ArrayList<>(choice.results().size());
    for (int i = 0; i < choice.results().size(); i++) {
      if (i == 0 && !choice.conditions().isEmpty()) {
        collect(choice.conditions().get(i), scope, conditions);
      } else if (i < choice.conditions().size()) {
        binder.statement.enterLazy(conditions, 0);
        collect(choice.conditions().get(i), scope, conditions);
        binder.statement.leaveLazy();
      }
      results.add(lazy(choice.results().get(i), scope, conditions));
    }
    return RexFactory.plus(
        anyOf(choice.results(), results, choice.conditions().size()),
        RexFactory.influence(Role.CONDITIONAL, conditions));
  }

  /**
   * Any one of the values, under their common type. For that, the one at {@code first} is weighed
   * first, as a CASE's ELSE is; past the end it is NULL.
   */
  private RexNode anyOf(List<Expr> written, List<RexNode> values, int first) {
    RexNode any = StructCoercion.anyOf(Role.TRANSFORMATION, values);
    if (!infersTypes() || values.isEmpty()) {
      return any;
    }
    int count = Math.max(values.size(), first + 1);
    List<DataType> types = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      int at = (first + i) % count;
      types.add(
          at < values.size()
              ? ExpressionTyper.of(written.get(at), values.get(at))
              : TypeSystem.UNTYPED);
    }
    return ExpressionTyper.refined(any, typer().system().common(types));
  }

  private RexNode cast(Expr.Cast cast, Scope scope) {
    RexNode operand = bind(cast.operand(), scope);
    DataType type = context.types().resolve(cast.type());
    if (mayMeetHandler()
        && RexFactory.type(operand).family() == TypeFamily.STRING
        && (type.family() == TypeFamily.NUMBER || type.family() == TypeFamily.TEMPORAL)) {
      noteRisk(List.of(operand));
    }
    if (type.objectType() != null) {
      if (MethodBinder.isGeneralized(cast, context)) {
        return RexFactory.typed(operand, type);
      }
      checkSubtype(cast, operand, type);
    }
    return RexFactory.type(operand).mayHaveFields()
        ? RexFactory.kept(Role.TRANSFORMATION, StructCoercion.to(operand, type), type)
        : RexFactory.computed(Role.TRANSFORMATION, operand, type);
  }

  /**
   * A table of objects has a column for each attribute of its own type, and none for a subtype's.
   */
  private void checkSubtype(Expr.Cast cast, RexNode operand, DataType type) {
    Shape has = RexFactory.type(operand).fields();
    Shape wanted = type.fields();
    boolean ofRow =
        cast.operand() instanceof Expr.Call call
            ? call.name().last().lower().equals("value")
            : cast.operand() instanceof Name name
                && context.semantics().is(Semantics.Vocabulary.ROW_NAMES, name.last().lower());
    if (ofRow
        && has != null
        && wanted != null
        && !has.isOpen()
        && has.size() < wanted.size()
        && context.lineage(operand).field(wanted.name(has.size()).name()).flat().isEmpty()) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "the attributes that '"
              + cast.type().name()
              + "' adds are no columns of the table, and have no source",
          cast);
    }
  }

  private RexNode subquery(Expr.Subquery subquery, Scope scope) {
    context.findings().markRelevant();
    if (subquery.kind() == Expr.Subquery.Kind.EXISTS) {
      return RexFactory.typed(binder.queries.exists(subquery.query(), scope).rows(), bool());
    }
    BoundQuery plan = binder.queries.bind(subquery.query(), scope);
    RexNode value = RexFactory.plus(plan.value(), plan.rows());
    return subquery.kind() == Expr.Subquery.Kind.SCALAR
        ? value
        : RexFactory.kept(
            Role.TRANSFORMATION, value, typer().system().array(RexFactory.type(value)));
  }

  /** What a subscript gives. PL/SQL has no slices, so there it has the elements' type. */
  RexNode subscripted(RexNode collection, List<RexNode> indexes) {
    DataType declared = RexFactory.type(collection).element();
    if (declared == null
        || declared.family() == TypeFamily.OTHER
        || !context.has(Trait.COLLECTION_TYPES)) {
      return element(collection, indexes);
    }
    // An inner collection keeps its structure, in which lies what decided its elements.
    RexNode value =
        declared.element() == null
            ? RexFactory.kept(Role.TRANSFORMATION, collection, declared)
            : RexFactory.typed(
                RexFactory.kept(Role.TRANSFORMATION, collection, DataType.UNKNOWN), declared);
    return RexFactory.plus(
        value, RexFactory.computed(Role.TRANSFORMATION, indexes, DataType.UNKNOWN));
  }

  /** One element of a collection, or a slice of it. */
  static RexNode element(RexNode collection, List<RexNode> indexes) {
    DataType type = RexFactory.type(collection);
    // Only the fields are kept of the type: a slice is a collection, and an element is not.
    DataType element = type.family() == TypeFamily.STRUCT ? type : type.elementType();
    RexNode value =
        type.mayHaveFields()
            ? RexFactory.kept(Role.TRANSFORMATION, collection, element)
            : RexFactory.computed(
                Role.TRANSFORMATION,
                collection,
                type.family() == TypeFamily.DOCUMENT ? type : DataType.UNKNOWN);
    return RexFactory.plus(
        value, RexFactory.computed(Role.TRANSFORMATION, indexes, DataType.UNKNOWN));
  }

  RexNode row(List<Item> fields, Scope scope) {
    Projection row = new Projection();
    for (Item field : fields) {
      if (field.value() instanceof Expr.Star star) {
        new StarExpander(binder, scope).expand(star, row);
      } else {
        Identifier name =
            field.alias() != null || context.has(Trait.FIELDS_BY_POSITION)
                ? field.alias()
                : SelectItemNamer.ofColumn(field.value());
        row.add(
            name != null ? name : SelectItemNamer.ofField(context, row.size()),
            bind(field.value(), scope));
      }
    }
    boolean byName =
        context.has(Trait.FIELDS_PAIR_BY_NAME)
            && fields.stream().allMatch(field -> field.alias() != null);
    return RexFactory.struct(row.shape().pairingByName(byName), row.values());
  }

  /**
   * A table as an argument, whose columns a body may ask for by name or, as a cursor's, by
   * position.
   */
  private RexNode table(Expr.TableArgument table, Scope scope) {
    context.findings().markRelevant();
    BoundQuery plan = binder.queries.keyed(table, scope);
    RelLineage lineage = context.lineage(plan);
    if (context.has(Trait.COLLECTION_TYPES)) {
      DataType cursor = DataType.of(TypeFamily.CURSOR, plan.shape());
      return RexFactory.given(TableValues.of(lineage, cursor), cursor);
    }
    Value value = TableValues.byName(context.lineage(plan.row()), lineage.rows());
    return RexFactory.given(value, DataType.of(TypeFamily.TABLE, plan.shape()));
  }

  /** The lambda's body, with those values for its first parameters. Any other is a counter. */
  RexNode lambda(Expr.Lambda lambda, List<RexNode> values, Scope scope) {
    Projection parameters = new Projection();
    for (Identifier parameter : lambda.parameters()) {
      parameters.add(
          parameter,
          parameters.size() < values.size() ? values.get(parameters.size()) : RexFactory.NONE);
    }
    return bind(lambda.body(), new Scope(scope).withAliases(parameters, AliasRank.FIRST));
  }
}
