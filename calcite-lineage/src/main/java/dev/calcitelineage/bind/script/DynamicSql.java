package dev.calcitelineage.bind.script;

import com.google.common.collect.Lists;
import dev.calcitelineage.bind.flow.Condition;
import dev.calcitelineage.bind.flow.Target;
import dev.calcitelineage.bind.query.Assignments;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.Markers;
import dev.calcitelineage.bind.query.Results;
import dev.calcitelineage.bind.query.Texts;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Placeholders;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.catalog.Indexer;
import dev.calcitelineage.catalog.Namespace;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.model.Diagnostic;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/**
 * Lowers one piece of dynamic SQL as far as its text can be known. Each alternative is a branch.
 */
final class DynamicSql {
  /** The most strings that are analysed for one statement. */
  private static final int MAX_ALTERNATIVES = 256;

  /** How many levels of dynamic SQL inside dynamic SQL are read. */
  private final Lowering lowering;

  private final Binder binder;
  private final Binding binding;
  private final Expr source;
  private final Node at;

  /** The variables that the text sees. */
  private final Variables scope;

  private final List<Variable> arguments = new ArrayList<>();

  /** Whether text that cannot be read gives markers for its rows. */
  private final boolean needsRows;

  private final RexNode decides;
  private final Text text;
  private final List<RexNode> unplaced = new ArrayList<>();
  private boolean gaveRows;

  private DynamicSql(Lowering lowering, Expr source, Node at, Variables scope, boolean needsRows) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.binding = lowering.binding;
    this.source = source;
    this.at = at;
    this.scope = scope;
    this.needsRows = needsRows;
    this.decides = Rex.shared(binder.expression(source));
    this.text = new Texts(binder).fold(source);
  }

  /** With {@code needsRows}, text that cannot be read gives markers for its rows. */
  static void execute(Lowering lowering, Procedural.Execute execute, boolean needsRows) {
    Binding binding = lowering.binding;
    binding.findings().matter();
    Assignments assignments = new Assignments(lowering.binder);
    boolean into = !execute.into().isEmpty();
    DynamicSql sql =
        new DynamicSql(
            lowering, execute.text(), execute, binding.variables().isolated(), needsRows || into);
    execute.using().forEach(sql::addArgument);
    sql.run(
        sql.parser()::dynamic,
        into ? (key, rows) -> assignments.into(execute.into(), rows, execute) : lowering.results);
    for (Item output : execute.outputs()) {
      int index = execute.using().indexOf(output);
      if (index >= 0 && output.value() instanceof Name target) {
        assignments.assign(target, sql.arguments.get(index).value(), null);
      }
    }
  }

  /** The text that a SQL macro returns, which sees the macro's parameters. */
  static void macro(Lowering lowering, Expr text, Node at, boolean table, Results results) {
    DynamicSql sql = new DynamicSql(lowering, text, at, lowering.binding.variables(), true);
    sql.run(
        body -> {
          Expr value = table ? null : sql.parser().expression(body);
          if (value == null) {
            return sql.parser().dynamic(body);
          }
          Query row = new Query.Values(List.of(List.of(value)), value.start(), value.end());
          return List.of(new Statement.Select(row, value.start(), value.end()));
        },
        results);
  }

  private Parser parser() {
    return binding.workbench().parser(binding.namespace().dialect());
  }

  private void addArgument(Item item) {
    RexNode value = binder.expression(item.value());
    Identifier name = Objects.requireNonNullElse(item.alias(), Identifier.loose("argument"));
    Variable variable = new Variable(name, binding.newLocal(name.name()), Rex.type(value));
    binding.program().bind(variable.slot(), binding.lineage(value));
    if (item.alias() != null) {
      scope.declare(name.name().startsWith("@") ? name : Identifier.loose("@" + name), variable);
      scope.declare(Identifier.loose(":" + name), variable);
    }
    arguments.add(variable);
  }

  private void run(Function<String, List<Statement>> parse, Results results) {
    binding.variables().texts().runs(text);
    List<Text.Variant> variants =
        lowering.dynamicDepth < Indexer.MAX_DYNAMIC_DEPTH
            ? text.variants(MAX_ALTERNATIVES + 1)
            : List.of();
    if (variants.stream().filter(Text.Variant::needed).count() > MAX_ALTERNATIVES) {
      binding.report(
          Diagnostic.Code.LIMIT,
          "dynamic SQL has more than " + MAX_ALTERNATIVES + " alternatives, which is the limit",
          at);
    }
    List<DynamicText> texts = new ArrayList<>();
    for (Text.Variant variant : variants) {
      DynamicText read = DynamicText.read(variant.text(), parse);
      if (!variant.text().isBlank() && (variant.needed() || read.fault() == null)) {
        texts.add(read);
      }
    }
    if (texts.isEmpty()) {
      String unknown = Text.hole(binding.document().text(source)).cover(1).get(0);
      texts.add(DynamicText.read(unknown, parse));
    }
    report(texts);
    lowering.controls.oneOf(
        Lists.transform(texts, one -> () -> lower(one, results)), this::condition);
  }

  /**
   * What runs is decided by the conditions under which the text was put together, and by its
   * unknown pieces. A piece that stands as a value has the role of its place instead.
   */
  private Condition condition() {
    SourcesBuilder tested =
        new SourcesBuilder().add(Condition.decidersOf(binding.lineage(decides)));
    unplaced.forEach(hole -> tested.add(binding.lineage(hole).flat()));
    return new Condition(tested.build(), Sources.NONE);
  }

  private void report(List<DynamicText> texts) {
    Set<String> holes = new LinkedHashSet<>();
    boolean allRead = true;
    for (DynamicText one : texts) {
      Statement.Invalid fault = one.fault();
      holes.addAll(one.holes());
      allRead &= one.holes().isEmpty() || (fault == null && !one.statements().isEmpty());
      if (one.holes().isEmpty() && fault != null && text.hasAlternatives()) {
        binding.report(
            Diagnostic.Code.DYNAMIC_SQL,
            "one way of putting this dynamic SQL together could not be read: " + fault.message(),
            at);
      }
    }
    if (!holes.isEmpty()) {
      binding.report(
          Diagnostic.Code.DYNAMIC_SQL,
          "dynamic SQL depends on "
              + String.join(", ", holes)
              + ", whose text is not known"
              + (allRead ? "; the rest was analysed" : ", and could not be analysed"),
          at);
    }
  }

  private void lower(DynamicText one, Results results) {
    boolean doubtful = !one.holes().isEmpty() || text.hasAlternatives();
    Results outer = lowering.results;
    Returns returns = lowering.returns;
    Target end = new Target();
    DynamicValues values =
        new DynamicValues(one.text(), arguments, scope, binding.variables(), decides);
    gaveRows = false;
    lowering.results = fromHere(results);
    lowering.returns = Returns.ofDynamicSql(lowering, end);
    lowering.dynamicDepth++;
    boolean before = binding.findings().doubtSyntax(doubtful);
    try {
      Runnable all =
          () ->
              one.statements().stream()
                  .filter(statement -> !(doubtful && statement instanceof Statement.Invalid))
                  .forEach(lowering::lower);
      binding.within(
          binding.document().embed(one.text(), at),
          binding.namespace(),
          scope,
          values,
          () -> binding.program().block(end, all, List::of));
    } finally {
      binding.findings().doubtSyntax(before);
      lowering.dynamicDepth--;
      lowering.returns = returns;
      lowering.results = outer;
    }
    unplaced.addAll(values.unplaced(one.holes()));
    if (needsRows && !gaveRows && (!one.holes().isEmpty() || one.fault() != null)) {
      results.accept("dynamic SQL", markers());
    }
  }

  /** Rows leave the text for code whose names, such as that of a table variable, are those here. */
  private Results fromHere(Results results) {
    Namespace namespace = binding.namespace();
    Variables variables = binding.variables();
    Placeholders placeholders = binding.placeholders();
    return (key, rows) -> {
      gaveRows = true;
      Shape shape = rows.shape();
      Plan named =
          rows.withShape(
              shape.renamed(
                  IntStream.range(0, shape.size())
                      .mapToObj(i -> Text.display(shape.name(i)))
                      .toList()));
      binding.within(
          binding.document(), namespace, variables, placeholders, () -> results.accept(key, named));
    };
  }

  private Plan markers() {
    List<RexNode> inputs = new ArrayList<>(Lists.transform(arguments, Variable::value));
    inputs.add(decides);
    return binding.row(
        new Projection().add(Shape.STAR, Markers.of("dynamic SQL", Origin.ALL, inputs)));
  }
}
