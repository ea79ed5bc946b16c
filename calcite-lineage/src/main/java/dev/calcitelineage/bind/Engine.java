package dev.calcitelineage.bind;

import dev.calcitelineage.bind.findings.Failures;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.bind.scope.Workbench;
import dev.calcitelineage.bind.script.Lowering;
import dev.calcitelineage.bind.script.RoutineBody;
import dev.calcitelineage.bind.script.TableDefinitions;
import dev.calcitelineage.catalog.Analysis;
import dev.calcitelineage.catalog.Bodies;
import dev.calcitelineage.catalog.Document;
import dev.calcitelineage.catalog.Resolver;
import dev.calcitelineage.catalog.Routine;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.catalog.Summary;
import dev.calcitelineage.syntax.tree.Ddl;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Gives each thread its workbench, and understands the bodies of the catalog's definitions. */
public final class Engine implements Bodies {
  private final Map<String, String> variables;
  private final boolean tableFunctions;

  /** Weak, so that neither a thread nor this engine keeps the other's memory alive. */
  private final Map<Thread, Workbench> workbenches =
      new com.google.common.collect.MapMaker().weakKeys().makeMap();

  /** {@code variables} are the client variables that scripts start with. */
  public Engine(Map<String, String> variables, boolean tableFunctions) {
    this.variables = variables;
    this.tableFunctions = tableFunctions;
  }

  /** This thread's. */
  public Workbench workbench() {
    return workbenches.computeIfAbsent(
        Thread.currentThread(), thread -> new Workbench(variables, tableFunctions));
  }

  @Override
  public Shape shape(Ddl.CreateTable definition, Document document, Resolver resolver) {
    try {
      Binding binding = new Binding(workbench(), resolver, document, new Variables(), this, false);
      return new TableDefinitions(new Lowering(binding)).query(definition).shape();
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      // The definition's own statement reports the cause.
      return Shape.OPEN;
    }
  }

  @Override
  public Analysis analyze(Routine routine, Resolver resolver) {
    Variables scope = new Variables().block(routine.syntax().name().last());
    try {
      RoutineBody body =
          new RoutineBody(
              routine,
              new Binding(workbench(), resolver, routine.document(), scope, routine, true));
      return new Analysis(body.summary(), body.lineage(routine.id()), resolver.choices());
    } catch (RuntimeException e) {
      return new Analysis(Summary.FAILED, Failures.of(routine, e), resolver.choices());
    }
  }
}
