package dev.calcitelineage.internal.bind;

import com.google.common.base.Suppliers;
import dev.calcitelineage.internal.bind.findings.FailureReport;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.ClearingFunctions;
import dev.calcitelineage.internal.bind.scope.ThreadContext;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.bind.script.AnalyzedBody;
import dev.calcitelineage.internal.bind.script.RoutineAnalyzer;
import dev.calcitelineage.internal.bind.script.TableDdlLowering;
import dev.calcitelineage.internal.catalog.BodyAnalyzer;
import dev.calcitelineage.internal.catalog.DefinitionAnalysis;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.catalog.NameResolver;
import dev.calcitelineage.internal.catalog.Routine;
import dev.calcitelineage.internal.catalog.RoutineAnalysis;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.routine.RoutineSummary;
import dev.calcitelineage.internal.routine.Specialization;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.RoutineLineage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;

/**
 * Binds the SQL inside the catalog's definitions, and gives each thread its {@link ThreadContext}.
 */
public final class BindingEngine implements BodyAnalyzer {
  private final Map<String, String> variables;
  private final boolean tableFunctions;
  private final ClearingFunctions clearing;
  private final boolean derivations;

  /** The keys are weak, so that neither a thread nor this engine keeps the other's memory alive. */
  private final Map<Thread, ThreadContext> threadContexts =
      new com.google.common.collect.MapMaker().weakKeys().makeMap();

  /** {@code variables} are the client variables that scripts start with. */
  public BindingEngine(
      Map<String, String> variables,
      boolean tableFunctions,
      Set<String> clearingFunctions,
      boolean derivations) {
    this.derivations = derivations;
    this.clearing = new ClearingFunctions(clearingFunctions);
    this.variables = variables;
    this.tableFunctions = tableFunctions;
  }

  /** The parsers and the metadata query of the calling thread. */
  public ThreadContext threadContext() {
    return threadContexts.computeIfAbsent(
        Thread.currentThread(),
        thread -> new ThreadContext(variables, tableFunctions, clearing, derivations));
  }

  @Override
  public DefinitionAnalysis analyze(
      Ddl.CreateTable definition, Document document, NameResolver resolver) {
    try {
      BindContext context =
          BindContext.of(
              threadContext(), resolver, document, definition, new VariableScope(), this);
      BoundQuery plan = new TableDdlLowering(new Binder(context)).createAs(definition);
      RelLineage lineage = context.lineage(plan);
      context.findings().markRelevant();
      List<Slot> variables = new ArrayList<>(0);
      Map<Slot, Value> assigned =
          context.solve(
              slot -> {
                variables.add(slot);
                return null;
              });
      // What reads or assigns a variable depends on its session, which is not known here.
      // Every query may set FOUND, so that value is handed on.
      Slot found = context.foundSlot();
      variables.remove(found);
      boolean needsSession =
          !variables.isEmpty() || context.readsFound() || !context.variables().isEmpty();
      return new DefinitionAnalysis(
          DataType.of(TypeFamily.TABLE, plan.shape()),
          needsSession || context.findings().callsUnfinished()
              ? null
              : new DefinitionAnalysis.Execution(
                  new StatementReport(definition, context).build(null, false), assigned.get(found)),
          definition.view() && !definition.materialized()
              ? RelLineage.of(lineage.fields(), lineage.rows())
              : null);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      // The definition's own statement is then bound again, and reports the cause.
      return new DefinitionAnalysis(DataType.of(TypeFamily.TABLE, Shape.OPEN), null);
    }
  }

  @Override
  public RoutineAnalysis analyze(
      Routine routine, Specialization specialization, NameResolver resolver) {
    VariableScope scope = VariableScope.ofRoutine(routine.syntax().name().last());
    try {
      AnalyzedBody body =
          RoutineAnalyzer.analyze(
              routine,
              BindContext.of(
                  threadContext(),
                  resolver,
                  routine.document(),
                  routine.syntax(),
                  scope,
                  routine,
                  specialization));
      SharedState state = new SharedState(resolver.afterwards());
      return new RoutineAnalysis(
          body.summary(),
          Suppliers.memoize(() -> report(routine, body, state)),
          resolver.versions());
    } catch (RuntimeException e) {
      RoutineLineage failed = FailureReport.of(routine, e);
      return new RoutineAnalysis(RoutineSummary.FAILED, () -> failed, resolver.versions());
    }
  }

  private static RoutineLineage report(Routine routine, AnalyzedBody body, SharedState state) {
    try {
      body.findings().reportAsDefinition(sources -> sources.substitute(state::ofPackage));
      return body.lineage(routine.id());
    } catch (RuntimeException e) {
      return FailureReport.of(routine, e);
    }
  }
}
