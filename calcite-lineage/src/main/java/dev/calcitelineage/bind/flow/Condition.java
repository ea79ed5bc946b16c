package dev.calcitelineage.bind.flow;

import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;

/**
 * What a branch or a loop tests.
 *
 * @param tested CONDITIONAL for what is assigned under it, and FILTER for the rows that are written
 * @param rows for a test of whether a query had rows, such as FOUND: what decided those rows, which
 *     keeps its roles
 */
public record Condition(Sources tested, Sources rows) {
  public static final Condition NONE = new Condition(Sources.NONE, Sources.NONE);

  public static Condition of(Value tested) {
    return new Condition(tested.flat(), Sources.NONE);
  }
}
