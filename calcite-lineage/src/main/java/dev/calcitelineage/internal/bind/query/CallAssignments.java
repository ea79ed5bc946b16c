package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.TemporaryTables;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.routine.CallComposition;
import dev.calcitelineage.internal.routine.KeySlot;
import dev.calcitelineage.internal.routine.RoutineSummary;
import dev.calcitelineage.internal.routine.TableSlot;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings what a callee leaves in OUT parameters, temporary tables and outer variables into its
 * caller.
 */
final class CallAssignments {
  private final Binder binder;
  private final BindContext context;
  private final RoutineSummary summary;
  private final Map<Slot, Value> arguments;

  CallAssignments(Binder binder, RoutineSummary summary, Map<Slot, Value> arguments) {
    this.binder = binder;
    this.context = binder.context;
    this.summary = summary;
    this.arguments = arguments;
  }

  /**
   * Fills the variables that stand for OUT parameters, and those outside the routine. All at once,
   * since one output may be computed from the variable that takes another.
   *
   * @param targets by the slot of each parameter, the variable given for it, if one is
   */
  void assign(Map<Slot, @Nullable AssignmentTarget> targets) {
    FlowProgram program = context.program();
    Map<Slot, Slot> copies = new LinkedHashMap<>();
    summary
        .assigned()
        .forEach(
            (slot, assigned) -> {
              if (assigned.store() == null) {
                AssignmentTarget target = targets.get(slot);
                Slot copy =
                    context.newLocal(target == null ? slot.name() : target.name().last().name());
                program.bind(copy, forThisCall(assigned));
                copies.put(slot, copy);
              }
            });
    summary
        .assigned()
        .forEach(
            (slot, assigned) -> {
              if (assigned.store() != null) {
                program.gather(slot, assigned.store().additions(forThisCall(assigned)));
                context.variables().forgetText(slot);
              }
            });
    copies.forEach(
        (slot, copy) -> {
          RoutineSummary.Assigned assigned = Objects.requireNonNull(summary.assigned().get(slot));
          AssignmentTarget target = targets.get(slot);
          if (slot instanceof KeySlot keys) {
            AssignmentTarget array = targets.get(keys.parameter());
            if (array != null) {
              new CollectionKeys(binder).addAll(array, copy.value());
            }
          } else if (target != null
              && assigned.type().objectType() != null
              && changesOnlyFields(slot, assigned)) {
            for (Value.Field field : assigned.value().listedFields()) {
              target
                  .field(Identifier.loose(field.name()))
                  .assign(
                      RexFactory.given(copy.value().field(field.name()), DataType.UNKNOWN), binder);
            }
          } else if (target != null) {
            target.assign(RexFactory.given(copy.value(), assigned.type()), binder);
          } else if (slot instanceof TableSlot table) {
            assignTable(table, copy.value(), assigned.type());
          } else if (!targets.containsKey(slot)) {
            assignOuter(slot, copy.value(), assigned);
          }
        });
  }

  private Value forThisCall(RoutineSummary.Assigned assigned) {
    return CallComposition.direct(assigned.value()).substitute(arguments::get);
  }

  /**
   * Whether the routine leaves all alone but the fields listed. The others take no condition from
   * this call.
   */
  private static boolean changesOnlyFields(Slot slot, RoutineSummary.Assigned assigned) {
    return CallComposition.direct(assigned.value()).unlisted().equals(slot.value());
  }

  private void assignOuter(Slot slot, Value value, RoutineSummary.Assigned assigned) {
    FlowProgram program = context.program();
    if (assigned.type().hasRows()) {
      program.assign(slot, List.of(), value, Step.Mode.REPLACE_ROWS);
    } else if (changesOnlyFields(slot, assigned) && !assigned.value().listedFields().isEmpty()) {
      for (Value.Field field : assigned.value().listedFields()) {
        program.assign(slot, List.of(field.name()), value.field(field.name()), Step.Mode.REPLACE);
      }
    } else {
      program.assign(slot, value);
    }
    context.variables().forgetText(slot);
  }

  /**
   * Gives a temporary table its content and its columns. One that the caller lacks is its own from
   * here on.
   */
  private void assignTable(TableSlot slot, Value value, DataType type) {
    TemporaryTables tables = context.variables().temporaryTables();
    Variable table = tables.get(slot.table());
    if (table == null
        && !tables.mayInherit(slot)
        && DatasetResolver.endsWithItsMaker(slot.table(), context)) {
      return;
    }
    if (table == null) {
      table = tables.put(slot.table(), new Variable(slot.table(), slot, type));
      if (!summary.tables().containsKey(slot)) {
        tables.markMade(table);
      }
    }
    table.type(type);
    if (!context.inRoutine()) {
      table.addReads(context.findings().reads());
    }
    context.program().assign(table.slot(), List.of(), value, Step.Mode.REPLACE_ROWS);
  }
}
