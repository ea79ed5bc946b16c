package dev.calcitelineage.bind.script;

import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.catalog.Callee;
import dev.calcitelineage.catalog.Parameter;
import dev.calcitelineage.catalog.Resolver;
import dev.calcitelineage.catalog.Summary;
import dev.calcitelineage.syntax.tree.Ddl;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A subprogram that a block declares. The block's variables are to it what global ones are to
 * others.
 */
final class LocalRoutine implements Callee {
  private static final int MAX_ROUNDS = 8;

  private final Ddl.CreateRoutine syntax;
  private final List<Parameter> parameters;
  private Summary summary = Summary.PENDING;
  private boolean called;

  private LocalRoutine(Ddl.CreateRoutine syntax) {
    this.syntax = syntax;
    this.parameters = Parameter.of(syntax, null);
  }

  /** Analyses the routine and declares it. What it lacks is reported with the block. */
  static void declare(Ddl.CreateRoutine syntax, Binding outer) {
    LocalRoutine routine = new LocalRoutine(syntax);
    boolean forward = syntax.body() == null && syntax.language() == null;
    outer.variables().declare(syntax.name().last(), routine);
    if (forward) {
      // A call before the body is seen is of a routine that cannot be seen into yet.
      routine.summary = Summary.OPAQUE;
      return;
    }
    for (int round = 1; ; round++) {
      Binding inner =
          new Binding(
              outer.workbench(),
              outer.resolver(),
              outer.document(),
              outer.variables().block(syntax.name().last()),
              new Object(),
              true);
      Summary before = routine.summary;
      routine.called = false;
      Runnable analysis = () -> routine.summary = new RoutineBody(routine, inner).summary();
      outer.variables().texts().alternatives(List.of(analysis), false, () -> null);
      if (!routine.called || routine.summary.equals(before) || round == MAX_ROUNDS) {
        outer.findings().adopt(inner.findings());
        return;
      }
    }
  }

  @Override
  public String label() {
    return syntax.name().toString();
  }

  @Override
  public @Nullable String id() {
    return null;
  }

  @Override
  public Ddl.CreateRoutine syntax() {
    return syntax;
  }

  @Override
  public List<Parameter> parameters() {
    return parameters;
  }

  @Override
  public Summary summary(Resolver resolver) {
    called = true;
    return summary;
  }

  @Override
  public String describe() {
    return parameters.stream()
        .map(Parameter::getName)
        .collect(Collectors.joining(", ", label() + "(", ")"));
  }
}
