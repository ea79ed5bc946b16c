package dev.calcitelineage.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the generators of one world share. Each table read or function called burns fuel, which
 * bounds the size of a statement and the time that it runs.
 */
final class Writer {
  final Dice dice;
  final Expressions expressions;
  final Froms froms;
  final Selects selects;
  final Queries queries;
  final List<Routine> routines = new ArrayList<>();
  int fuel;

  /** Whether to write as little as possible, so that a missing edge cannot hide behind others. */
  boolean terse;

  Writer(Dice dice) {
    this.dice = dice;
    expressions = new Expressions(this);
    froms = new Froms(this);
    selects = new Selects(this);
    queries = new Queries(this);
  }

  /** A function that the fuel is enough for, already paid. */
  Optional<Routine> routine(boolean scalar) {
    List<Routine> choices =
        routines.stream()
            .filter(one -> one.columns().isEmpty() == scalar && one.weight() <= fuel)
            .toList();
    if (choices.isEmpty()) {
      return Optional.empty();
    }
    Routine routine = dice.pick(choices);
    fuel -= routine.weight();
    return Optional.of(routine);
  }

  /** Names for a select list. Some are those of tables' columns, so that they clash and hide. */
  List<String> names(int width) {
    return dice.shuffled(List.of("a", "b", "k", "m", "n", "u", "z")).subList(0, width);
  }
}
