package dev.calcitelineage.internal.syntax.procedural;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.SyntaxError;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.parse.AbstractParser;
import dev.calcitelineage.internal.syntax.parse.IntoCollector;
import dev.calcitelineage.internal.syntax.parse.NodeFactory;
import dev.calcitelineage.internal.syntax.parse.ParameterParser;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.parse.Skipper;
import dev.calcitelineage.internal.syntax.tree.Catches;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads declarations of variables, cursors, handlers and local types, in a DECLARE section or as
 * statements.
 */
final class DeclarationParser extends AbstractBodyParser {
  DeclarationParser(ParserContext context) {
    super(context);
  }

  static boolean atHandler(AbstractParser parser) {
    return parser.at(1, "HANDLER") && parser.atAny("CONTINUE", "EXIT", "UNDO");
  }

  /** Declarations, each with its semicolon, up to what follows them. */
  List<Statement> section() {
    List<Statement> declarations = new ArrayList<>();
    boolean outer = context.inBody;
    for (eatAll(";", "DECLARE"); !atEndOfSection(); eatAll(";", "DECLARE")) {
      int mark = in.mark();
      int depth = context.nesting.depth();
      context.inBody = true;
      IntoCollector outerInto = context.into;
      context.into = new IntoCollector();
      try {
        int start = start();
        int level = context.nesting.enterStatement();
        entry(declarations);
        context.nesting.leaveStatement(level);
        context.into.expectEmpty(start);
        if (!atTerminator()) {
          throw in.expected("';'");
        }
        if (in.hasDroppedBranch()) {
          new ElseBranchParser(context)
              .complete(
                  declarations, mark, (other, read) -> new DeclarationParser(other).entry(read));
        }
      } catch (SyntaxError error) {
        if (error.isOverLimit()) {
          throw error;
        }
        context.nesting.unwind(depth);
        context.inBody = true;
        declarations.add(new ErrorRecovery(context).skip(mark, error));
      } finally {
        context.into = outerInto;
      }
    }
    context.inBody = outer;
    return declarations;
  }

  private boolean atEndOfSection() {
    return atTerminator()
        || atAny("BEGIN", "END", "SELECT", "WITH", "CREATE")
        || (atAny("BEFORE", "AFTER", "INSTEAD") && atAny(1, "STATEMENT", "EACH", "OF"))
        || language.atStatementAfterDeclarations();
  }

  private void entry(List<Statement> declarations) {
    int start = start();
    if (language.declaration(declarations)) {
      return;
    }
    if (at("PRAGMA") || at(1, "EXCEPTION")) {
      new Skipper(context).skipRest();
    } else if (atAny("TYPE", "SUBTYPE") && at(2, "IS")) {
      next();
      Name name = name();
      next();
      declarations.add(new Ddl.CreateType(name, type(), start, end()));
      new Skipper(context).skipRest();

    } else {
      variables(start, declarations);
    }
  }

  /** What follows DECLARE where that is a statement. */
  Statement statement(int start) {
    List<Statement> declarations = new ArrayList<>(1);
    eat("OR", "REPLACE");
    eatIf(
        (atAny("VARIABLE", "VAR")
                && in.is(1, Token.NAME)
                && !at(1, "DEFAULT")
                && !in.is(2, Token.TERMINATOR))
            || (at("VARIABLE") && has(Feature.DECLARE_VARIABLE)),
        1);
    do {
      variables(declarations.isEmpty() ? start : start(), declarations);
    } while (eat(","));
    return declarations.isEmpty()
        ? NodeFactory.ignored("DECLARE", start, end())
        : NodeFactory.sequence(declarations, start, end());
  }

  private void variables(int start, List<Statement> declarations) {
    if (atHandler(this)) {
      declarations.add(handler(start));
      return;
    }
    List<Identifier> names = new ArrayList<>(1);
    do {
      names.add(name().last());
    } while (eat(","));
    if (at("CONDITION") && (at(1, "FOR") || in.is(1, Token.TERMINATOR))) {
      new Skipper(context).skipRest();
      return;
    }
    eat("AS");
    eatAll("BINARY", "INSENSITIVE", "ASENSITIVE", "NO", "SCROLL");
    if (at("CURSOR")
        && (!names.get(0).name().startsWith("@")
            || atAny(1, "FOR", "LOCAL", "GLOBAL", "FAST_FORWARD", "FORWARD_ONLY"))) {
      next();
      cursor(names.get(0), start, declarations);
      return;
    }
    if (eat("ALIAS", "FOR")) {
      declarations.add(
          new Procedural.Declare(names.get(0), null, expression(), true, start, end()));
      return;
    }
    eatIf(at("CONSTANT") && in.is(1, Token.NAME), 1);
    boolean rows = at("RESULTSET");
    TypeName type =
        at(-1, "BINARY")
            ? NodeFactory.namedType("binary", start, end())
            : atName() && !at("DEFAULT") ? type() : null;
    while (!atAny(":=", "=", "DEFAULT") && atAny("NOT", "NULL", "COLLATE", "RANGE", "(")) {
      skipOne();
      eatIf(at(-1, "COLLATE"), 1);
      eatIf(at(-1, "RANGE"), 3);
    }
    boolean valued = eatAny(":=", "=", "DEFAULT");
    int end = end();
    Statement resultSet =
        valued ? language.resultSet(NodeFactory.name(names.get(0), start, end), start) : null;
    if (resultSet != null) {
      declarations.add(new Procedural.Declare(names.get(0), type, null, false, start, end));
      declarations.add(resultSet);
      return;
    }
    Expr value = valued ? language.value() : null;
    if (rows && value instanceof Expr.Subquery subquery) {
      value = NodeFactory.tableArgument(subquery.query());
    }
    for (Identifier name : names) {
      declarations.add(new Procedural.Declare(name, type, value, false, start, end()));
    }
  }

  /** Adds the cursor whose name was just read, unless it is declared without a query. */
  void cursor(Identifier name, int start, List<Statement> declarations) {
    List<Ddl.Parameter> parameters = at("(") ? new ParameterParser(context).declared() : List.of();
    TypeName row = eat("RETURN") ? type() : null;
    while (!eatAny("FOR", "IS")) {
      if (atTerminator()) {
        return;
      }
      skipOne();
    }
    // Snowflake's cursor may run over a result set.
    Query query =
        context.queries.atQueryInParentheses(0) || !atName() || atAny("INSERT", "UPDATE", "DELETE")
            ? context.statements.queryOrWrite()
            : Query.Select.all(NodeFactory.table(name()));
    declarations.add(new Procedural.DeclareCursor(name, parameters, row, query, start, end()));
  }

  private Statement handler(int start) {
    boolean continues = at("CONTINUE");
    skip(2);
    expect("FOR");
    Catches catches = Catches.ROW_COUNT;
    do {
      catches = catches.or(new BlockParser(context).condition());
    } while (eat(","));
    return new Procedural.Handler(
        catches, continues, new StatementListParser(context).single(), start, end());
  }

  /** GET DIAGNOSTICS. Only the count of rows depends on any table. */
  Statement diagnostics() {
    int start = start();
    skipTo("DIAGNOSTICS");
    next();
    eatIf(at("CONDITION") && !at(1, "="), 2);
    List<Statement> assignments = new ArrayList<>();
    do {
      int at = assignments.isEmpty() ? start : start();
      Name target = name();
      expectAny("=", ":=");
      int item = start();
      boolean count = context.names.word().lower().equals("row_count");
      Expr value =
          count
              ? new Name(
                  List.of(Identifier.loose("SQL"), Identifier.loose("%rowcount")), item, end())
              : NodeFactory.nullLiteral(item, end());
      assignments.add(new Procedural.Assign(List.of(target), List.of(), value, at, end()));
    } while (eat(","));
    return NodeFactory.sequence(assignments, start, end());
  }
}
