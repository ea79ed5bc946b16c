package dev.calcitelineage.internal.bind.findings;

import dev.calcitelineage.internal.bind.flow.ObservedValue;
import dev.calcitelineage.internal.roles.RoleBits;
import dev.calcitelineage.internal.routine.CalleeSlot;
import dev.calcitelineage.internal.routine.GapSlot;
import dev.calcitelineage.internal.syntax.HoleText;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Derivation;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.Span;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Derivation}, and the slot that stands for its value in the steps that read it. */
public final class DerivationSlot extends Slot implements Derivation {
  /**
   * The most that one step lists. Many updates of one column would otherwise take the square of
   * their number.
   */
  private static final int MAX_READ = 24;

  private static final Basis UNKNOWN = new Basis(List.of(), List.of(), List.of(), true);

  private static final int OF_VALUE =
      RoleBits.DIRECT
          | (RoleBits.IMMEDIATE
              & (RoleBits.step(Role.CONDITIONAL, false) | RoleBits.step(Role.WINDOW, false)));

  private final String file;
  private final @Nullable SourceExpression written;
  private final boolean dynamic;
  private final boolean star;
  private @Nullable String label;
  private @Nullable Span span;
  private @Nullable ObservedValue read;
  private @Nullable ObservedValue lineage;
  private Basis basis = UNKNOWN;

  /** A step with that SQL, or with none that is known. A {@code star} only hands a column on. */
  public DerivationSlot(
      String file, @Nullable SourceExpression written, boolean dynamic, boolean star) {
    super("step");
    this.file = file;
    this.written = written;
    this.dynamic = dynamic;
    this.star = star;
    this.span = written == null ? null : written.span();
  }

  /**
   * The sources that a formula names for its value, without those that only decide rows or lie deep
   * in a callee.
   */
  public static Sources ofValue(Sources sources) {
    SourcesBuilder kept = new SourcesBuilder();
    for (int i = 0; i < sources.size(); i++) {
      Origin origin = sources.origin(i);
      Slot slot = origin.slot();
      if ((sources.roleBits(i) & OF_VALUE) != 0
          && !origin.isRows()
          && !(slot instanceof GapSlot || slot instanceof CalleeSlot)) {
        kept.add(origin, sources.roleBits(i));
      }
    }
    return kept.build();
  }

  /** The steps that the solved values come from, each with its own lineage. */
  public static List<ColumnLineage.Write> writes(
      List<ObservedValue> values, LineageCollector findings) {
    if (values.isEmpty()) {
      return List.of();
    }
    Sources all = ObservedValue.union(values).flat();
    List<ColumnLineage.Write> writes = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (all.origin(i).slot() instanceof DerivationSlot step && step.lineage != null) {
        writes.add(
            new ColumnLineage.Write(
                step, findings.inputs(step.lineage.value().at(all.origin(i).path()).flat())));
      }
    }
    return writes;
  }

  /** Names the step, unless it has a name. */
  public void name(String name) {
    label = label != null ? label : HoleText.display(name);
  }

  /** Gives what the expression reads, in which other steps are slots. */
  public void reads(ObservedValue shallow) {
    read = shallow;
  }

  /** Says that a table or variable takes the value, which has that lineage, at that place. */
  public void store(ObservedValue whole, @Nullable Span at) {
    lineage = whole;
    span = span != null ? span : at;
  }

  /** Works out the basis, once the shadow program is solved. */
  public void settle() {
    if (read == null) {
      return;
    }
    Sources all = ofValue(read.value().flat());
    Set<Derivation> steps = new LinkedHashSet<>();
    Set<Source> sources = new LinkedHashSet<>();
    Set<String> calls = new LinkedHashSet<>();
    for (int i = 0; i < Math.min(all.size(), MAX_READ); i++) {
      Origin origin = behindStars(all.origin(i));
      Slot call = origin.call();
      if (origin.slot() instanceof DerivationSlot step) {
        steps.add(step);
      } else if (call != null) {
        calls.add(call.name());
      } else {
        int roles = all.roleBits(i);
        sources.add(
            origin.source(Integer.numberOfTrailingZeros(RoleBits.reported(roles | roles >>> 16))));
      }
    }
    basis =
        new Basis(
            List.copyOf(steps), List.copyOf(sources), List.copyOf(calls), all.size() > MAX_READ);
  }

  /** A star in a query has no formula, and would cost a step for each column. */
  private static Origin behindStars(Origin start) {
    Origin origin = start;
    for (int hops = 0; hops < MAX_READ; hops++) {
      if (!(origin.slot() instanceof DerivationSlot step)
          || !step.star
          || step.lineage != null
          || step.read == null) {
        break;
      }
      Sources behind = ofValue(step.read.value().at(origin.path()).flat());
      if (behind.size() != 1 || (behind.roleBits(0) & RoleBits.SHOWN) != 1) {
        break;
      }
      origin = behind.origin(0);
    }
    return origin;
  }

  @Override
  public String label() {
    return label != null ? label : written != null ? "subquery" : "unnamed step";
  }

  @Override
  public String file() {
    return file;
  }

  @Override
  public @Nullable String expression() {
    return written == null ? null : written.expression();
  }

  @Override
  public @Nullable Span span() {
    return span;
  }

  @Override
  public boolean isDynamic() {
    return dynamic;
  }

  @Override
  public Basis basis() {
    return basis;
  }
}
