package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.RemoteQuery;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches the harmless text that one statement passes, for what may be a table's name or a query.
 * Only the catalog can tell whether a name is a table's.
 */
final class PassedText {
  /** How much of a table's name Oracle keeps in that of its error table. */
  private static final int ERROR_TABLE_STEM = 25;

  private final int logged;
  private final List<Name> targets = new ArrayList<>(0);
  private final List<Name> others = new ArrayList<>(0);

  private boolean logsErrors;
  private @Nullable QueryOptions options;

  /** {@code logged} is the size of the log of unread text where the statement starts. */
  PassedText(int logged) {
    this.logged = logged;
  }

  /** Passes one token or, where a table may stand, a whole dotted name. */
  void pass(AbstractParser parser) {
    if (QueryOptions.atValue(parser)) {
      options = options != null ? options : new QueryOptions();
      options.note(parser);
    }

    // Once something is unread the statement is marked anyway, or the parser only looks ahead.
    if (!parser.atName() || parser.in.unread().size() > logged || !mayBeTable(parser)) {
      parser.next();
      return;
    }
    List<Name> list = parser.at(-1, "INTO") ? targets : others;
    int start = parser.start();
    List<Identifier> parts = new ArrayList<>(1);
    do {
      parts.add(parser.in.identifier());
      parser.next();
    } while (parser.eatIf(parser.at(".") && parser.in.is(1, Token.NAME), 1));
    list.add(new Name(parts, start, parser.end()));
  }

  private static boolean mayBeTable(AbstractParser parser) {
    if (parser.at(-1, "INTO")) {
      return !parser.atAny("PARTITION", "SUBPARTITION", "CACHE");
    }
    if (parser.at(-1, "FROM")) {
      // A column follows in IS DISTINCT FROM, and in a call such as EXTRACT(day FROM d).
      return !parser.at(-2, "DISTINCT") && !parser.atAny(-4, "EXTRACT", "SUBSTRING", "TRIM");
    }
    if (!parser.at(-1, "=") || !(parser.at(1, ".") || parser.peek(-2).contains("TABLE"))) {
      return false;
    }
    // A listed property names another kind of object, and the history table is read.
    Skipper skipper = new Skipper(parser.context);
    return !parser.at(-2, "HISTORY_TABLE")
        && skipper.listed(Harmless.TABLE, -2) == 0
        && skipper.listed(Harmless.TRANSFER, -2) == 0;
  }

  /** Takes the query among the options that were passed, so that it is not marked. */
  @Nullable RemoteQuery takeQuery(String source) {
    return options == null ? null : options.take(source);
  }

  /** Notes LOG ERRORS with no INTO, which implies the name of a table. */
  void logErrors() {
    logsErrors = true;
  }

  /** The statement, with a {@link Statement.Unread} for each name or query that it passed. */
  Statement around(Statement statement, AbstractParser parser) {
    if (!logsErrors && options == null && targets.isEmpty() && others.isEmpty()) {
      return statement;
    }
    List<Statement> all = new ArrayList<>(List.of(statement));
    if (options != null) {
      all.addAll(options.unread());
    }
    for (Name name : suspects(statement)) {
      all.add(
          new Statement.Unread(
              "the clause that names '" + name + "'", name, name.start(), name.end()));
    }
    for (From target : logsErrors ? written(statement) : List.<From>of()) {
      Name log = target instanceof From.Table table ? errorTable(table.name(), parser) : null;
      all.add(new Statement.Unread("the clause LOG ERRORS", log, target.start(), target.end()));
    }
    return all.size() == 1 ? statement : new Ddl.Several(all, statement.start(), statement.end());
  }

  /**
   * A statement that is harmless as a whole, such as REVOKE or CREATE STATISTICS, names tables and
   * other things as a matter of course. There only INTO may move data.
   */
  private List<Name> suspects(Statement statement) {
    if (statement instanceof Statement.Ignored ignored
        && !ignored.kind().equals("ALTER_TABLE")
        && !ignored.kind().equals("ALTER_VIEW")) {
      return targets;
    }
    boolean aboutTables =
        statement instanceof Statement.Ignored
            || statement instanceof Ddl.CreateTable
            || statement instanceof Ddl.AlterTable
            || statement instanceof Dml;
    return aboutTables ? ImmutableList.copyOf(Iterables.concat(targets, others)) : List.of();
  }

  private static List<From> written(Statement statement) {
    if (statement instanceof Dml.Insert insert) {
      return List.of(insert.target());
    } else if (statement instanceof Dml.InsertAll insert) {
      return Lists.transform(insert.branches(), branch -> NodeFactory.table(branch.table()));
    } else if (statement instanceof Dml.Merge merge) {
      return List.of(merge.target());
    } else if (statement instanceof Dml.Update update) {
      return update.targets();
    }
    return statement instanceof Dml.Delete delete ? delete.targets() : List.of();
  }

  private static Name errorTable(Name table, AbstractParser parser) {
    Identifier own = table.last();
    String name = "ERR$_" + Ascii.truncate(own.name(), ERROR_TABLE_STEM, "");
    return NodeFactory.sibling(table, Identifier.of(name, own.quoted(), parser.in.dialect()));
  }
}
