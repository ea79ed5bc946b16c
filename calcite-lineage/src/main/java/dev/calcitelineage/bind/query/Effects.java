package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.findings.Written;
import dev.calcitelineage.bind.flow.Program;
import dev.calcitelineage.bind.flow.Step;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Dataset;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.catalog.Summary;
import dev.calcitelineage.metadata.Calls;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Brings what a routine writes and assigns into its caller, with one call's arguments in it. */
final class Effects {
  private final Binder binder;
  private final Binding binding;
  private final Summary summary;
  private final Map<Slot, Value> arguments;
  private final Node at;

  Effects(Binder binder, Summary summary, Map<Slot, Value> arguments, Node at) {
    this.binder = binder;
    this.binding = binder.binding;
    this.summary = summary;
    this.arguments = arguments;
    this.at = at;
  }

  /** {@code results} takes the result sets; {@code callers} decides how often the call is made. */
  void write(@Nullable Results results, Sources callers) {
    for (Summary.Write write : summary.writes()) {
      RelLineage lineage =
          Calls.direct(write.lineage()).substitute(arguments::get).plusRows(callers);
      Variable own =
          write.unresolved()
              ? binding.variables().temporaryTables().get(write.key().toLowerCase(Locale.ROOT))
              : null;
      if (own != null) {
        writeTemporary(own, binding.scan(write.shape(), lineage));
      } else if (write.kind() != Output.Kind.RESULT) {
        binding
            .findings()
            .write(write.key(), write.kind(), write.unresolved())
            .add(write.shape(), lineage, new Written[0], binding.program());
      } else if (results != null) {
        results.accept(write.key(), binding.scan(write.shape(), lineage));
      }
    }
  }

  /** A T-SQL procedure sees its caller's temporary tables, without knowing their columns. */
  private void writeTemporary(Variable table, Plan rows) {
    Writing writing = new Writing(binder, Dataset.of(table));
    Shape shape = writing.target().shape();
    if (IntStream.range(0, rows.width()).allMatch(i -> shape.indexOf(rows.shape().name(i)) >= 0)) {
      writing.setByName(rows, at);
    } else {
      new Inserts(binder).pair(writing, List.of(), rows, at);
    }
    writing.finish(rows);
  }

  /**
   * Fills the variables that stand for OUT parameters, and those outside the routine. All at once,
   * since one output may be computed from the variable that takes another.
   *
   * @param targets by the slot of each parameter, the variable given for it, if one is
   */
  void assign(Map<Slot, @Nullable Name> targets) {
    Program program = binding.program();
    Map<Slot, Slot> held = new HashMap<>();
    summary
        .assigned()
        .forEach(
            (slot, assigned) -> {
              Slot copy = binding.newLocal(slot.name());
              program.bind(copy, Calls.direct(assigned.value()).substitute(arguments::get));
              held.put(slot, copy);
            });
    summary
        .assigned()
        .forEach(
            (slot, assigned) -> {
              Value value = Objects.requireNonNull(held.get(slot)).value();
              Name target = targets.get(slot);
              if (target != null) {
                new Assignments(binder).assign(target, Rex.given(value, assigned.type()), null);
              } else if (!targets.containsKey(slot)) {
                assignOuter(slot, value, assigned);
              }
            });
  }

  private void assignOuter(Slot slot, Value value, Summary.Assigned assigned) {
    Program program = binding.program();
    if (assigned.type().hasRows()) {
      program.assign(slot, List.of(), value, Step.Mode.REPLACE_ROWS);
    } else if (Calls.direct(assigned.value()).unlisted().equals(slot.value())
        && !assigned.value().listedFields().isEmpty()) {
      // The fields that the routine leaves alone take no condition from this call.
      for (Value.Field field : assigned.value().listedFields()) {
        program.assign(slot, List.of(field.name()), value.field(field.name()), Step.Mode.REPLACE);
      }
    } else {
      program.assign(slot, value);
    }
    binding.variables().forgetText(slot);
  }
}
