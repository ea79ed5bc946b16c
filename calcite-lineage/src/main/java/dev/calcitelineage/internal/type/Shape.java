package dev.calcitelineage.internal.type;

import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.metadata.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names and types of some columns or fields. A column called {@code *} stands for any number
 * that are not known, and makes the shape open.
 */
public final class Shape {
  public static final Identifier STAR = Identifier.loose(Origin.ALL);
  public static final Shape EMPTY = new Builder().build();
  public static final Shape OPEN = of(STAR, DataType.UNKNOWN);

  /** Up to this many columns, a scan of their hashes is faster than a hash table. */
  private static final int SCAN_LIMIT = 48;

  private final Identifier[] names;
  private final DataType[] types;
  private final int[] hashes;
  private final int firstStar;
  private final int depth;
  private final boolean pairsByName;

  /** One bit for each hash, so that most absent names need no scan. */
  private final long present;

  private volatile @Nullable Map<String, Integer> positions;

  private Shape(Identifier[] names, DataType[] types) {
    this(names, types, false);
  }

  private Shape(Identifier[] names, DataType[] types, boolean pairsByName) {
    this.pairsByName = pairsByName;
    this.names = names;
    this.types = types;
    this.hashes = new int[names.length];
    int star = -1;
    int deepest = 0;
    long bits = 0;
    for (int i = names.length - 1; i >= 0; i--) {
      hashes[i] = names[i].lowerHash();
      bits |= 1L << hashes[i];
      star = names[i] == STAR ? i : star;
      deepest = Math.max(deepest, types[i].depth());
    }
    this.firstStar = star;
    this.depth = deepest;
    this.present = bits;
  }

  public static Shape of(Identifier name, DataType type) {
    return new Shape(new Identifier[] {name}, new DataType[] {type});
  }

  public int size() {
    return names.length;
  }

  public Identifier name(int index) {
    return names[index];
  }

  public DataType type(int index) {
    return types[index];
  }

  /** The field under which a value keeps the column: its name, unless an earlier one has that. */
  public String key(int index) {
    Identifier name = names[index];
    for (int i = names.length > SCAN_LIMIT ? positions().getOrDefault(name.lower(), 0) : 0;
        i < index;
        i++) {
      if (hashes[i] == hashes[index] && name != STAR && names[i].lower().equals(name.lower())) {
        return Origin.repeatedKey(name.name(), index);
      }
    }
    return name.name();
  }

  public boolean isStar(int index) {
    return names[index] == STAR;
  }

  public boolean isOpen() {
    return firstStar >= 0;
  }

  /** The position of the first {@code *}; negative if there is none. */
  public int firstStar() {
    return firstStar;
  }

  /** How deeply its types nest; 0 if all are plain. */
  public int depth() {
    return depth;
  }

  /** The position of the first column of that name; negative if there is none. */
  public int indexOf(Identifier name) {
    int hash = name.lowerHash();
    if ((present & 1L << hash) == 0) {
      return -1;
    }
    int from = names.length > SCAN_LIMIT ? positions().getOrDefault(name.lower(), names.length) : 0;
    for (int i = from; i < hashes.length; i++) {
      if (hashes[i] == hash && names[i].matches(name)) {
        return i;
      }
    }
    return -1;
  }

  /** The column that a report spells so, even beside one that differs only in letter case. */
  public Identifier spelled(String name) {
    Identifier loose = Identifier.loose(name);
    for (int i = indexOf(loose); 0 <= i && i < names.length; i++) {
      if (names[i].name().equals(name)) {
        return names[i];
      }
    }
    return loose;
  }

  private Map<String, Integer> positions() {
    Map<String, Integer> known = positions;
    if (known == null) {
      known = new HashMap<>();
      for (int i = 0; i < names.length; i++) {
        known.putIfAbsent(names[i].lower(), i);
      }
      positions = known;
    }
    return known;
  }

  /** The positions of the columns that get their values in that way. */
  public List<Integer> filledAs(Filling filling) {
    List<Integer> found = List.of();
    for (int i = 0; i < types.length; i++) {
      if (types[i].filling() == filling) {
        found = found.isEmpty() ? new ArrayList<>() : found;
        found.add(i);
      }
    }
    return found;
  }

  /** The columns that are not hidden. */
  public Shape visible() {
    Builder visible = new Builder(names.length);
    for (int i = 0; i < names.length; i++) {
      if (!types[i].hidden()) {
        visible.add(names[i], types[i]);
      }
    }
    return visible.size == names.length ? this : visible.build();
  }

  public List<String> names() {
    String[] spelt = new String[names.length];
    for (int i = 0; i < spelt.length; i++) {
      spelt[i] = names[i].name();
    }
    return List.of(spelt);
  }

  /** Whether these fields pair by name, and not by position, with others that also do. */
  public boolean pairsByName() {
    return pairsByName;
  }

  /** The same fields, which pair by name or not. */
  public Shape pairingByName(boolean value) {
    return value == pairsByName ? this : new Shape(names, types, value);
  }

  /** The same types, with the first columns renamed. */
  public Shape renamed(List<Identifier> first) {
    Identifier[] renamed = names.clone();
    for (int i = 0; i < Math.min(renamed.length, first.size()); i++) {
      renamed[i] = first.get(i);
    }
    return new Shape(renamed, types);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Shape that
            && pairsByName == that.pairsByName
            && Arrays.equals(names, that.names)
            && Arrays.equals(types, that.types));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(hashes);
  }

  /** Gathers columns. */
  public static final class Builder {
    private Identifier[] names;
    private DataType[] types;
    private int size;

    public Builder() {
      this(8);
    }

    /** Makes a builder with room for that many columns, which saves a copy if it is exact. */
    public Builder(int expected) {
      names = new Identifier[expected];
      types = new DataType[expected];
    }

    public Builder add(Identifier name, DataType type) {
      if (size == names.length) {
        names = Arrays.copyOf(names, size * 4 + 4);
        types = Arrays.copyOf(types, size * 4 + 4);
      }
      names[size] = name;
      types[size++] = type;
      return this;
    }

    public Builder addAll(Shape shape) {
      for (int i = 0; i < shape.size(); i++) {
        add(shape.names[i], shape.types[i]);
      }
      return this;
    }

    public Shape build() {
      return size == names.length
          ? new Shape(names, types)
          : new Shape(Arrays.copyOf(names, size), Arrays.copyOf(types, size));
    }
  }
}
