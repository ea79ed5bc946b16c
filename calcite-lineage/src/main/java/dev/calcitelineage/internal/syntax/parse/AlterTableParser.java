package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Keywords;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import java.util.List;
import java.util.Set;

/** Reads the changes of one ALTER TABLE, VIEW or TYPE. */
final class AlterTableParser extends AbstractParser {
  /** What ADD, DROP, ALTER and MODIFY may name other than a column. */
  private static final Set<String> NOT_COLUMNS =
      Keywords.setOf(
          """
      CONSTRAINT CONSTRAINTS PRIMARY FOREIGN UNIQUE CHECK INDEX KEY PARTITION PARTITIONS SUBPARTITION PERIOD ROW SEARCH CLUSTERING
      FEATURE SUPPLEMENTAL OVERFLOW UNUSED WATERMARK DISTRIBUTION DISTKEY DISTSTYLE SORTKEY COMPOUND ENCODE AGGREGATION JOIN
      SYSTEM FILES LOB NESTED DEFAULT ALL DATA BRANCH TAG STORAGE SCHEDULE""");

  private final Name table;
  private final ColumnDefinitionParser columns;
  private final Skipper skipper;
  private final TableClauses clauses;

  AlterTableParser(ParserContext context, TableClauses clauses) {
    super(context);
    this.clauses = clauses;
    table = clauses.table;
    columns = new ColumnDefinitionParser(context, clauses);
    skipper = new Skipper(context);
  }

  List<Ddl.Change> read() {
    if (atTerminator()) {
      throw in.expected("what to alter");
    }
    eatIf(at("WITH") && atAny(1, "CHECK", "NOCHECK"), 2);
    if (eat("PARTITION", "(")) {
      skipTo(")");
      next();
      // A partition's columns are not the table's.
      if (!eatAny("RENAME", "CHANGE", "ADD", "REPLACE")) {
        passAction(false);
      }
      skipper.skipRest();
      return clauses.changes;
    }
    // These list columns, methods and expectations between commas, and no further action.
    if ((at(1, "DATA") && at(2, "METRIC")) || (at(1, "SEARCH") && at(2, "OPTIMIZATION"))) {
      skipper.skipRest();
      return clauses.changes;
    }
    boolean harmless = false;
    do {
      int mark = in.mark();
      action();
      if (in.mark() == mark) {
        harmless = passAction(harmless);
      } else {
        // A verb alone was read where it is about something other than a column.
        harmless = in.mark() == mark + 1 || atAny(mark + 1 - in.mark(), "CONSTRAINT");
      }
      while (!at(",")
          && !skipper.atEnd(false)
          && !(has(Feature.CHANGES_WITHOUT_COMMAS) && atAny("ADD", "MODIFY", "DROP"))) {
        harmless = harmless || skipper.listed(Harmless.ACTION, 0) > 0;
        if (harmless) {
          skipOne();
        } else {
          skipper.skipClause(Harmless.COLUMN);
        }
      }
    } while (eat(",")
        || (has(Feature.CHANGES_WITHOUT_COMMAS)
            && atAny("ADD", "MODIFY", "DROP")
            && !skipper.atEnd(false)));
    return clauses.changes;
  }

  /**
   * Passes the first word of an action that is not read, and tells whether the action is harmless.
   */
  private boolean passAction(boolean afterHarmless) {
    int setting = atAny("SET", "UNSET", "RESET") ? 1 : 0;
    boolean harmless =
        skipper.listed(Harmless.ACTION, 0) > 0
            || skipper.listed(Harmless.TABLE, setting) > 0
            || (at(-1, ",") && atMoreOfAList(afterHarmless));
    if (!harmless) {
      skipper.markAction();
    }
    skipOne();
    return harmless;
  }

  /** Whether what follows a comma is one more column, name or option of the action before it. */
  private boolean atMoreOfAList(boolean afterHarmless) {
    return at("COLUMN")
        || atAny(1, "=", "SET", "UNSET", "DROP", "COMMENT")
        || (afterHarmless
            && (!in.is(Token.WORD)
                || atAny(1, ",", ".", "ASC", "DESC")
                || in.is(1, Token.TERMINATOR)));
  }

  private void action() {
    switch (key()) {
      case "ADD" -> add();
      case "DROP" -> drop();
      case "ALTER", "MODIFY" -> modify();
      case "RENAME" -> rename();
      case "CHANGE" -> {
        next();
        eat("COLUMN");
        eat("IF", "EXISTS");
        if (in.is(2, Token.NAME) && !atAny(1, "SET", "DROP", "TYPE", "COMMENT", "AFTER", ".")) {
          redefine(name().last());
        } else {
          retype();
        }
      }
      default -> other();
    }
  }

  private void other() {
    if (eat("REPLACE", "COLUMNS")) {
      clauses.changes.add(new Ddl.ReplaceColumns(columns.group()));
    } else if (eat("SET", "SCHEMA")) {
      clauses.changes.add(new Ddl.Rename(AlterParser.inSchema(identifier(), table)));
    } else if (eat("SWAP", "WITH")) {
      clauses.changes.add(new Ddl.Swap(objectName()));
    } else if (eat("APPEND", "FROM")) {
      clauses.changes.add(new Ddl.Feed(objectName(), table));
    } else if (eat("ATTACH", "PARTITION")) {
      inherit(objectName(), table);
    } else if (eat("INHERIT")) {
      inherit(table, objectName());
    } else if (eat("NO", "INHERIT")) {
      clauses.changes.add(new Ddl.Inherit(table, objectName(), true));
    } else if (eat("DETACH", "PARTITION")) {
      clauses.changes.add(new Ddl.Inherit(objectName(), table, true));
      eatAny("CONCURRENTLY", "FINALIZE");
    } else if (eat("SWITCH")) {
      skipTo("TO");
      next();
      clauses.changes.add(new Ddl.Feed(table, objectName()));
    } else if (eat("EXCHANGE")) {
      // Hive, which names a partition by its keys, only moves it in.
      boolean oneWay = at("PARTITION", "(");
      skipTo("TABLE");
      next();
      clauses.changes.add(
          oneWay ? new Ddl.Feed(objectName(), table) : new Ddl.Exchange(objectName()));
    } else if (at("SET", "(")) {
      next();
      Name history = CreateTableParser.historyAmongOptions(this);
      if (history != null) {
        clauses.changes.add(new Ddl.Feed(table, history));
      }
    } else if (eat("SET", "UNUSED")) {
      dropColumns();
    }
  }

  private void inherit(Name child, Name parent) {
    clauses.changes.add(new Ddl.Feed(child, parent));
    clauses.changes.add(new Ddl.Inherit(child, parent, false));
  }

  private boolean atColumn() {
    if (eatAny("COLUMN", "COLUMNS", "ATTRIBUTE")) {
      return true;
    }
    boolean partition =
        at("IF") && (at(2, "PARTITION") || at(3, "PARTITION") || at(2, "CONSTRAINT"));
    return !partition
        && (!NOT_COLUMNS.contains(key())
            || (ColumnDefinitionParser.isCommonType(peek(1)) && !at("CONSTRAINT")));
  }

  private void add() {
    next();
    do {
      if (columns.atConstraint()) {
        columns.constraint();
      } else if (atColumn()) {
        eat("IF", "NOT", "EXISTS");
        if (at("(")) {
          clauses.changes.addAll(columns.placedGroup());
        } else {
          clauses.changes.add(columns.placedColumn());
        }
      }
    } while (atMoreOfTheSame() && eat(","));
  }

  /** Whether a comma goes on with the same action, as in {@code ADD a int, b int}. */
  private boolean atMoreOfTheSame() {
    return at(",")
        && !at(2, "=")
        && !atAny(
            1,
            "ADD",
            "DROP",
            "ALTER",
            "MODIFY",
            "CHANGE",
            "RENAME",
            "SET",
            "RESET",
            "OWNER",
            "ENABLE",
            "DISABLE",
            "VALIDATE",
            "PARTITION")
        && !has(Feature.VERB_FOR_EACH_CHANGE);
  }

  private void drop() {
    next();
    // In T-SQL a bare name is a constraint's.
    if (has(Feature.DROP_NAMES_CONSTRAINT) ? eat("COLUMN") : atColumn()) {
      dropColumns();
    }
    while (has(Feature.DROP_NAMES_CONSTRAINT) && !skipper.atEnd(false)) {
      if (eat("COLUMN")) {
        dropColumns();
      } else if (at(-1, "DROP") && skipper.listed(Harmless.COLUMN, 0) == 0) {
        skipOne();
      } else {
        skipper.skipClause(Harmless.COLUMN);
      }
    }
  }

  private void dropColumns() {
    eat("COLUMN");
    do {
      eat("IF", "EXISTS");
      for (Name column : context.names.oneOrGroup()) {
        if (column.isSimple()) {
          clauses.changes.add(new Ddl.DropColumn(column.last()));
        } else {
          in.markUnread("the removal of a struct's field");
        }
      }
    } while (atMoreOfTheSame() && !atAny(1, "CONSTRAINT", "COLUMN", "PERIOD") && eat(","));
  }

  private void modify() {
    boolean whole = at("MODIFY") && has(Feature.MODIFY_REDEFINES);
    next();
    if (!atColumn()) {
      return;
    }
    eat("IF", "EXISTS");
    boolean grouped = eat("(");
    do {
      eat("COLUMN");
      if (columns.atConstraint()) {
        columns.constraint();
      } else if (whole) {
        redefine(in.identifier());
      } else {
        retype();
      }
      if (grouped) {
        skipTo(")", ",");
      }
    } while (grouped && eat(","));
    if (grouped) {
      expect(")");
    }
  }

  private void retype() {
    Name column = name();
    boolean typed = eat("SET", "DATA", "TYPE") || eat("TYPE");
    boolean retyped = typed || (atName() && !ColumnDefinitionParser.isOption(key()));
    if (retyped) {
      ColumnDefinition to =
          new ColumnDefinition(column.last(), type(), null, column.start(), end());
      if (column.isSimple()) {
        clauses.changes.add(new Ddl.ChangeColumn(column.last(), to));
      }
    } else {
      clauses.mention(column);
    }
    if (column.isSimple()) {
      placement(column.last());
    }
    if (!retyped && eatAny("DROP", "SET") && at(-1, "SET") && at("DEFAULT")) {
      // The default is only looked at, and is then passed with the rest of the action.
      int mark = in.mark();
      next();
      columns.defaultValue();
      in.reset(mark);
    }
  }

  /** Reads a whole new definition of a column, which may move it. */
  private void redefine(Identifier old) {
    Ddl.AddColumn placed = columns.placedColumn();
    ColumnDefinition to = placed.column();
    clauses.changes.add(new Ddl.ChangeColumn(old, to));
    clauses.changes.add(new Ddl.HideColumn(to.name(), to.hidden()));
    if (placed.first() || placed.after() != null) {
      clauses.changes.add(new Ddl.MoveColumn(to.name(), placed.after()));
    }
  }

  /** Reads what moves, hides or shows a column, if that is there. */
  private void placement(Identifier column) {
    eat("COMMENT", Token.STRING);
    if (eat("FIRST")) {
      clauses.changes.add(new Ddl.MoveColumn(column, null));
    } else if (eat("AFTER")) {
      clauses.changes.add(new Ddl.MoveColumn(column, identifier()));
    } else if (eat("INVISIBLE") || eat("SET", "INVISIBLE") || eat("ADD", "HIDDEN")) {
      clauses.changes.add(new Ddl.HideColumn(column, true));
    } else if (eat("VISIBLE") || eat("SET", "VISIBLE") || eat("DROP", "HIDDEN")) {
      clauses.changes.add(new Ddl.HideColumn(column, false));
    }
  }

  private void rename() {
    next();
    if (eatAny("TO", "AS")
        || (in.is(1, Token.TERMINATOR) && atName())
        || (at(1, ".") && in.is(3, Token.TERMINATOR))) {
      clauses.changes.add(new Ddl.Rename(objectName()));
    } else if (at(1, "TO") || atColumn()) {
      eat("IF", "EXISTS");
      Name old = name();
      expect("TO");
      int start = start();
      ColumnDefinition to = new ColumnDefinition(name().last(), null, null, start, end());
      if (old.isSimple()) {
        clauses.changes.add(new Ddl.ChangeColumn(old.last(), to));
      } else {
        in.markUnread("the new name of a struct's field");
      }
    }
  }
}
