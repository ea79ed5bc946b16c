package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Reads ALTER and RENAME, and tells the kinds of object apart. */
final class AlterParser extends AbstractParser {
  AlterParser(ParserContext context) {
    super(context);
  }

  Statement alter() {
    int start = start();
    next();
    if (eat("SESSION", "SET", "CURRENT_SCHEMA")) {
      return new Statement.Use(null, new SettingParser(context).searchPath(), start, end());
    }
    ObjectKindParser.skipModifiers(this);
    eatIf(at("IGNORE", "TABLE"), 1);
    Statement code = context.procedural.alter(start);
    code = code != null ? code : new SchemaParser(context).alter(start);
    if (code != null) {
      return code;
    }
    return switch (key()) {
      case "TABLE" ->
          at(-1, "MATERIALIZED") && hasQuery()
              ? new CreateTableParser(context).table(Ddl.Mode.REPLACE, false, start)
              : table(start);
      case "VIEW" ->
          at(1, "LOG") && at(2, "ON")
              ? ignored(start)
              : hasQuery()
                  ? new CreateTableParser(context).table(Ddl.Mode.REPLACE, false, start)
                  : table(start);
      case "FUNCTION", "PROCEDURE", "PROC", "ROUTINE" -> routine(start);
      case "TYPE" -> type(start);
      case "SCHEMA" -> at(2, "TRANSFER") ? transfer(start) : ignored(start);
      case "SESSION" -> session(start);
      default -> ignored(start);
    };
  }

  /** Passes the parameters of a session, and marks those that change what its names mean. */
  private Statement session(int start) {
    Skipper skipper = new Skipper(context);
    for (; !skipper.atEnd(true) && !at("SELECT"); skipOne()) {
      if (at("SEARCH_PATH", "=") || at("QUOTED_IDENTIFIERS_IGNORE_CASE", "=", "TRUE")) {
        in.markUnread("the parameter " + key());
      }
    }
    return skipper.rest("ALTER_SESSION", start);
  }

  private Statement ignored(int start) {
    return ObjectKindParser.ignored(this, "ALTER", start);
  }

  private boolean hasQuery() {
    int mark = in.mark();
    while (!atTerminator()
        && !(at("AS")
            && (context.queries.atQueryInParentheses(1)
                || (at(1, Token.STRING) && has(Feature.METRIC_VIEWS))))) {
      skipOne();
    }
    boolean found = at("AS");
    in.reset(mark);
    return found;
  }

  private Statement table(int start) {
    String kind = at("VIEW") ? "ALTER_VIEW" : "ALTER_TABLE";
    next();
    eat("IF", "EXISTS");
    if (at("ALL", "IN")) {
      return new Skipper(context).rest(kind, start);
    }
    boolean only = eatIf(at("ONLY") && in.is(1, Token.NAME), 1);
    Name name = objectName();
    eat("*");
    // Only REFRESH takes several tables.
    while (eat(",")) {
      objectName();
      if (!atAny(",", "REFRESH")) {
        throw in.expected("REFRESH");
      }
    }
    TableClauses clauses = new TableClauses(name);
    List<Ddl.Change> list = new AlterTableParser(context, clauses).read();
    if (only && list.stream().anyMatch(Ddl.DropColumn.class::isInstance)) {
      list.add(new Ddl.SpareChildren());
    }
    return list.isEmpty()
        ? new Statement.Ignored(kind, clauses.mentionsWithKeys(), start, end())
        : new Ddl.AlterTable(name, list, clauses.mentionsWithKeys(), start, end());
  }

  private Statement type(int start) {
    next();
    Name name = objectName();
    boolean attributes = at(1, "ATTRIBUTE") || at("RENAME", "TO") || at("SET", "SCHEMA");
    List<Ddl.Change> changes =
        attributes ? new AlterTableParser(context, new TableClauses(name)).read() : List.of();
    if (!attributes) {
      return alteration("ALTER_TYPE", start);
    }
    if (at(-1, "CASCADE") || at("CASCADE")) {
      in.markUnread("the change that CASCADE makes to tables of the type");
    }
    return changes.isEmpty()
        ? new Skipper(context).rest("ALTER_TYPE", start)
        : new Ddl.AlterType(name, changes, start, end());
  }

  private Statement routine(int start) {
    String kind = String.join("_", "ALTER", key());
    next();
    eat("IF", "EXISTS");
    Name name = objectName();
    List<TypeName> types = at("(") ? new ParameterParser(context).inputTypes() : null;
    if (eat("RENAME", "TO")) {
      return new Ddl.RenameRoutine(name, types, objectName(), start, end());
    }
    if (eat("SET", "SCHEMA")) {
      return new Ddl.RenameRoutine(name, types, inSchema(identifier(), name), start, end());
    }
    return alteration(kind, start);
  }

  /** Passes what is done to a type or routine. A new search path may change what its names mean. */
  private Statement alteration(String kind, int start) {
    Skipper skipper = new Skipper(context);
    if (at("SET", "SEARCH_PATH")
        || (skipper.listed(Harmless.ALTERATION, 0) == 0
            && skipper.listed(Harmless.HEADER, 0) == 0)) {
      skipper.markAction();
    }
    return skipper.rest(kind, start);
  }

  static Name inSchema(Identifier schema, Name name) {
    return new Name(List.of(schema, name.last()), name.start(), name.end());
  }

  Statement rename() {
    int start = start();
    next();
    if (atAny("USER", "DATABASE") && !at(1, "TO")) {
      return new Skipper(context).rest("RENAME", start);
    }
    if (eatAny("TABLE", "TABLES", "OBJECT")) {
      eat("::");
    }
    List<Statement> renames = new ArrayList<>();
    do {
      Name name = objectName();
      expect("TO");
      // Each has a place of its own, so that it sees those before it.
      renames.add(
          new Ddl.AlterTable(
              name,
              List.of(new Ddl.Rename(objectName())),
              List.of(),
              renames.isEmpty() ? start : name.start(),
              end()));
    } while (eat(","));
    return renames.size() == 1 ? renames.get(0) : new Ddl.Several(renames, start, end());
  }

  /** Reads T-SQL's {@code ALTER SCHEMA s TRANSFER t}, which moves a table to another schema. */
  private Statement transfer(int start) {
    next();
    Identifier schema = identifier();
    next();
    if (at(1, "::") && !eat("OBJECT", "::")) {
      return new Skipper(context).rest("ALTER_SCHEMA", start);
    }
    Name name = objectName();
    return new Ddl.AlterTable(
        name, List.of(new Ddl.Rename(inSchema(schema, name))), List.of(), start, end());
  }
}
