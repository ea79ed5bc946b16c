package dev.calcitelineage.internal.syntax.parse;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Keywords;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the statements that move data between tables and files, such as COPY and UNLOAD. */
final class TransferParser extends AbstractParser {
  private static final Set<String> LOCATION_OPTIONS =
      Keywords.setOf("uri uris path filename program location external_location");

  private static final Set<String> ROW_FORMAT =
      Keywords.setOf(
          """
      ROW FORMAT DELIMITED SERDE SERDEPROPERTIES FIELDS COLUMNS TERMINATED BY OPTIONALLY ENCLOSED ESCAPED
      LINES STARTING COLLECTION ITEMS MAP KEYS NULL DEFINED AS RECORDREADER CHARACTER <string> <binary>""");

  TransferParser(ParserContext context) {
    super(context);
  }

  /** Passes what says how rows are written as text. */
  static void skipRowFormat(AbstractParser parser) {
    while (ROW_FORMAT.contains(parser.key()) || parser.at("WITH", "SERDEPROPERTIES")) {
      parser.skip(parser.at("CHARACTER") ? 3 : 1);
      if (parser.at(-1, "SERDEPROPERTIES")) {
        parser.skipGroup();
      }
    }
  }

  /** Passes a group of options, and gives the files that they name. */
  static List<String> locationsAmongOptions(AbstractParser parser) {
    int from = parser.in.mark();
    parser.skipGroup();
    int to = parser.in.mark();
    List<String> locations = List.of();
    parser.in.reset(from);
    while (locations.isEmpty() && parser.in.mark() < to) {
      boolean option =
          (parser.in.is(Token.WORD) || parser.at(Token.STRING)) && parser.atAny(-1, "(", ",");
      if (option && LOCATION_OPTIONS.contains(parser.context.names.word().lower())) {
        parser.eatAll("=", "[", "(");
        locations = locations(parser);
      } else if (!option) {
        parser.next();
      }
    }
    parser.in.reset(from);
    parser.skipGroup();
    return locations;
  }

  /** Reads the string that stands here or, just inside a bracket, all the strings of that list. */
  static List<String> locations(AbstractParser parser) {
    boolean list = parser.atAny(-1, "[", "(");
    List<String> locations = new ArrayList<>(1);
    while (parser.at(Token.STRING)) {
      locations.add(parser.string());
      if (!list || !parser.eat(",")) {
        break;
      }
    }
    return locations;
  }

  /** A statement that reads the first of some files into a table, with a load of each other one. */
  static Statement withOtherFiles(Statement first, Name table, List<String> locations) {
    List<Statement> all = new ArrayList<>(List.of(first));
    for (String location : Iterables.skip(locations, 1)) {
      all.add(
          new Dml.Load(
              table, List.of(), List.of(), List.of(), true, location, first.end(), first.end()));
    }
    return all.size() == 1 ? first : new Ddl.Several(all, first.start(), first.end());
  }

  Statement copy() {
    int start = start();
    next();
    if (eat("INTO")) {
      return copyInto(start);
    }
    if (at("FILES", "INTO") || at("FROM", "DATABASE")) {
      return new Skipper(context).rest("COPY", start);
    }
    if (eat("(")) {
      Query query = context.statements.queryOrWrite();
      expect(")", "TO");
      return unload(query, location(), start);
    }
    eatIf(at("BINARY") && in.is(1, Token.NAME), 1);
    Name table = objectName();
    List<Name> columns = context.names.group();
    eat("WITH", "OIDS");
    if (eat("TO")) {
      return unload(NodeFactory.selectColumns(table, columns, null, end()), location(), start);
    }
    expect("FROM");
    return load(table, columns, location(), start);
  }

  private Statement copyInto(int start) {
    if (atAny(Token.STAGE, Token.STRING)) {
      String location = location();
      expect("FROM");
      return unload(
          at("(")
              ? context.queries.parenthesised()
              : Query.Select.all(NodeFactory.table(objectName())),
          location,
          start);
    }
    Name table = objectName();
    boolean byName = !eat("BY", "POSITION") && has(Feature.DELTA_TABLES) && !at("(");
    List<Name> columns =
        at("(") ? new ColumnDefinitionParser(context, table).keyColumns() : List.of();
    if (!eat("FROM")) {
      return load(table, columns, "@%" + table.last().name(), start);
    }
    if (!at("(")) {
      return load(table, columns, location(), start);
    }
    Query query = context.queries.parenthesised();
    boolean evolves = mergesSchema();
    new Skipper(context).skipRest(Harmless.TRANSFER);
    return new Dml.Insert(
        Dml.Ctes.NONE,
        NodeFactory.table(table),
        false,
        columns,
        List.of(),
        byName,
        evolves,
        false,
        query,
        null,
        null,
        null,
        List.of(),
        start,
        end());
  }

  /** Whether the COPY_OPTIONS ahead let the table gain columns. */
  private boolean mergesSchema() {
    int mark = in.mark();
    boolean merges = false;
    if (skipAheadTo("COPY_OPTIONS")) {
      while (!merges && !atTerminator() && !at(")")) {
        if (at(Token.STRING)) {
          merges =
              string().equalsIgnoreCase("mergeSchema")
                  && eat("=")
                  && at(Token.STRING)
                  && Boolean.parseBoolean(string());
        } else {
          next();
        }
      }
    }
    in.reset(mark);
    return merges;
  }

  /** Moves to the next of those words in the statement, and tells whether there is one. */
  private boolean skipAheadTo(String... words) {
    Skipper skipper = new Skipper(context);
    while (!skipper.atEnd(false) && !atAny(words)) {
      next();
    }
    return atAny(words);
  }

  private String location() {
    if (eatIf(at("PROGRAM", Token.STRING), 1)) {
      return Dml.PROGRAM + string();
    }
    if (at(Token.STRING)) {
      return string();
    }
    if (atAny("STDIN", "STDOUT", "PSTDIN", "PSTDOUT")) {
      return context.names.word().lower();
    }
    // psql takes a file's name without quotes, or from a variable.
    int mark = in.mark();
    do {
      skipOne();
    } while (in.touches(0) && !atTerminator() && !at("("));
    return in.textFrom(mark);
  }

  private Statement load(Name table, List<Name> columns, String location, int start) {
    int mark = in.mark();
    boolean identities =
        !has(Feature.LOADS_SKIP_IDENTITIES)
            || skipAheadTo("EXPLICIT_IDS", "KEEPIDENTITY", "IDENTITY_INSERT");
    in.reset(mark);
    new Skipper(context).skipRest(Harmless.TRANSFER);
    return new Dml.Load(table, columns, List.of(), List.of(), identities, location, start, end());
  }

  private Statement unload(Query query, String location, int start) {
    new Skipper(context).skipRest(Harmless.TRANSFER);
    return new Dml.Unload(query, location, start, end());
  }

  Statement bulkInsert() {
    int start = start();
    expect("BULK", "INSERT");
    Name table = objectName();
    expect("FROM");
    return load(table, List.of(), location(), start);
  }

  /** MySQL's, Hive's and BigQuery's LOAD DATA. */
  Statement loadData() {
    int start = start();
    skip(2);
    eatAll("LOW_PRIORITY", "CONCURRENT", "LOCAL");
    String location = eatAny("INFILE", "INPATH") ? location() : null;
    List<String> locations = List.of();
    boolean overwrites = location == null && at("OVERWRITE");
    eatAll("REPLACE", "IGNORE", "OVERWRITE", "INTO");
    if (atAny("TEMP", "TEMPORARY") && at(1, "TABLE")) {
      in.markUnread("the temporary table that this load makes");
      next();
    }
    eat("TABLE");
    Name table = objectName();
    List<Name> columns = new ArrayList<>();
    List<Dml.Assignment> assignments = List.of();
    List<Item> partitions =
        has(Feature.FILE_TABLES) && eat("PARTITION")
            ? new InsertParser(context).partitions()
            : List.of();
    while (!atTerminator()) {
      if (eat("FROM", "FILES")) {
        locations = locationsAmongOptions(this);
        location = Iterables.getFirst(locations, null);
      } else if (overwrites && at("(") && table.end() == end()) {
        in.markUnread("the new list of columns");
        skipGroup();
      } else if (at("(")
          && !atAny(-1, "PARTITION", "PARTITIONS", "OPTIONS", "COLUMNS", "BY")
          && columns.isEmpty()
          && location != null
          && has(Feature.LOAD_COLUMN_LISTS)) {
        columns.addAll(context.names.group());
      } else if (at("SET") && !at(-1, "CHARACTER") && has(Feature.LOAD_COLUMN_LISTS)) {
        next();
        assignments = AssignmentParser.list(this);
      } else {
        new Skipper(context).skipClause(Harmless.TRANSFER);
      }
    }
    if (location == null) {
      throw in.expected("the files to load");
    }
    return withOtherFiles(
        new Dml.Load(table, columns, assignments, partitions, true, location, start, end()),
        table,
        locations);
  }

  /** Redshift's {@code UNLOAD ('query') TO}, and Athena's without the quotes. */
  Statement unloadQuery() {
    int start = start();
    expect("UNLOAD", "(");
    Query query;
    if (at(Token.STRING)) {
      ParserContext inner = context.over(in.inside());
      query = inner.queries.read();
      inner.statements.expectEndOfText();
      next();
    } else {
      query = query();
    }
    expect(")", "TO");
    return unload(query, location(), start);
  }

  /** BigQuery's EXPORT DATA, and Hive's EXPORT TABLE. */
  Statement export() {
    int start = start();
    next();
    if (eat("TABLE") && !at("METADATA")) {
      Query query = Query.Select.all(NodeFactory.table(objectName()));
      skipTo("TO");
      next();
      return unload(query, location(), start);
    }
    if (!eat("DATA")) {
      return new Skipper(context).rest("EXPORT", start);
    }
    skipTo("OPTIONS");
    next();
    List<String> locations = locationsAmongOptions(this);
    eat("AS");
    return new Dml.Unload(query(), locations.isEmpty() ? "export" : locations.get(0), start, end());
  }

  /** Reads Hive's IMPORT TABLE, which loads files into a table. */
  Statement importTable() {
    int start = start();
    next();
    eat("EXTERNAL");
    if (!eat("TABLE") || at("FROM")) {
      return new Skipper(context).rest("IMPORT", start);
    }
    Name table = objectName();
    skipTo("FROM");
    next();
    return load(table, List.of(), location(), start);
  }
}
