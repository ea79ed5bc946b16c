package dev.calcitelineage.fuzz;

import dev.calcitelineage.dialect.Dialect;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * Jazzer's target. An input is a byte for the dialect, a byte for the number of token edits, four
 * bytes of seed for those edits, and then SQL, so that coverage guides both kinds of mutation.
 */
public final class AnalyzerFuzzer {
  private static final int HEADER = 6;
  private static final int LONGEST_SEED = 4_000;
  private static final List<Sample> SEEDS = Seeds.own();
  private static final Mutator MUTATOR = new Mutator(SEEDS);
  private static final Set<String> KINDS_SEEN = new HashSet<>();

  private AnalyzerFuzzer() {}

  /**
   * Writes Jazzer's first inputs and its dictionary.
   *
   * @param arguments the folder to write to, then any folders of further SQL by dialect
   */
  public static void main(String[] arguments) throws IOException {
    Path inputs = Files.createDirectories(Path.of(arguments[0], "inputs"));
    List<Sample> seeds = new ArrayList<>(SEEDS);
    Arrays.stream(arguments).skip(1).forEach(folder -> seeds.addAll(Seeds.of(Path.of(folder))));
    for (int i = 0; i < seeds.size(); i++) {
      Sample seed = seeds.get(i);
      byte[] input = ("\0".repeat(HEADER) + seed.text()).getBytes(StandardCharsets.UTF_8);
      input[0] = (byte) seed.dialect().ordinal();
      if (input.length <= LONGEST_SEED) {
        Files.write(inputs.resolve("seed-" + i), input);
      }
    }
    Files.write(
        Path.of(arguments[0], "dictionary"),
        SEEDS.stream()
            .flatMap(seed -> seed.tokens().stream())
            .map(String::strip)
            .filter(token -> token.matches("[A-Z_]{2,}|[-+*/<>=:|!$]+"))
            .distinct()
            .map(token -> "\" " + token + " \"")
            .toList());
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length < HEADER) {
      return;
    }
    java.nio.ByteBuffer bytes = java.nio.ByteBuffer.wrap(input);
    Dialect dialect = Dialect.values()[Math.floorMod(bytes.get(), Dialect.values().length)];
    int edits = bytes.get() & 3;
    int seed = bytes.getInt();
    Sample plain = new Sample(dialect, StandardCharsets.UTF_8.decode(bytes).toString());
    Sample sample = edits == 0 ? plain : MUTATOR.mutate(plain, edits, new Random(seed));
    Faults.of(sample)
        .filter(fault -> KINDS_SEEN.add(fault.kind()))
        .ifPresent(
            fault -> {
              AssertionError finding = new AssertionError(Faults.describe(sample, fault));
              // Jazzer tells findings apart by their stacks.
              finding.setStackTrace(
                  new StackTraceElement[] {new StackTraceElement("fault", fault.kind(), null, 0)});
              throw finding;
            });
  }
}
