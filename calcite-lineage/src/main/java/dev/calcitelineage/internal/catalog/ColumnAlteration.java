package dev.calcitelineage.internal.catalog;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Filling;
import dev.calcitelineage.internal.type.Shape;
import java.util.ArrayList;
import java.util.List;

/** What ALTER does to a list of columns. */
public final class ColumnAlteration {
  private ColumnAlteration() {}

  public static Shape apply(Shape shape, List<Ddl.Change> changes, TypeResolver types) {
    if (changes.size() > 1 && types.has(Trait.CHANGES_AT_ONCE)) {
      return applyAtOnce(shape, changes, types);
    }
    Shape changed = shape;
    for (Ddl.Change change : changes) {
      changed = apply(changed, change, types);
    }
    return underColumnSet(changed);
  }

  /** The columns, of which the sparse ones are hidden for as long as there is a column set. */
  static Shape underColumnSet(Shape shape) {
    Shape result = shape;
    List<Integer> sparse = shape.filledAs(Filling.SPARSE);
    boolean hidden = !sparse.isEmpty() && !shape.filledAs(Filling.COLUMN_SET).isEmpty();
    if (!sparse.isEmpty() && sparse.stream().anyMatch(i -> shape.type(i).hidden() != hidden)) {
      Shape.Builder all = new Shape.Builder(shape.size());
      for (int i = 0; i < shape.size(); i++) {
        DataType type = shape.type(i);
        all.add(shape.name(i), type.filling() == Filling.SPARSE ? type.hidden(hidden) : type);
      }
      result = all.build();
    }
    return result;
  }

  /**
   * Drops and renames go by the old names. Columns are then added and moved, in turn, by the new.
   */
  private static Shape applyAtOnce(Shape shape, List<Ddl.Change> changes, TypeResolver types) {
    Shape kept = shape;
    for (Ddl.DropColumn drop : Iterables.filter(changes, Ddl.DropColumn.class)) {
      kept = apply(kept, drop, types);
    }
    Shape changed = kept;
    List<Ddl.Change> later = new ArrayList<>();
    for (Ddl.Change change : changes) {
      if (change instanceof Ddl.ChangeColumn edit && kept.indexOf(edit.column()) >= 0) {
        changed = change(changed, kept.indexOf(edit.column()), edit, types);
      } else if (!(change instanceof Ddl.DropColumn)) {
        later.add(change);
      }
    }
    for (Ddl.Change change : later) {
      changed = apply(changed, change, types);
    }
    return changed;
  }

  private static Shape apply(Shape shape, Ddl.Change change, TypeResolver types) {
    if (change instanceof Ddl.ReplaceColumns replace) {
      return splice(shape, 0, firstKey(shape), types.shape(replace.columns()));
    }
    if (change instanceof Ddl.DropColumn drop) {
      int at = shape.indexOf(drop.column());
      return at < 0 ? shape : splice(shape, at, 1, Shape.EMPTY);
    }
    if (change instanceof Ddl.AddColumn add) {
      return add(shape, add, 0, types);
    }
    if (change instanceof Ddl.ChangeColumn edit) {
      return change(shape, shape.indexOf(edit.column()), edit, types);
    }
    if (change instanceof Ddl.MoveColumn move) {
      return move(shape, move);
    }
    return change instanceof Ddl.HideColumn hide ? hide(shape, hide, types) : shape;
  }

  /**
   * Adds the column to {@code shape}, which is that of the first {@code depth} parts of its path.
   */
  private static Shape add(Shape shape, Ddl.AddColumn add, int depth, TypeResolver types) {
    int owner = depth < add.within().size() ? shape.indexOf(add.within().get(depth)) : -1;
    if (owner >= 0) {
      Shape fields = shape.type(owner).fields();
      return fields == null
          ? shape
          : splice(
              shape,
              owner,
              1,
              Shape.of(shape.name(owner), DataType.struct(add(fields, add, depth + 1, types))));
    }
    if (shape.indexOf(add.column().name()) >= 0) {
      return shape;
    }
    int after = add.after() == null ? -1 : shape.indexOf(add.after());
    int at = add.first() ? 0 : after >= 0 ? after + 1 : firstKey(shape);
    return splice(shape, at, 0, types.shape(List.of(add.column())));
  }

  /** A new type or name leaves a column as hidden, and filled in the same way, as it was. */
  private static Shape change(Shape shape, int at, Ddl.ChangeColumn edit, TypeResolver types) {
    if (at < 0) {
      return shape;
    }
    DataType old = shape.type(at);
    DataType type =
        edit.to().type() == null
            ? old
            : types
                .shape(List.of(edit.to()))
                .type(0)
                .hidden(old.hidden())
                .key(old.key() || edit.to().key());
    boolean renamed = !edit.to().name().equals(edit.column());
    return splice(
        shape,
        at,
        1,
        Shape.of(
            renamed ? edit.to().name() : shape.name(at),
            edit.to().generated() == null ? type.filled(old.filling()) : type));
  }

  private static Shape move(Shape shape, Ddl.MoveColumn move) {
    int at = shape.indexOf(move.column());
    if (at < 0) {
      return shape;
    }
    Shape others = splice(shape, at, 1, Shape.EMPTY);
    int after = move.after() == null ? -1 : others.indexOf(move.after());
    return move.after() != null && after < 0
        ? shape
        : splice(others, after + 1, 0, Shape.of(shape.name(at), shape.type(at)));
  }

  private static Shape hide(Shape shape, Ddl.HideColumn hide, TypeResolver types) {
    int at = shape.indexOf(hide.column());
    if (at < 0 || shape.type(at).hidden() == hide.hidden()) {
      return shape;
    }
    Shape others = splice(shape, at, 1, Shape.EMPTY);
    boolean last = !hide.hidden() && types.has(Trait.SHOWN_COLUMNS_GO_LAST);
    return splice(
        others,
        last ? others.size() : at,
        0,
        Shape.of(shape.name(at), shape.type(at).hidden(hide.hidden())));
  }

  /** The columns with those partition keys moved to the end, in the keys' order. */
  public static Shape partitioned(Shape shape, List<Identifier> keys) {
    Shape moved = shape;
    for (Identifier key : keys) {
      int at = moved.indexOf(key);
      if (at >= 0) {
        Shape column = Shape.of(moved.name(at), moved.type(at).filled(Filling.PARTITION));
        moved = splice(splice(moved, at, 1, Shape.EMPTY), moved.size() - 1, 0, column);
      }
    }
    return moved;
  }

  /** The columns, of which the named ones are now keys. */
  public static Shape withKeys(Shape shape, List<Name> keys) {
    Shape keyed = shape;
    for (Name key : keys) {
      int at = keyed.indexOf(key.last());
      if (at >= 0) {
        keyed = splice(keyed, at, 1, Shape.of(keyed.name(at), keyed.type(at).key(true)));
      }
    }
    return keyed;
  }

  /** The columns of a query as those of a new table. A copy is not hidden, computed or a key. */
  public static Shape selected(Shape shape) {
    Shape plain = shape;
    for (int i = 0; i < shape.size(); i++) {
      DataType type = shape.type(i);
      DataType copy =
          type.hidden(false)
              .key(false)
              .filled(type.filling() == Filling.IDENTITY ? Filling.IDENTITY : Filling.GIVEN);
      if (copy != type) {
        plain = splice(plain, i, 1, Shape.of(shape.name(i), copy));
      }
    }
    return plain;
  }

  /** The same, where the definition may declare some of them INVISIBLE. */
  public static Shape selected(Shape shape, List<ColumnDefinition> declared) {
    Shape result = selected(shape);
    for (ColumnDefinition column : declared) {
      int at = column.hidden() ? result.indexOf(column.name()) : -1;
      if (at >= 0) {
        result = splice(result, at, 1, Shape.of(result.name(at), result.type(at).hidden(true)));
      }
    }
    return result;
  }

  /** Where the partition keys that stand last begin; the end, if there are none. */
  private static int firstKey(Shape shape) {
    int at = shape.size();
    while (at > 0 && shape.type(at - 1).filling() == Filling.PARTITION) {
      at--;
    }
    return at;
  }

  private static Shape splice(Shape shape, int at, int removed, Shape added) {
    Shape.Builder builder = new Shape.Builder();
    for (int i = 0; i <= shape.size(); i++) {
      if (i == at) {
        builder.addAll(added);
      }
      if (i < shape.size() && (i < at || i >= at + removed)) {
        builder.add(shape.name(i), shape.type(i));
      }
    }
    return builder.build();
  }
}
