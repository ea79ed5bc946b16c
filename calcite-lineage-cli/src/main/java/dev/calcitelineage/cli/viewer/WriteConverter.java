package dev.calcitelineage.cli.viewer;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Derivation;
import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shares the sources of a unit's columns out among their writes. */
final class WriteConverter {
  private static final Comparator<ColumnLineage.Write> TEXT_ORDER =
      Comparator.comparing(
          write -> write.derivation().span(),
          Comparator.nullsLast(Comparator.comparingInt(Span::line).thenComparingInt(Span::column)));

  private final StepIndex.UnitSteps steps;

  WriteConverter(StepIndex.UnitSteps steps) {
    this.steps = steps;
  }

  /** Null where the column's own expression, which is {@code marked} in the SQL, says all. */
  @Nullable List<PageWrite> of(ColumnLineage column, boolean marked) {
    if (column.writes().isEmpty() || (marked && isPlain(column))) {
      return null;
    }
    ListMultimap<Integer, Inputs> byStep =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    column.writes().stream()
        .sorted(TEXT_ORDER)
        .forEach(write -> byStep.put(steps.add(write.derivation()), write.inputs()));
    Inputs all = column.inputs();
    boolean alone = byStep.keySet().size() == 1;
    List<PageWrite> writes = new ArrayList<>();
    Multimaps.asMap(byStep)
        .forEach(
            (step, own) ->
                writes.add(
                    new PageWrite(
                        step,
                        positions(all, own, Inputs::sources, alone),
                        all.immediate().equals(all.sources())
                            ? null
                            : positions(all, own, Inputs::immediate, alone))));
    return writes;
  }

  private static boolean isPlain(ColumnLineage column) {
    ColumnLineage.Write first = column.writes().get(0);
    Derivation step = first.derivation();
    return column.writes().size() == 1
        && Objects.equals(step.span(), column.span())
        && Objects.equals(step.expression(), column.expression())
        && step.basis().steps().isEmpty()
        && !step.basis().cut()
        && positions(column.inputs(), List.of(first.inputs()), Inputs::sources, true) == null;
  }

  /**
   * Which of the column's sources a write has; null for all. One that is {@code alone} also takes
   * the conditions around it.
   */
  private static @Nullable List<Integer> positions(
      Inputs column, List<Inputs> write, Function<Inputs, List<Source>> view, boolean alone) {
    Set<Source> own =
        write.stream()
            .flatMap(inputs -> view.apply(inputs).stream())
            .map(WriteConverter::plain)
            .collect(Collectors.toSet());
    List<Source> all = view.apply(column);
    List<Integer> found =
        IntStream.range(0, all.size())
            .filter(
                i -> (alone && !all.get(i).role().isDirect()) || own.contains(plain(all.get(i))))
            .boxed()
            .toList();
    return found.size() == all.size() ? null : found;
  }

  /**
   * A column lists a source once, in the strongest direct role and with the most certainty that any
   * write has.
   */
  private static Source plain(Source source) {
    return new Source(
        source.table(),
        source.column(),
        source.parameter(),
        source.call(),
        source.path(),
        source.role().isDirect() ? Role.IDENTITY : source.role(),
        source.unresolved(),
        false,
        source.candidates());
  }
}
