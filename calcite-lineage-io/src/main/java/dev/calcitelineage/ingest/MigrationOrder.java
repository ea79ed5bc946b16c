package dev.calcitelineage.ingest;

import com.google.common.collect.Comparators;
import dev.calcitelineage.internal.Internal;
import dev.calcitelineage.internal.util.FlywayName;
import dev.calcitelineage.workspace.Input;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Puts Flyway's files in the order in which it applies them, and leaves out scripts that undo a
 * migration.
 */
@Internal
public final class MigrationOrder {

  private static final Pattern UNDO = Pattern.compile("U\\d[\\d._]*__.*|\\d.*\\.down\\.\\w+");

  /** A Flyway file. A repeatable one has no version. */
  private record Step(Input input, Path file, List<BigInteger> version) {}

  private static final Comparator<Step> BY_VERSION =
      Comparator.comparing((Step step) -> step.version().isEmpty())
          .thenComparing(
              Step::version, Comparators.lexicographical(Comparator.<BigInteger>naturalOrder()));

  private MigrationOrder() {}

  static boolean undoes(Path file) {
    String name = file.getFileName().toString();
    return (name.startsWith("U") || name.contains(".down.")) && UNDO.matcher(name).matches();
  }

  /**
   * Flyway's files take each other's places, and all others keep theirs. Folders that repeat a
   * version are separate histories, and stay apart.
   */
  public static void sort(List<Input> inputs) {
    List<Integer> places = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      FlywayName name = FlywayName.of(input.file());
      if (name != null) {
        places.add(i);
        steps.add(new Step(input, Path.of(input.file()), name.version()));
      }
    }
    List<List<BigInteger>> versions =
        steps.stream().map(Step::version).filter(version -> !version.isEmpty()).toList();
    boolean oneHistory = Set.copyOf(versions).size() == versions.size();
    steps.sort(
        oneHistory
            ? BY_VERSION
            : Comparator.comparing(
                    (Step step) -> NaturalOrder.key(String.valueOf(step.file().getParent())))
                .thenComparing(BY_VERSION));
    for (int i = 0; i < places.size(); i++) {
      inputs.set(places.get(i), steps.get(i).input());
    }
  }
}
