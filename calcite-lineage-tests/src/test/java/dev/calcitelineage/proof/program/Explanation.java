package dev.calcitelineage.proof.program;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which columns, as they were before a program, its report lets reach each column and row set. */
final class Explanation {
  private final SetMultimap<String, String> flowsInto = HashMultimap.create();
  private final SetMultimap<String, String> changes = HashMultimap.create();
  private final SetMultimap<String, String> decidesRows = HashMultimap.create();
  private final Function<String, List<StatementLineage>> attached;
  private final Predicate<Source> kept;

  /**
   * @param attached the definition of a view, or the triggers of a table
   * @param kept the edges to follow
   */
  Explanation(Function<String, List<StatementLineage>> attached, Predicate<Source> kept) {
    this.attached = attached;
    this.kept = kept;
  }

  static String bare(String table) {
    return table.substring(table.lastIndexOf('.') + 1);
  }

  /**
   * Follows a program's statements in their order.
   *
   * @param counts whether it puts a count of the rows read or written into a variable. That has no
   *     source column, so any table that was read may be the one
   */
  Explanation follow(List<StatementLineage> program, boolean counts) {
    List<String> counted = new ArrayList<>();
    for (StatementLineage statement : program) {
      counted.addAll(counts ? statement.reads() : List.of());
      int known;
      // The writes of a call or a loop are in no order, so each may feed any other.
      do {
        known = size();
        for (Output output : outputs(statement, Output.Kind.TABLE)) {
          write(output, counted);
          // A trigger runs for the rows that are written to its table.
          for (StatementLineage trigger : attached.apply(bare(output.target()))) {
            outputs(trigger, Output.Kind.TABLE)
                .forEach(fired -> write(fired, List.of(output.target())));
          }
        }
      } while (size() > known);
    }
    return this;
  }

  private static List<Output> outputs(StatementLineage statement, Output.Kind kind) {
    return statement.outputs().stream().filter(output -> output.kind() == kind).toList();
  }

  private int size() {
    return flowsInto.size() + changes.size() + decidesRows.size();
  }

  /** Adds an output's edges, and what decided the rows of the tables that it takes from. */
  private void write(Output output, List<String> alsoRead) {
    String table = bare(output.target());
    Set<String> read = new HashSet<>(alsoRead);
    Stream.concat(
            output.rows().stream(),
            output.columns().stream().flatMap(column -> column.sources().stream()))
        .map(Source::table)
        .filter(Objects::nonNull)
        .forEach(read::add);
    for (String other : read) {
      for (StatementLineage view : attached.apply(bare(other))) {
        outputs(view, Output.Kind.VIEW).forEach(shown -> write(shown, view.reads()));
      }
      decidesRows.putAll(table, List.copyOf(decidesRows.get(bare(other))));
    }
    output.rows().forEach(source -> decidesRows.putAll(table, origins(source, changes)));
    for (ColumnLineage column : output.columns()) {
      String name = table + "." + column.name();
      for (Source source : column.sources()) {
        changes.putAll(name, origins(source, changes));
        if (source.role().isDirect()) {
          flowsInto.putAll(name, origins(source, flowsInto));
        }
      }
    }
  }

  private List<String> origins(Source source, SetMultimap<String, String> edges) {
    if (source.table() == null || !kept.test(source)) {
      return List.of();
    }
    String column = bare(source.table()) + "." + source.column();
    List<String> origins = new ArrayList<>(edges.get(column));
    origins.add(column);
    return origins;
  }

  /** Each effect of a change that the report fails to explain. */
  Set<String> misses(Trial trial) {
    Set<String> misses = new TreeSet<>();
    trial
        .altered()
        .forEach(
            (source, tables) -> {
              Set<String> names = new HashSet<>(tables.keySet());
              names.addAll(trial.plain().keySet());
              for (String table : names) {
                judge(
                    source,
                    table,
                    trial.plain().getOrDefault(table, List.of()),
                    tables.getOrDefault(table, List.of()),
                    misses);
              }
            });
    return misses;
  }

  private void judge(
      String source,
      String table,
      List<List<Long>> before,
      List<List<Long>> after,
      Set<String> misses) {
    boolean decides = decidesRows.containsEntry(table, source);
    if (before.size() != after.size() && !decides) {
      misses.add(source + " changes the number of rows of " + table);
      return;
    }
    List<Integer> unexplained = new ArrayList<>();
    for (int i = 0; i < StoredTable.COLUMNS.size(); i++) {
      String column = table + "." + StoredTable.COLUMNS.get(i);
      int position = i;
      boolean marked =
          after.stream()
              .map(row -> row.get(position))
              .anyMatch(value -> value != null && Math.abs(value) > StoredTable.MARK / 10);
      if (column.equals(source)) {
        continue;
      }
      if (marked && !flowsInto.containsEntry(column, source)) {
        misses.add(source + " flows into " + column);
      } else if (!decides && !changes.containsEntry(column, source)) {
        unexplained.add(i);
      }
    }
    // Taken together, so that values which only change their rows are seen too.
    if (!decides && !project(before, unexplained).equals(project(after, unexplained))) {
      misses.add(
          source
              + " changes "
              + table
              + " in one of "
              + unexplained.stream().map(StoredTable.COLUMNS::get).toList());
    }
  }

  private static Multiset<List<Long>> project(List<List<Long>> rows, List<Integer> positions) {
    return HashMultiset.create(
        rows.stream().map(row -> positions.stream().map(row::get).toList()).toList());
  }

  /** How many changes altered a table beyond the changed column itself. */
  static long effects(Trial trial) {
    return new Explanation(table -> List.of(), source -> true)
        .misses(trial).stream()
            .map(miss -> miss.substring(0, miss.indexOf(' ')))
            .distinct()
            .count();
  }
}
