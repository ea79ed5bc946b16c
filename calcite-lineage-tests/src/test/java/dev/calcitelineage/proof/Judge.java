package dev.calcitelineage.proof;

import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Source;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Holds a query's lineage against what was seen to happen. */
final class Judge {
  private Judge() {}

  /** Each effect that the lineage fails to name. */
  static Set<String> misses(Experiment.Observed observed, Output lineage) {
    Set<String> misses = new TreeSet<>();
    List<Source> all =
        Dice.concat(
            lineage.rows(),
            lineage.columns().stream().flatMap(column -> column.sources().stream()).toList());
    List<Source> rows = observed.query.collapses() ? all : lineage.rows();
    Result before = observed.before;
    observed.after.forEach(
        (change, after) -> {
          Change.Place place = change.place();
          if (after.equals(before)) {
            return;
          }
          if (!names(all, place)) {
            misses.add(place + " changes the result");
            return;
          }
          if (after.rows().size() != before.rows().size() && !names(rows, place)) {
            misses.add(place + " changes the number of rows");
          }
          for (int i = 0; i < lineage.columns().size(); i++) {
            ColumnLineage column = lineage.columns().get(i);
            if (after.isMarked(i) && !names(direct(column), place)) {
              misses.add(place + " flows into " + column.name());
            } else if (!after.column(i).equals(before.column(i))
                && !names(column.sources(), place)
                && !names(rows, place)) {
              misses.add(place + " changes " + column.name());
            }
          }
        });
    return misses;
  }

  static List<Source> direct(ColumnLineage column) {
    return column.sources().stream().filter(source -> source.role().isDirect()).toList();
  }

  private static boolean names(List<Source> sources, Change.Place place) {
    return sources.stream().anyMatch(place::isNamedBy);
  }
}
