package dev.calcitelineage.export;

import com.google.common.collect.ImmutableMap;
import dev.calcitelineage.impact.TagReach;
import dev.calcitelineage.internal.Internal;
import dev.calcitelineage.internal.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the text and the HTML page say alike of a tag. */
@Internal
public final class TagWording {
  /** The heading of {@link TagReach#violations}. */
  public static final String FORBIDDEN = "Outside allowed_in";

  static final String ORIGINS = "Where it starts";
  static final String BLIND = "In doubt: SQL that is not known, and might read anything";

  private TagWording() {}

  /** How many columns and exits bear the tag. */
  public static String extent(TagReach reach) {
    long origins = reach.columns().stream().filter(each -> each.path().isEmpty()).count();
    return reach.columns().isEmpty()
        ? "No column fits its patterns."
        : "It starts in "
            + Wording.count(origins, "column")
            + ", and reaches "
            + Wording.count(reach.columns().size() - origins, "column")
            + " and "
            + Wording.count(reach.exits().size(), "exit")
            + ".";
  }

  /** Says so if the tag is where it may not be. */
  public static Optional<String> fault(TagReach reach) {
    int size = reach.violations().size();
    return size == 0
        ? Optional.empty()
        : Optional.of("It is outside allowed_in in " + Wording.count(size, "column") + ".");
  }

  /** Says so if the tag may go further than is known. */
  public static Optional<String> doubt(TagReach reach) {
    return reach.doubts().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "It may go further: SQL is not wholly known at "
                + Wording.count(reach.doubts().size(), "place")
                + ", "
                + reach.doubts().stream().filter(each -> !each.columns().isEmpty()).count()
                + " of them known to read it.");
  }

  /** Says so if the tag's clearing functions could not be applied. */
  public static Optional<String> clearing(TagReach reach) {
    return reach.clearingIgnored()
        ? Optional.of(
            "A stored report cannot tell where cleared_by applies, so cleared values are listed too.")
        : Optional.empty();
  }

  /** The columns and exits where the tag may be, under their headings. */
  public static ImmutableMap<String, List<TagReach.Arrival>> allowed(TagReach reach) {
    Map<Boolean, List<TagReach.Arrival>> byOrigin =
        reach.columns().stream()
            .filter(TagReach.Arrival::allowed)
            .collect(Collectors.partitioningBy(each -> each.path().isEmpty()));
    return ImmutableMap.of(
        ORIGINS,
        byOrigin.getOrDefault(true, List.of()),
        "Where it goes",
        byOrigin.getOrDefault(false, List.of()),
        "Where it leaves",
        reach.exits().stream().filter(TagReach.Arrival::allowed).toList());
  }

  /** The doubts, under their headings. */
  public static ImmutableMap<String, List<TagReach.Doubt>> doubts(TagReach reach) {
    return ImmutableMap.of(
        "In doubt: reads the tag, and is not wholly known",
        reach.doubts().stream().filter(each -> !each.columns().isEmpty()).toList(),
        BLIND,
        reach.doubts().stream().filter(each -> each.columns().isEmpty()).toList());
  }
}
