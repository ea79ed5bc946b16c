package dev.calcitelineage.cli.viewer;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.calcitelineage.cli.viewer.PageTopic.PageGroup;
import dev.calcitelineage.cli.viewer.PageTopic.PageName;
import dev.calcitelineage.cli.viewer.PageTopic.PageNote;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.export.TagWording;
import dev.calcitelineage.impact.TagReach;
import dev.calcitelineage.model.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns where a tag goes into the lists of the page. */
final class TagConverter {
  private final PlaceIndex places;

  TagConverter(PlaceIndex places) {
    this.places = places;
  }

  PageTopic topic(TagReach reach) {
    List<PageGroup> groups = new ArrayList<>();
    groups.add(
        new PageGroup(TagWording.FORBIDDEN, true, Lists.transform(reach.violations(), this::note)));
    TagWording.allowed(reach)
        .forEach(
            (heading, arrivals) ->
                groups.add(new PageGroup(heading, false, Lists.transform(arrivals, this::note))));
    TagWording.doubts(reach)
        .forEach(
            (heading, doubts) ->
                groups.add(new PageGroup(heading, false, Lists.transform(doubts, this::doubt))));
    return new PageTopic(
        Credentials.mask(reach.tag().name()),
        TagWording.fault(reach).orElse(null),
        Streams.concat(
                Stream.of(TagWording.extent(reach)),
                TagWording.doubt(reach).stream(),
                TagWording.clearing(reach).stream())
            .toList(),
        groups);
  }

  private PageNote note(TagReach.Arrival arrival) {
    return new PageNote(
        PageName.of(arrival.node()),
        Lists.transform(Lists.reverse(arrival.path()), edge -> PageName.of(edge.from())),
        arrival.isAssumed() ? "assumed" : "",
        List.of(),
        Lists.transform(arrival.places(), places::of),
        List.of());
  }

  private PageNote doubt(TagReach.Doubt doubt) {
    Diagnostic first = doubt.gap().diagnostics().get(0);
    return new PageNote(
        null,
        List.of(),
        Credentials.mask(first.message()) + (doubt.columns().isEmpty() ? "" : "; it reads"),
        Lists.transform(doubt.columns(), PageName::of),
        List.of(places.of(doubt.gap().place(), first.line())),
        List.of());
  }
}
