package dev.calcitelineage.internal.syntax.procedural;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.SyntaxError;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.parse.ClientCommandParser;
import dev.calcitelineage.internal.syntax.parse.NodeFactory;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the statements of a body. One that cannot be read becomes invalid, and the rest are kept.
 */
public final class StatementListParser extends AbstractBodyParser {
  public StatementListParser(ParserContext context) {
    super(context);
  }

  /** Statements up to a word that closes or divides their block. */
  List<Statement> inBlock() {
    boolean outer = context.inBody;
    context.inBody = true;
    List<Statement> statements = new ArrayList<>();
    DirectiveBranches directives =
        has(Feature.CONDITIONAL_COMPILATION) ? new DirectiveBranches(context) : null;
    while (true) {
      eatAll(";");
      if (directives != null) {
        directives.apply(statements);
      }
      if (atClose()) {
        break;
      }
      int mark = in.mark();
      add(statements);
      if (in.hasDroppedBranch()) {
        new ElseBranchParser(context)
            .complete(statements, mark, (other, read) -> new StatementListParser(other).add(read));
      }
    }
    context.inBody = outer;
    return statements;
  }

  /** Reads statements up to a word that closes or divides their block, and gives them as one. */
  Statement branch() {
    int start = start();
    List<Statement> statements = inBlock();
    return NodeFactory.sequence(statements, start, Math.max(start, end()));
  }

  /** Statements up to the end of the text or batch. */
  public List<Statement> toEnd(boolean procedural) {
    boolean outer = context.inBody;
    context.inBody = procedural;
    List<Statement> statements = new ArrayList<>();
    for (eatAll(";");
        !atAny(Token.EOF, Token.BATCH)
            && !(outer != procedural && in.source().isScript() && atOwnBatch());
        eatAll(";")) {
      add(statements);
    }
    context.inBody = outer;
    return statements;
  }

  /** A T-SQL routine cannot hold another, so one that follows shows that a GO is missing. */
  private boolean atOwnBatch() {
    return atAny("CREATE", "ALTER")
        && atAny(at(1, "OR") ? 3 : 1, "PROC", "PROCEDURE", "FUNCTION", "VIEW", "TRIGGER");
  }

  /** The one statement that T-SQL's IF and WHILE, or a handler, govern. */
  Statement single() {
    boolean outer = context.inBody;
    context.inBody = true;
    int start = start();
    List<Statement> statements = new ArrayList<>(1);
    if (atClose()) {
      throw in.expected("a statement");
    }
    add(statements);
    context.inBody = outer;
    return NodeFactory.sequence(statements, start, end());
  }

  private boolean atClose() {
    return switch (key()) {
      case Token.EOF, Token.BATCH -> true;
      case "ELSE", "WHEN" -> !has(Feature.OPTIONAL_SEMICOLONS);
      case "END" -> !at(1, "CONVERSATION");
      case "ELSIF", "ELSEIF", "EXCEPTION", "UNTIL" -> !at(1, ":=");
      default -> false;
    };
  }

  private void add(List<Statement> statements) {
    int mark = in.mark();
    int depth = context.nesting.depth();
    boolean inBody = context.inBody;
    try {
      if (at(Token.COMMAND)) {
        Statement command = new ClientCommandParser(context).inBody();
        if (command != null) {
          statements.add(command);
        }
        return;
      }
      Identifier label = label(statements);
      if (label == null || !(atClose() || language.labelsStandAlone())) {
        Statement statement = context.statements.one(label);
        context.statements.expectEnd();
        statements.add(statement);
      }
    } catch (SyntaxError error) {
      if (error.isOverLimit()) {
        throw error;
      }
      context.nesting.unwind(depth);
      context.inBody = inBody;
      statements.add(new ErrorRecovery(context).skip(mark, error));
    }
  }

  /** Reads any labels, adds those that a GOTO can reach, and gives the last. */
  private @Nullable Identifier label(List<Statement> statements) {
    Identifier label = null;
    while (language.atLabel()) {
      int start = start();
      boolean angles = eat("<<");
      label = context.names.word();
      expect(angles ? ">>" : ":");
      if (language.hasGoto()) {
        statements.add(new Procedural.Label(label, start, end()));
      }
    }
    return label;
  }

  /** One statement at top level, with its label. */
  public Statement labelled() {
    int start = start();
    if (!at("<<") && !at(1, ":")) {
      return context.statements.one(null);
    }
    List<Statement> labels = new ArrayList<>();
    Identifier label = label(labels);
    return label != null && language.labelsStandAlone()
        ? NodeFactory.sequence(labels, start, end())
        : context.statements.one(label);
  }

  /** Reads the one statement that is the body of a routine, trigger or job. */
  Statement body() {
    context.inModule = true;
    boolean outer = context.inBody;
    context.inBody = true;
    Statement body = labelled();
    context.inBody = outer;
    return body;
  }
}
