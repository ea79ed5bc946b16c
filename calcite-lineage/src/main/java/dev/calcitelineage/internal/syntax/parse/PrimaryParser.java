package dev.calcitelineage.internal.syntax.parse;

import com.google.common.primitives.Ints;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Operator;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import dev.calcitelineage.internal.syntax.tree.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the operands of operators: names, literals, parentheses and CASE. */
public final class PrimaryParser extends AbstractParser {

  PrimaryParser(ParserContext context) {
    super(context);
  }

  Expr primary() {
    int start = start();
    if (in.is(Token.NAME)) {
      Expr special = in.is(Token.SPECIAL) ? special(start) : null;
      return special != null ? special : named(name(), start);
    }
    return switch (key()) {
      case Token.NUMBER -> literal(Expr.Literal.Kind.NUMBER, in.text(), start);
      case Token.STRING -> text(start);
      case Token.BINARY -> {
        eatAll(Token.BINARY, Token.STRING);
        yield new Expr.Literal(Expr.Literal.Kind.TYPED, "binary", start, end());
      }
      case "(" -> parenthesised(start);
      case "[" -> context.constructors.array(start);
      case "{" -> context.constructors.braces(start);
      case "*" -> {
        next();
        yield at("COLUMNS", "(")
            ? new Expr.Row(List.of(new Item(context.items.columns(start), null)), start, end())
            : context.items.star(null, start);
      }
      case "?", Token.POSITION -> placeholder(start);
      case ":" -> bound(start);
      case Token.STAGE -> literal(Expr.Literal.Kind.STRING, in.text(), start);
      default -> reserved(start);
    };
  }

  private Expr reserved(int start) {
    if (in.is(Token.WORD) && at(1, ".") && in.touches(1)) {
      return named(name(), start);
    }
    if (eat("WITH", "(")) {
      return context.constructors.withVariables(start);
    }
    if (context.names.atBlank()) {
      return named(name(), start);
    }
    // A trigger's UPDATE(column).
    if (at("UPDATE", "(")) {
      return context.calls.call(NodeFactory.name(context.names.word(), start, end()), null, start);
    }
    throw in.expected("an expression");
  }

  private Expr literal(Expr.Literal.Kind kind, String text, int start) {
    next();
    return new Expr.Literal(kind, text, start, end());
  }

  private Expr text(int start) {
    String text = string();
    if (at(Token.STRING) && !has(Feature.NO_STRING_CONTINUATION)) {
      StringBuilder joined = new StringBuilder(text);
      while (at(Token.STRING)) {
        joined.append(string());
      }
      text = joined.toString();
    }
    eat("UESCAPE", Token.STRING);
    return new Expr.Literal(Expr.Literal.Kind.STRING, text, start, end());
  }

  private Expr placeholder(int start) {
    Integer position = at("?") ? null : Ints.tryParse(in.text().substring(1));
    next();
    Expr value = new Expr.Placeholder(position == null ? 0 : position, start, end());
    eatIf(at(Token.NUMBER) && in.touches(0), 1);
    return value;
  }

  /** What follows a colon: a name, a number, or psql's quoted variable. */
  private Expr bound(int start) {
    if (in.touches(1) && at(1, Token.STRING)) {
      // psql's :'v' is the variable :v, quoted.
      next();
      return NodeFactory.name(Identifier.loose(":" + string()), start, end());
    }
    if (in.touches(1) && at(1, Token.NUMBER)) {
      next();
      Integer position = Ints.tryParse(in.text());
      next();
      return new Expr.Placeholder(position == null ? 0 : position, start, end());
    }
    return named(name(), start);
  }

  private Expr named(Name name, int start) {
    LocalRoutines routines = context.into.routines();
    Name local = routines == null ? null : routines.member(name, at("("));
    if (local != null) {
      return at("(")
          ? context.calls.call(local, null, start)
          : NodeFactory.call(local, List.of(), start, end());
    }
    // Teradata's phrases, which only say how to display a column.
    if (at("(") && at(2, Token.STRING) && at(3, ")") && atAny(1, "TITLE", "FORMAT")) {
      skipOne();
    }
    if (at(":=") && name.last().name().startsWith("@")) {
      return new Expr.Capture(name, AssignmentParser.value(this, name), start, end());
    }
    if (at("(")
        && !(at(1, "+") && at(2, ")"))
        && !(at(1, "SELECT")
            && has(Feature.OPTIONAL_SEMICOLONS)
            && name.last().name().startsWith("@"))) {
      Expr call = context.calls.call(name, null, start);
      boolean sizedType =
          (at(Token.STRING) || at(Token.POSITION)) && has(Feature.ANY_TYPED_LITERALS);
      return sizedType ? literal(Expr.Literal.Kind.TYPED, name.last().lower(), start) : call;
    }
    if (at("{") && at(-1, "JSON") && name.isSimple()) {
      return context.constructors.json(start);
    }
    if (at(Token.STRING) && isTypeOfLiteral()) {
      return literal(Expr.Literal.Kind.TYPED, name.last().lower(), start);
    }
    // In a statement that PostgreSQL has normalised, a parameter stands for the literal's string.
    if (at(Token.POSITION) && has(Feature.ANY_TYPED_LITERALS)) {
      TypeName type = NodeFactory.namedType(name.last().lower(), start, end());
      return new Expr.Cast(placeholder(start()), type, start, end());
    }
    if (at("%")
        && atAny(1, "FOUND", "NOTFOUND", "ROWCOUNT", "ISOPEN", "BULK_ROWCOUNT", "BULK_EXCEPTIONS")
        && has(Feature.CURSOR_ATTRIBUTES)) {
      next();
      Identifier attribute = Identifier.loose("%" + context.names.word().lower());
      skipGroup();
      return new Name(List.of(name.last(), attribute), start, end());
    }
    if (at(Token.VARIABLE) && has(Feature.DATABASE_LINKS) && in.touches(0)) {
      name();
      return named(name, start);
    }
    if (context.nameListener != null) {
      context.nameListener.accept(name);
    }
    return name;
  }

  private boolean isTypeOfLiteral() {
    return has(Feature.ANY_TYPED_LITERALS)
        || atAny(
            -1,
            "DATE",
            "TIME",
            "TIMESTAMP",
            "DATETIME",
            "TIMESTAMPTZ",
            "TIMESTAMP_NTZ",
            "TIMESTAMP_LTZ",
            "TIMESTAMP_TZ",
            "NUMERIC",
            "BIGNUMERIC",
            "DECIMAL",
            "BIGDECIMAL",
            "JSON",
            "UUID",
            "DECFLOAT")
        || peek(-1).startsWith("_");
  }

  private @Nullable Expr special(int start) {
    if (at(1, ".") && !at(Token.UNSET)) {
      return null;
    }
    return switch (key()) {
      case "NULL" -> literal(Expr.Literal.Kind.NULL, "NULL", start);
      case "TRUE", "FALSE" -> literal(Expr.Literal.Kind.BOOLEAN, key(), start);
      case "CASE" -> choice(start);
      case "DEFAULT" -> !at(1, "(") && eat("DEFAULT") ? new Expr.Default(start, end()) : null;
      case Token.UNSET ->
          !atAny(1, ".", "..", "(") && eat(Token.UNSET)
              ? new Expr.Placeholder(0, start, end())
              : null;

      case "PRIOR", "CONNECT_BY_ROOT" -> {
        // As with LAG, the value is another row's.
        Operator operator = at("PRIOR") ? Operator.PRIOR : Operator.CONNECT_BY_ROOT;
        Expr operand = wrapping(true, null, start);
        yield operand == null
            ? null
            : NodeFactory.unary(Expr.Operation.Kind.OTHER, operator, operand, start, end());
      }
      case "BINARY" -> wrapping(has(Feature.BINARY_PREFIX), Operator.OTHER, start);
      case "RUNNING", "FINAL", "APPROXIMATE" ->
          wrapping(in.is(1, Token.ALIAS) && at(2, "("), Operator.OTHER, start);
      case "NEW" -> constructed();
      case "COLLATION" ->
          eat("COLLATION", "FOR") ? NodeFactory.other(expressionGroup(), start, end()) : null;
      case "NEXT" -> eat("NEXT", "VALUE", "FOR") ? nextValue(start) : null;
      case "PREVIOUS" -> eat("PREVIOUS", "VALUE", "FOR") ? nextValue(start) : null;
      default -> context.constructors.special(start);
    };
  }

  /**
   * Reads a word such as FINAL that leaves the lineage of its operand as it is; null if the word is
   * a name here.
   *
   * @param operator null if the caller records the operator itself
   */
  private @Nullable Expr wrapping(boolean allowed, @Nullable Operator operator, int start) {
    if (!allowed || !(in.is(1, Token.ALIAS) || atAny(1, "(", Token.STRING))) {
      return null;
    }
    String word = key();
    next();
    Expr operand = context.expressions.above(Token.UNARY);
    if (operand instanceof Expr.Call) {
      return operand;
    }
    return operator == null
        ? Expr.Operation.implied(Expr.Operation.Kind.UNCHANGED, List.of(operand), start, end())
        : NodeFactory.unary(
            // BINARY is short for a cast.
            word.equals("BINARY") ? Expr.Operation.Kind.OTHER : Expr.Operation.Kind.UNCHANGED,
            OperatorTable.application(operator, word, 0),
            operand,
            start,
            end());
  }

  /** Reads {@code NEW t(...)} as the call of its constructor; null if NEW is a name here. */
  private @Nullable Expr constructed() {
    // In a select list, two words alone are a column and its alias.
    boolean bare =
        has(Feature.OBJECT_TYPES) && (atAny(2, ";", ")") || atAny(-1, ":=", "=>", "(", "DEFAULT"));
    if (!in.is(1, Token.ALIAS) || in.precedenceAt(1) != 0 || !(bare || atAny(2, "(", "."))) {
      return null;
    }
    next();
    Name type = name();
    return at("(")
        ? context.calls.call(type, null, type.start())
        : NodeFactory.call(type, List.of(), type.start(), end());
  }

  private Expr nextValue(int start) {
    objectName();
    Window over = eat("OVER") ? context.windows.window() : null;
    return new Expr.Call(
        NodeFactory.name(implied("nextval"), start, end()),
        List.of(),
        List.of(),
        List.of(),
        null,
        over,
        start,
        end());
  }

  private Expr choice(int start) {
    next();
    Expr operand = at("WHEN") ? null : expression();
    List<Expr> conditions = new ArrayList<>(2);
    List<Expr> results = new ArrayList<>(2);
    do {
      expect("WHEN");
      conditions.add(condition());
      expect("THEN");
      results.add(expression());
    } while (at("WHEN"));
    if (eat("ELSE")) {
      results.add(expression());
    }
    expect("END");
    eatIf(at("CASE") && has(Feature.END_CASE_EXPRESSIONS), 1);
    return new Expr.Case(operand, conditions, results, start, end());
  }

  /** What follows WHEN, which some vendors let be a list. */
  public Expr condition() {
    Expr first = selector();
    if (!at(",")) {
      return first;
    }
    List<Expr> all = new ArrayList<>(List.of(first));
    while (eat(",")) {
      all.add(selector());
    }
    return NodeFactory.predicate(all, first.start(), end());
  }

  /** PL/SQL may leave the left side of a comparison out, as in {@code WHEN < 0}. */
  private Expr selector() {
    eatIf(
        !in.is(Token.WORD) && in.precedenceAt(0) == Token.COMPARISON && has(Feature.OBJECT_TYPES),
        1);
    return expression();
  }

  private Expr parenthesised(int start) {
    next();
    if (context.queries.atQuery(0)) {
      return subquery(query(), start);
    }
    if (eat(")")) {
      return new Expr.Row(List.of(), start, end());
    }
    boolean nested = at("(");
    Expr first = expression();
    if (eat(")")) {
      return first;
    }
    // Only now does it show that the inner parentheses opened a longer query.
    if (nested && first instanceof Expr.Subquery inner && context.queries.atContinuation()) {
      return subquery(context.queries.after(inner.query()), start);
    }
    if (has(Feature.OBJECT_TYPES) && eat("AS")) {
      TypeName supertype = type();
      expect(")");
      return new Expr.Cast(first, supertype, start, end());
    }
    List<Item> fields = new ArrayList<>();
    fields.add(new Item(first, eat("AS") ? context.names.word() : null));
    while (more()) {
      fields.add(new Item(expression(), eat("AS") ? context.names.word() : null));
    }
    expect(")");
    return new Expr.Row(fields, start, end());
  }

  private Expr subquery(Query query, int start) {
    expect(")");
    return new Expr.Subquery(Expr.Subquery.Kind.SCALAR, query, start, end());
  }
}
