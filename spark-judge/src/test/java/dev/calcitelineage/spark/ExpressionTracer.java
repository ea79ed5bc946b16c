package dev.calcitelineage.spark;

import static dev.calcitelineage.spark.ScalaLists.list;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.ArraysZip;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Elt;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.ExplodeBase;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.JsonTuple;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MapFromArrays;
import org.apache.spark.sql.catalyst.expressions.MapKeys;
import org.apache.spark.sql.catalyst.expressions.MapValues;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.NullIf;
import org.apache.spark.sql.catalyst.expressions.NullIfZero;
import org.apache.spark.sql.catalyst.expressions.OuterReference;
import org.apache.spark.sql.catalyst.expressions.PosExplode;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.Stack;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UpdateFields;
import org.apache.spark.sql.catalyst.expressions.VariableReference;
import org.apache.spark.sql.catalyst.expressions.VirtualColumn;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.expressions.ZipWith;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;
import org.apache.spark.sql.catalyst.expressions.variant.VariantExplode;
import org.apache.spark.sql.types.StructField;

/** Follows one of Spark's resolved expressions to its sources. It goes by class, never by name. */
final class ExpressionTracer {
  /** Functions that order structs, so that one field may decide which value another has. */
  private static final Set<String> ORDERING =
      Set.of("Max", "Min", "ArrayMax", "ArrayMin", "SortArray", "ArraySort", "Least", "Greatest");

  /** Functions that compare their operands as wholes, from the given position on. */
  private static final Map<String, Integer> COMPARING =
      Map.of(
          "Mode",
          0,
          "Measure",
          0,
          "NullIf",
          1,
          "MaxBy",
          1,
          "MinBy",
          1,
          "ArrayRemove",
          1,
          "ArrayExcept",
          1);

  private final PlanTracer plans;
  private final Map<Object, Provenance> visible;

  /** {@code visible} holds the value of each attribute in scope, under its id. */
  ExpressionTracer(PlanTracer plans, Map<Object, Provenance> visible) {
    this.plans = plans;
    this.visible = visible;
  }

  Provenance all(List<? extends Expression> expressions) {
    return expressions.stream().map(this::trace).reduce(Provenance.NONE, Provenance::and);
  }

  Provenance deciding(List<? extends Expression> expressions) {
    return all(expressions).deciding();
  }

  Provenance trace(Expression expression) {
    if (expression instanceof Attribute attribute) {
      return lookUp(attribute.exprId());
    } else if (expression instanceof OuterReference outer) {
      return lookUp(outer.exprId());
    } else if (expression instanceof NamedLambdaVariable variable) {
      return visible.getOrDefault(variable.exprId(), Provenance.NONE);
    } else if (expression instanceof VariableReference) {
      throw new NotJudged("a session variable");
    } else if (expression instanceof GetStructField get) {
      return trace(get.child()).field(get.ordinal());
    } else if (expression instanceof GetArrayStructFields get) {
      return trace(get.child()).field(get.ordinal());
    } else if (expression instanceof CreateNamedStruct struct) {
      return Provenance.struct(list(struct.valExprs()).stream().map(this::trace).toList());
    } else if (expression instanceof ArraysZip zip) {
      return Provenance.struct(list(zip.children()).stream().map(this::trace).toList());
    } else if (expression instanceof MapKeys keys) {
      return side(keys.child(), true).flat();
    } else if (expression instanceof MapValues values) {
      return side(values.child(), false).flat();
    } else if (expression instanceof UpdateFields update) {
      return trace(update.evalExpr());
    } else if (expression instanceof Cast cast) {
      Provenance value = trace(cast.child());
      return Provenance.fieldsOf(cast.dataType()).isEmpty() ? value.flat() : value;
    } else if (expression instanceof ShiftRight shift
        && shift.left() instanceof Attribute id
        && id.name().equals(VirtualColumn.groupingIdName())) {
      // GROUPING(key) has become one bit of the grouping id, which has a field for each key.
      Provenance keys = trace(id);
      return keys.field(keys.fields().size() - 1 - (Integer) ((Literal) shift.right()).value());
    } else if (expression instanceof SubqueryExpression subquery) {
      PlanTracer.Traced traced = plans.trace(subquery.plan(), visible);
      return subquery instanceof Exists
          ? traced.rows()
          : traced.columns().stream().reduce(traced.rows(), Provenance::and);
    } else if (expression instanceof HigherOrderFunction function) {
      return higherOrder(function);
    }
    return choice(expression);
  }

  /** A map's keys or its values. They share their sources, unless the map is built in place. */
  private Provenance side(Expression map, boolean keys) {
    if (map instanceof CreateMap built) {
      return all(list(keys ? built.keys() : built.values()));
    } else if (map instanceof MapFromArrays built) {
      return trace(keys ? built.left() : built.right());
    }
    return trace(map);
  }

  private Provenance lookUp(Object id) {
    Provenance value = visible.get(id);
    if (value == null) {
      throw new NotJudged("an attribute that no input gives");
    }
    return value;
  }

  /** Expressions of which some part only decides, and all the rest. */
  private Provenance choice(Expression expression) {
    if (expression instanceof If choice) {
      return all(List.of(choice.trueValue(), choice.falseValue()))
          .and(deciding(List.of(choice.predicate())));
    } else if (expression instanceof CaseWhen choice) {
      Provenance value = all(list(choice.elseValue()));
      for (scala.Tuple2<Expression, Expression> branch : list(choice.branches())) {
        value = value.and(trace(branch._2())).and(deciding(List.of(branch._1())));
      }
      return value;
    } else if (expression instanceof Elt choice) {
      List<Expression> arguments = list(choice.children());
      return all(arguments.subList(1, arguments.size())).and(deciding(arguments.subList(0, 1)));
    } else if (expression instanceof WindowExpression window) {
      // Over a window, FIRST and LAST are kin of LAG: they take a value, and aggregate none.
      Expression function =
          window.windowFunction() instanceof AggregateExpression aggregate
                  && aggregate.filter().isEmpty()
                  && (aggregate.aggregateFunction() instanceof First
                      || aggregate.aggregateFunction() instanceof Last)
              ? aggregate.aggregateFunction()
              : window.windowFunction();
      return trace(function).and(deciding(list(window.windowSpec().children())));
    } else if (expression instanceof RankLike) {
      return Provenance.NONE;
    } else if (expression instanceof AggregateExpression aggregate) {
      return aggregate(aggregate).and(deciding(list(aggregate.filter())));
    } else if (expression instanceof NullIf || expression instanceof NullIfZero) {
      return computed(expression, list(((InheritAnalysisRules) expression).parameters()));
    } else if (expression instanceof With with) {
      list(with.defs()).forEach(common -> visible.put(common.id(), trace(common.child())));
      return trace(with.child());
    } else if (expression instanceof CommonExpressionRef reference) {
      return lookUp(reference.id());
    }
    return computed(expression, list(expression.children()));
  }

  private Provenance aggregate(AggregateExpression aggregate) {
    Expression function = aggregate.aggregateFunction();
    if (function instanceof PivotFirst pivot) {
      return trace(pivot.valueColumn()).and(deciding(List.of(pivot.pivotColumn())));
    }
    List<Expression> arguments = list(function.children());
    return computed(function, arguments.stream().filter(a -> !(a instanceof SortOrder)).toList())
        .as(Provenance.Bearing.AGGREGATED)
        .and(deciding(arguments.stream().filter(SortOrder.class::isInstance).toList()));
  }

  /** An operand keeps its fields apart if the result has the same ones. */
  private Provenance computed(Expression result, List<Expression> operands) {
    Provenance value = Provenance.NONE;
    String kind = result.getClass().getSimpleName();
    for (int i = 0; i < operands.size(); i++) {
      Provenance given = trace(operands.get(i));
      boolean apart =
          !given.fields().isEmpty()
              && i < COMPARING.getOrDefault(kind, operands.size())
              && fieldNames(operands.get(i)).equals(fieldNames(result));
      value = value.and(apart ? given : given.flat());
    }
    return ORDERING.contains(kind) ? value.and(value.optionalFields()) : value;
  }

  private static List<String> fieldNames(Expression expression) {
    return Provenance.fieldsOf(expression.dataType()).stream().map(StructField::name).toList();
  }

  private Provenance higherOrder(HigherOrderFunction function) {
    List<Expression> arguments = list(function.arguments());
    List<Expression> lambdas = list(function.functions());
    Provenance first = trace(arguments.get(0));
    if (lambdas.get(0) instanceof LambdaFunction plain && plain.hidden()) {
      // A plain value stands in the place of the lambda, so this is a call like any other.
      return computed(
          (Expression) function,
          Stream.concat(arguments.stream(), Stream.of(plain.function())).toList());
    } else if (function instanceof ArraySort) {
      return computed((Expression) function, arguments);
    } else if (function instanceof ArrayTransform) {
      // With a constant body, the result is a function of the array alone.
      Provenance element = apply(lambdas.get(0), first);
      return element.and(
          ((LambdaFunction) lambdas.get(0)).function().foldable() ? first : first.expanded());
    } else if (function instanceof ZipWith) {
      Provenance second = trace(arguments.get(1));
      return apply(lambdas.get(0), first, second).and(first.expanded()).and(second.expanded());
    } else if (function instanceof ArrayAggregate) {
      Provenance zero = trace(arguments.get(1));
      Provenance total = zero.and(apply(lambdas.get(0), zero, first));
      return apply(lambdas.get(1), total).and(first.expanded());
    }
    return computed((Expression) function, arguments).and(apply(lambdas.get(0), first).flat());
  }

  private Provenance apply(Expression lambda, Provenance... values) {
    List<NamedExpression> parameters = list(((LambdaFunction) lambda).arguments());
    for (int i = 0; i < values.length; i++) {
      visible.put(parameters.get(i).exprId(), values[i]);
    }
    return trace(((LambdaFunction) lambda).function());
  }

  /** The value of each of a generator's columns. */
  List<Provenance> generated(Expression generator, int width) {
    List<Expression> arguments = list(generator.children());
    List<Provenance> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      Provenance value = Provenance.NONE;
      if (generator instanceof Stack) {
        for (int cell = 1 + i; cell < arguments.size(); cell += width) {
          value = value.and(trace(arguments.get(cell)));
        }
      } else if (generator instanceof Inline) {
        value = all(arguments).field(i);
      } else if (generator instanceof JsonTuple) {
        value = all(List.of(arguments.get(0), arguments.get(i + 1)));
      } else if (i > 0
          || !(generator instanceof PosExplode || generator instanceof VariantExplode)) {
        // A map's key and value are the last two columns.
        value =
            generator instanceof ExplodeBase
                ? side(arguments.get(0), i == width - 2)
                : all(arguments);
      }
      columns.add(value);
    }
    return columns;
  }
}
