package dev.calcitelineage.cli.viewer;

import com.google.common.collect.Lists;
import dev.calcitelineage.cli.viewer.PageTopic.PageGroup;
import dev.calcitelineage.cli.viewer.PageTopic.PageName;
import dev.calcitelineage.cli.viewer.PageTopic.PageNote;
import dev.calcitelineage.cli.viewer.PageTopic.PagePlace;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.export.DiffWording;
import dev.calcitelineage.impact.Change;
import dev.calcitelineage.impact.Diff;
import dev.calcitelineage.impact.Edge;
import dev.calcitelineage.impact.Finding;
import dev.calcitelineage.impact.Node;
import dev.calcitelineage.impact.Place;
import java.util.List;
import java.util.function.Function;

/** Turns a diff into the lists of the page of its new side. */
final class DiffConverter {
  /** Many changes may feed the same thousands of columns, all of which are listed as affected. */
  private static final int FEEDS_KEPT = 50;

  private final PlaceIndex places;

  DiffConverter(PlaceIndex places) {
    this.places = places;
  }

  PageTopic topic(Diff diff) {
    String counts = DiffWording.counts(diff) + ".";
    return new PageTopic(
        DiffWording.verdict(diff),
        diff.isBreaking() ? counts : null,
        diff.isBreaking() ? List.of() : List.of(counts),
        List.of(
            new PageGroup(
                "Breaks",
                true,
                Lists.transform(diff.breakages(), each -> finding(each.cause(), each.effects()))),
            new PageGroup(
                "In doubt",
                false,
                Lists.transform(diff.warnings(), each -> finding(each, List.of()))),
            new PageGroup("Changes", false, Lists.transform(diff.changes(), this::change)),
            new PageGroup("Affected downstream", false, affected(diff)),
            edges("Edges removed", diff.removed(), place -> PlaceIndex.former(place, place.line())),
            edges("Edges added", diff.added(), places::of)));
  }

  private PageNote finding(Finding finding, List<Finding> effects) {
    String name = finding.place().name();
    return new PageNote(
        null,
        List.of(),
        Credentials.mask((name == null ? "" : "in " + name + ": ") + finding.message()),
        List.of(),
        List.of(places.of(finding.place(), finding.span().line())),
        Lists.transform(effects, effect -> finding(effect, List.of())));
  }

  private PageNote change(Change change) {
    int line = DiffWording.line(change);
    return new PageNote(
        name(change.node()),
        List.of(),
        DiffWording.what(change, sql -> sql),
        List.of(),
        List.of(
            change.kind() == Change.Kind.REMOVED
                ? PlaceIndex.former(change.place(), line)
                : places.of(change.place(), line)),
        change.feeds().isEmpty() ? List.of() : List.of(feeds(change.feeds())));
  }

  private static PageNote feeds(List<Node> fed) {
    return new PageNote(
        null,
        List.of(),
        fed.size() > FEEDS_KEPT ? "feeds " + fed.size() + " columns, nearest first" : "feeds",
        fed.stream().limit(FEEDS_KEPT).map(DiffConverter::name).toList(),
        List.of(),
        List.of());
  }

  private static List<PageNote> affected(Diff diff) {
    return Lists.transform(
        DiffWording.affectedByOwner(diff),
        nodes -> {
          PageName first = PageName.of(nodes.get(0), nodes.get(0).owner());
          return new PageNote(
              new PageName(first.label(), first.table(), first.routine(), null),
              List.of(),
              "",
              Lists.transform(nodes, node -> PageName.of(node, node.member())),
              List.of(),
              List.of());
        });
  }

  private static PageGroup edges(
      String heading, List<Edge> edges, Function<Place, PagePlace> place) {
    return new PageGroup(
        heading,
        false,
        Lists.transform(
            edges,
            edge ->
                new PageNote(
                    PageName.of(edge.to()),
                    List.of(PageName.of(edge.from())),
                    Credentials.mask(DiffWording.how(edge)),
                    List.of(),
                    edge.places().stream().map(place).toList(),
                    List.of())));
  }

  private static PageName name(Node node) {
    return PageName.of(node, DiffWording.name(node));
  }
}
