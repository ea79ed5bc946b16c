package dev.calcitelineage.proof;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A generated function. Its parameters are {@code p1}, {@code p2} and so on.
 *
 * @param required how many parameters have no default
 * @param columns none for a scalar function
 * @param weight how much of a statement's fuel a call takes
 */
record Routine(String name, int parameters, int required, List<String> columns, int weight) {
  /** The columns of a function that returns SETOF pair. */
  static final List<String> PAIRS = List.of("x", "y");

  /** A call with positional arguments, then named ones in any order, and some defaults. */
  String call(Dice dice, Supplier<String> argument) {
    int positional = dice.oneIn(3) ? dice.below(parameters + 1) : parameters;
    List<String> named = new ArrayList<>();
    for (int i = positional; i < parameters; i++) {
      if (i < required || dice.oneIn(2)) {
        named.add("p" + (i + 1) + dice.pick(" => ", " := ") + argument.get());
      }
    }
    return name
        + "("
        + Dice.list(Dice.concat(Dice.times(positional, argument), dice.shuffled(named)))
        + ")";
  }
}
