package dev.calcitelineage.internal.bind.scope;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.calcitelineage.internal.bind.findings.DerivationSlot;
import dev.calcitelineage.internal.bind.findings.SourceExpression;
import dev.calcitelineage.internal.bind.flow.ObservedValue;
import dev.calcitelineage.internal.bind.flow.ShadowProgram;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.plan.BoundOperator;
import dev.calcitelineage.internal.plan.BoundSelect;
import dev.calcitelineage.internal.plan.ShallowLineage;
import dev.calcitelineage.internal.roles.RoleBits;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.util.LimitExceeded;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Derivation;
import dev.calcitelineage.model.Span;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the {@link Derivation}s of one unit, and exists only where they are asked for. Binding
 * notes which SQL each expression has. A write then makes a step of each one that it draws on, and
 * the {@link ShadowProgram} tells which steps a variable or temporary table holds where it is read.
 */
public final class DerivationRecorder {
  private final BindContext unit;
  private final ShadowProgram shadow = new ShadowProgram(this::unexplained);

  /** By the values of a select list, what fills each position. */
  private final Map<List<RexNode>, ListMultimap<Integer, Part>> lists = new IdentityHashMap<>();

  /** The select items. A later list that has the same SQL has only copied it, with the column. */
  private final Set<SyntaxNode> items = Sets.newIdentityHashSet();

  /** The items that others of their list may use by an alias. */
  private final Map<RexNode, Part> aliased = new IdentityHashMap<>();

  private final Map<RelNode, IntFunction<String>> labels = new IdentityHashMap<>();
  private final Map<Variable, BoundQuery> cursors = new IdentityHashMap<>();
  private final Map<SyntaxNode, SourceExpression> texts = new IdentityHashMap<>();

  /** Each step, with its whole lineage. */
  private final Map<DerivationSlot, Supplier<Value>> steps = new LinkedHashMap<>();

  /**
   * The steps whose expressions are yet to be read. They wait here so that a long chain takes no
   * stack.
   */
  private final Deque<Runnable> unread = new ArrayDeque<>();

  private Reading reading;

  /** An expression, with its own SQL if it has any. */
  private record Part(
      RexNode value, @Nullable SyntaxNode written, Identifier name, BindContext context) {}

  DerivationRecorder(BindContext unit) {
    this.unit = unit;
    this.reading = new Reading();
    unit.program().cast(shadow);
  }

  /** Notes the columns from {@code first} on as select items, or as the cells of one row. */
  public void items(Projection columns, int first, BindContext context) {
    for (int i = first; i < columns.size(); i++) {
      SyntaxNode written = columns.written(i);
      Part part = new Part(columns.value(i), written, columns.name(i), context);
      parts(columns).put(i, part);
      if (written != null) {
        items.add(written);
      }
      if (part.value() instanceof RexCall call
          && call.op == BoundOperator.SHARE
          && !(written instanceof Name
              || written instanceof Expr.Star
              || written instanceof Expr.Capture)) {
        aliased.putIfAbsent(call, part);
      }
    }
  }

  /** Notes one more expression that fills a column. */
  public void fills(
      Projection columns,
      int index,
      RexNode value,
      @Nullable SyntaxNode written,
      BindContext context) {
    parts(columns).put(index, new Part(value, own(written), columns.name(index), context));
  }

  /** Forgets what was noted of a column. */
  public void discard(Projection columns, int index) {
    parts(columns).removeAll(index);
  }

  /** Names the columns of a CTE or of a subquery in FROM. */
  public void label(BoundQuery plan, @Nullable Identifier name) {
    labels.putIfAbsent(plan.rel(), labelsOf(name == null ? null : name.name(), plan.shape()));
  }

  /**
   * The steps that give the columns of a plan that is written. {@code target} is null for a result
   * set.
   */
  public RelLineage written(BoundQuery plan, @Nullable String target, @Nullable Span at) {
    return stored(plan, target, at, false);
  }

  /** Explains the next assignment by the steps in that value. */
  public void assigns(Value value) {
    shadow.explainNext(value);
  }

  /** Explains the next assignment by an expression. */
  public void assigns(
      String target,
      RexNode value,
      @Nullable SyntaxNode written,
      @Nullable SyntaxNode at,
      BindContext context) {
    Value given = reading.of(new Part(value, own(written), Shape.STAR, context));
    Value stored =
        stored(
            target, given, at == null || isNowhere(at) ? null : context.document().span(at), true);
    readAll();
    assigns(stored);
  }

  /** Explains the next assignment by the rows of a plan, which a cursor of that type takes. */
  public void assignsRows(String target, BoundQuery plan, DataType type) {
    assigns(TableValues.of(stored(plan, target, null, true), type));
  }

  /** Notes the query that a cursor is declared with. */
  public void declare(Variable cursor, BoundQuery plan) {
    cursors.put(cursor, plan);
  }

  /**
   * Explains the next assignment by the query that the cursor was declared with, if that is known.
   */
  public void opens(Variable cursor) {
    BoundQuery plan = cursors.get(cursor);
    if (plan != null) {
      // Its variables are read anew at each OPEN.
      reading = new Reading();
      assignsRows(cursor.name().name(), plan, cursor.type());
    }
  }

  /** The steps that a value comes from at this point, once the unit is solved. */
  public ObservedValue observe(RexNode value) {
    Value shallow = reading.lineage.of(value);
    readAll();
    return unit.program().observeShadow(shallow);
  }

  /**
   * Completes the steps, after the program is solved. {@code session} holds and takes those of its
   * variables.
   */
  public void solve(Map<Slot, Value> session) {
    try {
      session.putAll(
          unit.program()
              .solveShadow(
                  slot -> session.getOrDefault(slot, unit.owns(slot) ? Value.NONE : null)));
      steps.keySet().forEach(DerivationSlot::settle);
    } catch (LimitExceeded e) {
      // The lineage stands. Each step says that it is cut, and later ones stop at the variables.
      session.replaceAll((slot, value) -> slot.value());
    }
  }

  private ListMultimap<Integer, Part> parts(Projection columns) {
    return lists.computeIfAbsent(
        columns.values(), key -> ArrayListMultimap.create(columns.size(), 1));
  }

  private @Nullable SyntaxNode own(@Nullable SyntaxNode written) {
    return items.contains(written) ? null : written;
  }

  private static boolean isNowhere(SyntaxNode node) {
    return node.end() <= node.start();
  }

  private static IntFunction<String> labelsOf(@Nullable String owner, Shape shape) {
    return i -> owner == null ? shape.name(i).name() : owner + "." + shape.name(i).name();
  }

  private void readAll() {
    while (!unread.isEmpty()) {
      unread.remove().run();
    }
  }

  private Value add(DerivationSlot step, Supplier<Value> shallow, Supplier<Value> whole) {
    steps.put(step, whole);
    unread.add(() -> step.reads(unit.program().observeShadow(shallow.get())));
    return step.value();
  }

  private DerivationSlot unknownStep() {
    return new DerivationSlot(unit.document().file(), null, false, false);
  }

  /** The value, with each of its fields changed under its own name. */
  private static Value byField(
      String name, Value value, BiFunction<String, Sources, Value> change) {
    Sources rest = DerivationSlot.ofValue(value.unlisted().flat());
    List<Value.Field> fields =
        value.listedFields().stream()
            .map(
                field ->
                    new Value.Field(
                        field.name(),
                        field.name().equals(Value.ROWS)
                            ? Value.NONE
                            : byField(name + "." + field.name(), field.value(), change)))
            .toList();
    return (rest.isEmpty() && !fields.isEmpty() ? Value.NONE : change.apply(name, rest))
        .with(fields);
  }

  /**
   * A value with no SQL of its own: what it copies or, where it does more, a step whose formula is
   * not known.
   */
  private Value unwritten(Value value, Supplier<Value> whole) {
    return byField(
        "",
        value,
        (name, sources) ->
            isCopy(sources)
                ? Value.of(sources)
                : add(unknownStep(), () -> Value.of(sources), whole));
  }

  private static boolean isCopy(Sources sources) {
    return IntStream.range(0, sources.size())
        .allMatch(i -> (sources.roleBits(i) >>> 16 & RoleBits.SHOWN) <= 1);
  }

  /** The shadow of an assignment that binding has not explained, such as that by a callee. */
  private Value unexplained(Slot variable, Value value) {
    Value explained =
        byField(
            variable.name(),
            value,
            (name, sources) -> {
              if (isCopy(sources) && sources.filter(origin -> origin.slot() == null).isEmpty()) {
                return Value.of(sources);
              }
              DerivationSlot step = unknownStep();
              step.name(name);
              return add(step, () -> Value.of(sources), () -> Value.of(sources));
            });
    readAll();
    return explained;
  }

  private RelLineage stored(
      BoundQuery plan, @Nullable String target, @Nullable Span at, boolean variablesPass) {
    IntFunction<String> names = labelsOf(target, plan.shape());
    Value[] fields = reading.lineage.of(plan.rel()).fields();
    Arrays.setAll(fields, i -> stored(names.apply(i), fields[i], at, variablesPass));
    readAll();
    return RelLineage.of(fields, Sources.NONE);
  }

  /**
   * The steps that give a value to its target. What is copied without one gets one, unless a
   * variable may pass.
   */
  private Value stored(String target, Value value, @Nullable Span at, boolean variablesPass) {
    return byField(
        target,
        value,
        (name, sources) -> {
          Predicate<Origin> passes =
              origin ->
                  origin.slot() instanceof DerivationSlot
                      || (variablesPass && origin.slot() != null);
          Value copied = Value.of(sources.filter(passes.negate()));
          Value all = Value.of(sources.filter(passes));
          if (sources.isEmpty() || copied != Value.NONE) {
            all = all.union(add(unknownStep(), () -> copied, () -> copied));
          }
          forEachStep(
              all,
              step -> {
                step.name(name);
                step.store(
                    unit.program().observe(Objects.requireNonNull(steps.get(step)).get()), at);
              });
          return all;
        });
  }

  private static void forEachStep(Value value, Consumer<DerivationSlot> action) {
    Sources sources = value.flat();
    for (int i = 0; i < sources.size(); i++) {
      if (sources.origin(i).slot() instanceof DerivationSlot step) {
        action.accept(step);
      }
    }
  }

  /** One reading of the plans, in which each noted expression is one step. */
  private final class Reading implements ShallowLineage.Cutter {
    final ShallowLineage lineage = new ShallowLineage(unit.thread().query(), this);
    private final Map<Part, Value> made = new IdentityHashMap<>();

    Value of(Part part) {
      Value value = made.get(part);
      if (value == null) {
        value = make(part);
        made.put(part, value);
      }
      return value;
    }

    private Value make(Part part) {
      RexNode own =
          aliased.get(part.value()) == part
              ? ((RexCall) part.value()).operands.get(0)
              : part.value();
      Supplier<Value> whole = () -> unit.lineage(own);
      SyntaxNode written = part.written();
      if (written == null || isNowhere(written)) {
        return unwritten(lineage.of(own), whole);
      }
      Document document = part.context().document();
      return add(
          new DerivationSlot(
              document.file(),
              texts.computeIfAbsent(written, part.context()::written),
              document.isEmbedded(),
              written instanceof Expr.Star),
          () -> lineage.of(own),
          whole);
    }

    @Override
    public Value column(BoundSelect select, int field) {
      ListMultimap<Integer, Part> noted = lists.get(select.projects());
      if (noted != null && noted.containsKey(field)) {
        return Value.union(noted.get(field).stream().map(this::of).toList());
      }
      RexNode value = select.projects().get(field);
      return unwritten(lineage.of(value), () -> unit.lineage(value));
    }

    @Override
    public @Nullable Value shared(RexNode share) {
      Part part = aliased.get(share);
      if (part == null) {
        return null;
      }
      Value value = of(part);
      forEachStep(value, step -> step.name(part.name().name()));
      return value;
    }

    @Override
    public Value skipped(Value value) {
      return add(unknownStep(), () -> value, () -> value);
    }

    @Override
    public void passed(RelNode rel, int field, Value value) {
      IntFunction<String> names = labels.get(rel);
      if (names != null) {
        forEachStep(value, step -> step.name(names.apply(field)));
      }
    }
  }
}
