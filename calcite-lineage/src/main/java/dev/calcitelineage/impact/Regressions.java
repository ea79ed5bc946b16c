package dev.calcitelineage.impact;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the statements that are understood less well than they were. */
final class Regressions {
  private Regressions() {}

  static List<Diff.Regression> between(Snapshot before, Snapshot after) {
    Map<String, List<String>> byName =
        before.files.keySet().stream().collect(Collectors.groupingBy(Regressions::baseName));
    boolean oneFileEach = before.files.size() == 1 && after.files.size() == 1;
    List<Diff.Regression> found = new ArrayList<>();
    after.files.forEach(
        (file, outcomes) -> {
          if (outcomes.stream().anyMatch(outcome -> outcome.status() != Status.ANALYZED)) {
            // The two states lie in different folders, so a file is known by the end of its path.
            (oneFileEach ? before.files.keySet() : byName.getOrDefault(baseName(file), List.of()))
                .stream()
                    .max(Comparator.comparingInt(old -> Strings.commonSuffix(old, file).length()))
                    .ifPresent(
                        old -> compare(before.files.getOrDefault(old, List.of()), outcomes, found));
          }
        });
    return found;
  }

  private static void compare(
      List<Snapshot.Outcome> before, List<Snapshot.Outcome> after, List<Diff.Regression> found) {
    Map<String, List<Snapshot.Outcome>> old = byPurpose(before);
    List<Diff.Regression> inFile = new ArrayList<>();
    byPurpose(after)
        .forEach(
            (purpose, outcomes) -> {
              List<Snapshot.Outcome> earlier = old.getOrDefault(purpose, List.of());
              // Where statements of one purpose came or went, there is no telling which is which.
              for (int i = 0; earlier.size() == outcomes.size() && i < outcomes.size(); i++) {
                if (earlier.get(i).status() == Status.ANALYZED
                    && outcomes.get(i).status() != Status.ANALYZED) {
                  inFile.add(regression(outcomes.get(i)));
                }
              }
            });
    // A statement that cannot be read has no known purpose; it took the place of one that could be.
    List<Snapshot.Outcome> errors = errors(after);
    List<Snapshot.Outcome> oldErrors = errors(before);
    if (errors.size() > oldErrors.size()
        && after.size() - errors.size() < before.size() - oldErrors.size()) {
      List<List<String>> known = new ArrayList<>(Lists.transform(oldErrors, Regressions::messages));
      errors.stream()
          .filter(error -> !known.remove(messages(error)))
          .forEach(error -> inFile.add(regression(error)));
    }
    inFile.sort(Comparator.comparingInt(regression -> regression.place().line()));
    found.addAll(inFile);
  }

  private static Map<String, List<Snapshot.Outcome>> byPurpose(List<Snapshot.Outcome> outcomes) {
    return outcomes.stream()
        .filter(outcome -> outcome.status() != Status.ERROR)
        .collect(
            Collectors.groupingBy(
                Snapshot.Outcome::purpose, LinkedHashMap::new, Collectors.toList()));
  }

  private static List<Snapshot.Outcome> errors(List<Snapshot.Outcome> outcomes) {
    return outcomes.stream().filter(outcome -> outcome.status() == Status.ERROR).toList();
  }

  private static List<String> messages(Snapshot.Outcome outcome) {
    return outcome.diagnostics().stream().map(Diagnostic::message).toList();
  }

  private static Diff.Regression regression(Snapshot.Outcome outcome) {
    return new Diff.Regression(outcome.place(), outcome.status(), outcome.diagnostics());
  }

  /** The file's own name or, in {@code catalog.json#schema.name}, the object's. */
  private static String baseName(String file) {
    return file.substring(CharMatcher.anyOf("/\\#").lastIndexIn(file) + 1);
  }
}
