package dev.calcitelineage.proof;

import com.google.common.collect.Maps;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The verdict on a number of worlds, with the figures that say how much it is worth. */
final class Proof {
  /** Each with the SQL that shows it. */
  final List<String> misses = new ArrayList<>();

  final List<String> flawed = new ArrayList<>();
  int queries;
  int sensitive;
  int withCalls;
  int executions;
  int effects;
  int directEdges;
  int effectiveEdges;
  int markedEdges;

  /** The lineage of each of a world's queries. */
  private static List<StatementLineage> analyze(World world) {
    String script =
        String.join("", world.definitions())
            + world.queries().stream()
                .map(query -> query.sql() + ";\n")
                .collect(Collectors.joining());
    List<StatementLineage> statements =
        Analyzer.of(Dialect.POSTGRES).analyze(List.of(Input.sql("world.sql", script))).statements();
    return statements.subList(statements.size() - world.queries().size(), statements.size());
  }

  /** Judges a world, and gives the lineage of each query that counts. */
  Map<Experiment.Observed, Output> add(World world, List<Experiment.Observed> observations) {
    Map<Experiment.Observed, Output> judged = new LinkedHashMap<>();
    List<StatementLineage> statements = analyze(world);
    for (int i = 0; i < observations.size(); i++) {
      Experiment.Observed observed = observations.get(i);
      StatementLineage statement = statements.get(i);
      String shown = "\n-- world " + world.seed() + "\n" + world.script(observed.query) + "\n";
      if (observed.flaw != null) {
        flawed.add("-- " + observed.flaw + shown);
      } else if (statement.status() != Status.ANALYZED) {
        misses.add("-- " + statement.status() + " " + statement.diagnostics() + shown);
      } else {
        Output lineage = statement.outputs().get(0);
        Set<String> missed = Judge.misses(observed, lineage);
        if (!missed.isEmpty()) {
          misses.add("-- " + missed + shown);
        }
        withCalls += statement.calls().isEmpty() ? 0 : 1;
        count(observed, lineage);
        judged.put(observed, lineage);
      }
    }
    return judged;
  }

  private void count(Experiment.Observed observed, Output lineage) {
    long changed =
        observed.after.values().stream().filter(after -> !after.equals(observed.before)).count();
    queries++;
    sensitive += changed > 0 ? 1 : 0;
    executions += observed.after.size();
    effects += (int) changed;
    for (int i = 0; i < lineage.columns().size(); i++) {
      int position = i;
      for (Source source : Judge.direct(lineage.columns().get(i))) {
        Collection<Result> results =
            Maps.filterKeys(observed.after, change -> change.place().isNamedBy(source)).values();
        directEdges++;
        effectiveEdges +=
            results.stream()
                    .anyMatch(
                        after -> !after.column(position).equals(observed.before.column(position)))
                ? 1
                : 0;
        markedEdges += results.stream().anyMatch(after -> after.isMarked(position)) ? 1 : 0;
      }
    }
  }

  /** The shortest few, which are the easiest to understand. */
  static List<String> shortest(List<String> cases, int count) {
    return cases.stream().sorted(Comparator.comparingInt(String::length)).limit(count).toList();
  }

  @Override
  public String toString() {
    return ("%d queries (%d call functions, %d reacted to a change; %d more left out), %d with a miss. "
            + "%d runs after a change, %d with another result. %d direct edges, %d with an effect, %d carried the mark.")
        .formatted(
            queries,
            withCalls,
            sensitive,
            flawed.size(),
            misses.size(),
            executions,
            effects,
            directEdges,
            effectiveEdges,
            markedEdges);
  }
}
