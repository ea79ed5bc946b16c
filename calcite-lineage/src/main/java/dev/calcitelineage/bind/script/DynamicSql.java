package dev.calcitelineage.bind.script;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.bind.flow.Step;
import dev.calcitelineage.bind.flow.Target;
import dev.calcitelineage.bind.query.Assignments;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.Results;
import dev.calcitelineage.bind.query.Texts;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Placeholders;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.Parser;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Procedural;
import dev.calcitelineage.syntax.tree.Query;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers dynamic SQL as far as its text can be known. Each alternative is a branch. */
final class DynamicSql {
  /** The most strings that are analysed for one statement. */
  private static final int MAX_ALTERNATIVES = 64;

  private static final int MAX_DEPTH = 3;
  private static final Pattern HOLE =
      Pattern.compile(Text.HOLE + "([^" + Text.HOLE + "]*+)" + Text.HOLE);
  private static final Pattern BIND_MARK = Pattern.compile("'[^']*+'|--[^\n]*+|::|:=|(\\?|:\\w++)");

  private final Lowering lowering;
  private final Binder binder;
  private final Binding binding;

  DynamicSql(Lowering lowering) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.binding = lowering.binding;
  }

  /** With {@code needsRows}, text that cannot be read gives markers for its rows. */
  void execute(Procedural.Execute execute, boolean needsRows) {
    binding.findings().matter();
    Variables inner = binding.variables().isolated();
    List<Variable> arguments = new ArrayList<>();
    for (Item item : execute.using()) {
      arguments.add(argument(item, inner));
    }
    Results outer = lowering.results;
    if (!execute.into().isEmpty()) {
      Variables own = binding.variables();
      lowering.results =
          (key, rows) ->
              binding.within(
                  own, () -> new Assignments(binder).into(execute.into(), rows, execute));
    }
    try {
      run(
          new Source(
              execute.text(), execute, inner, arguments, needsRows || !execute.into().isEmpty()),
          text -> parser().dynamic(text));
    } finally {
      lowering.results = outer;
    }
    for (Item output : execute.outputs()) {
      int index = execute.using().indexOf(output);
      if (index >= 0 && output.value() instanceof Name target) {
        new Assignments(binder).assign(target, arguments.get(index).value(), null);
      }
    }
  }

  /** The text that a SQL macro returns, which sees the macro's parameters. */
  void macro(Expr text, Node at, boolean table) {
    run(
        new Source(text, at, binding.variables(), List.of(), true),
        body -> {
          Expr value = table ? null : parser().expression(body);
          if (value == null) {
            return parser().dynamic(body);
          }
          Query row = new Query.Values(List.of(List.of(value)), value.start(), value.end());
          return List.of(new Statement.Select(row, value.start(), value.end()));
        });
  }

  private Parser parser() {
    return binding.workbench().parser(binding.namespace().dialect());
  }

  private Variable argument(Item item, Variables scope) {
    RexNode value = binder.expression(item.value());
    Identifier name = Objects.requireNonNullElse(item.alias(), Identifier.loose("argument"));
    Variable variable = new Variable(name, binding.newLocal(name.name()), Rex.type(value));
    binding
        .program()
        .assign(
            variable.slot(),
            List.of(),
            binding.lineage(value),
            Rex.type(value).hasRows() ? Step.Mode.REPLACE_ROWS : Step.Mode.REPLACE);
    if (item.alias() != null) {
      scope.declare(name.name().startsWith("@") ? name : Identifier.loose("@" + name), variable);
      scope.declare(Identifier.loose(":" + name), variable);
    }
    return variable;
  }

  /** An expression whose text is run, with the variables and positional arguments that it sees. */
  private record Source(
      Expr text, Node at, Variables scope, List<Variable> arguments, boolean needsRows) {}

  private void run(Source source, Function<String, List<Statement>> parse) {
    RexNode decides = Rex.shared(binder.expression(source.text()));
    Text text = new Texts(binder).fold(source.text());
    List<String> variants =
        lowering.dynamicDepth < MAX_DEPTH
            ? new ArrayList<>(text.cover(MAX_ALTERNATIVES + 1))
            : new ArrayList<>();
    if (variants.size() > MAX_ALTERNATIVES) {
      binding.report(
          Diagnostic.Code.LIMIT,
          "dynamic SQL has more than " + MAX_ALTERNATIVES + " alternatives, which is the limit",
          source.at());
    }
    variants.removeIf(String::isBlank);
    List<Runnable> arms = new ArrayList<>();
    for (String variant :
        variants.isEmpty()
            ? List.of(Text.hole(binding.document().text(source.text())).cover(1).get(0))
            : variants) {
      arms.add(() -> variant(variant, text.hasAlternatives(), source, decides, parse));
    }
    List<List<Step>> steps = lowering.controls.alternatives(arms, true);
    // What the text is made of decides what runs, and one of the arms always does.
    steps.add(steps.get(0));
    List<Value> conditions = new ArrayList<>(Collections.nCopies(arms.size(), Value.NONE));
    conditions.set(0, binding.lineage(decides));
    binding.program().branch(conditions, steps);
  }

  private void variant(
      String given,
      boolean oneOfSeveral,
      Source source,
      RexNode decides,
      Function<String, List<Statement>> parse) {
    boolean holes = given.indexOf(Text.HOLE) >= 0;
    String text = given;
    List<Statement> statements = Text.isHole(text.strip()) ? List.of() : parse.apply(text);
    if (holes && firstFault(statements) != null) {
      // An unknown piece in the place of a clause leaves the rest readable.
      text = HOLE.matcher(given).replaceAll(" ");
      List<Statement> without = parse.apply(text);
      boolean better = firstFault(without) == null;
      statements = better ? without : statements;
      text = better ? text : given;
    }
    Statement.Invalid fault = firstFault(statements);
    if (holes) {
      List<String> labels =
          HOLE.matcher(given).results().map(hole -> hole.group(1)).distinct().toList();
      boolean read = !statements.isEmpty() && fault == null;
      binding.report(
          Diagnostic.Code.DYNAMIC_SQL,
          "dynamic SQL depends on "
              + String.join(", ", labels)
              + ", whose text is not known"
              + (read ? "; the rest was analysed" : ", and could not be analysed"),
          source.at());
    } else if (fault != null && oneOfSeveral) {
      binding.report(
          Diagnostic.Code.DYNAMIC_SQL,
          "one way of putting this dynamic SQL together could not be read: " + fault.message(),
          source.at());
    }
    boolean[] gaveRows = {false};
    lower(statements, text, source, decides, holes || oneOfSeveral, gaveRows);
    if (source.needsRows() && !gaveRows[0] && (holes || fault != null)) {
      List<RexNode> inputs = new ArrayList<>(Lists.transform(source.arguments(), Variable::value));
      inputs.add(decides);
      RexNode marker =
          Rex.given(Value.of(Origin.column("dynamic SQL", Origin.ALL, true)), DataType.UNKNOWN);
      RexNode any =
          Rex.plus(
              marker, Rex.assumed(Rex.computed(Role.TRANSFORMATION, inputs, DataType.UNKNOWN)));
      lowering.results.accept("dynamic SQL", binding.row(new Projection().add(Shape.STAR, any)));
    }
  }

  private void lower(
      List<Statement> statements,
      String text,
      Source source,
      RexNode decides,
      boolean doubtful,
      boolean[] gaveRows) {
    Results outer = lowering.results;
    Returns returns = lowering.returns;
    lowering.results =
        (key, rows) -> {
          gaveRows[0] = true;
          outer.accept(key, rows);
        };
    lowering.dynamicDepth++;
    boolean before = binding.findings().doubtSyntax(doubtful);
    Target end = new Target();
    lowering.returns = Returns.ofDynamicSql(lowering, end);
    try {
      Runnable all =
          () ->
              statements.stream()
                  .filter(one -> !(doubtful && one instanceof Statement.Invalid))
                  .forEach(lowering::lower);
      Placeholders values = placeholders(text, source, decides);
      binding.within(
          binding.document().embed(text, source.at()),
          binding.namespace(),
          source.scope(),
          values,
          () -> binding.program().block(end, all, List::of));
    } finally {
      lowering.returns = returns;
      binding.findings().doubtSyntax(before);
      lowering.dynamicDepth--;
      lowering.results = outer;
    }
  }

  private static Statement.@Nullable Invalid firstFault(List<Statement> statements) {
    return (Statement.Invalid)
        Iterables.find(statements, Statement.Invalid.class::isInstance, null);
  }

  private Placeholders placeholders(String text, Source source, RexNode decides) {
    List<Variable> arguments = source.arguments();
    Map<Integer, Variable> byOffset = bindMarks(text, source);
    Variables outside = binding.variables();
    return new Placeholders() {
      @Override
      public @Nullable RexNode find(Node node, int position) {
        Variable variable =
            position > 0 && position <= arguments.size()
                ? arguments.get(position - 1)
                : byOffset.get(node.start());
        return variable == null ? null : variable.value();
      }

      @Override
      public RexNode holes(String piece) {
        RexNode value = Rex.NONE;
        for (Matcher hole = HOLE.matcher(piece); hole.find(); ) {
          Variable variable = outside.find(Identifier.loose(hole.group(1)));
          variable =
              variable != null ? variable : outside.find(Identifier.loose("@" + hole.group(1)));
          RexNode one = variable != null ? variable.value() : Rex.assumed(Rex.transformed(decides));
          value = value == Rex.NONE ? one : Rex.plus(value, one);
        }
        return Text.isHole(piece) ? value : Rex.transformed(value);
      }
    };
  }

  /** Marks take the arguments in order: each mark one or, if those are too few, each name. */
  private static Map<Integer, Variable> bindMarks(String text, Source source) {
    List<Variable> arguments = source.arguments();
    Map<Integer, Variable> byOffset = new HashMap<>();
    if (arguments.isEmpty()) {
      return byOffset;
    }
    List<java.util.regex.MatchResult> marks =
        BIND_MARK.matcher(text).results().filter(mark -> mark.group(1) != null).toList();
    List<String> names =
        marks.stream().map(mark -> mark.group().toLowerCase(Locale.ROOT)).distinct().toList();
    for (int i = 0; i < marks.size(); i++) {
      Identifier name = Identifier.loose(marks.get(i).group());
      int index = marks.size() <= arguments.size() ? i : names.indexOf(name.lower());
      Variable named = source.scope().find(name);
      if (index < arguments.size()
          && (named == null || !name.lower().equals(":" + named.name().lower()))) {
        byOffset.put(marks.get(i).start(), arguments.get(index));
        source.scope().declare(name, arguments.get(index));
      }
    }
    return byOffset;
  }
}
