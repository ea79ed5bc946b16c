package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.ClientVariables;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads SET and USE: assignments, the search path, and settings with no bearing on lineage. */
public final class SettingParser extends AbstractParser {
  private static final String AUTO_MERGE = "spark.databricks.delta.schema.autoMerge.enabled";

  public SettingParser(ParserContext context) {
    super(context);
  }

  Statement use() {
    int start = start();
    next();
    if (atAny("ROLE", "WAREHOUSE", "SECONDARY", "MODULES", "CONNECTION")
        && !in.is(1, Token.TERMINATOR)) {
      return new Skipper(context).rest("USE", start);
    }
    boolean keyword =
        !in.is(1, Token.TERMINATOR)
            && !at(1, ".")
            && !has(Feature.BARE_USE)
            && atAny("DATABASE", "CATALOG", "SCHEMA", "NAMESPACE");
    boolean database =
        keyword
            ? at("CATALOG") || (at("DATABASE") && !has(Feature.DATABASE_IS_SCHEMA))
            : has(Feature.USE_DATABASE);
    eatIf(keyword, 1);
    return target(database, start);
  }

  private Statement target(boolean database, int start) {
    List<Identifier> parts = at(Token.STRING) ? List.of(implied(string())) : objectName().parts();
    return use(parts, database, start, end());
  }

  /** Enters the schema of that name, or with {@code database} and one part, the database. */
  static Statement use(List<Identifier> parts, boolean database, int start, int end) {
    Identifier last = parts.get(parts.size() - 1);
    if (parts.size() > 1) {
      return new Statement.Use(parts.get(parts.size() - 2), List.of(last), start, end);
    }
    return database
        ? new Statement.Use(last, null, start, end)
        : new Statement.Use(null, List.of(last), start, end);
  }

  Statement set() {
    int start = start();
    next();
    if (has(Feature.SQL_MODES) || has(Feature.QUOTED_IDENTIFIER_SETTING)) {
      new TextModeParser(context).lookAhead();
    }

    if (atAny("SESSION", "LOCAL") && atAny(1, "SEARCH_PATH", "SCHEMA")) {
      next();
    }
    if (eat("SEARCH_PATH")
        || (at("SCHEMA") && !(context.inBody && at(1, "=")) && eat("SCHEMA"))
        || eat("CURRENT", "SCHEMA")) {
      return new Statement.Use(null, searchPath(), start, end());
    }
    Identifier role = role();
    if (role != null) {
      Statement rest = new Skipper(context).rest("SET", start);
      return new Statement.Ignored(
          "SET", List.of(), null, List.of(), List.of(), role, start, rest.end());
    }
    if (at("CATALOG") && !at(1, "=") && eat("CATALOG")) {
      return target(true, start);
    }
    if (at(Token.VARIABLE)
        && in.identifier().lower().equals("@@dataset_id")
        && at(2, Token.STRING)) {
      skip(2);
      return target(false, start);
    }
    if (at("ROWCOUNT", Token.VARIABLE)) {
      in.markUnread("the limit that ROWCOUNT puts on later statements");
    }
    if (at("CONTEXT_INFO") && !at(1, "=")) {
      return contextInfo(start);
    }
    boolean declared = (in.is(1, Token.WORD) || at(1, "(")) && eatAny("VAR", "VARIABLE");
    if (declared || at(Token.VARIABLE) || atAssignment()) {
      return assignments(start);
    }
    return has(Feature.PROPERTY_SET) ? property(start) : new Skipper(context).rest("SET", start);
  }

  /** Reads the role of SET ROLE or SET SESSION AUTHORIZATION, if that is there. */
  private @Nullable Identifier role() {
    int words = at("LOCAL") || (at("SESSION") && !at(1, "AUTHORIZATION")) ? 1 : 0;
    if (at(words, "ROLE")) {
      words += at(words + 1, "TO") ? 2 : 1;
    } else if (at(words, "SESSION") && at(words + 1, "AUTHORIZATION")) {
      words += 2;
    } else {
      return null;
    }
    if (!in.is(words, Token.NAME) && !at(words, Token.STRING)) {
      return null;
    }
    skip(words);
    return at(Token.STRING) ? Identifier.of(string(), true, in.dialect()) : identifier();
  }

  /** T-SQL's CONTEXT_INFO is kept in the session's context, as the value that has no key. */
  private Statement contextInfo(int start) {
    next();
    Expr key = new Expr.Literal(Expr.Literal.Kind.STRING, "", start, start);
    List<Item> arguments = NodeFactory.items(List.of(key, operand()));
    Name setter = NodeFactory.name(implied("sp_set_session_context"), start, start);
    return new Procedural.Call(setter, arguments, List.of(), false, start, end());
  }

  private boolean atAssignment() {
    boolean allowed =
        context.inBody
            ? !has(Feature.SET_IS_SETTING)
            : has(Feature.SCRIPT_VARIABLES) || has(Feature.DOLLAR_VARIABLES);
    return allowed
        && (at("(")
            || (atName()
                && atAny(1, "=", ":=", ".")
                && !(has(Feature.PROPERTY_SET) && at(3, "."))));
  }

  /** Reads the schemas that follow {@code search_path}; none, for the default path. */
  public List<Identifier> searchPath() {
    eatAny("TO", "=");
    List<Identifier> path = new ArrayList<>();
    if (eat("DEFAULT") || eat("FROM", "CURRENT")) {
      return path;
    }
    do {
      if (at(Token.STRING)) {
        for (String schema :
            Splitter.on(',').trimResults(Whitespace.ANY).omitEmptyStrings().split(string())) {
          path.add(Identifier.of(schema, true, in.dialect()));
        }
      } else {
        path.add(identifier());
      }
    } while (eat(","));
    return path;
  }

  private Statement assignments(int start) {
    List<Statement> statements = new ArrayList<>(1);
    boolean together = has(Feature.SET_ASSIGNS_LAST) && !context.inBody;
    Set<String> assigned = new HashSet<>();
    boolean readsAssigned = false;
    do {
      eatIf(atAny("GLOBAL", "SESSION", "PERSIST", "LOCAL") && in.is(1, Token.NAME), 1);
      int mark = in.mark();
      Statement one = assignment(statements.isEmpty() ? start : start());
      statements.add(one);
      if (together && one instanceof Procedural.Assign assign) {
        readsAssigned |= !assigned.isEmpty() && namesAny(mark + 1, assigned);
        assigned.add(assign.targets().get(0).last().lower());
      }
    } while (eat(","));
    return readsAssigned
        ? asOne(statements, start)
        : NodeFactory.sequence(statements, start, end());
  }

  /** Whether one of those variables stands between a mark and here. */
  private boolean namesAny(int from, Set<String> variables) {
    int end = in.mark();
    boolean found = false;
    for (in.reset(from); in.mark() < end; next()) {
      found |= at(Token.VARIABLE) && variables.contains(in.identifier().lower());
    }
    return found;
  }

  /** One assignment of a row of all the values, none of which sees another. */
  private Statement asOne(List<Statement> statements, int start) {
    List<Name> targets = new ArrayList<>();
    List<Item> values = new ArrayList<>();
    for (Procedural.Assign assign : Iterables.filter(statements, Procedural.Assign.class)) {
      Name target = assign.targets().get(0);
      targets.add(target);
      values.add(new Item(assign.value(), target.last()));
    }
    return new Procedural.Assign(
        targets, List.of(), new Expr.Row(values, start, end()), start, end());
  }

  private Statement assignment(int start) {
    List<Name> targets = context.names.oneOrGroup();
    if (targets.isEmpty()) {
      throw in.expected("a variable");
    }
    Name first = targets.get(0);
    if (at("(") && !first.isSimple()) {
      Name variable = NodeFactory.qualifier(first);
      return new Procedural.Assign(
          List.of(variable), List.of(), AssignmentParser.mutation(this, variable), start, end());
    }
    if (eat("=", "CURSOR")) {
      skipTo("FOR");
      next();
      return new Procedural.Open(first, List.of(), NodeFactory.statement(query()), start, end());
    }
    // Only a system variable can be set to this reserved word.
    if (eat("=", "ON")) {
      return NodeFactory.ignored("SET", start, end());
    }
    // In a block, := assigns one of the block's own variables.
    boolean ofSession = has(Feature.DOLLAR_VARIABLES) && (!context.inBody || at("="));
    Expr value =
        eat("TO") || (at("=", "SELECT") && eat("="))
            ? context.procedural.value()
            : AssignmentParser.value(this, first);
    if (ofSession) {
      List<Name> session = new ArrayList<>();
      for (Name target : targets) {
        List<Identifier> parts = new ArrayList<>(target.parts());
        parts.set(0, implied("$" + parts.get(0).name()));
        session.add(new Name(parts, target.start(), target.end()));
        if (!target.isSimple()
            && !(value instanceof Expr.Literal)
            && !(value instanceof Expr.Default)) {
          in.markUnread("what other sessions take from this schema variable");
        }
      }
      targets = session;
      remember(session, NodeFactory.fields(value));
    }
    return new Procedural.Assign(targets, List.of(), value, start, end());
  }

  /** Keeps the constants of session variables, so that IDENTIFIER of one is a name like any. */
  private void remember(List<Name> targets, List<Expr> values) {
    ClientVariables known = in.source().variables();
    for (int i = 0; i < targets.size(); i++) {
      String name = targets.get(i).last().name();
      String text =
          values.size() == targets.size() && !context.inBody && targets.get(i).isSimple()
              ? context.names.constant(values.get(i))
              : null;
      known = text == null ? known.without(name) : known.with(Map.of(name, text));
    }
    in.source().setVariables(known);
  }

  /**
   * Reads {@code SET key=any text}, whose value is not SQL, and makes the key a client variable.
   */
  private Statement property(int start) {
    int mark = in.mark();
    while (!atTerminator() && !at("=")) {
      next();
    }
    String key = in.textFrom(mark);
    if (key.equalsIgnoreCase("PATH") && has(Feature.DECLARE_VARIABLE)) {
      in.markUnread("SET PATH");
    }
    if (eat("=")) {
      mark = in.mark();
      while (!atTerminator()
          && !(in.lineBreaks() > 0 && StatementBoundary.atNewStatementLine(this))) {
        next();
      }
      in.source().setVariables(in.source().variables().with(Map.of(key, in.textFrom(mark))));
    }
    return NodeFactory.ignored("SET", start, end());
  }

  /** Reads RESET, which takes back the setting that it names, or else all of Spark's. */
  Statement reset() {
    int start = start();
    next();
    int mark = in.mark();
    boolean all = atTerminator();
    Statement statement = new Skipper(context).rest("RESET", start);
    ClientVariables known = in.source().variables();
    for (String key : all ? Set.copyOf(known.asMap().keySet()) : Set.of(in.textFrom(mark))) {
      known = key.startsWith("spark.") ? known.without(key) : known;
    }
    in.source().setVariables(known);
    return statement;
  }

  /**
   * Whether a write may add columns, by the clause that it reads here or by the session's setting.
   */
  static boolean eatEvolution(AbstractParser parser) {
    return parser.eat("WITH", "SCHEMA", "EVOLUTION")
        || "true".equalsIgnoreCase(parser.in.source().variables().get(AUTO_MERGE));
  }
}
