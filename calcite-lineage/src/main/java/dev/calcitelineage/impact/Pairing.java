package dev.calcitelineage.impact;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds out which statement of one snapshot has become which of another. */
final class Pairing {
  /**
   * One statement, before and after.
   *
   * @param edited whether its text differs
   */
  record Pair(Outcome before, Outcome after, boolean edited) {}

  private final List<Pair> pairs = new ArrayList<>();

  private Pairing() {}

  /** The pairs, in no particular order. A statement that came or went is in none. */
  static List<Pair> of(Snapshot before, Snapshot after) {
    Pairing pairing = new Pairing();
    Map<String, List<String>> byName =
        before.files.keySet().stream().collect(Collectors.groupingBy(Pairing::baseName));
    Map<String, List<Outcome>> oldFiles = new LinkedHashMap<>(before.files);
    Rest moved = new Rest(new ArrayList<>(), new ArrayList<>());
    after.files.forEach(
        (file, outcomes) -> {
          // The two states lie in different folders, so a file is known by the end of its path.
          Optional<String> old =
              byName.getOrDefault(baseName(file), List.of()).stream()
                  .max(Comparator.comparingInt(name -> Strings.commonSuffix(name, file).length()));
          List<Outcome> earlier = old.map(oldFiles::remove).orElse(List.of());
          Rest rest = pairing.match(new Rest(earlier, outcomes));
          moved.before.addAll(rest.before);
          moved.after.addAll(rest.after);
        });
    oldFiles.values().forEach(moved.before::addAll);
    pairing.match(moved);
    return pairing.pairs;
  }

  /** The statements that have no partner yet. */
  private record Rest(List<Outcome> before, List<Outcome> after) {}

  private Rest match(Rest all) {
    boolean haveText =
        Stream.concat(all.before.stream(), all.after.stream())
            .allMatch(outcome -> outcome.text() != 0);
    Rest rest =
        match(
            all,
            outcome -> List.of(outcome.shape(), haveText ? outcome.text() : outcome.purpose()),
            false);
    rest = match(rest, outcome -> outcome.isError() ? "" : outcome.purpose(), true);
    // A statement that cannot be read has no known purpose; it took the place of one that could be.
    Iterator<Outcome> gone = rest.before.stream().filter(outcome -> !outcome.isError()).iterator();
    List<Outcome> after = new ArrayList<>();
    long knownErrors = rest.before.stream().filter(Outcome::isError).count();
    for (Outcome outcome : rest.after) {
      if (outcome.isError() && knownErrors-- <= 0 && gone.hasNext()) {
        pairs.add(new Pair(gone.next(), outcome, true));
      } else {
        after.add(outcome);
      }
    }
    List<Outcome> before = Lists.newArrayList(gone);
    rest.before.stream().filter(Outcome::isError).forEach(before::add);
    return new Rest(before, after);
  }

  /** Pairs statements with equal keys, in their order. */
  private Rest match(Rest all, Function<Outcome, Object> key, boolean edited) {
    Map<Object, Deque<Outcome>> old =
        all.before.stream()
            .collect(
                Collectors.groupingBy(
                    key, LinkedHashMap::new, Collectors.toCollection(ArrayDeque::new)));
    List<Outcome> after = new ArrayList<>();
    all.after.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (same, outcomes) -> {
              Deque<Outcome> earlier = old.getOrDefault(same, new ArrayDeque<>());
              // Where edited statements of one purpose came or went, there is no telling which is
              // which.
              boolean certain = !edited || earlier.size() == outcomes.size();
              for (Outcome outcome : outcomes) {
                if (certain && !earlier.isEmpty()) {
                  pairs.add(new Pair(earlier.remove(), outcome, edited));
                } else {
                  after.add(outcome);
                }
              }
            });
    return new Rest(old.values().stream().flatMap(Deque::stream).toList(), after);
  }

  /** The file's own name or, in {@code catalog.json#schema.name}, the object's. */
  private static String baseName(String file) {
    return file.substring(CharMatcher.anyOf("/\\#").lastIndexIn(file) + 1);
  }
}
