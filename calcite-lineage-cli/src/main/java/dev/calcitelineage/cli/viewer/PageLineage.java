package dev.calcitelineage.cli.viewer;

import com.google.common.collect.Iterables;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.impact.LineageGraph;
import dev.calcitelineage.impact.NumberedGraph;
import dev.calcitelineage.impact.Place;
import dev.calcitelineage.model.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The graph from which the page answers as {@code trace} does, as {@code
 * src/main/viewer/src/answer/types.ts} declares it.
 *
 * @param units for each place of the graph, its position among the page's units, or -1
 */
record PageLineage(NumberedGraph graph, List<Integer> units) {
  static PageLineage of(Report report) {
    Map<List<Object>, Integer> positions = new HashMap<>();
    int position = 0;
    for (Place place :
        Iterables.concat(
            Iterables.transform(report.statements(), Place::of),
            Iterables.transform(report.routines(), Place::of))) {
      positions.putIfAbsent(key(Credentials.mask(place.file()), place), position++);
    }
    NumberedGraph graph =
        NumberedGraph.of(LineageGraph.of(report), Credentials::mask, Credentials::maskValue);
    return new PageLineage(
        graph,
        graph.places().stream()
            .map(each -> positions.getOrDefault(key(each.place().file(), each.place()), -1))
            .toList());
  }

  private static List<Object> key(String maskedFile, Place place) {
    return List.of(maskedFile, place.line(), place.column(), place.kind());
  }
}
