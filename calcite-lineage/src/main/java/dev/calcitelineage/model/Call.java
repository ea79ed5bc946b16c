package dev.calcitelineage.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a routine. Two calls of one routine are two of these.
 *
 * @param routine the routine's name in the catalog or, if there is none, as the call spells it
 * @param routineId the {@link RoutineLineage#id} of the one routine that was matched
 * @param candidates the signatures that fit an ambiguous call
 * @param columns the names under which the caller sees the routine's columns, by position
 */
public record Call(
    String routine,
    @Nullable String routineId,
    RoutineKind kind,
    Resolution resolution,
    List<Argument> arguments,
    List<String> candidates,
    List<String> columns,
    Span span) {
  /** An argument, and the parameter that it is bound to, if one is known. */
  public record Argument(@Nullable String parameter, Inputs inputs, @Nullable String expression) {
    /** The argument's lineage, through every routine. */
    public List<Source> sources() {
      return inputs.sources();
    }
  }

  public Call {
    arguments = List.copyOf(arguments);
    candidates = List.copyOf(candidates);
    columns = List.copyOf(columns);
  }
}
