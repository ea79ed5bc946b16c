package dev.calcitelineage.internal.bind.script;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.flow.Condition;
import dev.calcitelineage.internal.bind.flow.JumpTarget;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.query.AssignmentBinder;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.ResultSink;
import dev.calcitelineage.internal.bind.query.StringFolder;
import dev.calcitelineage.internal.bind.query.UnresolvedMarker;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.Indexer;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.syntax.Parser;
import dev.calcitelineage.internal.syntax.lex.TextMode;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.model.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * Lowers one piece of dynamic SQL as far as its text can be known. Each alternative is a branch.
 */
final class DynamicSqlLowering {
  /** The most strings that are analysed for one statement. */
  private static final int MAX_ALTERNATIVES = 256;

  private final StatementLowering lowering;

  private final Binder binder;
  private final BindContext context;
  private final Expr source;
  private final SyntaxNode at;

  /** The variables that the text sees. */
  private final VariableScope scope;

  private final Namespace namespace;

  private final List<Variable> arguments = new ArrayList<>();

  /** Those of the arguments that the text may fill. */
  private final List<Variable> outputs = new ArrayList<>(0);

  /** Whether text that cannot be read gives markers for its rows. */
  private final boolean needsRows;

  private final RexNode decides;
  private final SymbolicString text;

  private DynamicSqlLowering(
      StatementLowering lowering,
      Expr source,
      SyntaxNode at,
      VariableScope scope,
      Namespace namespace,
      boolean needsRows) {
    this.lowering = lowering;
    this.binder = lowering.binder;
    this.context = lowering.context;
    this.source = source;
    this.at = at;
    this.scope = scope;
    this.namespace = namespace;
    this.needsRows = needsRows;
    this.decides = RexFactory.shared(binder.expression(source));
    this.text = new StringFolder(binder).fold(source);
  }

  /**
   * Lowers an EXECUTE. With {@code needsRows}, text that cannot be read gives markers for its rows.
   */
  static void execute(StatementLowering lowering, Procedural.Execute execute, boolean needsRows) {
    BindContext context = lowering.context;
    context.findings().markRelevant();
    AssignmentBinder assignments = new AssignmentBinder(lowering.binder);
    boolean into = !execute.into().isEmpty();
    DynamicSqlLowering sql =
        new DynamicSqlLowering(
            lowering,
            execute.text(),
            execute,
            execute.server() == null ? context.variables().isolated() : new VariableScope(),
            context.namespace().at(execute.server(), execute.database()),
            needsRows || into);
    Identifier database = execute.database();
    if (database != null && database.name().indexOf(SymbolicString.HOLE) >= 0) {
      context.report(
          Diagnostic.Code.DYNAMIC_SQL,
          "dynamic SQL runs in the database " + database.name() + ", whose name is not known",
          execute);
    }
    for (Item argument : execute.using()) {
      sql.addArgument(argument);
      if (execute.outputs().contains(argument)) {
        sql.outputs.add(Iterables.getLast(sql.arguments));
      }
    }
    sql.run(
        text -> sql.parser().dynamic(text, sql.mode()),
        into
            ? (key, rows, document) ->
                new AssignmentBinder(lowering.binder.in(context.with(document)))
                    .into(execute.into(), rows, execute)
            : ResultSink.renaming(execute.resultSets(), lowering.results, context));
    for (Item output : execute.outputs()) {
      int index = execute.using().indexOf(output);
      if (index >= 0 && output.value() instanceof Name target) {
        assignments.assign(target, sql.arguments.get(index).value(), null);
      }
    }
  }

  /** Lowers the text that a SQL macro returns, which sees the macro's parameters. */
  static void macro(
      StatementLowering lowering, Expr text, SyntaxNode at, boolean table, ResultSink results) {
    DynamicSqlLowering sql =
        new DynamicSqlLowering(
            lowering, text, at, lowering.context.variables(), lowering.context.namespace(), true);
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

  private TextMode mode() {
    return context.document().mode(at.start());
  }

  private Parser parser() {
    return context.thread().parser(context.namespace().dialect());
  }

  private void addArgument(Item item) {
    RexNode value = binder.expression(item.value());
    Identifier name = Objects.requireNonNullElse(item.alias(), Identifier.loose("argument"));
    Variable variable = new Variable(name, context.newLocal(name.name()), RexFactory.type(value));
    context.program().bind(variable.slot(), context.lineage(value));
    if (item.alias() != null) {
      scope.declare(name.name().startsWith("@") ? name : Identifier.loose("@" + name), variable);
      scope.declare(Identifier.loose(":" + name), variable);
    }
    arguments.add(variable);
  }

  private void run(Function<String, List<Statement>> parse, ResultSink results) {
    context.variables().texts().runs(text);
    List<SymbolicString.Variant> variants =
        lowering.dynamicDepth < Indexer.MAX_DYNAMIC_DEPTH
            ? text.variants(MAX_ALTERNATIVES + 1)
            : List.of();
    if (variants.stream().filter(SymbolicString.Variant::needed).count() > MAX_ALTERNATIVES) {
      context.report(
          Diagnostic.Code.LIMIT,
          "dynamic SQL has more than " + MAX_ALTERNATIVES + " alternatives, which is the limit",
          at);
    }
    boolean quotesNames =
        !mode()
            .applyTo(Grammar.of(context.namespace().dialect()))
            .has(Grammar.Feature.DOUBLE_QUOTED_STRINGS);
    List<DynamicText> texts = new ArrayList<>();
    for (SymbolicString.Variant variant : variants) {
      DynamicText read = DynamicText.read(variant.text(), parse);
      // A name with an empty part is a piece left at its stand-in, and could not run.
      boolean runs = !(text.hasAlternatives() && read.hasEmptyName(quotesNames));
      if (runs && !variant.text().isBlank() && (variant.needed() || read.fault() == null)) {
        texts.add(read);
      }
    }
    if (texts.isEmpty()) {
      String unknown = SymbolicString.hole(context.shown(source)).samples(1).get(0);
      texts.add(DynamicText.read(unknown, parse));
    }
    report(texts);
    List<RexNode> unplaced = new ArrayList<>();
    lowering
        .controls()
        .oneOf(
            Lists.transform(texts, one -> () -> unplaced.addAll(lower(one, results))),
            () -> condition(unplaced));
  }

  /**
   * What runs is decided by the conditions under which the text was put together, and by its
   * unknown pieces. A piece that stands as a value has the role of its place instead.
   */
  private Condition condition(List<RexNode> unplaced) {
    SourcesBuilder tested =
        new SourcesBuilder().add(Condition.decidersOf(context.lineage(decides)));
    unplaced.forEach(hole -> tested.add(context.lineage(hole).flat()));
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
        context.report(
            Diagnostic.Code.DYNAMIC_SQL,
            "one way of putting this dynamic SQL together could not be read: " + fault.message(),
            at);
      }
    }
    if (!allRead) {
      context.findings().gaps().markUnknownCode();
    }
    if (!holes.isEmpty()) {
      context.findings().gaps().needText(text.inputs());
      context.program().observe(context.lineage(decides));
      int gaps = context.findings().gaps().unplaced();
      context.report(
          Diagnostic.Code.DYNAMIC_SQL,
          "dynamic SQL depends on "
              + SymbolicString.spell(String.join(", ", holes))
              + ", whose text is not known"
              + (allRead ? "; the rest was analysed" : ", and could not be analysed"),
          at);
      // All that goes through such holes is followed, so they are no gap for a caller.
      if (texts.stream().allMatch(one -> one.holdsOnlyValues(this::isNumber))) {
        context.findings().gaps().placedDownTo(gaps);
      }
    }
  }

  private boolean isNumber(String hole) {
    Variable variable = DynamicValues.variable(SymbolicString.spell(hole), context.variables());
    return variable != null && variable.type().family() == TypeFamily.NUMBER;
  }

  /** Lowers one alternative, and gives the values of the holes that no expression has taken. */
  private List<RexNode> lower(DynamicText one, ResultSink results) {
    boolean doubtful = !one.holes().isEmpty() || text.hasAlternatives();
    JumpTarget end = new JumpTarget();
    DynamicValues values =
        new DynamicValues(
            one.text(),
            arguments,
            scope,
            context.variables(),
            decides,
            context.has(Trait.BINDS_IN_ORDER));
    List<String> resultKeys = new ArrayList<>(0);
    ResultSink named =
        (key, rows, document) -> {
          resultKeys.add(key);
          results.accept(key, rows.withShape(SymbolicString.display(rows.shape())), document);
        };
    StatementLowering inside =
        lowering
            .in(
                context
                    .running(one.text(), at)
                    .with(namespace)
                    .with(scope)
                    .with(values)
                    .with(BindContext.Mode.UNCERTAIN_TEXT, doubtful))
            .inDynamicSql(
                results == ResultSink.DISCARD ? results : ResultSink.of(results.isListing(), named),
                end);
    for (Statement.Invalid fault : Iterables.filter(one.statements(), Statement.Invalid.class)) {
      context.shown().unparsed(inside.context.document(), fault);
    }
    Runnable all =
        () ->
            one.statements().stream()
                .filter(statement -> !(doubtful && statement instanceof Statement.Invalid))
                .forEach(inside::lower);
    context
        .program()
        .block(
            end,
            context.has(Trait.TEMPORARY_TABLES_NEST)
                ? () -> context.variables().temporaryTables().nested(all)
                : all);
    List<RexNode> unplaced = values.unplaced(one.holes());
    if (one.fault() != null || (one.statements().isEmpty() && !one.holes().isEmpty())) {
      for (Variable output : outputs) {
        context
            .program()
            .assign(output.slot(), List.of(), context.lineage(markers().column(0)), Step.Mode.ADD);
      }
    }
    if (needsRows && resultKeys.isEmpty() && (!one.holes().isEmpty() || one.fault() != null)) {
      results.accept("dynamic SQL", markers(), context.document());
    }
    return unplaced;
  }

  private BoundQuery markers() {
    List<RexNode> inputs = new ArrayList<>(Lists.transform(arguments, Variable::value));
    inputs.add(decides);
    return context.row(
        new Projection().add(Shape.STAR, UnresolvedMarker.of("dynamic SQL", Origin.ALL, inputs)));
  }
}
