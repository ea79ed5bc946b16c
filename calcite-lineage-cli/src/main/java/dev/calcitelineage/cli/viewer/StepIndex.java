package dev.calcitelineage.cli.viewer;

import com.google.common.base.Ascii;
import dev.calcitelineage.cli.viewer.PageData.TextRange;
import dev.calcitelineage.cli.viewer.PageStep.Position;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.model.Derivation;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.model.StatementLineage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Numbers the derivations of a report, each once, in the unit whose SQL holds it. */
final class StepIndex {
  /** The page shows no more of a formula, and one that is not in the SQL has to be copied. */
  private static final int MAX_TEXT = 320;

  private final Map<Derivation, Position> positions = new IdentityHashMap<>();
  private final Deque<Derivation> unlinked = new ArrayDeque<>();
  private final Map<Integer, UnitSteps> units = new HashMap<>();

  /** The statements so far of each file, by where they start. */
  private final Map<String, NavigableMap<Long, UnitSteps>> statements = new HashMap<>();

  /** A text that is bound several times, as the alternatives of dynamic SQL are, is one step. */
  private record Sameness(String label, @Nullable Span span, String expression, boolean cut) {}

  /**
   * The steps of a statement. Those of its session's earlier statements must have been asked for.
   */
  UnitSteps of(int unit, StatementLineage statement, SqlText text) {
    UnitSteps steps = new UnitSteps(unit, statement.file(), statement.span(), text, true);
    statements
        .computeIfAbsent(statement.file(), file -> new TreeMap<>())
        .put(start(statement.span()), steps);
    units.put(unit, steps);
    return steps;
  }

  UnitSteps of(int unit, RoutineLineage routine, SqlText text) {
    UnitSteps steps = new UnitSteps(unit, routine.file(), routine.span(), text, false);
    units.put(unit, steps);
    return steps;
  }

  private static long start(Span span) {
    return (long) span.line() << Integer.SIZE | span.column();
  }

  private static long end(Span span) {
    return (long) span.endLine() << Integer.SIZE | span.endColumn();
  }

  /** The steps of one unit. A later statement that reads its variables may add to them. */
  final class UnitSteps {
    private final int unit;
    private final String file;
    private final Span whole;
    private final SqlText text;
    private final boolean inSession;
    private final List<PageStep> list = new ArrayList<>();
    private final Map<Sameness, Position> same = new HashMap<>();

    private UnitSteps(int unit, String file, Span whole, SqlText text, boolean inSession) {
      this.unit = unit;
      this.file = file;
      this.whole = whole;
      this.text = text;
      this.inSession = inSession;
    }

    List<PageStep> list() {
      return list;
    }

    /** The position of one of the unit's own writes, which is added with all steps behind it. */
    int add(Derivation write) {
      int position = number(write).step();
      while (!unlinked.isEmpty()) {
        Derivation next = unlinked.remove();
        Position at = Objects.requireNonNull(positions.get(next));
        Objects.requireNonNull(units.get(at.unit())).link(next.basis(), at.step());
      }
      return position;
    }

    private void link(Derivation.Basis basis, int position) {
      PageStep step = list.get(position);
      for (Derivation read : basis.steps()) {
        Position at =
            positions.containsKey(read) ? positions.get(read) : holderOf(read).number(read);
        if (at.unit() == unit) {
          step.steps().add(at.step());
        } else {
          step.earlier().add(at);
        }
      }
      basis.sources().forEach(source -> step.sources().add(Credentials.mask(source.name())));
      basis.calls().forEach(call -> step.calls().add(Credentials.mask(call)));
    }

    private UnitSteps holderOf(Derivation step) {
      Span span = step.span();
      if (!inSession || span == null || holds(step)) {
        return this;
      }
      var before =
          statements
              .getOrDefault(step.file(), Collections.emptyNavigableMap())
              .floorEntry(start(span));
      return before != null && before.getValue().holds(step) ? before.getValue() : this;
    }

    private boolean holds(Derivation step) {
      Span span = step.span();
      return span != null
          && file.equals(step.file())
          && start(whole) <= start(span)
          && end(span) <= end(whole);
    }

    private Position number(Derivation step) {
      Position known = positions.get(step);
      if (known != null && known.unit() == unit) {
        return known;
      }
      String expression = step.expression();
      Position position =
          expression == null
              ? append(step)
              : same.computeIfAbsent(
                  new Sameness(step.label(), step.span(), expression, step.basis().cut()),
                  key -> append(step));
      positions.put(step, position);
      unlinked.add(step);
      return position;
    }

    private Position append(Derivation step) {
      String expression = step.expression();
      TextRange mark =
          holds(step) ? text.mark(step.span(), step.isDynamic() ? null : expression) : null;
      String copy =
          expression == null || text.spells(mark, expression)
              ? null
              : text.expression(step.label(), expression, mark);
      list.add(
          new PageStep(
              Credentials.mask(step.label()),
              mark,
              copy == null ? null : Ascii.truncate(copy, MAX_TEXT, "…"),
              expression == null ? true : null,
              new TreeSet<>(),
              new LinkedHashSet<>(),
              new LinkedHashSet<>(),
              new LinkedHashSet<>(),
              step.basis().cut() ? true : null));
      return new Position(unit, list.size() - 1);
    }
  }
}
