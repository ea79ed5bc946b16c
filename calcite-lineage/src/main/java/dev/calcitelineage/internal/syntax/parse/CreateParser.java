package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Reads CREATE: tells the kinds of object apart, and reads the simple ones itself. */
final class CreateParser extends AbstractParser {
  CreateParser(ParserContext context) {
    super(context);
  }

  Statement create() {
    int start = start();
    Ddl.Mode mode = at("CREATE") ? Ddl.Mode.CREATE : Ddl.Mode.REPLACE;
    next();
    boolean replaces = at("OR", "REPLACE");
    if (eat("OR")) {
      expectAny("REPLACE", "ALTER", "REFRESH");
      eatIf(at("AND"), 2);
      mode = Ddl.Mode.REPLACE;
    }
    int mark = in.mark();
    boolean temporary = ObjectKindParser.skipModifiers(this);
    // Oracle's global temporary table is a lasting definition, shared by all files.
    temporary &=
        !(has(Feature.LASTING_GLOBAL_TEMPORARY) && peek(mark - in.mark()).equals("GLOBAL"));
    Statement code = context.procedural.create(mode, temporary, start);
    if (code != null) {
      return code;
    }
    List<Statement.ContainerName> emptied =
        replaces ? new SchemaParser(context).namesAhead() : List.of();
    String word = key();
    Statement made = object(mode, temporary, start);
    return emptied.isEmpty()
        ? made
        : new Ddl.Several(
            List.of(SchemaParser.emptying(String.join("_", "CREATE", word), emptied, made), made),
            start,
            end());
  }

  private Statement object(Ddl.Mode mode, boolean temporary, int start) {
    SchemaParser schemas = new SchemaParser(context);
    if (schemas.atCreateThatEnters()) {
      return schemas.create(start);
    }
    return switch (key()) {
      case "TABLE", "VIEW" ->
          at("VIEW", "LOG", "ON")
              ? ignored(start)
              : new CreateTableParser(context).table(mode, temporary, start);
      case "MODEL", "STREAM", "CORTEX" -> new CreateTableParser(context).derivedObject(mode, start);

      case "DOMAIN" -> domain(start);
      case "SYNONYM" -> synonym(start);
      case "INDEX" -> index(start);
      case "POLICY" -> policy(start);
      case "OPERATOR", "CAST" -> withFunction(start);
      case "SCHEMA" -> schema(start);
      case "JAVA" -> {
        while (!atAny(Token.BATCH, Token.EOF)) {
          next();
        }
        yield NodeFactory.ignored("CREATE_JAVA", start, end());
      }
      default -> ignored(start);
    };
  }

  private Statement ignored(int start) {
    return ObjectKindParser.ignored(this, "CREATE", start);
  }

  /** An operator or a cast, with the function that each use of it runs. */
  private Statement withFunction(int start) {
    String kind = String.join("_", "CREATE", key());
    boolean group = atAny(1, "CLASS", "FAMILY");
    int mark = in.mark();
    new Skipper(context).skipRest();
    int past = in.mark();
    Name function = null;
    for (in.reset(mark); function == null && in.mark() < past; next()) {
      if (eat("FUNCTION", "=")
          || eat("PROCEDURE", "=")
          || eat("WITH", "FUNCTION")
          || (at("USING") && in.is(1, Token.NAME) && !group && eat("USING"))) {
        function = objectName();
      }
    }
    in.reset(past);
    return new Statement.Ignored(kind, List.of(), function, start, end());
  }

  private Statement domain(int start) {
    next();
    eat("IF", "NOT", "EXISTS");
    Name name = objectName();
    eat("AS");
    TypeName type = at("(") ? NodeFactory.namedType("domain", start, end()) : type();
    new Skipper(context).skipRest();
    return new Ddl.CreateType(name, type, start, end());
  }

  /** A public synonym is one in the schema PUBLIC, as Oracle's catalog has it. */
  private Statement synonym(int start) {
    boolean shared = at(-1, "PUBLIC");
    next();
    eat("IF", "NOT", "EXISTS");
    Name name = shared ? AlterParser.inSchema(implied("PUBLIC"), objectName()) : objectName();
    skipTo("FOR");
    next();
    return new Ddl.CreateSynonym(name, objectName(), start, end());
  }

  private Statement index(int start) {
    boolean unique = at(-1, "UNIQUE") || at(-2, "UNIQUE");
    skipTo("ON");
    next();
    eatIf(atAny("ONLY", "TABLE", "CLUSTER") && in.is(1, Token.NAME), 1);
    TableClauses clauses = new TableClauses(objectName());
    ColumnDefinitionParser columns = new ColumnDefinitionParser(context, clauses);
    Skipper skipper = new Skipper(context);
    boolean keyed = false;
    while (!skipper.atEnd(false)) {
      if (at("(")
          && !at(1, "ALL")
          && (atAny(-1, "INCLUDE", "STORING") || (!keyed && !at(-1, "WITH")))) {
        clauses.inKey = unique && !keyed;
        columns.mentionKeys();
        keyed = true;
      } else if (eat("WHERE")) {
        clauses.inKey = unique;
        columns.mentioning();
      } else {
        skipOne();
      }
    }
    return new Statement.Ignored("CREATE_INDEX", clauses.mentionsWithKeys(), start, end());
  }

  private Statement policy(int start) {
    skip(2);
    if (!eat("ON") || atAny("CATALOG", "SCHEMA", "TABLE")) {
      return new Skipper(context).rest("CREATE_POLICY", start);
    }
    TableClauses clauses = new TableClauses(objectName());
    ColumnDefinitionParser columns = new ColumnDefinitionParser(context, clauses);
    while (!atTerminator()) {
      if (eat("USING") || eat("CHECK")) {
        columns.mentioning();
      } else {
        skipOne();
      }
    }
    return new Statement.Ignored("CREATE_POLICY", clauses.mentions, start, end());
  }

  /** A schema, whose elements are defined in it. */
  private Statement schema(int start) {
    next();
    eat("IF", "NOT", "EXISTS");
    eat("AUTHORIZATION");
    Identifier schema = at(Token.STRING) ? context.names.word() : objectName().last();
    eatIf(at("AUTHORIZATION"), 2);
    List<Statement> elements = new ArrayList<>();
    while ((atAny("CREATE", "GRANT")
            && !at("CREATE", "SCHEMA")
            && !has(Feature.OPTIONAL_SEMICOLONS))
        || (at("CREATE") && atAny(1, "TABLE", "VIEW"))) {
      elements.add(context.statements.one(null));
    }
    if (elements.isEmpty()) {
      return new Skipper(context).restOfContainer("CREATE_SCHEMA", start);
    }
    elements.add(0, NodeFactory.ignored("CREATE_SCHEMA", start, end()));
    elements.add(
        1, new Statement.Use(null, List.of(schema), Statement.Use.Kind.ENTER, start, end()));
    elements.add(new Statement.Use(null, null, Statement.Use.Kind.LEAVE, start, end()));
    return new Ddl.Several(elements, start, end());
  }
}
