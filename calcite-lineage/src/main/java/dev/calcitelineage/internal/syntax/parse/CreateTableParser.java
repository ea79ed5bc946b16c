package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Keywords;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.RemoteQuery;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads CREATE TABLE and VIEW, and other objects that hold the rows of a query. */
final class CreateTableParser extends AbstractParser {

  private static final Set<String> FILE_FORMATS =
      Keywords.setOf("HIVE PARQUET ORC AVRO CSV JSON TEXT XML");

  CreateTableParser(ParserContext context) {
    super(context);
  }

  /** What follows the modifiers of CREATE, or ALTER where it gives a whole new view. */
  Statement table(Ddl.Mode created, boolean temporary, int start) {
    boolean view = at("VIEW");
    boolean materialized = view && at(-1, "MATERIALIZED");
    boolean recursive = view && at(-1, "RECURSIVE");
    boolean staged = at(-1, "EXTERNAL") && has(Feature.STAGES);
    boolean global = view && temporary && at(-2, "GLOBAL") && has(Feature.FILE_TABLES);
    boolean sessionOnly = !view && at(-2, "PRIVATE") && at(-1, "TEMPORARY");
    next();
    Ddl.Mode mode = eat("IF", "NOT", "EXISTS") ? Ddl.Mode.IF_NOT_EXISTS : created;
    Expr nameExpression = context.names.computed();
    Name given = objectName();
    Name name =
        global
            ? new Name(
                List.of(implied(Ddl.CreateTable.GLOBAL_SCHEMA), given.last()),
                given.start(),
                given.end())
            : given;
    context.into.defined = name;
    TableClauses clauses = new TableClauses(name);
    ColumnDefinitionParser columns = new ColumnDefinitionParser(context, clauses);
    Skipper skipper = new Skipper(context);
    boolean untilCommit = false;
    boolean lateBound = view && !materialized && has(Feature.LATE_BOUND_VIEWS);
    // In CREATE SCHEMA, only its first word ends an element.
    while (!atTerminator()
        && !atAny("CREATE", "GRANT")
        && ((view && clauses.query == null) || at(-1, "AS") || !skipper.atEnd(false))) {
      untilCommit |= at("ON", "COMMIT", "DROP");
      lateBound |= view && (at("SCHEMA", "EVOLUTION") || at("NO", "SCHEMA", "BINDING"));
      if (clauses.query != null) {
        afterQuery(columns);
      } else if (view && at("TABLES", "(")) {
        clauses.query = new SemanticViewParser(context).definition();
      } else if (view && has(Feature.METRIC_VIEWS) && at("AS", Token.STRING)) {
        next();
        clauses.query = new MetricViewParser(context).definition();
      } else if (!(view && (eat("WITH", "METRICS") || eat("LANGUAGE", "YAML")))
          && !source(columns, clauses)
          && !option(columns, clauses)) {
        skipWord();
      }
    }
    if (view
        && clauses.query == null
        && clauses.parents.isEmpty()
        && clauses.columns.isEmpty()
        && !atAny(-1, ")", Token.STRING)) {
      throw in.expected("AS");
    }
    complete(clauses, name, mode, staged, recursive);
    boolean local = temporary || name.last().name().startsWith("#");
    LocalRoutines routines = context.into.takeRoutines();
    // A name means its latest earlier definition, so the table must stand after its routines.
    int place = routines == null ? start : routines.end();
    Statement table =
        new Ddl.CreateTable(
            name,
            view,
            local,
            mode,
            clauses.columns,
            clauses.parents,
            clauses.query,
            Iterables.getFirst(clauses.locations, null),
            remoteQuery(clauses),
            clauses.history,
            clauses.mentions,
            keysStandLast(clauses) ? clauses.partitionKeys : List.of(),
            clauses.format == null && has(Feature.DELTA_TABLES) ? clauses.partitionKeys : List.of(),
            materialized,
            lateBound,
            sessionOnly,
            untilCommit,
            nameExpression,
            place,
            end());
    if (clauses.refresh != null) {
      return new Ddl.Several(List.of(table, clauses.refresh), start, end());
    }
    return routines == null
        ? TransferParser.withOtherFiles(table, name, clauses.locations)
        : routines.around(table, start);
  }

  /** Adds to the clauses what they imply together. */
  private void complete(
      TableClauses clauses, Name name, Ddl.Mode mode, boolean staged, boolean recursive) {
    if (staged && !clauses.columns.isEmpty()) {
      clauses.columns.add(0, wholeRecord(name));
    }
    if (clauses.query != null
        && clauses.declaresKeys
        && clauses.columns.size() == clauses.partitionKeys.size()) {
      // The keys are columns of the query, and no list of names for its first ones.
      clauses.columns.clear();
    }
    if (recursive && clauses.query != null) {
      clauses.query = recursion(name, clauses.columns, clauses.query);
    }
    if (clauses.format == null && !clauses.partitionKeys.isEmpty() && has(Feature.DELTA_TABLES)) {
      clauses.format = impliedFormat(mode, clauses);
    }
  }

  /** With AS, the table's rows go the other way, and a query among its options stays marked. */
  private @Nullable RemoteQuery remoteQuery(TableClauses clauses) {
    PassedText passed = context.passed;
    return passed == null || clauses.query != null
        ? null
        : passed.takeQuery(Objects.requireNonNullElse(clauses.server, "remote"));
  }

  /** The first column of a table over staged files, from which the declared ones are computed. */
  private ColumnDefinition wholeRecord(Name table) {
    return new ColumnDefinition(
        implied("VALUE"),
        NodeFactory.namedType("variant", table.start(), table.end()),
        null,
        table.start(),
        table.end());
  }

  /** A recursive view is short for a recursive CTE of its own name. */
  private static Query recursion(Name view, List<ColumnDefinition> columns, Query query) {
    Query.Cte cte =
        new Query.Cte(
            view.last(), columns.stream().map(ColumnDefinition::name).toList(), query, List.of());
    Query all =
        Query.Select.all(
            NodeFactory.table(NodeFactory.name(view.last(), view.start(), view.end())));
    return new Query.With(true, List.of(cte), all, query.start(), query.end());
  }

  /** Only a few clauses may follow the query, so that none of its own is passed by mistake. */
  private void afterQuery(ColumnDefinitionParser columns) {
    if (!atAny(
        "WITH",
        "DISTRIBUTED",
        "ON",
        "CONTAINER_MAP",
        "NO",
        "DATA",
        "SCHEMA",
        "BINDING",
        "COMMIT",
        "PRESERVE",
        "DELETE",
        "DROP",
        "ROWS",
        "RANDOMLY",
        "REPLICATED",
        "BY",
        "AND",
        "STATISTICS",
        "PRIMARY",
        "INDEX",
        "UNIQUE")) {
      throw in.expected("the end of the statement");
    }
    next();
    if (at("(") && atAny(-1, "BY", "INDEX")) {
      columns.mentionKeys();
    }
  }

  private void skipWord() {
    boolean storage =
        atAny(-1, "STORED", "DEFINED", "STORE", "RETURN", "SAME", "SHARING", "EXECUTE", "YAML")
            || atAny(1, "NODE", "EDGE", "FILETABLE", "DIRECTORIES", "OF");
    if (at("AS") && !storage) {
      next();
      throw in.expected("a query");
    }
    if (at("(") && context.queries.atQueryInParentheses(0) && !at(1, "VALUES")) {
      throw in.expected("AS");
    }
    new Skipper(context).skipClause(Harmless.TABLE);
  }

  /** Reads what gives the table its columns or rows, if that is there. */
  private boolean source(ColumnDefinitionParser columns, TableClauses clauses) {
    if ((at("AS") && context.queries.atQueryInParentheses(1))
        || (at("AS") && atAny(1, "INSERT", "UPDATE", "DELETE"))) {
      next();
      clauses.query = context.statements.queryOrWrite();
    } else if (at("SELECT")
        || StatementBoundary.atCtes(this)
        || (at("(")
            && context.queries.atQueryInParentheses(0)
            && !at(-1, "TEMPLATE")
            && !at(1, "VALUES"))) {
      clauses.query = query();
    } else if (at("(")
        && clauses.columns.isEmpty()
        && clauses.parents.isEmpty()
        && !isOptionGroup()
        && atColumnList(clauses.table)) {
      clauses.columns = columns.group();
    } else if (eat("CLONE")
        || eat("AS", "CLONE", "OF")
        || eat("AS", "REPLICA", "OF")
        || (at("COPY") && !atAny(1, "GRANTS", "TAGS", "=") && eat("COPY"))) {
      clauses.query = Query.Select.all(NodeFactory.table(objectName()));
      new Skipper(context).skipRest(Harmless.TABLE);
    } else if ((at("LIKE") && !at(1, "FILE"))
        || at("PARTITION", "OF")
        || at("OF")
        || at("FOR", "EXCHANGE")) {
      boolean partition = at("PARTITION");
      skip(partition ? 2 : at("FOR") ? 4 : 1);
      Name parent = objectName();
      clauses.parents.add(
          new Ddl.Parent(
              parent, 0, partition, has(Feature.LIKE_EXCLUDES_COLUMNS) && excludesColumns()));
      skipGroup();
    } else if (eat("FROM", "ARCHIVE", "OF")) {
      From archive = context.tables.item(false);
      Expr where = eat("WHERE") ? expression() : null;
      Item all = new Item(NodeFactory.star(null, archive.start(), archive.end()), null);
      clauses.query =
          Query.Select.of(List.of(all), List.of(archive), where, archive.start(), end());
    } else if (eat("INHERITS")) {
      for (Name parent : context.names.group()) {
        clauses.parents.add(new Ddl.Parent(parent, 0, true));
      }
    } else if (eat("REFRESH", "USING", "(")) {
      clauses.refresh = refresh(clauses.table);
    } else if (at("AS", "EXECUTE")) {
      // The prepared query is unknown here, so it stands as a function that cannot be found.
      skip(2);
      Name prepared = name();
      Expr call =
          NodeFactory.call(prepared, context.calls.argumentGroup(), prepared.start(), end());
      clauses.query = Query.Select.all(NodeFactory.function(call));
    } else if (at("USING", "TEMPLATE")) {
      in.markUnread("the clause USING TEMPLATE");
      skip(2);
      skipOne();
    } else {
      return false;
    }
    return true;
  }

  /**
   * Reads the options of LIKE, and tells whether they leave the computed and metadata columns out.
   */
  private boolean excludesColumns() {
    if (!eat("(")) {
      return false;
    }
    Map<String, Boolean> excluded = new HashMap<>();
    while (!atTerminator() && !at(")")) {
      excluded.put(peek(1), at("EXCLUDING"));
      skip(2);
    }
    boolean all = excluded.getOrDefault("ALL", false);
    boolean computed = excluded.getOrDefault("GENERATED", all);
    if (computed != excluded.getOrDefault("METADATA", all)) {
      in.markUnread("the choice between GENERATED and METADATA columns");
    }
    expect(")");
    return computed;
  }

  /** Reads the write that fills a dynamic table, in which SELF names that table. */
  private Statement refresh(Name table) {
    context.self = table;
    try {
      Statement write = context.statements.one(null);
      expect(")");
      return write;
    } finally {
      context.self = null;
    }
  }

  /**
   * Whether the group here lists the columns. Away from the table's name it may instead belong to
   * the word before it, as in {@code PARTITION BY DATE(ts)}.
   */
  private boolean atColumnList(Name table) {
    if (end() <= table.end()) {
      return true;
    }
    boolean afterClause =
        atAny(-1, ")", Token.STRING, Token.NUMBER, "GRANTS", "TAGS")
            || at(-2, "=")
            || at(-2, "EXTENDED");
    return !atAny(1, "PARTITION", "SUBPARTITION")
        && (afterClause || ColumnDefinitionParser.isCommonType(peek(2)));
  }

  private boolean isOptionGroup() {
    return at(2, "=")
        || atAny(1, Token.STRING, Token.NUMBER)
        || atAny(-1, "=", "BY", "ON", "DISTKEY", "SORTKEY", "TAG", "TBLPROPERTIES", "STORAGE");
  }

  /** Reads the rest of Oracle's ORGANIZATION EXTERNAL, and gives its first file. */
  private @Nullable String externalFile() {
    String file = null;
    skipTo(")", "LOCATION");
    if (eat("LOCATION", "(")) {
      skipTo(")", Token.STRING);
      file = at(Token.STRING) ? string() : null;
      if (at(",")) {
        in.markUnread("each file of LOCATION after the first");
      }
      skipTo(")");
      next();
      skipTo(")");
    }
    expect(")");
    return file;
  }

  /**
   * Reads a clause that names partition columns, files, a server or a history table, if one is
   * there.
   */
  private boolean option(ColumnDefinitionParser columns, TableClauses clauses) {
    noteFormat(clauses);
    if (at("SERVER") && in.is(1, Token.NAME)) {
      next();
      clauses.server = identifier().name();
      return true;
    }
    if (eat("PARTITIONED", "BY")
        || eat("PARTITIONED", "ON")
        || eat("WITH", "PARTITION", "COLUMNS")) {
      partitionColumns(columns, clauses);
    } else if (eat("ORGANIZATION", "EXTERNAL", "(")) {
      String file = externalFile();
      clauses.locations = file == null ? List.of() : List.of(file);
    } else if (eat("LOCATION")) {
      eat("=");
      if (at("(", Token.STRING)) {
        int mark = in.mark();
        next();
        clauses.locations = TransferParser.locations(this);
        in.reset(mark);
        skipOne();
      } else if (atAny(Token.STRING, Token.STAGE)) {
        clauses.locations = List.of(in.text());
        next();
      }
    } else if (atAny("WITH", "OPTIONS") && at(1, "(")) {
      next();
      Name versions = historyAmongOptions(this);
      clauses.history = versions == null ? clauses.history : versions;
      List<String> files = TransferParser.locationsAmongOptions(this);
      clauses.locations = files.isEmpty() ? clauses.locations : files;
    } else {
      return false;
    }
    return true;
  }

  private void noteFormat(TableClauses clauses) {
    if (at("USING")) {
      clauses.format = peek(1);
    } else if (at("STORED", "BY")) {
      clauses.format = peek(2);
    } else if (clauses.format == null && (at("STORED", "AS") || at("ROW", "FORMAT"))) {
      clauses.format = "HIVE";
    }
  }

  /**
   * The format of a Spark table that names none; null if it is Delta on Databricks, and files
   * elsewhere.
   */
  private @Nullable String impliedFormat(Ddl.Mode mode, TableClauses clauses) {
    String setting = in.source().variables().get("spark.sql.sources.default");
    if (setting != null) {
      return Ascii.toUpperCase(setting);
    }
    // A table of plain files can neither be replaced nor have generated columns.
    return mode == Ddl.Mode.REPLACE
            || in.source().isNotebook()
            || clauses.columns.stream().anyMatch(column -> column.generated() != null)
        ? "DELTA"
        : null;
  }

  /** Tables of plain files keep their partition keys last. Delta and Iceberg move no column. */
  private boolean keysStandLast(TableClauses clauses) {
    if (!has(Feature.FILE_TABLES)) {
      return clauses.declaresKeys;
    }
    return clauses.format == null
        ? !has(Feature.DELTA_TABLES)
        : FILE_FORMATS.contains(clauses.format);
  }

  /** Looks for HISTORY_TABLE in the group of options that opens here. */
  static @Nullable Name historyAmongOptions(AbstractParser parser) {
    int from = parser.in.mark();
    parser.skipGroup();
    int to = parser.in.mark();
    Name history = null;
    for (parser.in.reset(from); history == null && parser.in.mark() < to; parser.next()) {
      history = parser.eat("HISTORY_TABLE", "=") ? parser.objectName() : null;
    }
    parser.in.reset(from);
    return history;
  }

  /** Those with a type are new columns; the others name columns or functions of them. */
  private void partitionColumns(ColumnDefinitionParser columns, TableClauses clauses) {
    if (!eat("(")) {
      return;
    }
    do {
      if (in.is(1, Token.NAME)) {
        ColumnDefinition key = columns.column();
        clauses.columns.add(key);
        clauses.partitionKeys.add(key.name());
        clauses.declaresKeys = true;
      } else {
        if (atName() && atAny(1, ",", ")")) {
          clauses.partitionKeys.add(in.identifier());
        }
        columns.mentioning();
      }
    } while (eat(","));
    expect(")");
  }

  /** A stream on a table, or a model that is trained on a query. */
  Statement derivedObject(Ddl.Mode created, int start) {
    String kind = String.join("_", "CREATE", key());
    // Apart from its query, a model has only settings for its training.
    boolean model = at("MODEL");
    next();
    eat("SEARCH", "SERVICE");
    Ddl.Mode mode = eat("IF", "NOT", "EXISTS") ? Ddl.Mode.IF_NOT_EXISTS : created;
    Name name = objectName();
    Query query = null;
    while (!atTerminator()) {
      if (query == null && atAny("AS", "FROM") && context.queries.atQueryInParentheses(1)) {
        next();
        query = at("(") ? context.queries.parenthesised() : query();
      } else if (query == null
          && (at("CLONE")
              || (model && at("FROM") && in.is(1, Token.NAME))
              || (atAny("TABLE", "VIEW") && atAny(-1, "ON", "EXTERNAL", "DYNAMIC", "EVENT")))) {
        boolean plain = atAny("CLONE", "FROM");
        next();
        Name source = objectName();
        query =
            plain
                ? Query.Select.all(NodeFactory.table(source))
                : TableReferenceParser.changesOf(this, NodeFactory.table(source));
      } else if (model) {
        skipOne();
      } else {
        new Skipper(context).skipClause(Harmless.TABLE);
      }
    }
    return query == null
        ? NodeFactory.ignored(kind, start, end())
        : new Ddl.CreateTable(
            name, true, false, mode, List.of(), List.of(), query, null, null, List.of(), start,
            end());
  }

  /** Spark's CACHE TABLE, which defines a temporary view if it has a query. */
  Statement cache() {
    int start = start();
    next();
    eat("LAZY");
    if (!eat("TABLE")) {
      return new Skipper(context).rest("CACHE", start);
    }
    Name name = objectName();
    if (eat("OPTIONS")) {
      skipGroup();
    }
    if (!eat("AS") && !context.queries.atQueryInParentheses(0)) {
      return NodeFactory.ignored("CACHE_TABLE", start, end());
    }
    return new Ddl.CreateTable(
        name,
        true,
        true,
        Ddl.Mode.REPLACE,
        List.of(),
        List.of(),
        query(),
        null,
        null,
        List.of(),
        start,
        end());
  }
}
