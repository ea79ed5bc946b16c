package dev.calcitelineage.cli.viewer;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.internal.text.CauseTally;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Report;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the page a report's root causes, each with the statements that it costs. */
final class CauseConverter {
  /**
   * A root cause, as {@code src/main/viewer/src/data/topics.ts} declares it.
   *
   * @param cure null where the message gives it
   * @param place where it first shows
   * @param statements the positions of those that it costs
   */
  record PageCause(
      Diagnostic.Code code,
      String message,
      @Nullable String cure,
      PageTopic.PagePlace place,
      List<Integer> statements) {}

  private CauseConverter() {}

  /** All causes, the costliest first. */
  static List<PageCause> of(Report report, PlaceIndex places) {
    CauseTally tally = new CauseTally();
    report.sendTo(tally);
    ListMultimap<CauseTally.Gap, Integer> costs = ArrayListMultimap.create();
    for (int unit = 0; unit < report.statements().size(); unit++) {
      for (CauseTally.Gap cause : tally.causesOf(report.statements().get(unit))) {
        costs.put(cause, unit);
      }
    }
    return tally.ranked().elementSet().stream()
        .map(
            cause ->
                new PageCause(
                    cause.diagnostic().code(),
                    Credentials.mask(cause.diagnostic().message()),
                    cause.cure(),
                    places.of(cause.place(), cause.diagnostic().line()),
                    costs.get(cause)))
        .toList();
  }
}
