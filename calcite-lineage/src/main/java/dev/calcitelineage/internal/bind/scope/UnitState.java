package dev.calcitelineage.internal.bind.scope;

import dev.calcitelineage.internal.bind.findings.LineageCollector;
import dev.calcitelineage.internal.bind.findings.ShownText;
import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.catalog.Routine;
import dev.calcitelineage.internal.routine.Specialization;
import dev.calcitelineage.internal.util.WorkBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * What is gathered while one unit is bound. A unit is one statement of a script or one routine's
 * body, with all the blocks and dynamic SQL inside it.
 */
final class UnitState {
  final ThreadContext thread;

  /** The session or routine to which new local variables belong. */
  final Object owner;

  final WorkBudget budget;

  /** What the callers for which this body is bound have told it. */
  final Specialization specialization;

  final LineageCollector findings = new LineageCollector();
  final FlowProgram program;
  final ShownText shown;

  /** The datasets that have been scanned, latest last, each with its operator. */
  final List<Map.Entry<RelNode, Dataset>> scans = new ArrayList<>();

  /** The routines of the workspace that have been called, latest last. */
  final List<Routine> callees = new ArrayList<>(0);

  /** Work that needs the solved program. */
  final List<Runnable> deferred = new ArrayList<>(0);

  /** The first spelling of each name that no catalog spells, by its lower case. */
  Map<String, String> spellings = Map.of();

  /** The tables that the unit itself creates, and that the workspace therefore lacks. */
  Map<String, Dataset> localTables = Map.of();

  /** Whether some code asks if the statement before it found rows. */
  boolean readsFound;

  /** Whether the text of some variable has been asked for. */
  boolean readsText;

  /** Null unless derivations are asked for. */
  @Nullable DerivationRecorder derivations;

  UnitState(
      ThreadContext thread,
      Object owner,
      WorkBudget budget,
      Specialization specialization,
      ShownText shown) {
    this.shown = shown;
    this.budget = budget;
    this.specialization = specialization;
    this.thread = thread;
    this.owner = owner;
    this.program = new FlowProgram(budget);
  }
}
