package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads DROP of tables, routines and types, and UNDROP. DROP of anything else is ignored. */
final class DropParser extends AbstractParser {
  DropParser(ParserContext context) {
    super(context);
  }

  Statement drop() {
    int start = start();
    next();
    ObjectKindParser.skipModifiers(this);
    eatIf(
        at("TABLE", "FUNCTION")
            || (atAny("MACRO", "FUNCTION") && at(1, "TABLE") && in.is(2, Token.NAME))
            || at("AGGREGATE", "FUNCTION"),
        1);
    Ddl.Drop.Kind kind = atAny(-1, "MACRO", "FUNCTION") ? Ddl.Drop.Kind.ROUTINE : kind();
    if (at("TRIGGER") && in.is(1, Token.NAME)) {
      return triggers(start);
    }
    if (kind == null) {
      List<Statement.ContainerName> emptied = new SchemaParser(context).namesAhead();
      Statement rest = ObjectKindParser.ignored(this, "DROP", start);
      return rest instanceof Statement.Ignored ignored
          ? SchemaParser.emptying(ignored.kind(), emptied, rest)
          : rest;
    }
    boolean shared = at(-1, "PUBLIC");
    next();
    eat("IF", "EXISTS");
    List<Statement> drops = new ArrayList<>(1);
    do {
      Expr nameExpression = context.names.computed();
      Name name = shared ? AlterParser.inSchema(implied("PUBLIC"), objectName()) : objectName();
      drops.add(
          new Ddl.Drop(
              kind,
              name,
              at("(") && kind == Ddl.Drop.Kind.ROUTINE
                  ? new ParameterParser(context).inputTypes()
                  : null,
              nameExpression,
              start,
              end()));
    } while (eat(","));
    new Skipper(context).skipRest(Harmless.TABLE);
    if (drops.size() == 1 && drops.get(0) instanceof Ddl.Drop only) {
      return new Ddl.Drop(
          kind, only.name(), only.parameterTypes(), only.nameExpression(), start, end());
    }
    return new Ddl.Several(drops, start, end());
  }

  private Statement triggers(int start) {
    next();
    eat("IF", "EXISTS");
    List<Statement.TriggerName> names = new ArrayList<>(1);
    do {
      Name name = objectName();
      boolean ofTable = at("ON") && !at(1, "DATABASE") && !at(1, "ALL") && eat("ON");
      names.add(new Statement.TriggerName(name, ofTable ? objectName() : null));
    } while (eat(","));
    Statement rest = new Skipper(context).rest("DROP_TRIGGER", start);
    return new Statement.Ignored(
        "DROP_TRIGGER", List.of(), null, names, List.of(), null, start, rest.end());
  }

  /** Reads UNDROP. That of a schema, or of a table by its number, is marked. */
  Statement undrop() {
    int start = start();
    next();
    ObjectKindParser.skipModifiers(this);
    Skipper skipper = new Skipper(context);
    if (atAny("TABLE", "VIEW")
        && !at(1, "WITH")
        && !(at(1, "IDENTIFIER") && !at(3, Token.STRING))) {
      next();
      Name name = objectName();
      skipper.skipRest(Harmless.TABLE);
      return new Ddl.Undrop(name, start, end());
    }
    if (atAny("SCHEMA", "DATABASE") || skipper.listed(Harmless.OBJECT, 0) == 0) {
      in.markUnread("this UNDROP");
    }
    return skipper.rest("UNDROP", start);
  }

  private Ddl.Drop.@Nullable Kind kind() {
    return switch (key()) {
      case "TABLE", "VIEW", "SYNONYM", "STREAM" ->
          at(1, "LOG") && at(2, "ON") ? null : Ddl.Drop.Kind.TABLE;
      case "FUNCTION", "PROCEDURE", "PROC", "ROUTINE", "MACRO", "AGGREGATE" ->
          Ddl.Drop.Kind.ROUTINE;
      case "TYPE", "DOMAIN" -> at(1, "BODY") && in.is(2, Token.NAME) ? null : Ddl.Drop.Kind.TYPE;
      default -> null;
    };
  }
}
