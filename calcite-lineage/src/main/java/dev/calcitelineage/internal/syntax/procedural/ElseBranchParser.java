package dev.calcitelineage.internal.syntax.procedural;

import dev.calcitelineage.internal.syntax.lex.TokenCursor;
import dev.calcitelineage.internal.syntax.parse.AbstractParser;
import dev.calcitelineage.internal.syntax.parse.NodeFactory;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a statement or declaration a second time where a {@code $IF} inside it has a {@code $ELSE},
 * which the lexer passed over.
 */
final class ElseBranchParser extends AbstractParser {
  ElseBranchParser(ParserContext context) {
    super(context);
  }

  /** Joins the last of the statements, which starts at a mark, with its other reading. */
  void complete(
      List<Statement> statements, int mark, BiConsumer<ParserContext, List<Statement>> reader) {
    TokenCursor again = in.withElseBranches(mark);
    int dropped = in.takeDroppedBranch();

    Statement both = null;
    if (again != null && !statements.isEmpty()) {
      ParserContext other = context.over(again);
      other.inBody = true;
      List<Statement> read = new ArrayList<>();
      reader.accept(other, read);
      boolean whole = read.size() == 1 && again.takeDroppedBranch() < 0;
      both = whole ? either(statements.get(statements.size() - 1), read.get(0)) : null;
    }
    if (both != null) {
      statements.set(statements.size() - 1, both);
    } else {
      statements.add(
          new Statement.Invalid(
              "this branch of $IF could not be read; make each branch a whole statement",
              dropped,
              false,
              dropped,
              dropped));
    }
  }

  /** Null for a declaration other than a cursor's, of which a block can hold only one. */
  private static @Nullable Statement either(Statement first, Statement second) {
    int start = first.start();
    int end = first.end();
    if (first instanceof Procedural.DeclareCursor a
        && second instanceof Procedural.DeclareCursor b) {
      Query union =
          new Query.SetOperation(
              Query.SetOperation.Kind.UNION,
              null,
              List.of(a.query(), b.query()),
              List.of(true),
              a.query().start(),
              a.query().end());
      return new Procedural.DeclareCursor(a.name(), a.parameters(), a.row(), union, start, end);
    }
    return first instanceof Procedural.Declare
            || first instanceof Procedural.DeclareCursor
            || first instanceof Ddl
        ? null
        : new Procedural.If(
            List.of(NodeFactory.nullLiteral(start, start)), List.of(first, second), start, end);
  }
}
