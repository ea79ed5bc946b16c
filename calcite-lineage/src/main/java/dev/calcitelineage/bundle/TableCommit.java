package dev.calcitelineage.bundle;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Table;
import org.apache.calcite.util.Util;

/**
 * Removes and writes a call's tables in the host's schema: the one step of a call that can still
 * fail.
 */
@SuppressWarnings("deprecation") // Calcite 1.36 has no other lookup.
final class TableCommit {
  private record Step(SchemaPlus owner, Claim<Table> claim, Table table, boolean adds) {
    static Step of(SessionState state, Claim<Table> claim, boolean adds) {
      return new Step(
          state.backing(Util.skipLast(claim.path)),
          claim,
          Objects.requireNonNull(claim.get(state)),
          adds);
    }

    void run() {
      if (adds) {
        owner.add(claim.name(), table);
      } else if (!owner.removeTable(claim.name())) {
        throw new UnsupportedOperationException("it stays");
      }
    }

    /** A schema may fail halfway, so this also serves the step that was refused. */
    boolean undo() {
      boolean present = owner.getTable(claim.name()) != null;
      if (adds) {
        return !present || owner.removeTable(claim.name());
      }
      if (!table.equals(owner.getTable(claim.name()))) {
        owner.add(claim.name(), table);
      }
      return true;
    }
  }

  private TableCommit() {}

  static void run(
      SessionState before,
      Collection<Claim<Table>> removed,
      SessionState next,
      Collection<Claim<Table>> added) {
    List<Step> steps = new ArrayList<>();
    removed.forEach(claim -> steps.add(Step.of(before, claim, false)));
    added.forEach(claim -> steps.add(Step.of(next, claim, true)));
    for (int i = 0; i < steps.size(); i++) {
      try {
        steps.get(i).run();
      } catch (RuntimeException | LinkageError refusal) {
        throw undo(steps.subList(0, i + 1), refusal);
      }
    }
    for (Claim<Table> table : Iterables.concat(removed, added)) {
      next.host.tableInstalls.put(next.host.key(table.path), next.overlay.installs());
    }
    next.tablesWritten();
  }

  private static BundleException undo(List<Step> tried, Throwable refusal) {
    List<String> remaining = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    List<Throwable> failures = new ArrayList<>();
    for (Step step : Lists.reverse(tried)) {
      boolean undone = false;
      try {
        undone = step.undo();
      } catch (RuntimeException | LinkageError e) {
        failures.add(e);
      }
      if (!undone) {
        (step.adds ? remaining : lost).add(0, String.join(".", step.claim.path));
      }
    }
    Step refused = Util.last(tried);
    BundleException exception =
        new BundleException(
            "the schema refused %stable %s: %s. %s%s"
                .formatted(
                    refused.adds ? "" : "to give up ",
                    refused.claim,
                    BundleException.describe(refusal),
                    remaining.isEmpty()
                        ? "Nothing was installed."
                        : "Nothing was installed but these tables, which could not be removed: "
                            + String.join(", ", remaining),
                    lost.isEmpty()
                        ? ""
                        : " These tables could not be put back: " + String.join(", ", lost)),
            refusal,
            remaining);
    failures.forEach(exception::addSuppressed);
    return exception;
  }
}
