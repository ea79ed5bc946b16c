package dev.calcitelineage.internal.bind;

import dev.calcitelineage.internal.bind.findings.FailureReport;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.ThreadContext;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.bind.script.DdlLowering;
import dev.calcitelineage.internal.bind.script.StatementLowering;
import dev.calcitelineage.internal.catalog.Catalog;
import dev.calcitelineage.internal.catalog.DefinitionAnalysis;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.catalog.NameResolver;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.catalog.ResolutionPoint;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.routine.CallComposition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.util.Interrupts;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.StatementLineage;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Analyses a script's statements in order, and carries variables and temporary tables between them.
 */
public final class ScriptSession {
  private final Catalog catalog;
  private final VariableScope variables = new VariableScope();

  /**
   * The value of each variable. The keys are weak, so that the variables of a block go when it has
   * ended.
   */
  private Map<Slot, Value> values = Map.of();

  /** The steps that each variable holds, where derivations are gathered. */
  private @Nullable Map<Slot, Value> derived;

  private final PendingJumps jumps = new PendingJumps();
  private final Transaction transaction = new Transaction();

  private Namespace namespace;
  private @Nullable ResolutionPoint point;
  private boolean touched;
  private boolean readsFound;

  public ScriptSession(Catalog catalog, Namespace namespace) {
    this.catalog = catalog;
    this.namespace = namespace;
  }

  public Namespace namespace() {
    return namespace;
  }

  public void enter(Namespace newNamespace) {
    namespace = newNamespace;
  }

  /** Says that the next statement is in another document than the last. */
  public void nextDocument() {
    point = null;
  }

  /** Whether the last statement read or changed what the session carries. */
  public boolean wasTouched() {
    return touched;
  }

  /** Whether some statement has asked if the one before it found rows. */
  public boolean readsFound() {
    return readsFound;
  }

  /**
   * The lineage of the next statement.
   *
   * @param name what the input calls it
   * @param selfReferent whether a table that it defines may read itself
   * @param dependencies takes the catalog's keys that the result depends on
   */
  public StatementLineage analyze(
      Statement statement,
      Document document,
      @Nullable String name,
      boolean selfReferent,
      ThreadContext thread,
      @Nullable Consumer<String> dependencies) {
    Interrupts.check();
    ResolutionPoint from =
        point != null
            ? point
            : ResolutionPoint.at(StatementSite.of(document, statement, namespace));
    NameResolver resolver = catalog.resolver(namespace, from, dependencies);

    boolean transactional = transaction.pass(statement, namespace);
    DefinitionAnalysis.Execution known =
        statement instanceof Ddl.CreateTable create && name == null && !selfReferent
            ? boundForCatalog(create, document, resolver)
            : null;
    if (known != null) {
      touched = transactional;
      variables.lastResult(null);
      point = DdlLowering.after(statement, StatementSite.of(document, statement, namespace));
      Value found = known.found();
      if (found != null) {
        remember(variables.found(this).slot(), CallComposition.direct(found));
      }
      return known.lineage();
    }
    BindContext context =
        BindContext.of(thread, resolver, document, statement, variables, this)
            .with(BindContext.Mode.SELF_REFERENT, selfReferent);
    boolean temporaries = !variables.temporaryTables().isEmpty();
    touched =
        transactional
            || statement instanceof Procedural
            || (temporaries
                && (statement instanceof Ddl || statement instanceof Statement.Ignored));
    if (transaction.takeUndone()) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "this undoes a definition or a search path, which later statements are still read with",
          statement);
    }

    StatementLowering.of(context).lower(statement);
    namespace = resolver.namespace();
    point = resolver.point();
    touched |= variables.temporaryTables().takeMissed();
    readsFound |= context.readsFound();
    try {
      if (statement instanceof Procedural) {
        jumps.arrive(statement, this::arrive);
        solve(context);
        jumps.leave(statement, values);
      } else {
        solve(context);
      }
      StatementLineage lineage = new StatementReport(statement, context).build(name, touched);
      // A variable that is named only for its text, as in IDENTIFIER($t), is in no solved value.
      touched |= context.readsText();
      return lineage;
    } catch (RuntimeException e) {
      return FailureReport.of(
          statement, document, name, FailureReport.explain(e, document.span(statement)));
    }
  }

  /**
   * The lineage of a definition by a query, as the catalog found it while working out the columns.
   * Null where this session could give the query's names another meaning.
   */
  private DefinitionAnalysis.@Nullable Execution boundForCatalog(
      Ddl.CreateTable create, Document document, NameResolver resolver) {
    if (create.query() == null || !variables.isEmpty() || namespace.isTemporary(create)) {
      return null;
    }
    Table table =
        resolver.tableMadeAt(
            StatementSite.of(document, create, namespace), namespace.qualify(create.name()));
    return table == null ? null : table.takeExecution(create, document);
  }

  private void solve(BindContext context) {
    Slot found = context.tracksFound() ? context.foundSlot() : null;
    Variable result = variables.lastResult();
    SharedState state = new SharedState(context.resolver());
    if (derived == null && context.derivations() != null) {
      derived = new WeakHashMap<>();
    }
    Map<Slot, Value> last =
        context.solve(
            slot -> {
              touched |= slot != found && (result == null || slot != result.slot());
              Value value = values.get(slot);
              return value != null ? value : state.atStart(slot);
            },
            derived);
    boolean calls = context.findings().hasCalls();
    last.forEach((slot, value) -> remember(slot, calls ? CallComposition.direct(value) : value));
  }

  /** Adds what a jump brings. Its steps are not kept, so later ones stop at the variable. */
  private void arrive(Slot variable, Value value) {
    remember(variable, value.union(values.getOrDefault(variable, Value.NONE)));
    if (derived != null) {
      derived.merge(variable, variable.value(), Value::union);
    }
  }

  private void remember(Slot variable, Value value) {
    values = values.isEmpty() ? new WeakHashMap<>() : values;
    values.put(variable, value);
  }

  /** A resolver that sees the catalog as it is before the statement. */
  public NameResolver resolverAt(Statement statement, Document document) {
    return catalog.resolver(
        namespace, ResolutionPoint.at(StatementSite.of(document, statement, namespace)), null);
  }
}
