package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.lex.TokenCursor;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/**
 * The base of every parser: each reads one part of the grammar from the cursor of its {@link
 * ParserContext}. {@code at} tests the next tokens, {@code eat} consumes them if they match, and
 * {@code expect} fails unless they do. Several keys mean a sequence, except in the {@code Any}
 * forms, where they mean a choice. Parsers that few statements need are made where they are used.
 */
public abstract class AbstractParser {
  public final ParserContext context;
  public final TokenCursor in;
  private final Grammar grammar;

  protected AbstractParser(ParserContext context) {
    this.context = context;
    in = context.tokens;
    grammar = in.grammar();
  }

  public final boolean has(Feature feature) {
    return grammar.has(feature);
  }

  public final String key() {
    return in.key();
  }

  public final String peek(int distance) {
    return in.peek(distance);
  }

  public final void next() {
    in.next();
  }

  public final void skip(int count) {
    for (int i = 0; i < count; i++) {
      in.next();
    }
  }

  public final int start() {
    return in.start();
  }

  public final int end() {
    return in.end();
  }

  public final boolean at(String key) {
    return in.at(key);
  }

  public final boolean at(int distance, String key) {
    return in.peek(distance) == key;
  }

  public final boolean at(String first, String second) {
    return in.at(first) && at(1, second);
  }

  public final boolean at(String first, String second, String third) {
    return at(first, second) && at(2, third);
  }

  public final boolean atAny(String... keys) {
    return isAny(in.key(), keys);
  }

  public final boolean atAny(int distance, String... keys) {
    return isAny(in.peek(distance), keys);
  }

  private static boolean isAny(String found, String[] keys) {
    for (String key : keys) {
      if (found == key) {
        return true;
      }
    }
    return false;
  }

  public final boolean eat(String key) {
    if (!in.at(key)) {
      return false;
    }
    in.next();
    return true;
  }

  public final boolean eat(String first, String second) {
    return eatIf(at(first, second), 2);
  }

  public final boolean eat(String first, String second, String third) {
    return eatIf(at(first, second, third), 3);
  }

  public final boolean eatAny(String... keys) {
    return eatIf(atAny(keys), 1);
  }

  public final boolean eatIf(boolean found, int count) {
    if (found) {
      skip(count);
    }
    return found;
  }

  /** Reads any number of the keys, in any order. */
  public final void eatAll(String... keys) {
    while (atAny(keys)) {
      next();
    }
  }

  public final void expect(String key) {
    if (!in.at(key)) {
      throw in.expected(Character.isLetter(key.charAt(0)) ? key : "'" + key + "'");
    }
    in.next();
  }

  public final void expect(String first, String second) {
    expect(first);
    expect(second);
  }

  public final void expectAny(String... keys) {
    if (!eatAny(keys)) {
      throw in.expected(String.join(" or ", keys));
    }
  }

  /** Reads the comma before one more element of a list. */
  public final boolean more() {
    return eat(",") && !(at(")") && has(Feature.TRAILING_COMMAS));
  }

  public final boolean atTerminator() {
    return in.is(Token.TERMINATOR);
  }

  public final boolean atName() {
    return in.is(Token.NAME);
  }

  /**
   * Passes one token, or all up to the partner of an opening bracket. A query there is marked as
   * unread.
   */
  public final void skipOne() {
    int depth = 0;
    do {
      if (atTerminator() || at(Token.BAD)) {
        throw in.expected(depth > 0 ? "')'" : "more");
      }
      if (at("(") || at("[") || at("{")) {
        depth++;
      } else if ((at(")") || at("]") || at("}")) && --depth < 0) {
        throw in.expected("the end of the statement");
      } else if (atDataStatement()) {
        in.markUnread("the " + key() + " inside this statement");
      }
      if (context.passed == null) {
        next();
      } else {
        context.passed.pass(this);
      }
    } while (depth > 0);
  }

  /** Whether a query or a write opens here, and no privilege or event of the same name. */
  private boolean atDataStatement() {
    return at("SELECT")
        ? !atAny(1, "ON", "ANY", ",", "TO", ")", "USING", "OR") && !in.is(1, Token.TERMINATOR)
        : ((at("INSERT") || at("MERGE")) && at(1, "INTO"))
            || at("DELETE", "FROM")
            || (at("UPDATE") && at(2, "SET") && !at(-1, "ON"));
  }

  /** Passes a group in parentheses, if one is there. */
  public final boolean skipGroup() {
    boolean found = at("(");
    if (found) {
      skipOne();
    }
    return found;
  }

  /** Passes all before one of some keys, outside brackets. */
  public final void skipTo(String... keys) {
    while (!atAny(keys)) {
      if (atTerminator()) {
        throw in.expected(Character.isLetter(keys[0].charAt(0)) ? keys[0] : "'" + keys[0] + "'");
      }
      skipOne();
    }
  }

  public final String string() {
    if (!at(Token.STRING)) {
      throw in.expected("a string");
    }
    String value = in.text();
    next();
    return value;
  }

  public final Expr expression() {
    return context.expressions.above(0);
  }

  /** An expression with no comparison or logic outside parentheses. */
  public final Expr operand() {
    return context.expressions.above(Token.COMPARISON);
  }

  public final List<Expr> expressions() {
    List<Expr> list = new ArrayList<>();
    do {
      list.add(expression());
    } while (more());
    return list;
  }

  /** Reads a list of expressions in parentheses, which may be empty. */
  public final List<Expr> expressionGroup() {
    expect("(");
    List<Expr> list = at(")") ? List.of() : expressions();
    expect(")");
    return list;
  }

  public final Identifier identifier() {
    return context.names.plain();
  }

  public final Name name() {
    return context.names.dotted();
  }

  /** The name of a table, routine or other object of a schema. */
  public final Name objectName() {
    return context.names.ofObject();
  }

  public final TypeName type() {
    return context.types.read();
  }

  public final Query query() {
    return context.queries.read();
  }

  /** A name that the text implies, folded as if it stood there. */
  public final Identifier implied(String name) {
    return Identifier.of(name, false, in.dialect());
  }
}
