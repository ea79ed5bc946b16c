package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.lex.Keywords;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Operator;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads expressions that a keyword or a bracket opens: arrays, structs, intervals and subqueries.
 */
final class ConstructorParser extends AbstractParser {
  private static final Set<String> UNITS =
      Keywords.setOf(
          """
      YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND DECADE CENTURY
      YEARS QUARTERS MONTHS WEEKS DAYS HOURS MINUTES SECONDS MILLISECONDS MICROSECONDS NANOSECONDS DECADES
      SECOND_MICROSECOND MINUTE_MICROSECOND MINUTE_SECOND HOUR_MICROSECOND HOUR_SECOND HOUR_MINUTE
      DAY_MICROSECOND DAY_SECOND DAY_MINUTE DAY_HOUR YEAR_MONTH""");

  ConstructorParser(ParserContext context) {
    super(context);
  }

  /** What the current keyword opens, or null if it is only a name here. */
  @Nullable Expr special(int start) {
    return switch (key()) {
      case "EXISTS" -> atSubquery() ? subquery(Expr.Subquery.Kind.EXISTS, start) : null;
      case "ARRAY", "MULTISET" -> collection(start);
      case "CURSOR" ->
          atSubquery() && eat("CURSOR")
              ? NodeFactory.tableArgument(context.queries.parenthesised())
              : null;
      case "STRUCT" -> atAny(1, "(", "<", "<>") ? struct(start) : null;
      case "ROW" -> at(1, "(") ? struct(start) : null;
      case "MAP" -> atAny(1, "{", "[") ? map(start) : null;
      case "INTERVAL" ->
          afterPrecision() > 1 && atLiteral(afterPrecision()) ? typed(start) : interval(start);
      case "UNPACK" ->
          at(1, "(") && at(2, "COLUMNS") && has(Feature.COLUMNS_STAR) ? unpacked(start) : null;
      case "COLUMNS" ->
          at(1, "(") && has(Feature.COLUMNS_STAR) ? context.items.columns(start) : null;
      case "TIMESTAMP", "TIME" -> atZone(afterPrecision()) ? typed(start) : null;
      case "CHARACTER", "CHAR", "NCHAR", "BIT" ->
          at(1, "VARYING") && (atLiteral(2) || at(2, "(")) ? typed(start) : null;
      case "NATIONAL" ->
          atAny(1, "CHARACTER", "CHAR") && (atLiteral(2) || atAny(2, "(", "VARYING"))
              ? typed(start)
              : null;
      case "DOUBLE" -> at(1, "PRECISION") ? typed(start) : null;
      case "RANGE" -> at(1, "<") && at(3, ">") && at(4, Token.STRING) ? typed(start) : null;
      default -> null;
    };
  }

  /** The columns as the arguments of one call, which {@code *COLUMNS(...)} also means. */
  private Expr unpacked(int start) {
    skip(2);
    Item columns = new Item(expression(), null);
    expect(")");
    return new Expr.Row(List.of(columns), start, end());
  }

  private boolean atSubquery() {
    return at(1, "(") && context.queries.atQueryInParentheses(1);
  }

  private Expr subquery(Expr.Subquery.Kind kind, int start) {
    next();
    return new Expr.Subquery(kind, context.queries.parenthesised(), start, end());
  }

  /** How far ahead the name of a type ends, with its precision if it has one. */
  private int afterPrecision() {
    return at(1, "(") && at(2, Token.NUMBER) && at(3, ")") ? 4 : 1;
  }

  private boolean atZone(int ahead) {
    return atAny(ahead, "WITH", "WITHOUT") && atAny(ahead + 1, "TIME", "LOCAL");
  }

  /** Whether the string of a typed literal is there, or the parameter that a history has for it. */
  private boolean atLiteral(int ahead) {
    return has(Feature.ANY_TYPED_LITERALS) && atAny(ahead, Token.STRING, Token.POSITION);
  }

  private Expr typed(int start) {
    TypeName type = type();
    if (at(Token.POSITION)) {
      return new Expr.Cast(context.primaries.primary(), type, start, end());
    }
    string();
    return new Expr.Literal(Expr.Literal.Kind.TYPED, type.name().last().lower(), start, end());
  }

  private @Nullable Expr collection(int start) {
    // Spark's array((SELECT ...), x) is a call.
    if (at(1, "(") && (has(Feature.ARRAY_FUNCTION) ? context.queries.atQuery(2) : atSubquery())) {
      return subquery(Expr.Subquery.Kind.ARRAY, start);
    }
    if (at(1, "<") && has(Feature.TYPED_ARRAYS)) {
      Name array = name();
      TypeName type = context.types.collection(TypeName.Form.ARRAY, array);
      context.nesting.wrap();
      return new Expr.Cast(array(start), type, start, end());
    }
    return at(1, "[") && eatIf(true, 1) ? array(start) : null;
  }

  Expr array(int start) {
    expect("[");
    List<Expr> elements = new ArrayList<>();
    while (!at("]")) {
      elements.add(expression());
      if (at("FOR")) {
        return comprehension(elements.get(0), start);
      }
      if (!eat(",")) {
        break;
      }
    }
    expect("]");
    return new Expr.Array(elements, start, end());
  }

  /** Reads the rest of DuckDB's list comprehension, {@code [f(x) FOR x IN list IF condition]}. */
  private Expr comprehension(Expr element, int start) {
    expect("FOR");
    List<Identifier> variables = NameParser.lastParts(context.names.list());
    expect("IN");
    Expr list = expression();
    Expr body =
        eat("IF")
            ? new Expr.Case(null, List.of(expression()), List.of(element), start, end())
            : element;
    expect("]");
    Expr lambda = new Expr.Lambda(variables, body, start, end());
    context.nesting.wrap();
    return NodeFactory.call(
        NodeFactory.name(implied("list_transform"), start, end()),
        NodeFactory.items(List.of(list, lambda)),
        start,
        end());
  }

  /**
   * BigQuery's {@code WITH(a AS x, result)}: a subquery in whose FROM each variable is a column.
   */
  Expr withVariables(int start) {
    List<From> variables = new ArrayList<>();
    while (at(1, "AS")) {
      Identifier name = identifier();
      next();
      Query variable =
          Query.Select.of(List.of(new Item(expression(), name)), List.of(), null, start, end());
      variables.add(new From.Derived(variable, true, null, start, end()));
      expect(",");
    }
    List<Item> result = List.of(new Item(expression(), null));
    expect(")");
    context.nesting.wrap();
    return NodeFactory.scalar(Query.Select.of(result, variables, null, start, end()));
  }

  private Expr struct(int start) {
    List<ColumnDefinition> declared = List.of();
    if (at(1, "(")) {
      next();
    } else {
      declared = type().fields();
    }
    expect("(");
    List<Item> fields = new ArrayList<>();
    while (!at(")")) {
      Item field = context.items.item();
      boolean named = fields.size() < declared.size();
      fields.add(named ? new Item(field.value(), declared.get(fields.size()).name()) : field);
      if (!eat(",")) {
        break;
      }
    }
    expect(")");
    return new Expr.Row(fields, start, end());
  }

  private Expr map(int start) {
    next();
    if (at("[")) {
      Expr list = array(start);
      return Expr.Operation.implied(
          Expr.Operation.Kind.MAP,
          list instanceof Expr.Array array ? array.elements() : List.of(list),
          start,
          end());
    }
    next();
    List<Expr> parts = new ArrayList<>();
    while (!eat("}")) {
      parts.add(expression());
      eatAny(":", ",");
    }
    return Expr.Operation.implied(Expr.Operation.Kind.MAP, parts, start, end());
  }

  /** Oracle's {@code JSON {...}}, whose entries are those of JSON_OBJECT. */
  Expr json(int start) {
    int level = context.nesting.enter();
    String close = at("{") ? "}" : "]";
    next();
    List<Expr> parts = new ArrayList<>();
    while (!eat(close)) {
      eatIf(at("KEY") && (at(1, Token.STRING) || at(2, "VALUE")), 1);
      parts.add(atAny("{", "[") ? json(start()) : expression());
      eat("FORMAT", "JSON");
      if (!at(close)) {
        expectAny(",", ":", "VALUE", "IS");
      }
    }
    context.nesting.leave(level);
    return NodeFactory.other(parts, start, end());
  }

  /** A struct or object, or one of ODBC's escapes. */
  Expr braces(int start) {
    next();
    if (!at(1, ":") && atAny("FN", "D", "T", "TS", "GUID", "ESCAPE")) {
      next();
      Expr escaped = at(-1, "FN") && at(1, "(") ? escapedCall() : expression();
      expect("}");
      return escaped;
    }
    List<Item> fields = new ArrayList<>();
    while (!at("}")) {
      Identifier name = at(1, ":") ? context.names.word() : null;
      eat(":");
      fields.add(new Item(expression(), name));
      if (!eat(",")) {
        break;
      }
    }
    expect("}");
    Expr row = new Expr.Row(fields, start, end());

    return has(Feature.JSON_BRACES)
        ? NodeFactory.other(NodeFactory.fields(row), start, end())
        : row;
  }

  /** ODBC's functions name their types and date parts in the same way for every vendor. */
  private Expr escapedCall() {
    int start = start();
    if (eat("CONVERT", "(")) {
      Expr operand = expression();
      expect(",");
      Expr cast = new Expr.Cast(operand, type(), start, end());
      expect(")");
      return cast;
    }
    if (!peek(2).startsWith("SQL_TSI_") || !at(3, ",")) {
      return expression();
    }
    skip(4);
    List<Expr> operands = expressions();
    expect(")");
    return NodeFactory.other(operands, start, end());
  }

  private @Nullable Expr interval(int start) {
    boolean value =
        atAny(1, Token.STRING, Token.NUMBER, "(", "?", ":", Token.POSITION, Token.VARIABLE, "CASE")
            || (in.is(1, Token.ALIAS)
                && !atAny(2, ",", "FROM", ")")
                && !in.is(2, Token.TERMINATOR)
                && in.precedenceAt(1) == 0)
            || (atAny(1, "-", "+") && (has(Feature.SIGNED_INTERVALS) || at(2, Token.STRING)));
    if (!value || has(Feature.NO_INTERVALS)) {
      return null;
    }
    next();
    List<Expr> amounts = new ArrayList<>(1);
    boolean more;
    do {
      Expr amount = at(Token.STRING) && !at(1, "||") ? context.primaries.primary() : operand();
      if (!(amount instanceof Expr.Literal)) {
        amounts.add(amount);
      }
      more =
          intervalUnits()
              && (atAny(Token.NUMBER, Token.STRING)
                  ? UNITS.contains(peek(1))
                  : at("-", Token.NUMBER) && UNITS.contains(peek(2)));
    } while (more);
    return amounts.isEmpty()
        ? new Expr.Literal(Expr.Literal.Kind.TYPED, "interval", start, end())
        : NodeFactory.operation(
            Expr.Operation.Kind.OTHER, Operator.INTERVAL, amounts, start, end());
  }

  /** Reads {@code DAY} or {@code DAY(2) TO SECOND}, if that is there. */
  boolean intervalUnits() {
    if (!UNITS.contains(key())) {
      return false;
    }
    next();
    skipGroup();
    if (at("TO") && UNITS.contains(peek(1))) {
      skip(2);
      skipGroup();
    }
    return true;
  }
}
