package dev.calcitelineage.cli;

import dev.calcitelineage.impact.LineageGraph;
import dev.calcitelineage.impact.Tag;
import dev.calcitelineage.impact.TagReach;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.project.Project;
import dev.calcitelineage.workspace.Analyzer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows all tags of a workspace, for its page. */
final class TagFollower {
  private TagFollower() {}

  /**
   * Where each tag goes. Tags with the same clearing functions share one more analysis, and those
   * with none need only the report.
   */
  static List<TagReach> inInputs(Project.Contents contents, Report report) {
    Map<Analyzer, LineageGraph> graphs = new HashMap<>();
    List<TagReach> reaches = new ArrayList<>();
    for (Tag tag : contents.declarations().tags()) {
      LineageGraph graph =
          graphs.computeIfAbsent(
              tag.analyzer(contents.analyzer()),
              analyzer ->
                  tag.clearedBy().isEmpty()
                      ? LineageGraph.of(report)
                      : LineageGraph.collect(sink -> analyzer.analyze(contents.inputs(), sink)));
      reaches.add(tag.reach(graph));
    }
    return reaches;
  }

  /** The same in a stored report, which cannot tell where a tag is cleared. */
  static List<TagReach> inStoredReport(List<Tag> tags, Report report) {
    return tags.isEmpty() ? List.of() : tags.stream().map(LineageGraph.of(report)::reach).toList();
  }
}
