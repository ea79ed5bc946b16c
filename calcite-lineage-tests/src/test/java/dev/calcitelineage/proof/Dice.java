package dev.calcitelineage.proof;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices, and names that are never given twice. */
final class Dice {
  private final Random random;
  private int names;

  Dice(long seed) {
    // Random's first draws are nearly the same for neighbouring seeds.
    random = new Random(new java.util.SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int most) {
    return least + below(most - least + 1);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  String sometimes(int oneIn, Supplier<String> text) {
    return oneIn(oneIn) ? text.get() : "";
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  String name(String prefix) {
    return prefix + ++names;
  }

  static List<String> times(int count, Supplier<String> item) {
    return Stream.generate(item).limit(count).toList();
  }

  static String list(int count, Supplier<String> item) {
    return list(times(count, item));
  }

  static String list(List<String> items) {
    return String.join(", ", items);
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
