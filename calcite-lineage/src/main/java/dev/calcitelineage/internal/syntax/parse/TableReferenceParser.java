package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one item of FROM, with its alias, hints, sample and time travel. */
final class TableReferenceParser extends AbstractParser {
  TableReferenceParser(ParserContext context) {
    super(context);
  }

  From item(boolean applied) {
    int level = context.nesting.enter();
    int start = start();
    boolean lateral = eat("LATERAL") || applied;
    From item = base(lateral, start);
    if (in.is(Token.WORD) && PivotParser.atOne(this)) {
      item = new PivotParser(context).after(item);
    }
    context.nesting.leave(level);
    return item;
  }

  private From base(boolean lateral, int start) {
    switch (key()) {
      case "(" -> {
        return parenthesised(lateral, start);
      }
      case Token.STRING, Token.STAGE -> {
        String location = in.text();
        next();
        skipGroup();
        return new From.Location(location, aliasAmongOptions(), start, end());
      }
      case "VALUES" -> {
        return new From.Derived(context.queries.values(), lateral, alias(), start, end());
      }
      case "ONLY", "STREAM" -> {
        if (at(1, "(") && in.is(2, Token.NAME)) {
          skip(2);
          Name name = objectName();
          expect(")");
          return table(name, start);
        }
        eatIf(in.is(1, Token.NAME) && (at("ONLY") || has(Feature.STREAMING_TABLES)), 1);
      }
      case "{" -> {
        expect("{", "OJ");
        From joined = context.joins.joined();
        expect("}");
        return joined;
      }
      case Token.VARIABLE -> {
        if (has(Feature.FLOW_OPERATOR) && in.text().equals("$1")) {
          // In a chain of statements, this is the result of the one before.
          Name scan = NodeFactory.name(implied("result_scan"), start, start);
          Expr earlier = new Expr.Literal(Expr.Literal.Kind.NUMBER, "-1", start, in.tokenEnd());
          next();
          Expr call = NodeFactory.call(scan, List.of(new Item(earlier, null)), start, end());
          return new From.Function(
              List.of(call), alias(), List.of(), null, List.of(), start, end());
        }
      }
      case "::" -> next();
      case "SEMANTIC_VIEW" -> {
        if (at(1, "(") && !atAny(3, ",", ")")) {
          return new SemanticViewParser(context).selection();
        }
      }
      case "UNPIVOT" -> {
        if (in.is(1, Token.NAME) && atAny(2, ".", "AS")) {
          return attributes(start);
        }
      }
      default -> {
        if (at("ROWS", "FROM") || at("TABLE", "(")) {
          return context.tableFunctions.wrapped(start);
        }
      }
    }
    if (!atName() && !atAny(":", ".", "..", "<") && !at(1, ".")) {
      throw in.expected("a table");
    }
    if (has(Feature.PREFIX_ALIASES) && at(1, ":")) {
      Identifier alias = identifier();
      next();
      return new From.Derived(
          Query.Select.all(item(lateral)), lateral, NodeFactory.alias(alias), start, end());
    }
    Name name = context.names.atComputed() ? context.names.keyword() : objectName();
    if (at("(") && !atHints() && !(has(Feature.OPTIONAL_SEMICOLONS) && at(1, "SELECT"))) {
      LocalRoutines routines = context.into.routines();
      Name local = routines == null ? null : routines.member(name, true);
      return context.tableFunctions.call(local == null ? name : local, start);
    }
    return table(name, start);
  }

  /** Redshift's {@code UNPIVOT object AS value AT key}, where both columns come from the object. */
  private From attributes(int start) {
    next();
    Expr object = NodeFactory.other(List.of(name()), start, end());
    if (at("[")) {
      skipTo("AS");
    }
    expect("AS");
    Identifier value = identifier();
    List<Item> items =
        eat("AT")
            ? List.of(new Item(object, value), new Item(object, identifier()))
            : List.of(new Item(object, value));
    return new From.Derived(
        Query.Select.of(items, List.of(), null, start, end()), true, null, start, end());
  }

  /** The table whose name was just read. */
  From table(Name name, int start) {
    if (at(",") && !at(-1, Token.QUOTED)) {
      return new From.Table(name, null, List.of(), start, end());
    }
    String path = pathOf(name);
    eat("*");
    List<Expr> asOf = new ArrayList<>(0);
    boolean changes = skipOptions(asOf);
    From.Alias alias = alias();
    changes |= skipOptions(asOf);
    if (changes) {
      Query rows = changesOf(this, new From.Table(name, null, asOf, start, end()));
      return new From.Derived(
          rows, false, alias != null ? alias : NodeFactory.alias(name.last()), start, end());
    }
    if (at("WITH", "OFFSET") || (at("AT") && in.is(1, Token.NAME) && alias != null)) {
      return new From.Function(
          List.of(name),
          alias,
          List.of(),
          context.tableFunctions.counter(),
          List.of(),
          start,
          end());
    }
    return path != null
        ? new From.Location(path, alias, start, end())
        : new From.Table(name, alias, asOf, start, end());
  }

  /** The files that a name such as {@code parquet.`/data`} stands for. */
  @Nullable String pathOf(Name name) {
    if (!has(Feature.FORMAT_PATHS) || name.parts().size() != 2 || !name.last().quoted()) {
      return null;
    }
    return switch (name.parts().get(0).lower()) {
      case "parquet", "delta", "csv", "json", "orc", "avro", "text", "binaryfile", "xml" ->
          name.last().name();
      default -> null;
    };
  }

  private From parenthesised(boolean lateral, int start) {
    next();
    Query query;
    if (context.queries.atQuery(0)
        || context.queries.atListing()
        || (atAny("INSERT", "UPDATE", "DELETE", "MERGE") && !atAny(1, ")", "."))) {
      query = context.statements.queryOrWrite();
    } else {
      List<From> items = context.joins.list();
      From inner = items.size() == 1 ? items.get(0) : crossJoin(items);
      if (inner instanceof From.Derived derived && derived.alias() == null) {
        query = context.queries.after(derived.query());
      } else {
        expect(")");
        From.Alias alias = aliasAmongOptions();
        return alias == null ? inner : aliased(inner, alias, lateral, start);
      }
    }
    expect(")");
    return new From.Derived(query, lateral, aliasAmongOptions(), start, end());
  }

  private From aliased(From inner, From.Alias alias, boolean lateral, int start) {
    if (inner instanceof From.Table table) {
      return new From.Table(table.name(), alias, table.asOf(), start, end());
    }
    return new From.Derived(
        Query.Select.all(inner), lateral || inner instanceof From.Function, alias, start, end());
  }

  private From crossJoin(List<From> items) {
    List<From.JoinStep> steps = new ArrayList<>();
    for (From item : items.subList(1, items.size())) {
      steps.add(new From.JoinStep(From.JoinStep.Kind.INNER, false, item, null, List.of()));
    }
    return new From.Join(items.get(0), steps, items.get(0).start(), end());
  }

  From.@Nullable Alias aliasAmongOptions() {
    List<Expr> unused = new ArrayList<>(0);
    skipOptions(unused);
    From.Alias alias = alias();
    skipOptions(unused);
    return alias;
  }

  From.@Nullable Alias alias() {
    if (at("AS") && (at(1, "OF") || context.queries.atQuery(1))) {
      return null;
    }
    if ((eat("AS") || has(Feature.BARE_COLUMN_ALIASES)) && at("(") && in.is(1, Token.NAME)) {
      return new From.Alias(null, aliasColumns());
    }
    if (!at(-1, "AS")
        && (!context.names.atBareAlias()
            || ModelClauseParser.atOne(this)
            || PivotParser.atResample(this)
            || (has(Feature.TRANSFORM_SCRIPTS) && atAny("MAP", "REDUCE") && !at(1, "ON")))) {
      return null;
    }
    Identifier name = context.names.word();
    return new From.Alias(
        name, at("(") && in.is(1, Token.NAME) && !atHints() ? aliasColumns() : List.of());
  }

  List<ColumnDefinition> aliasColumns() {
    expect("(");
    List<ColumnDefinition> columns = new ArrayList<>();
    do {
      int start = start();
      Identifier name = context.names.word();
      columns.add(new ColumnDefinition(name, atName() ? type() : null, null, start, end()));
      if (eat("COLLATE")) {
        name();
      }
    } while (more());
    expect(")");
    return columns;
  }

  private boolean atHints() {
    return at("(")
        && atAny(
            1,
            "NOLOCK",
            "READUNCOMMITTED",
            "READCOMMITTED",
            "READPAST",
            "UPDLOCK",
            "HOLDLOCK",
            "ROWLOCK",
            "PAGLOCK",
            "TABLOCK",
            "TABLOCKX",
            "XLOCK",
            "NOEXPAND",
            "NOWAIT",
            "SERIALIZABLE",
            "REPEATABLEREAD");
  }

  /**
   * Passes hints, samples and partitions, and adds the expressions of time travel. Tells whether
   * CHANGES was among them.
   */
  boolean skipOptions(List<Expr> asOf) {
    boolean changes = false;
    boolean found = true;
    while (found) {
      found =
          switch (key()) {
            case "(" -> atHints() && skipGroup();
            case "WITH" -> at(1, "(") && eat("WITH") && skipGroup();
            case "PARTITION", "SUBPARTITION" -> skipPartition();
            case "CHANGES" -> {
              boolean clause = at(1, "(") && at(3, "=>");
              changes |= clause;
              yield clause && eat("CHANGES") && skipGroup();
            }
            case "AT", "BEFORE", "END" -> at(1, "(") && at(3, "=>") && pointInTime(asOf);
            case "TABLESAMPLE" -> eat("TABLESAMPLE") && skipSample();
            case "SAMPLE" ->
                (at(1, "(")
                        ? !in.is(2, Token.NAME)
                        : at(2, "(") && atAny(1, "BLOCK", "ROW", "SYSTEM", "BERNOULLI"))
                    && eat("SAMPLE")
                    && skipSample();
            case "USE", "FORCE", "IGNORE" -> atAny(1, "INDEX", "KEY") && skipIndexHint();
            case "WATERMARK" ->
                has(Feature.STREAMING_TABLES) && in.is(1, Token.NAME) && skipWatermark();
            case "FOR", "AS", "VERSION", "TIMESTAMP", "SYSTEM_VERSION", "SYSTEM_TIME", "VERSIONS" ->
                timeTravel(asOf);
            default -> false;
          };
    }
    return changes;
  }

  /** Passes what follows TABLESAMPLE. */
  boolean skipSample() {
    if (atName()) {
      name();
    }
    if (eat(Token.NUMBER)) {
      eatAny("%", "PERCENT", "ROWS");
    }
    // Hive's (BUCKET 1 OUT OF 4 ON key) picks rows by their key, unless that is rand().
    if (at("(", "BUCKET") && at(6, "ON") && !(at(7, "RAND") && at(8, "("))) {
      in.markUnread("the key of a bucket sample");
    }
    skipGroup();
    if (atAny("REPEATABLE", "SEED") && at(1, "(")) {
      next();
      skipOne();
    }
    return true;
  }

  /** Passes the name or key of a partition. */
  private boolean skipPartition() {
    return (eatIf(at(1, "("), 1) || eatIf(at(1, "FOR"), 2)) && skipGroup();
  }

  /** Reads {@code AT (TIMESTAMP => t)} and its kin. */
  private boolean pointInTime(List<Expr> asOf) {
    skip(2);
    asOf.add(context.calls.argument("").value());
    expect(")");
    return true;
  }

  private boolean skipIndexHint() {
    skipTo("(");
    skipOne();
    eatIf(at(",") && atAny(1, "USE", "FORCE", "IGNORE") && atAny(2, "INDEX", "KEY"), 1);
    return true;
  }

  private boolean skipWatermark() {
    skipTo("DELAY");
    skip(2);
    operand();
    return true;
  }

  private boolean timeTravel(List<Expr> asOf) {
    int words = at("FOR") ? 1 : 0;
    if (at("FOR", "SYSTEM", "TIME")) {
      words++;
    } else if (!atAny(words, "SYSTEM_TIME", "SYSTEM_VERSION", "VERSION", "TIMESTAMP", "VERSIONS")) {
      words = -1;
    }
    int form = words + (at("VERSIONS", "PERIOD", "FOR") ? 4 : 1);
    boolean range =
        words >= 0
            && (atAny(form, "BETWEEN", "CONTAINED") || (words > 0 && atAny(form, "FROM", "ALL")));
    if (!range && !(at(form, "AS") && at(form + 1, "OF"))) {
      return false;
    }
    skip(form);
    if (eat("ALL")) {
      return true;
    }
    skip(atAny("AS", "CONTAINED") ? 2 : 1);
    if (eat("PERIOD", "FOR")) {
      next();
    }
    eatIf(has(Feature.FLASHBACK_QUERIES) && atAny("SCN", "TIMESTAMP"), 1);
    do {
      if (!eatAny("MINVALUE", "MAXVALUE")) {
        asOf.add(operand());
      }
    } while (range && eatAny("AND", "TO"));
    return true;
  }

  /**
   * The rows of a stream or of CHANGES: the table's columns, then those that describe each change.
   */
  static Query changesOf(AbstractParser parser, From table) {
    List<Item> items = new ArrayList<>();
    items.add(new Item(NodeFactory.star(null, table.start(), table.end()), null));
    for (String column : List.of("METADATA$ACTION", "METADATA$ISUPDATE", "METADATA$ROW_ID")) {
      items.add(
          new Item(NodeFactory.nullLiteral(table.start(), table.end()), parser.implied(column)));
    }
    return Query.Select.of(items, List.of(table), null, table.start(), table.end());
  }
}
