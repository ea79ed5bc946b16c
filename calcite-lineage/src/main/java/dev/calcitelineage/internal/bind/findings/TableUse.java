package dev.calcitelineage.internal.bind.findings;

import dev.calcitelineage.internal.catalog.TableColumns;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.model.Reference;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of one table that a statement or routine names. */
public final class TableUse {
  private final TableColumns columns;
  private final List<TableUse> members;
  private final BitSet listed = new BitSet();

  /** Those of the listed columns that are not read, each with what is done to it. */
  private Reference.@Nullable Access @Nullable [] unread;

  private @Nullable Map<String, Reference> others;
  private boolean starred;

  TableUse(TableColumns columns) {
    this(columns, List.of());
  }

  /** The use of a union of tables, which passes each listed column on to its {@code members}. */
  public TableUse(TableColumns columns, List<TableUse> members) {
    this.columns = columns;
    this.members = members;
  }

  /** The tables of a union; none for a plain table. */
  public List<TableUse> members() {
    return members;
  }

  public TableColumns columns() {
    return columns;
  }

  /** Marks a column that is written, or that an index or a constraint names. */
  public void mark(int column, Reference.Access access) {
    unread = unread != null ? unread : new Reference.Access[columns.shape().size()];
    if (!listed.get(column) || unread[column] == Reference.Access.WRITE) {
      unread[column] = access;
    }
    listed.set(column);
  }

  /** Marks a column that is read. */
  public void mark(int column) {
    listed.set(column);
    if (unread != null) {
      unread[column] = null;
    }
    for (int i = 0; i < members.size(); i++) {
      TableUse member = members.get(i);
      int own = member.columns.shape().indexOf(columns.shape().name(column));
      if (own >= 0) {
        member.mark(own);
      }
    }
  }

  /** Marks a column that the table's shape does not list. */
  public void mark(String column) {
    boolean unresolved = columns.isUnresolved() || columns.isPartial() || !columns.shape().isOpen();
    others = others == null ? new LinkedHashMap<>() : others;
    others.putIfAbsent(column, new Reference(columns.table(), column, unresolved));
  }

  /** Notes that a {@code *} stands for the table's columns. */
  public void markStar() {
    starred = true;
  }

  public boolean isStarred() {
    return starred;
  }

  /** The columns of the table's shape that have been marked. */
  public Stream<Identifier> marked() {
    return listed.stream().mapToObj(columns.shape()::name);
  }

  int count() {
    return listed.cardinality() + (others == null ? 0 : others.size());
  }

  int copyTo(Reference[] references, int from) {
    int at = from;
    for (int i = listed.nextSetBit(0); i >= 0; i = listed.nextSetBit(i + 1)) {
      Reference read = columns.reference(i);
      Reference.Access access = unread == null ? null : unread[i];
      references[at++] =
          access == null
              ? read
              : new Reference(read.table(), read.column(), read.unresolved(), access);
    }
    if (others != null) {
      for (Reference other : others.values()) {
        references[at++] = other;
      }
    }
    return at;
  }
}
