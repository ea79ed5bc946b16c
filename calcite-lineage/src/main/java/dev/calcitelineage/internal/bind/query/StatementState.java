package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.routine.Failure;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.util.LimitExceeded;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What binding one SQL statement uses up, and the effects that wait for its rows to be known. */
final class StatementState {
  /** This limit and the next keep the plans of one statement within a few hundred megabytes. */
  private static final int MAX_QUERIES = 100_000;

  private static final int MAX_ALL_COLUMNS = 2_000_000;

  /** Levels of queries and expressions that any thread's stack has room for. */
  private static final int LEVELS_ON_CALLERS_STACK = 64;

  /** An assignment inside a query or a write, such as {@code @v = value} in a select list. */
  record Capture(Name variable, Expr syntax, RexNode value) {}

  /**
   * A slot for the statement's rows, and the first observed value of the program that may use it.
   */
  private record PendingRows(Slot slot, int mark) {}

  /** The operands that decide whether a later one is evaluated, within the guards around them. */
  private record Guard(List<RexNode> operands, int from, int to, @Nullable Guard outer) {}

  private Map<Capture, Scope> captures = Map.of();
  private @Nullable PendingRows pendingRows;
  private final List<Query> tested = new ArrayList<>(0);
  private @Nullable Guard guard;
  private int depth;

  private int queryCount;
  private int columnCount;

  void capture(Capture capture, Scope scope) {
    captures = captures.isEmpty() ? new LinkedHashMap<>() : captures;
    captures.put(capture, scope);
  }

  /** The assignments that have not been made yet, in order. */
  List<Capture> captures() {
    return List.copyOf(captures.keySet());
  }

  /** Gives the assignments that have not been made yet, each with the block in which it stands. */
  Map<Capture, Scope> takeCaptures() {
    Map<Capture, Scope> taken = captures;
    captures = Map.of();
    return taken;
  }

  /**
   * Stands for what decides the statement's rows. A function that is called for each row writes
   * under that, and is bound before the clauses that tell it.
   */
  Sources pendingRows(BindContext context) {
    if (pendingRows == null) {
      pendingRows = new PendingRows(context.newLocal("rows"), context.program().mark());
    }
    return pendingRows.slot().value().flat();
  }

  /** Puts the statement's rows in the place of {@link #pendingRows(BindContext)}. */
  void resolveRows(Sources rows, FlowProgram program) {
    PendingRows pending = pendingRows;
    if (pending != null) {
      pendingRows = null;
      program.substituteSince(
          pending.mark(), slot -> slot == pending.slot() ? Value.of(rows) : null);
    }
  }

  /** Notes the query of an EXISTS. */
  void markOnlyTested(Query query) {
    tested.add(query);
  }

  /** Whether it only matters if the query has any row, so that its duplicates do not. */
  boolean isOnlyTested(Query query) {
    for (Query one : tested) {
      if (one == query) {
        return true;
      }
    }
    return false;
  }

  /** Enters one level; true if that and all below it need a stack of their own. */
  boolean descend() {
    return ++depth == LEVELS_ON_CALLERS_STACK;
  }

  void ascend() {
    depth--;
  }

  /**
   * Enters an operand that is evaluated only if {@code earlier} ones, from a position on, leave the
   * answer open.
   */
  void enterLazy(List<RexNode> earlier, int from) {
    guard = new Guard(earlier, from, earlier.size(), guard);
  }

  void leaveLazy() {
    guard = Objects.requireNonNull(guard).outer();
  }

  /** Whether the expression that is being bound may never be evaluated. */
  boolean maySkip() {
    return guard != null;
  }

  /** What decides whether the expression that is being bound is evaluated, each as CONDITIONAL. */
  Sources guards(BindContext context) {
    List<RexNode> all = new ArrayList<>();
    for (Guard open = guard; open != null; open = open.outer()) {
      all.addAll(open.operands().subList(open.from(), open.to()));
    }
    return all.isEmpty()
        ? Sources.NONE
        : context.lineage(RexFactory.influence(Role.CONDITIONAL, all)).flat();
  }

  /** Notes that the expression being bound fails for some values of the operands. */
  void risk(Failure kind, Sources operands, BindContext context) {
    context.program().risk(kind, operands.union(guards(context)).union(pendingRows(context)));
  }

  /** Refuses a statement whose plans have grown past a limit. */
  void count(BoundQuery plan) {
    columnCount += plan.width();
    if (++queryCount > MAX_QUERIES) {
      throw new LimitExceeded("this statement has more than " + MAX_QUERIES + " queries; split it");
    }
    if (columnCount > MAX_ALL_COLUMNS) {
      throw new LimitExceeded(
          "the queries of this statement have more than "
              + MAX_ALL_COLUMNS
              + " columns in all; split it, or list the columns in place of *");
    }
  }
}
