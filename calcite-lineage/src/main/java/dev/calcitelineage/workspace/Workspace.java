package dev.calcitelineage.workspace;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.catalog.Catalog;
import dev.calcitelineage.catalog.CatalogSchema;
import dev.calcitelineage.catalog.Document;
import dev.calcitelineage.catalog.Indexer;
import dev.calcitelineage.metadata.Interrupts;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Inputs whose lineage is kept up to date. A change analyses only what depends on it, callers that
 * were unresolved included, and ends as a fresh analysis of the same inputs would. It is safe to
 * share among threads; a change that is cancelled is completed by the next call.
 *
 * <p>An input replaces one with the same file and, for a script, first line; for a table or view,
 * name; for a routine, name and parameters.
 */
public final class Workspace {
  private final Passes passes;
  private final Catalog catalog;
  private final Map<Object, Held> inputs = new LinkedHashMap<>();
  private final Map<String, List<Held>> sessions = new HashMap<>();
  private final Map<String, Set<Held.Result>> dependents = new HashMap<>();
  private final Set<Held> unindexed = new LinkedHashSet<>();
  private final Set<Held.Result> stale = new HashSet<>();
  private final Set<Held> includers = new HashSet<>();
  private boolean includesChanged;
  private int nextRank;

  Workspace(Analyzer analyzer) {
    this.passes = new Passes(analyzer);
    this.catalog = passes.newCatalog(true);
  }

  /** Replaces the input's earlier version, in its place, or else adds it after all others. */
  public synchronized Refresh put(Input input) {
    Object identity = Held.identityOf(input);
    Held earlier = inputs.get(identity);
    store(
        identity, earlier, passes.units.open(input, earlier != null ? earlier.rank() : nextRank++));
    return refresh();
  }

  /** Removes the input that {@link #put} would replace. */
  public synchronized Refresh remove(Input input) {
    Held held = inputs.remove(Held.identityOf(input));
    if (held != null) {
      discard(held);
    }
    return refresh();
  }

  /** Makes these the inputs, in this order. Each is read, but only changes are analysed. */
  public synchronized Refresh sync(Iterable<? extends Input> all) {
    Map<Object, Unit> opened = new LinkedHashMap<>();
    for (Input input : all) {
      Interrupts.check();
      Object identity = Held.identityOf(input);
      while (opened.containsKey(identity)) {
        identity = List.of(Held.identityOf(input), opened.size());
      }
      opened.put(identity, passes.units.open(input, opened.size()));
    }
    Map<Object, Held> before = new HashMap<>(inputs);
    inputs.clear();
    int lastRank = -1;
    for (Map.Entry<Object, Unit> entry : opened.entrySet()) {
      Held earlier = before.remove(entry.getKey());
      // An input that has moved before another may now lose to it, so it counts as changed.
      if (earlier != null && earlier.rank() < lastRank) {
        discard(earlier);
        earlier = null;
      }
      lastRank = earlier != null ? earlier.rank() : lastRank;
      store(entry.getKey(), earlier, entry.getValue());
    }
    before.values().forEach(this::discard);
    nextRank = opened.size();
    return refresh();
  }

  /** The lineage of all inputs, as they are now. */
  public synchronized Report report() {
    refresh();
    return Report.collect(
        sink -> {
          inputs
              .values()
              .forEach(
                  held ->
                      held.results.forEach(
                          result -> sink.statement(Objects.requireNonNull(result.lineage))));
          Passes.finish(catalog, sink);
        });
  }

  /**
   * The tables, views and table functions as they are now, for Calcite's validator. Their columns
   * are of type ANY, and they cannot be run.
   */
  public synchronized org.apache.calcite.schema.Schema schema() {
    refresh();
    return CatalogSchema.of(catalog);
  }

  private void store(Object identity, @Nullable Held earlier, Unit unit) {
    if (earlier != null && earlier.isSame(unit)) {
      earlier.unit.document().rank(unit.document().rank());
      inputs.put(identity, earlier);
      return;
    }
    if (earlier != null) {
      discard(earlier);
    }
    Held held = new Held(unit);
    inputs.put(identity, held);
    String session = unit.session();
    held.session =
        session == null
            ? new ArrayList<>(1)
            : sessions.computeIfAbsent(session, key -> new ArrayList<>());
    held.session.add(held);
    unindexed.add(held);
    includesChanged |= !includers.isEmpty() && earlier == null;
  }

  private void discard(Held held) {
    clear(held);
    unindexed.remove(held);
    held.session.remove(held);
    if (!held.session.isEmpty()) {
      unindexed.add(held.session.get(0));
    }
    includesChanged |=
        includers.remove(held) || passes.includes.involves(held.unit.document().file());
  }

  private void clear(Held held) {
    held.entries.forEach(catalog::remove);
    held.entries = List.of();
    for (Held.Result result : held.results) {
      stale.remove(result);
      depend(result, Set.of());
    }
    held.results.clear();
  }

  private void depend(Held.Result result, Set<String> keys) {
    for (String key : result.dependencies) {
      dependents.computeIfPresent(
          key, (unused, results) -> results.remove(result) && results.isEmpty() ? null : results);
    }
    keys.forEach(key -> dependents.computeIfAbsent(key, unused -> new HashSet<>()).add(result));
    result.dependencies = keys;
  }

  private Refresh refresh() {
    index();
    if (includesChanged) {
      followIncludes();
      index();
      includesChanged = false;
    }
    for (String key : catalog.settle()) {
      stale.addAll(dependents.getOrDefault(key, Set.of()));
    }
    return analyze();
  }

  private void index() {
    while (!unindexed.isEmpty()) {
      List<Held> session = unindexed.iterator().next().session;
      session.sort(Comparator.comparingInt(Held::rank));
      Indexer indexer = null;
      for (Held held : session) {
        clear(held);
        Unit unit = held.unit;
        indexer = indexer != null ? indexer : passes.indexer(unit.namespace());
        List<Statement> statements = new ArrayList<>();
        held.entries = passes.index(unit, indexer, statements::add);
        held.entries.forEach(catalog::add);
        held.unit = unit.with(statements);
        for (Statement statement : unit.isReported() ? statements : List.<Statement>of()) {
          held.results.add(new Held.Result(held, statement));
          includesChanged |=
              statement instanceof Statement.Include
                  && Includes.isFile(unit.input())
                  && includers.add(held);
        }
        stale.addAll(held.results);
      }
      session.forEach(unindexed::remove);
    }
  }

  /** Reads again each script that includes or is included, now or before. */
  private void followIncludes() {
    List<Input.Script> files = new ArrayList<>();
    Map<String, List<Statement.Include>> includes = new LinkedHashMap<>();
    for (Held held : inputs.values()) {
      if (Includes.isFile(held.unit.input())) {
        Document document = held.unit.document();
        files.add(
            new Input.Script(
                document.file(), held.unit.input().context(), document::text, 1, null));
        if (includers.contains(held)) {
          // Read as a fresh analysis first does, before any include has passed its variables on.
          List<Statement> plain =
              passes.units.parser(held.unit.namespace()).script(document.text());
          includes.put(
              document.file(),
              Lists.newArrayList(Iterables.filter(plain, Statement.Include.class)));
        }
      }
    }
    Includes now = new Includes(passes.units);
    now.follow(files, includes, passes.analyzer.variables());
    for (Held held : inputs.values()) {
      Unit unit = held.unit;
      String file = unit.document().file();
      if (Includes.isFile(unit.input())
          && !unit.document().text().isEmpty()
          && (now.involves(file) || passes.includes.involves(file))) {
        held.unit =
            now.started(
                new Unit(
                    unit.input(),
                    unit.document(),
                    passes.units.namespace(unit.input().context()),
                    null));
        unindexed.add(held);
      }
    }
    passes.includes = now;
  }

  private Refresh analyze() {
    Comparator<Held.Result> order =
        Comparator.<Held.Result>comparingInt(result -> result.owner.rank())
            .thenComparingInt(result -> result.statement.start());
    Map<Held, List<Held.Result>> bySession = new LinkedHashMap<>();
    stale.stream()
        .sorted(order)
        .forEach(
            result ->
                bySession
                    .computeIfAbsent(result.owner.session.get(0), key -> new ArrayList<>())
                    .add(result));
    List<Held.Result> redone = new ArrayList<>();
    List<Reanalysis.Outcome> outcomes = new ArrayList<>();
    // Threads cost more to start than a few statements do to analyse.
    int threads = stale.size() < 256 ? 1 : passes.analyzer.threads();
    Lanes.<List<Held.Result>, Reanalysis.Outcome>run(
        threads,
        bySession.values(),
        job -> null,
        () -> (job, rank, results) -> new Reanalysis(passes, catalog, results).run(job),
        outcomes::add);
    for (Reanalysis.Outcome outcome : outcomes) {
      Held.Result result = outcome.of();
      if (stale.contains(result) || !outcome.lineage().equals(result.lineage)) {
        redone.add(result);
      }
      result.lineage = outcome.lineage();
      result.namespace = outcome.namespace();
      result.stateful = outcome.stateful();
      depend(result, outcome.dependencies());
    }
    redone.forEach(stale::remove);
    return new Refresh(
        redone.stream()
            .sorted(order)
            .map(result -> Objects.requireNonNull(result.lineage))
            .toList());
  }
}
