package dev.calcitelineage.bind.query;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Relation;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.catalog.Resolver;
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
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a function or generator in FROM, in any call shape, and names its columns. */
final class FromFunctions {
  private final Binder binder;
  private final Binding binding;
  private final Scope scope;

  FromFunctions(Binder binder, Scope scope) {
    this.binder = binder;
    this.binding = binder.binding;
    this.scope = scope;
  }

  Relation bind(From.Function function) {
    From.Alias alias = function.alias();
    Identifier name = alias == null ? null : alias.name();
    List<ColumnDefinition> listed = alias == null ? List.of() : alias.columns();
    Identifier counter = function.counter();
    Produced produced;
    if (function.calls().size() == 1) {
      List<Identifier> names = Alignment.names(listed);
      boolean lastCounts = counter != null && names.size() > 1;
      produced =
          one(
              function.calls().get(0),
              function,
              name,
              lastCounts ? names.subList(0, names.size() - 1) : names);
    } else {
      produced = sideBySide(function);
    }
    scope.influence(Role.WINDOW, binder.expressions.all(function.keys(), scope));
    if (counter != null) {
      produced = withCounter(produced, counter);
    }
    Plan plan = produced.plan();
    if (!listed.isEmpty()) {
      plan = typed(Alignment.rename(plan, Alignment.names(listed)), listed);
    } else if (name != null && produced.anonymous() && binding.has(Trait.ALIAS_NAMES_COLUMN)) {
      plan = plan.withShape(plan.shape().renamed(List.of(name)));
    }
    if (name == null
        && function.calls().get(0) instanceof Expr.Call call
        && !binding.has(Trait.VALUE_TABLES)
        && produced.valueColumn() < 0) {
      name = call.name().last();
    }
    boolean reshaped =
        plan.width() != produced.plan().width() || listed.size() > produced.starred();
    int valueColumn = listed.isEmpty() ? produced.valueColumn() : -1;
    Relation relation =
        (reshaped ? Produced.of(plan) : new Produced(plan, false, valueColumn, produced.starred()))
            .relation(name);
    if (name != null && valueColumn >= 0 && plan.shape().isOpen() && isUnusedAlias(name)) {
      relation.ownsBareNames();
    }
    return relation.labelled(label(function.calls().get(0), name));
  }

  /** A query of elements alone that never says their alias must be reading their fields. */
  private boolean isUnusedAlias(Identifier alias) {
    Query.Select select = scope.syntax();
    if (select == null || select.from().size() > 1 || !scope.relations().isEmpty()) {
      return false;
    }
    Splitter words =
        Splitter.on(CharMatcher.forPredicate(c -> !Character.isLetterOrDigit(c) && c != '_'));
    return words
            .splitToStream(binding.document().text(select))
            .filter(alias.name()::equalsIgnoreCase)
            .limit(2)
            .count()
        < 2;
  }

  /** The routine's name, so that a column which it lacks is not put down to an alias. */
  private String label(Expr source, @Nullable Identifier alias) {
    if (!(source instanceof Expr.Call call)) {
      return alias != null ? alias.name() : binding.document().text(source);
    }
    List<List<Resolver.FoundRoutine>> found = binding.resolver().routines(call.name());
    return found.isEmpty()
        ? Text.display(call.name().toString())
        : found.get(0).get(0).routine().label();
  }

  private Plan typed(Plan plan, List<ColumnDefinition> listed) {
    if (listed.get(0).type() == null || listed.size() != plan.width()) {
      return plan;
    }
    Shape declared = binding.types().shape(listed);
    return declared.size() == plan.width() ? plan.withShape(declared) : plan;
  }

  /** ROWS FROM. */
  private Produced sideBySide(From.Function function) {
    Projection columns = new Projection();
    List<RelNode> inputs = new ArrayList<>();
    for (Expr call : function.calls()) {
      Produced one = one(call, function, null, List.of());
      inputs.add(one.plan().rel());
      for (int i = 0; i < one.starred(); i++) {
        columns.add(one.plan().shape().name(i), one.plan().column(i));
      }
    }
    return Produced.of(columns.over(inputs, List.of()));
  }

  private static Produced withCounter(Produced produced, Identifier counter) {
    Plan plan = produced.plan();
    Projection columns = new Projection();
    for (int i = 0; i <= plan.width(); i++) {
      if (i == produced.starred()) {
        columns.add(counter, Rex.constant(Family.NUMBER));
      }
      if (i < plan.width()) {
        columns.add(plan.shape().name(i), plan.column(i));
      }
    }
    int value = produced.valueColumn();
    return new Produced(
        columns.over(plan),
        produced.anonymous(),
        value < produced.starred() ? value : value + 1,
        produced.starred() + 1);
  }

  private Produced one(
      Expr expr, From.Function function, @Nullable Identifier alias, List<Identifier> names) {
    if (expr instanceof Expr.Cast listed
        && listed.operand() instanceof Expr.Call
        && !listed.type().fields().isEmpty()) {
      List<Identifier> own = Alignment.names(listed.type().fields());
      return Produced.of(Alignment.rename(one(listed.operand(), function, alias, own).plan(), own));
    }
    Generators generators = new Generators(binder, scope, names);
    if (!(expr instanceof Expr.Call call)) {
      Produced called = new FunctionCalls(binder, scope).withoutParentheses(expr, names);
      if (called != null) {
        return called;
      }
      RexNode collection = binder.expressions.bind(expr, scope);
      if (expr instanceof Name path && binding.has(Trait.ARRAY_PATHS)) {
        return generators.elements(collection, alias != null ? alias : path.last());
      }
      return Rex.type(collection).hasRows()
          ? generators.table(collection)
          : generators.collection(collection);
    }
    if (!function.columns().isEmpty()) {
      return generators.declared(call, function.columns());
    }
    FunctionCalls calls = new FunctionCalls(binder, scope);
    Produced produced = calls.table(call, names, false);
    if (produced != null) {
      return produced;
    }
    Name name = call.name();
    String simple = name.last().lower();
    Semantics semantics = binding.semantics();
    boolean system = binding.namespace().isSystem(name, Semantics.Vocabulary.SYSTEM_ROUTINES);
    Generator generator = system ? semantics.generator(lastTwo(name)) : null;
    generator = generator != null ? generator : semantics.generator(simple);
    if (generator != null
        && (name.isSimple() || system || semantics.is(Semantics.Vocabulary.METHODS, simple))) {
      boolean unnests =
          generator.kind() == Generator.Kind.UNNEST
              && call.arguments().size() == 1
              && names.size() <= 1;
      return unnests
          ? generators.elements(
              binder.expressions.bind(call.arguments().get(0).value(), scope),
              alias != null
                  ? alias
                  : binding.has(Trait.VALUE_TABLES)
                      ? ItemNames.of(binding, call, 0, 0)
                      : name.last())
          : generators.bind(call, generator);
    }
    if (system) {
      return generators.bind(call, new Generator(Generator.Kind.OPEN, List.of()));
    }
    if (name.isSimple() && semantics.is(Semantics.Vocabulary.SCALARS_IN_FROM, simple)) {
      return Produced.anonymous(
          binding.row(new Projection().add(name.last(), binder.expressions.bind(call, scope))));
    }
    RexNode built = calls.constructor(call);
    return built != null
        ? generators.collection(built)
        : Objects.requireNonNull(calls.table(call, names, true));
  }

  private static String lastTwo(Name name) {
    return name.isSimple()
        ? name.last().lower()
        : name.parts().get(name.parts().size() - 2).lower() + "." + name.last().lower();
  }
}
