package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one operator that follows an operand, and the operands on its right. */
final class InfixParser extends AbstractParser {
  // Most operators of real queries are these two, so each is made once and needs no look-up.
  private static final Operator.Application AND = OperatorTable.binary(Operator.AND);
  private static final Operator.Application EQUALS = OperatorTable.binary(Operator.EQUALS);

  InfixParser(ParserContext context) {
    super(context);
  }

  /**
   * Whether the current token is an operator here, since most operators that are words are names
   * too.
   */
  boolean atOperator() {
    if (!in.is(Token.WORD) || at("AND")) {
      return true;
    }
    return switch (key()) {
      case "NOT" ->
          atAny(
              1,
              "IN",
              "LIKE",
              "BETWEEN",
              "ILIKE",
              "RLIKE",
              "REGEXP",
              "SIMILAR",
              "GLOB",
              "MEMBER",
              "SUBMULTISET",
              "LIKEC",
              "LIKE2",
              "LIKE4");
      case "OPERATOR" -> at(1, "(");
      case "MULTISET" -> atAny(1, "UNION", "INTERSECT", "EXCEPT");
      case "SIMILAR" -> at(1, "TO");
      case "SOUNDS" -> at(1, "LIKE");
      case "ISNULL", "NOTNULL" -> has(Feature.CUSTOM_OPERATORS);
      default -> !atName() || !(atAny(1, ",", ")", "FROM") || in.is(1, Token.TERMINATOR));
    };
  }

  /** Reads the current operator, which has the given precedence, and adds its right operands. */
  Operator.Application read(int precedence, List<Expr> operands) {
    if (eat("AND")) {
      operands.add(context.expressions.above(precedence));
      return AND;
    }
    if (at("=") && !atQuantifier(1)) {
      next();
      operands.add(operand());
      return EQUALS;
    }
    return precedence == Token.COMPARISON ? comparison(operands) : binary(precedence, operands);
  }

  /** Reads an operator and gives its spelling. Several signs share a key, so the key may not do. */
  String spelling() {
    String spelling = key();
    if (eat("OPERATOR")) {
      int mark = in.mark();
      skipOne();
      return spelling.concat(in.textFrom(mark));
    }
    if (eat("MULTISET")) {
      spelling = String.join(" ", spelling, key());
      next();
      eatAny("ALL", "DISTINCT");
      return spelling;
    }
    switch (spelling) {
      case "<", ">", "->>", "~", "&", Token.OPERATOR -> spelling = in.text();
      // Blanks may follow the "!".
      case "<>" -> spelling = in.text().replace(" ", "").replace("\t", "");
      default -> {}
    }
    next();
    return spelling;
  }

  private Operator.Application binary(int precedence, List<Expr> operands) {
    boolean path = at("->") || at("->>");
    String spelling = spelling();
    Operator.Quantifier quantifier =
        precedence == Token.OTHER ? quantifier() : Operator.Quantifier.NONE;
    Expr right = context.expressions.above(precedence);
    if (precedence == Token.SUM
        && right instanceof Expr.Literal
        && has(Feature.BARE_INTERVALS)
        && eatAny("DAYS", "MONTHS", "YEARS", "HOURS", "MINUTES", "SECONDS")) {
      right = new Expr.Literal(Expr.Literal.Kind.TYPED, "interval", right.start(), end());
    }
    boolean constantKey = path && right instanceof Expr.Literal;
    if (!constantKey) {
      operands.add(right);
    }
    return OperatorTable.application(
        OperatorTable.infix(spelling, in.grammar()),
        spelling,
        constantKey ? 0 : 1,
        false,
        quantifier);
  }

  private Operator.Application comparison(List<Expr> operands) {
    boolean negated = eat("NOT");
    String key = key();
    String spelling = spelling();
    int before = operands.size();
    Operator.Quantifier quantifier = Operator.Quantifier.NONE;
    Operator operator;
    switch (key) {
      case "=", "<>", "<", ">" -> {
        // Oracle and T-SQL allow a space inside a sign.
        if (!key.equals("=") && (at("=") || at(">"))) {
          spelling = spelling.concat(spelling());
        }
        operator = OperatorTable.infix(spelling, in.grammar());
        quantifier = quantifier();
        operands.add(operand());
      }
      case "IS" -> {
        return test(operands);
      }
      case "ISNULL", "NOTNULL" -> {
        operator = Operator.IS_NULL;
        negated = key.equals("NOTNULL");
      }
      case "IN" -> {
        operator = Operator.IN;
        operands.addAll(NodeFactory.fields(operand()));
      }
      case "BETWEEN" -> {
        operator = at("SYMMETRIC") ? Operator.BETWEEN_SYMMETRIC : Operator.BETWEEN;
        eatAny("SYMMETRIC", "ASYMMETRIC");
        operands.add(operand());
        expect("AND");
        operands.add(operand());
      }
      default -> {
        if (eatAny("TO", "OF", "LIKE")) {
          spelling = String.join(" ", spelling, peek(-1));
        }
        operator = OperatorTable.predicate(spelling);
        quantifier = quantifier();
        operands.add(operand());
        if (eat("ESCAPE")) {
          operands.add(operand());
        }
      }
    }
    return OperatorTable.application(
        operator, spelling, operands.size() - before, negated, quantifier);
  }

  private boolean atQuantifier(int distance) {
    return (at(distance, "ANY") || at(distance, "ALL") || at(distance, "SOME"))
        && atAny(distance + 1, "(", "UNNEST");
  }

  private Operator.Quantifier quantifier() {
    if (atQuantifier(0)) {
      next();
      return at(-1, "ALL") ? Operator.Quantifier.ALL : Operator.Quantifier.ANY;
    }
    return Operator.Quantifier.NONE;
  }

  /** Reads what follows IS. */
  private Operator.Application test(List<Expr> operands) {
    boolean negated = eat("NOT");
    if (eat("NULL")) {
      return new Operator.Application(Operator.IS_NULL, 0, negated, Operator.Quantifier.NONE, null);
    }
    String property = property();
    if (property != null) {
      return new Operator.Application(
          Operator.OTHER_PREDICATE, 0, negated, Operator.Quantifier.NONE, "IS ".concat(property));
    }
    Operator operator = eat("DISTINCT", "FROM") ? Operator.IS_DISTINCT_FROM : Operator.IS;
    operands.add(operand());
    return new Operator.Application(operator, 1, negated, Operator.Quantifier.NONE, null);
  }

  /** Reads a property that IS tests for, such as JSON, and gives its name; null if none is here. */
  private @Nullable String property() {
    if (eat("A", "SET")) {
      return "A SET";
    }
    if (eatAny(
        "UNKNOWN", "NAN", "INFINITE", "EMPTY", "DOCUMENT", "NORMALIZED", "PRESENT", "DANGLING")) {
      return peek(-1);
    }
    if (eat("OF")) {
      eat("TYPE");
      skipOne();
      return "OF";
    }
    if (eat("JSON")) {
      eatAll("VALUE", "SCALAR", "ARRAY", "OBJECT", "STRICT", "LAX");
      if (eat("WITH", "UNIQUE") || eat("WITHOUT", "UNIQUE")) {
        eat("KEYS");
      }
      return "JSON";
    }
    return eatIf(at(1, "NORMALIZED"), 2) ? "NORMALIZED" : null;
  }
}
