package dev.calcitelineage.planner;

import dev.calcitelineage.metadata.Calls;
import dev.calcitelineage.metadata.Derived;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.host.HostConfig;
import dev.calcitelineage.metadata.host.HostQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * One thread's request about SQL-bodied functions. It checks once that each analysis that it meets
 * is up to date, then keeps to it. Calcite's validator passes no context to a function, so a
 * request under way is found through the thread.
 */
final class Inquiry {
  private static final ThreadLocal<Inquiry> UNDER_WAY = new ThreadLocal<>();

  private final Map<SqlBodiedFunction, Analysis> analyses = new HashMap<>();
  private final Map<Analysis, Analysis.Summary> summaries = new HashMap<>();
  private final Set<Analysis> checked = new HashSet<>();

  /** Spares the second attempt at a body its conversion. */
  private final Map<Analysis, RelNode> plans = new HashMap<>();

  private Derived.Reader readings = Derived.Reader.DIRECT;
  private Derived.Reader lineages = Derived.Reader.DIRECT;
  private @Nullable Analysis blocker;

  static Inquiry current() {
    Inquiry inquiry = UNDER_WAY.get();
    return inquiry != null ? inquiry : new Inquiry();
  }

  /**
   * The columns and calls of the function's body.
   *
   * @throws SqlFunctionException if it cannot be read
   */
  Analysis.Shape shape(SqlBodiedFunction function) {
    Analysis analysis = analysis(function);
    Analysis.Shape shape = ask(readings, analysis.reading).shape();
    if (shape == null) {
      blocker = analysis;
      throw readings == Derived.Reader.DIRECT
          ? explain(analysis)
          : new SqlFunctionException(function + " is not read yet");
    }
    return shape;
  }

  /** The function's summary; null if its body cannot be read. */
  @Nullable RelLineage summary(SqlBodiedFunction function, HostConfig config) {
    return ask(
            lineages,
            summaries.computeIfAbsent(analysis(function), analysis -> analysis.summary(config)))
        .orElse(null);
  }

  /**
   * One attempt at {@link Analysis#reading}. It stops at the first callee that has no shape yet.
   */
  Analysis.Reading read(Analysis analysis, Derived.Reader reader) {
    Derived.Reader before = readings;
    readings = reader;
    blocker = null;
    try {
      RelNode plan = plan(analysis);
      return new Analysis.Reading(
          new Analysis.Shape(plan.getRowType(), Plans.callees(plan)), null, null);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException | AssertionError e) {
      // Calcite's converter throws AssertionError at SQL that it does not support.
      return blocker != null
          ? new Analysis.Reading(null, null, blocker)
          : new Analysis.Reading(null, e, null);
    } finally {
      readings = before;
    }
  }

  /** One attempt at a summary. */
  Optional<RelLineage> summarise(Analysis analysis, HostConfig config, Derived.Reader reader) {
    if (analysis.reading.get().shape() == null) {
      return Optional.empty();
    }
    RelNode plan = plan(analysis);
    Derived.Reader before = lineages;
    lineages = reader;
    try {
      HostQuery query = new HostQuery(LazyHandlers.STOCK, config, analysis.function.slots);
      return Optional.of(Calls.summarise(query.getPlanLineage(plan)));
    } finally {
      lineages = before;
    }
  }

  private RelNode plan(Analysis analysis) {
    RelNode plan = plans.get(analysis);
    if (plan == null) {
      Body body = analysis.function.body;
      Lookups lookups = new Lookups();
      try {
        plan = body.convert(body.frontEnd.newCluster(PlanLineage.DEFAULT), lookups);
      } finally {
        analysis.basis =
            plan == null
                ? new Analysis.Basis(lookups, List.of(), true)
                : new Analysis.Basis(
                    lookups, Plans.callees(plan).stream().map(this::analysis).toList(), false);
      }
      plans.put(analysis, plan);
    }
    return plan;
  }

  private <T> T ask(Derived.Reader reader, Derived<T> derived) {
    T known = derived.peek();
    if (known != null) {
      return known;
    }
    if (UNDER_WAY.get() == this) {
      return reader.read(derived);
    }
    UNDER_WAY.set(this);
    try {
      return derived.get();
    } finally {
      UNDER_WAY.remove();
      plans.clear();
    }
  }

  private Analysis analysis(SqlBodiedFunction function) {
    Analysis analysis = analyses.get(function);
    if (analysis == null) {
      renewIfStale(Objects.requireNonNull(function.analysis.get()));
      analysis = Objects.requireNonNull(function.analysis.get());
      analyses.put(function, analysis);
      checked.add(analysis);
    }
    return analysis;
  }

  /**
   * If anything that the analysis rests on has changed or had failed, all of that starts afresh.
   */
  private void renewIfStale(Analysis root) {
    List<Analysis> reached = new ArrayList<>();
    if (checked.add(root)) {
      reached.add(root);
    }
    boolean stale = false;
    for (int i = 0; i < reached.size(); i++) {
      Analysis.Basis basis = reached.get(i).basis;
      if (basis != null) {
        stale = stale || basis.failed() || basis.lookups().changed();
        basis.callees().stream().filter(checked::add).forEachOrdered(reached::add);
      }
    }
    if (stale) {
      for (Analysis old : reached) {
        checked.remove(old);
        old.function.analysis.compareAndSet(old, new Analysis(old.function));
      }
    }
  }

  /** Follows the callees that lack a shape, to the one at fault or round a cycle. */
  private static SqlFunctionException explain(Analysis start) {
    Set<Analysis> path = new LinkedHashSet<>();
    Analysis at = start;
    while (path.add(at)) {
      Analysis.Reading reading = Objects.requireNonNull(at.reading.peek());
      if (reading.failure() != null) {
        return new SqlFunctionException("the body of " + at.function, reading.failure());
      }
      at = Objects.requireNonNull(reading.waitsFor());
    }
    List<SqlBodiedFunction> functions = path.stream().map(analysis -> analysis.function).toList();
    return new SqlFunctionException(
        "the columns of a recursive function must be declared: "
            + Plans.cycle(functions, at.function));
  }
}
