package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses of one statement that defines or alters a table, collected as they are read. */
final class TableClauses {
  final Name table;
  List<ColumnDefinition> columns = new ArrayList<>();
  final List<Ddl.Parent> parents = new ArrayList<>(0);
  final List<Statement.Mention> mentions = new ArrayList<>(0);
  final List<Ddl.Change> changes = new ArrayList<>(0);
  final List<Identifier> partitionKeys = new ArrayList<>(0);

  /** Whether PARTITIONED BY declares columns of its own, as for an external table. */
  boolean declaresKeys;

  /** What USING or STORED BY names, in upper case; HIVE for Hive's own clauses of storage. */
  @Nullable String format;

  /** The foreign server that holds the rows. */
  @Nullable String server;

  @Nullable Query query;
  List<String> locations = List.of();
  @Nullable Name history;
  @Nullable Statement refresh;

  /** The mentioned columns of the table itself, which share one entry of {@link #mentions}. */
  private final List<Name> mentioned = new ArrayList<>(0);

  /** Whether the columns that are mentioned now make up a primary or unique key. */
  boolean inKey;

  private final List<Name> keys = new ArrayList<>(0);

  TableClauses(Name table) {
    this.table = table;
  }

  /** Notes that an index or a constraint names a column of this table. */
  void mention(Name column) {
    if (mentioned.isEmpty()) {
      mentions.add(new Statement.Mention(table, mentioned));
    }
    mentioned.add(column);
    if (inKey) {
      keys.add(column);
    }
  }

  /** Notes that a default of this table calls a function. */
  void mentionFunction(Name function) {
    mentions.add(new Statement.Mention(table, List.of(), List.of(function), false));
  }

  boolean isKey(Identifier column) {
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).last().matches(column)) {
        return true;
      }
    }
    return false;
  }

  /** The mentions of a statement about a table that exists, with the keys that it adds. */
  List<Statement.Mention> mentionsWithKeys() {
    if (!keys.isEmpty()) {
      mentions.add(new Statement.Mention(table, keys, List.of(), true));
    }
    return mentions;
  }
}
