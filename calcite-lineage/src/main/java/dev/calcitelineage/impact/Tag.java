package dev.calcitelineage.impact;

import dev.calcitelineage.workspace.Analyzer;
import java.util.List;
import java.util.Optional;

/**
 * A label, such as {@code pii}, that goes wherever the values of some columns go.
 *
 * @param columns {@linkplain NamePattern patterns} of the columns that bear it
 * @param clearedBy the functions whose result no longer bears it
 * @param allowedIn patterns of the tables, files and columns that may bear it; if absent, all may
 */
public record Tag(
    String name, List<String> columns, List<String> clearedBy, Optional<List<String>> allowedIn) {
  public Tag {
    columns = List.copyOf(columns);
    clearedBy = List.copyOf(clearedBy);
    allowedIn = allowedIn.map(List::copyOf);
  }

  /**
   * The analyzer whose results {@link #reach} needs. Tags with equal analyzers can share a graph.
   */
  public Analyzer analyzer(Analyzer plain) {
    return Analyzer.builder().from(plain).clearingFunctions(clearedBy).derivations(false).build();
  }

  /** Follows the tag through the graph of a run of its own {@link #analyzer}. */
  public TagReach reach(LineageGraph graph) {
    return new TagWalker(graph, this).walk(false);
  }
}
