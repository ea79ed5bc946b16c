package dev.calcitelineage.internal.bind.scope;

import dev.calcitelineage.internal.bind.findings.LineageCollector;
import dev.calcitelineage.internal.bind.findings.ShownText;
import dev.calcitelineage.internal.bind.findings.SourceExpression;
import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.bind.flow.LocalSlot;
import dev.calcitelineage.internal.catalog.Callee;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.catalog.NameResolver;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.catalog.Routine;
import dev.calcitelineage.internal.catalog.TypeResolver;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.plan.BoundScan;
import dev.calcitelineage.internal.routine.Specialization;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.util.WorkBudget;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What a piece of SQL is bound in: its text, its names and its variables. It is immutable, and a
 * nested block or dynamic text gets a changed copy. What binding finds goes to the collector and
 * the program that all copies share.
 */
public final class BindContext {
  /** A circumstance that changes what names mean. */
  public enum Mode {
    /**
     * The text says where in another system a table has its rows, so its tables count as resolved.
     */
    OUTSIDE,
    /** The text is the body of a routine or a trigger, and no statement of a script. */
    IN_ROUTINE,
    /** The text is procedural code, rather than a script or a declarative body. */
    PROCEDURAL,
    /** The text is the body of a routine whose parameters were not given. */
    UNKNOWN_PARAMETERS,
    /** A table that is defined here may read itself, as an incremental model does. */
    SELF_REFERENT,
    /** Variables hide columns of their names, whatever the dialect's rule. */
    VARIABLES_FIRST,
    /**
     * The text is dynamic SQL that may have been put together wrongly, so its syntax is in doubt.
     */
    UNCERTAIN_TEXT,
    /** The code runs only after a test of the system catalog, so what it names may be absent. */
    GUARDED,
    /**
     * The code runs only where a temporary table does not exist, so one that it makes may be its
     * caller's instead.
     */
    TABLE_ABSENT
  }

  private static final Set<Mode> NO_MODES = EnumSet.noneOf(Mode.class);

  private final UnitState unit;
  private final NameResolver resolver;
  private final Semantics semantics;
  private final Document document;
  private final VariableScope variables;
  private final Placeholders placeholders;
  private final Set<Mode> modes;

  private BindContext(
      UnitState unit,
      NameResolver resolver,
      Document document,
      VariableScope variables,
      Placeholders placeholders,
      Set<Mode> modes) {
    this.unit = unit;
    this.resolver = resolver;
    this.semantics = resolver.namespace().semantics();
    this.document = document;
    this.variables = variables;
    this.placeholders = placeholders;
    this.modes = modes;
  }

  /**
   * The context of one statement of a script, or of one body, with a new collector and program.
   *
   * @param text the statement or routine in the document
   * @param owner the session or routine to which new local variables belong
   */
  public static BindContext of(
      ThreadContext thread,
      NameResolver resolver,
      Document document,
      SyntaxNode text,
      VariableScope variables,
      Object owner) {
    return of(thread, resolver, document, text, variables, owner, Specialization.NONE);
  }

  /** The context of a routine's body, as it is for callers that tell it that much. */
  public static BindContext of(
      ThreadContext thread,
      NameResolver resolver,
      Document document,
      SyntaxNode text,
      VariableScope variables,
      Object owner,
      Specialization specialization) {
    return new BindContext(
            new UnitState(
                thread,
                owner,
                resolver.reader().budget(thread.meter()),
                specialization,
                new ShownText(document, text)),
            resolver,
            document,
            variables,
            Placeholders.NONE,
            NO_MODES)
        .started();
  }

  /** The context of a subprogram's body, whose work counts as this unit's. */
  public BindContext ofSubprogram(VariableScope scope, Object subprogram) {
    return new BindContext(
            new UnitState(unit.thread, subprogram, unit.budget, unit.specialization, unit.shown),
            resolver,
            document,
            scope,
            Placeholders.NONE,
            NO_MODES)
        .started();
  }

  /**
   * Whether the unit is a routine's body, which is summarised for callers, rather than a statement.
   */
  public boolean isSummarised() {
    return unit.owner instanceof Callee;
  }

  private BindContext started() {
    unit.derivations = unit.thread.gathersDerivations() ? new DerivationRecorder(this) : null;
    return this;
  }

  /** What takes the steps by which values are computed; null unless they are asked for. */
  public @Nullable DerivationRecorder derivations() {
    return unit.derivations;
  }

  /** The session or routine whose unit this is. */
  public Object owner() {
    return unit.owner;
  }

  public Specialization specialization() {
    return unit.specialization;
  }

  public WorkBudget budget() {
    return unit.budget;
  }

  public BindContext with(VariableScope scope) {
    return scope == variables
        ? this
        : new BindContext(unit, resolver, document, scope, placeholders, modes);
  }

  public BindContext with(Document other) {
    return other == document
        ? this
        : new BindContext(unit, resolver, other, variables, placeholders, modes);
  }

  /**
   * A copy with another namespace. A USE in the text that is bound with the result has no effect
   * outside it.
   */
  public BindContext with(Namespace namespace) {
    return new BindContext(unit, resolver.in(namespace), document, variables, placeholders, modes);
  }

  public BindContext with(Placeholders values) {
    return new BindContext(unit, resolver, document, variables, values, modes);
  }

  public BindContext with(Mode mode, boolean on) {
    if (is(mode) == on) {
      return this;
    }
    Set<Mode> changed = EnumSet.copyOf(modes);
    if (on) {
      changed.add(mode);
    } else {
      changed.remove(mode);
    }
    return new BindContext(unit, resolver, document, variables, placeholders, changed);
  }

  public boolean is(Mode mode) {
    return modes.contains(mode);
  }

  public ThreadContext thread() {
    return unit.thread;
  }

  public NameResolver resolver() {
    return resolver;
  }

  public Namespace namespace() {
    return resolver.namespace();
  }

  public Semantics semantics() {
    return semantics;
  }

  public boolean has(Trait trait) {
    return semantics.has(trait);
  }

  public LineageCollector findings() {
    return unit.findings;
  }

  public FlowProgram program() {
    return unit.program;
  }

  public boolean inRoutine() {
    return is(Mode.IN_ROUTINE);
  }

  public boolean isProcedural() {
    return is(Mode.PROCEDURAL);
  }

  public Document document() {
    return document;
  }

  public VariableScope variables() {
    return variables;
  }

  public Placeholders placeholders() {
    return placeholders;
  }

  public RelLineage lineage(BoundQuery plan) {
    return unit.thread.query().getLineage(plan.rel());
  }

  public Value lineage(RexNode rex) {
    return unit.thread.query().getLineage(rex);
  }

  /** A plan that reads rows whose lineage is known. */
  public BoundQuery scan(Shape shape, RelLineage lineage) {
    return BoundQuery.of(new BoundScan(lineage), shape);
  }

  /** A plan of one row. */
  public BoundQuery row(Projection columns) {
    return columns.over(List.of(), List.of());
  }

  /** Reports SQL that may be right. {@code Certainty} reports what may be certain to fail. */
  public void report(Diagnostic.Code code, String message, SyntaxNode at) {
    unit.findings.report(code, SymbolicString.display(message), document.span(at));
  }

  public SourceExpression written(SyntaxNode node) {
    return new SourceExpression(SymbolicString.display(shown(node)), document.span(node));
  }

  /** The text of a node without its data, for all that goes into a report. */
  public String shown(SyntaxNode node) {
    return unit.shown.of(document, node);
  }

  public ShownText shown() {
    return unit.shown;
  }

  /** The context of SQL that a node runs, and that is not in the file as it is. */
  public BindContext running(String sql, SyntaxNode at) {
    Document embedded = document.embed(sql, at);
    unit.shown.runs(embedded);
    return with(embedded);
  }

  /** The SQL of each column, where the plan has it. */
  public @Nullable SourceExpression[] written(BoundQuery plan) {
    @Nullable SourceExpression[] written = new SourceExpression[plan.written().size()];
    SyntaxNode last = null;
    for (int i = 0; i < written.length; i++) {
      SyntaxNode node = plan.written(i);
      written[i] = node == null ? null : node == last ? written[i - 1] : written(node);
      last = node;
    }
    return written;
  }

  /** A name that no catalog spells, as it was first written here. */
  public String spelling(Identifier name) {
    if (name.exact()) {
      return SymbolicString.display(name.name());
    }
    unit.spellings = unit.spellings.isEmpty() ? new HashMap<>() : unit.spellings;
    return unit.spellings.computeIfAbsent(name.lower(), key -> SymbolicString.display(name.name()));
  }

  /** A table that the body itself creates, and that the workspace therefore lacks. */
  public @Nullable Dataset localTable(Name name) {
    if (unit.localTables.isEmpty()) {
      return null;
    }
    Dataset table = unit.localTables.get(localKey(name, namespace()));
    return table != null ? table : unit.localTables.get(localKey(name, namespace().ofSession()));
  }

  public void localTable(Name name, Dataset table) {
    unit.localTables = unit.localTables.isEmpty() ? new HashMap<>() : unit.localTables;
    unit.localTables.put(localKey(name, namespace()), table);
  }

  private static String localKey(Name name, Namespace in) {
    return in.qualify(name).toString().toLowerCase(Locale.ROOT);
  }

  public Slot newLocal(String name) {
    return new LocalSlot(name, unit.owner);
  }

  /** Whether the slot is that of a variable that starts empty here. */
  public boolean owns(Slot slot) {
    return slot instanceof LocalSlot local && local.belongsTo(unit.owner);
  }

  /** The variable of a name that nothing declares, which has one slot in the whole workspace. */
  public Variable global(Identifier name) {
    return global(name, resolver.catalog()::global);
  }

  /**
   * The variable of that name outside all routines, whose slot {@code slots} gives by its spelling.
   */
  public Variable global(Identifier name, Function<String, Slot> slots) {
    Variable variable = variables.globals().get(name.lower());
    if (variable == null) {
      String spelt = has(Trait.CASELESS_GLOBALS) ? name.lower() : name.name();
      variable = new Variable(name, slots.apply(spelt), DataType.UNKNOWN);
      variables.globals().put(name.lower(), variable);
    }
    return variable;
  }

  /** The variable that tells whether the last statement found rows. */
  public Variable found() {
    unit.readsFound = true;
    return variables.found(unit.owner);
  }

  public Slot foundSlot() {
    return variables.found(unit.owner).slot();
  }

  public boolean readsFound() {
    return unit.readsFound;
  }

  /** Whether later code could ask if a statement found rows. */
  public boolean tracksFound() {
    return isProcedural()
        || (semantics.hasAny(Semantics.Vocabulary.ROW_COUNTS) && has(Trait.RESULT_SETS));
  }

  /** Whether the result of a function of this name does not carry its arguments' values. */
  public boolean clears(Name function) {
    return unit.thread.clearing().includes(function, this);
  }

  public boolean composesTableFunctions() {
    return unit.thread.composesTableFunctions();
  }

  /** The datasets that have been scanned, latest last, each with its operator. */
  public List<Map.Entry<RelNode, Dataset>> scans() {
    return unit.scans;
  }

  /** The routines of the workspace that have been called, latest last. */
  public List<Routine> callees() {
    return unit.callees;
  }

  /** Puts work off until the program is solved. */
  public void afterSolving(Runnable work) {
    unit.deferred.add(work);
  }

  /** Solves the program; see {@link FlowProgram#solve}. A variable of this owner starts empty. */
  public Map<Slot, Value> solve(Function<Slot, @Nullable Value> entry) {
    return solve(entry, null);
  }

  /**
   * As the other, in a session that keeps the steps which its variables hold in {@code derived}.
   */
  public Map<Slot, Value> solve(
      Function<Slot, @Nullable Value> entry, @Nullable Map<Slot, Value> derived) {
    Map<Slot, Value> last =
        unit.program.solve(
            slot -> {
              Value value = entry.apply(slot);
              return value == null && owns(slot) ? Value.NONE : value;
            });
    unit.deferred.forEach(Runnable::run);
    if (unit.derivations != null) {
      unit.derivations.solve(derived != null ? derived : new HashMap<>());
    }
    return last;
  }

  /** Types, with those that the blocks in scope declare. */
  public TypeResolver types() {
    return new TypeResolver(resolver, this::localType);
  }

  private @Nullable DataType localType(TypeName type) {
    List<Identifier> parts = type.name().parts();
    if (type.form() == TypeName.Form.NAMED) {
      return parts.size() == 1 ? variables.type(parts.get(0)) : null;
    }
    Variable variable = variables.find(parts.get(0));
    Shape fields = variable == null ? null : variable.type().fields();
    if (type.form() == TypeName.Form.ROW_TYPE) {
      return fields != null && parts.size() == 1 ? DataType.struct(fields) : null;
    }
    if (variable != null && parts.size() == 1) {
      return variable.type();
    }
    int field = fields == null ? -1 : fields.indexOf(parts.get(1));
    return fields == null || field < 0 ? null : fields.type(field);
  }

  /**
   * Notes that a variable's text is asked for, so that the result depends on earlier statements.
   */
  public void markReadsText() {
    unit.readsText = true;
  }

  public boolean readsText() {
    return unit.readsText;
  }
}
