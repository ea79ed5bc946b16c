package dev.calcitelineage.internal.syntax.procedural;

import com.google.common.base.Ascii;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.parse.AbstractParser;
import dev.calcitelineage.internal.syntax.parse.NodeFactory;
import dev.calcitelineage.internal.syntax.parse.ParserContext;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Procedural;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes an IF of the whole statements between PL/SQL's {@code $IF} and {@code $END}. The lexer
 * passes the directives, and read in turn a later branch would undo what an earlier one assigns.
 */
final class DirectiveBranches extends AbstractParser {
  /** A directive, or else a comment or a string in which none counts. */
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?is)--[^\\n]*+|/\\*.*?\\*/|'[^']*+'|\\$error\\b.*?\\$end\\b|(?<![\\w$])\\$(if|elsif|else|end)\\b");

  /** An open {@code $IF}: where each of its branches starts in the list of statements. */
  private static final class Choice {
    final List<Integer> starts = new ArrayList<>(2);
    boolean hasElse;
  }

  private final Deque<Choice> open = new ArrayDeque<>(0);

  DirectiveBranches(ParserContext context) {
    super(context);
  }

  /** Applies the directives before the current token to the statements that were read so far. */
  void apply(List<Statement> statements) {
    int mark = in.mark();
    if (at(Token.EOF) || mark < 2) {
      return;
    }
    next();
    String text = in.textFrom(mark - 1);
    in.reset(mark);
    if (text.indexOf('$') < 0) {
      return;
    }
    for (Matcher found = DIRECTIVE.matcher(text); found.find(); ) {
      String word = found.group(1);
      if (word != null) {
        apply(Ascii.toLowerCase(word), statements);
      }
    }
  }

  private void apply(String directive, List<Statement> statements) {
    if (directive.equals("if")) {
      open.push(new Choice());
    }
    Choice choice = open.peek();
    if (choice == null) {
      return;
    }
    choice.starts.add(statements.size());
    choice.hasElse |= directive.equals("else");
    if (directive.equals("end")) {
      close(open.pop(), statements);
    }
  }

  private static void close(Choice choice, List<Statement> statements) {
    List<Statement> inside = statements.subList(choice.starts.get(0), statements.size());
    if (inside.isEmpty()) {
      return;
    }
    int start = inside.get(0).start();
    int end = inside.get(inside.size() - 1).end();
    List<Statement> branches = new ArrayList<>();
    for (int i = 1; i < choice.starts.size(); i++) {
      branches.add(
          NodeFactory.sequence(
              List.copyOf(statements.subList(choice.starts.get(i - 1), choice.starts.get(i))),
              start,
              end));
    }
    inside.clear();
    List<Expr> unknown =
        Collections.nCopies(
            branches.size() - (choice.hasElse ? 1 : 0), NodeFactory.nullLiteral(start, start));
    statements.add(new Procedural.If(unknown, branches, start, end));
  }
}
