package dev.calcitelineage.internal.syntax.parse;

import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads INSERT and REPLACE, and the inserts of Oracle and Hive that fill several tables. */
final class InsertParser extends AbstractParser {
  InsertParser(ParserContext context) {
    super(context);
  }

  Dml insert(Dml.Ctes with, int start) {
    int distance = at(1, "OVERWRITE") ? 2 : 1;
    if ((atAny(distance, "ALL", "FIRST", "WHEN") && atAny(distance + 1, "INTO", "WHEN"))
        || at(distance, "WHEN")) {
      skip(distance);
      return insertAll(start);
    }
    return single(with, List.of(), start);
  }

  /** Hive's inserts that share the FROM before them. */
  Dml afterFrom(Dml.Ctes with, List<From> from, int start) {
    List<Dml> writes = new ArrayList<>();
    do {
      writes.add(single(with, from, writes.isEmpty() ? start : start()));
    } while (at("INSERT"));
    return writes.size() == 1 ? writes.get(0) : new Dml.Several(writes, start, end());
  }

  private Dml single(Dml.Ctes with, List<From> shared, int start) {
    boolean resolvesConflicts = at("REPLACE");
    next();
    boolean evolves = SettingParser.eatEvolution(this);
    boolean overwrite = eat("OVERWRITE");
    SelectClauses top = null;
    if (!eat("INTO")) {
      resolvesConflicts |= at("OR") && atAny(1, "REPLACE", "IGNORE", "UPDATE");
      eatIf(at("OR"), 2);
      eatAll("LOW_PRIORITY", "DELAYED", "HIGH_PRIORITY", "IGNORE");
      resolvesConflicts |= at(-1, "IGNORE");
      if (at("TOP", "(")) {
        top = new SelectClauses();
        context.selects.top(top);
      }
      eat("INTO");
    }
    From target = target();
    List<Name> columns = List.of();
    List<Item> partitions = List.of();
    List<Dml.Returning> returning = new ArrayList<>(0);
    boolean byName = false;
    boolean generatesIdentities = false;
    Expr replaced = null;
    while (!at("SELECT") && !at("VALUES")) {
      if (at("(") && !context.queries.atQueryInParentheses(0)) {
        columns = columns();
      } else if (eat("PARTITION")) {
        partitions = partitions();
      } else if (eat("BY", "NAME")) {
        byName = true;
      } else if (eat("OVERRIDING", "USER", "VALUE")) {
        generatesIdentities = true;
      } else if (at("OUTPUT")) {
        new UpdateParser(context).returning(returning);
      } else if (eat("REPLACE", "WHERE")) {
        replaced = expression();
      } else if (!skipOption()) {
        break;
      }
    }
    Query source = null;
    Statement execute = null;
    if (eat("SET")) {
      columns = new ArrayList<>();
      source = assigned(columns);
    } else if (at("EXEC") || at("EXECUTE")) {
      execute = context.procedural.execute();
    } else if (!shared.isEmpty()) {
      if (!atAny("SELECT", "MAP", "REDUCE")) {
        throw in.expected("SELECT");
      }
      source = context.queries.after(context.selects.select(shared, true, start()));
    } else if (!eat("DEFAULT", "VALUES")) {
      source = source();
    }
    if (top != null && !top.filters.isEmpty() && source != null) {
      source = limited(source, top);
    }
    Dml.Upsert upsert = null;
    if (!atTerminator()) {
      upsert = upsert();
      new UpdateParser(context).returning(returning);
    }
    if (upsert == null && resolvesConflicts) {
      upsert = new Dml.Upsert(List.of(), List.of(), null, null);
    }
    return new Dml.Insert(
        with,
        target,
        overwrite && partitions.isEmpty(),
        columns,
        partitions,
        byName,
        evolves,
        generatesIdentities,
        source,
        execute,
        upsert,
        replaced,
        returning,
        start,
        end());
  }

  /** The rows of the query that {@code INSERT TOP (n)} takes. */
  private static Query limited(Query source, SelectClauses top) {
    int start = source.start();
    int end = source.end();
    top.items = List.of(new Item(NodeFactory.star(null, start, end), null));
    top.from = List.of(new From.Derived(source, false, null, start, end));
    return top.toSelect(start, end);
  }

  private From target() {
    int start = start();
    if (at("LOCAL", "DIRECTORY") || (at("DIRECTORY") && atAny(1, Token.STRING, "USING"))) {
      eat("LOCAL");
      next();
      String location = at(Token.STRING) ? string() : null;
      while (!(context.queries.atQueryInParentheses(0) && !at("WITH", "SERDEPROPERTIES"))
          && !(atAny("MAP", "REDUCE") && !at(1, "KEYS"))) {
        if (location == null && eat("OPTIONS")) {
          location = Iterables.getFirst(TransferParser.locationsAmongOptions(this), null);
        } else {
          skipOne();
        }
      }
      return new From.Location(location == null ? "directory" : location, null, start, end());
    }
    if (at("(")
        || at("TABLE", "(")
        || (at(1, "(") && atAny("OPENQUERY", "OPENROWSET", "OPENDATASOURCE"))) {
      return context.tables.item(false);
    }
    eatIf(at("TABLE") && in.is(1, Token.NAME), 1);
    if (context.names.atComputed()) {
      return function(context.tableFunctions.computedName());
    }
    Name name = objectName();
    if (has(Feature.FUNCTION_TARGETS) && atArguments()) {
      return function(NodeFactory.call(name, context.calls.argumentGroup(), start, end()));
    }
    String path = context.tables.pathOf(name);
    if (path != null) {
      return new From.Location(path, null, start, end());
    }
    return new From.Table(name, alias(), List.of(), start, end());
  }

  /** Whether the parentheses here hold values, and so no columns and no query. */
  private boolean atArguments() {
    return at("(")
        && !context.queries.atQueryInParentheses(0)
        && (!in.is(1, Token.NAME)
            || atAny(1, Token.VARIABLE, "NULL", "DEFAULT", "CASE")
            || at(2, "(")
            || (at(2, ".") && at(4, "(")));
  }

  private From function(Expr call) {
    return new From.Function(
        List.of(call), alias(), List.of(), null, List.of(), call.start(), end());
  }

  private From.@Nullable Alias alias() {
    boolean aliased =
        at("AS")
            ? !context.queries.atQuery(1) && eat("AS")
            : in.is(Token.ALIAS)
                && !atAny(
                    "VALUE",
                    "DEFAULT",
                    "OVERRIDING",
                    "REPLACE",
                    "TABLE",
                    "IF",
                    "EXEC",
                    "EXECUTE",
                    "MAP",
                    "REDUCE",
                    "SUBPARTITION");
    return aliased ? NodeFactory.alias(identifier()) : null;
  }

  private List<Name> columns() {
    expect("(");
    List<Name> columns = new ArrayList<>();
    while (!at(")")) {
      columns.add(AssignmentParser.subscripted(this, name(), new ArrayList<>(0)));
      if (!more()) {
        break;
      }
    }
    expect(")");
    return columns;
  }

  List<Item> partitions() {
    eat("FOR");
    if (has(Feature.NAMED_PARTITIONS)) {
      skipGroup();
      return List.of();
    }
    expect("(");
    List<Item> partitions = new ArrayList<>();
    do {
      Name column = name();
      partitions.add(eat("=") ? new Item(expression(), column.last()) : new Item(column, null));
    } while (eat(","));
    expect(")");
    return partitions;
  }

  private boolean skipOption() {
    if (at("REPLACE") && atAny(1, "ON", "USING")) {
      in.markUnread("the match of REPLACE");
    }
    if (eat("REPLACE", "ON")) {
      expression();
      return true;
    }
    if (at("WITH", "(") || at("SUBPARTITION", "(") || at("REPLACE", "USING")) {
      skipTo("(");
      return skipGroup();
    }
    return eatIf(at("OVERRIDING"), 3) || eat("IF", "NOT", "EXISTS") || eat("BY", "POSITION");
  }

  private Query.Values assigned(List<Name> columns) {
    int start = start();
    List<Expr> row = new ArrayList<>();
    for (Dml.Assignment assignment : AssignmentParser.list(this)) {
      columns.addAll(assignment.targets());
      row.add(assignment.value());
    }
    return new Query.Values(List.of(row), start, end());
  }

  private Query source() {
    if (at("VALUES") && has(Feature.RECORD_VALUES) && !at(1, "(")) {
      int start = start();
      next();
      Expr record = expression();
      return Query.Select.of(
          List.of(new Item(NodeFactory.star(record, start, end()), null)),
          List.of(),
          null,
          start,
          end());
    }
    return query();
  }

  private Dml.@Nullable Upsert upsert() {
    From.Alias row = at("AS") ? context.tables.alias() : null;
    if (eat("ON", "DUPLICATE")) {
      expect("KEY", "UPDATE");
      return new Dml.Upsert(List.of(), AssignmentParser.list(this), null, row);
    }
    if (!eat("ON", "CONFLICT")) {
      return null;
    }
    List<Expr> keys = new ArrayList<>();
    if (eat("(")) {
      do {
        keys.add(expression());
        skipTo(")", ",");
      } while (eat(","));
      expect(")");
    } else if (eat("ON", "CONSTRAINT")) {
      name();
    }
    if (eat("WHERE")) {
      keys.add(expression());
    }
    expect("DO");
    if (eatAny("NOTHING", "ERROR", "DEDUPLICATE")) {
      return new Dml.Upsert(keys, List.of(), null, null);
    }
    expect("UPDATE", "SET");
    return new Dml.Upsert(
        keys, AssignmentParser.list(this), eat("WHERE") ? expression() : null, null);
  }

  private Dml insertAll(int start) {
    boolean first = at("FIRST");
    eatAny("ALL", "FIRST");
    List<Dml.InsertAll.Branch> branches = new ArrayList<>();
    Expr condition = null;
    boolean otherwise = false;
    do {
      if (eat("WHEN")) {
        condition = expression();
        expect("THEN");
      } else if (eat("ELSE")) {
        condition = null;
        otherwise = true;
      }
      expect("INTO");
      Name table = objectName();
      eatIf(in.is(Token.ALIAS) && !at("BY"), 1);
      List<Name> columns =
          at("(") && !context.queries.atQueryInParentheses(0) ? columns() : List.of();
      List<Expr> values = eat("VALUES") ? expressionGroup() : List.of();
      if (eat("SET")) {
        columns = new ArrayList<>();
        values = assigned(columns).rows().get(0);
      }
      new UpdateParser(context).skipErrorLog();
      branches.add(new Dml.InsertAll.Branch(condition, otherwise, table, columns, values));
    } while (atAny("WHEN", "ELSE", "INTO"));
    boolean byName = eat("BY", "NAME");
    eat("BY", "POSITION");
    return new Dml.InsertAll(first, byName, branches, query(), start, end());
  }
}
