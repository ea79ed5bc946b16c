package dev.calcitelineage.metadata;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.Internal;
import dev.calcitelineage.internal.roles.RoleBits;
import dev.calcitelineage.internal.syntax.HoleText;
import dev.calcitelineage.model.Source;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a path starts: a column or a {@link Slot}, and the fields below it. */
public final class Origin {
  /** The name of the column that stands for all those of a table that is not known. */
  public static final String ALL = "*";

  /** Longer paths are cut to their prefix, so that fixed points end. */
  public static final int MAX_PATH = 8;

  /** Starts the key of a field whose name an earlier field has. No name in SQL starts so. */
  private static final String REPEATED = "\u001f";

  /** What a path starts at. For a call, {@code slot} is the call and {@code table} is null. */
  private record Root(
      @Nullable String table,
      @Nullable String column,
      @Nullable Slot slot,
      boolean call,
      boolean unresolved,
      List<String> candidates) {
    int hash() {
      return 31 * (Objects.hashCode(table) + Objects.hashCode(slot)) + Objects.hashCode(column);
    }

    boolean same(Root other) {
      return this == other
          || (slot == other.slot
              && call == other.call
              && unresolved == other.unresolved
              && Objects.equals(column, other.column)
              && Objects.equals(table, other.table)
              && candidates.equals(other.candidates));
    }
  }

  private final Root root;
  private final List<String> path;
  private final boolean assumed;
  private final int hash;
  private final @Nullable Object handle;

  /**
   * The edges from this origin, made on demand by any thread. They are immutable, so a race costs
   * only a copy.
   */
  private @Nullable Source @Nullable [] sources;

  /** The same origin with the other certainty, made on demand likewise. */
  private @Nullable Origin twin;

  private Origin(Root root, List<String> path, boolean assumed, @Nullable Object handle) {
    this.root = root;
    this.path = path;
    this.assumed = assumed;
    this.handle = handle;
    this.hash = 31 * root.hash() + (path.isEmpty() ? 0 : path.hashCode()) + (assumed ? 1 : 0);
  }

  private Origin(Root root) {
    this(root, List.of(), false, null);
  }

  /** A column of a table, or of a function that is {@code unresolved}. */
  public static Origin column(String table, String column, boolean unresolved) {
    return new Origin(new Root(table, column, null, false, unresolved, List.of()));
  }

  /** A column that any of several tables could own. */
  @Internal
  public static Origin among(List<String> candidates, String column, boolean unresolved) {
    return new Origin(new Root(null, column, null, false, unresolved, List.copyOf(candidates)));
  }

  static Origin of(Slot slot) {
    return new Origin(new Root(null, null, slot, false, false, List.of()));
  }

  /** A column of a call or, with no column, its rows. */
  @Internal
  public static Origin ofCall(Slot call, @Nullable String column) {
    return new Origin(new Root(null, column, call, true, false, List.of()));
  }

  /** The same origin, carrying an object of the host's that has no part in equality. */
  public Origin withHandle(Object newHandle) {
    return new Origin(root, path, assumed, newHandle);
  }

  public @Nullable Object handle() {
    return handle;
  }

  public @Nullable String table() {
    return root.table;
  }

  public @Nullable String column() {
    return root.column;
  }

  public boolean isUnresolved() {
    return root.unresolved;
  }

  public boolean isAssumed() {
    return assumed;
  }

  public List<String> path() {
    return path;
  }

  /** The slot that substitution may replace. */
  public @Nullable Slot slot() {
    return root.call ? null : root.slot;
  }

  @Internal
  public @Nullable Slot call() {
    return root.call ? root.slot : null;
  }

  @Internal
  public Origin assumed(boolean value) {
    if (assumed == value) {
      return this;
    }
    Origin known = twin;
    if (known == null) {
      known = new Origin(root, path, value, handle);
      known.twin = this;
      twin = known;
    }
    return known;
  }

  /** This origin with its path cut to that length, apart from a last step to the rows. */
  @Internal
  public Origin prefix(int length) {
    if (path.size() <= (isRows() ? length + 1 : length)) {
      return this;
    }
    ImmutableList.Builder<String> cut =
        ImmutableList.<String>builder().addAll(path.subList(0, length));
    return new Origin(root, (isRows() ? cut.add(Value.ROWS) : cut).build(), assumed, handle);
  }

  /** Whether this stands for the rows of a table that a slot holds. */
  public boolean isRows() {
    return !path.isEmpty() && path.get(path.size() - 1).equals(Value.ROWS);
  }

  /** The key that tells a field at that position from an earlier one of the same name. */
  @Internal
  public static String repeatedKey(String name, int position) {
    return REPEATED + name + '#' + position;
  }

  /** A field of this origin; null where the path is cut. A field of {@link #ALL} is a column. */
  @Nullable Origin field(String key) {
    // Rows have no fields: what decides them bears on each field alike.
    if (isRows()) {
      return this;
    }
    // A table's field goes by its name. A slot keeps the key, to find the field in what fills it.
    String name =
        root.slot == null && key.startsWith(REPEATED)
            ? key.substring(1, key.lastIndexOf('#'))
            : key;
    if (ALL.equals(root.column)) {
      return new Origin(
          new Root(root.table, name, root.slot, root.call, root.unresolved, root.candidates),
          path,
          assumed,
          handle);
    }
    // A name that comes back a third time is a walk down a recursive type.
    if (root.call || path.size() >= MAX_PATH || path.indexOf(name) != path.lastIndexOf(name)) {
      return null;
    }
    return new Origin(
        root, ImmutableList.<String>builder().addAll(path).add(name).build(), assumed, handle);
  }

  /** The edge from here with the role whose bit has that position. */
  @Internal
  public Source source(int role) {
    @Nullable Source[] known = sources;
    if (known == null) {
      known = new Source[RoleBits.BY_POSITION.size()];
      sources = known;
    }
    Source source = known[role];
    if (source == null) {
      Slot slot = root.slot;
      source =
          new Source(
              root.table == null ? null : HoleText.display(root.table),
              root.column == null ? null : HoleText.display(root.column),
              slot == null ? null : slot.name(),
              null,
              shown(reportedPath()),
              RoleBits.BY_POSITION.get(role),
              root.unresolved,
              assumed,
              shown(root.candidates));
      known[role] = source;
    }
    return source;
  }

  private static List<String> shown(List<String> names) {
    return names.isEmpty() ? names : names.stream().map(HoleText::display).toList();
  }

  /** The path as a report spells it. */
  @Internal
  public List<String> reportedPath() {
    return path.isEmpty() || (root.slot == null && !isRows())
        ? path
        : ImmutableList.copyOf(Lists.transform(path, Origin::reportedStep));
  }

  private static String reportedStep(String key) {
    return key.equals(Value.ROWS) ? Source.ROWS : key.startsWith(REPEATED) ? key.substring(1) : key;
  }

  /** The edge from the call at that position. */
  @Internal
  public Source source(int role, int call, @Nullable String column, List<String> below) {
    return new Source(
        null, column, null, call, below, RoleBits.BY_POSITION.get(role), false, assumed, List.of());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Origin that
            && hash == that.hash
            && assumed == that.assumed
            && root.same(that.root)
            && path.equals(that.path));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return source(0).name();
  }
}
