package dev.calcitelineage.internal.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Parentheses around a single expression leave no node. */
public sealed interface Expr extends SyntaxNode
    permits Name,
        Expr.Literal,
        Expr.Placeholder,
        Expr.Default,
        Expr.Star,
        Expr.Operation,
        Expr.Case,
        Expr.Cast,
        Expr.Call,
        Expr.Subquery,
        Expr.TableArgument,
        Expr.Field,
        Expr.Index,
        Expr.Row,
        Expr.Array,
        Expr.Lambda,
        Expr.Capture {
  /**
   * A constant. {@code text} is a string's value with escapes undone, a number's digits, or the
   * name of a typed literal's type.
   */
  record Literal(Kind kind, String text, int start, int end) implements Expr {
    /** TYPED is {@code DATE '...'}, a constant INTERVAL, a binary string and the like. */
    public enum Kind {
      STRING,
      NUMBER,
      BOOLEAN,
      NULL,
      TYPED
    }
  }

  /**
   * {@code $1} has position 1; {@code ?} and a client variable that has no value have position 0.
   */
  record Placeholder(int position, int start, int end) implements Expr {}

  /** DEFAULT as a value or an argument. */
  record Default(int start, int end) implements Expr {}

  /**
   * {@code *}, {@code t.*} or {@code (expr).*}, with its modifiers. DuckDB's {@code COLUMNS(...)}
   * is one too.
   *
   * @param pattern a regular expression that a column's name must contain a match of
   * @param rename items whose value is the old {@link Name}
   */
  record Star(
      @Nullable Expr qualifier,
      List<Name> except,
      List<Item> replace,
      List<Item> rename,
      @Nullable String pattern,
      int start,
      int end)
      implements Expr {}

  /**
   * Operators, which all transform their operands. A chain of one kind is one node, and so is any
   * longer left-deep chain, as OTHER, so that length is never depth.
   *
   * @param operators as written, from left to right. The value starts as the first operand, and
   *     each step applies its operator to the value so far and to the next {@link
   *     Operator.Application#operands} operands. So {@code a - b + c * d} has the operators MINUS
   *     and PLUS, and {@code c * d} as its last operand. Empty where the operation is {@link
   *     #implied}
   */
  record Operation(
      Kind kind, List<Expr> operands, List<Operator.Application> operators, int start, int end)
      implements Expr {
    /** An operation that the SQL implies without spelling an operator, so that it lists none. */
    public static Operation implied(Kind kind, List<Expr> operands, int start, int end) {
      return new Operation(kind, operands, List.of(), start, end);
    }

    /** How many operands are always evaluated: those before the first AND or OR. */
    public int eagerOperands() {
      int count = 1;
      for (int i = 0; i < operators.size(); i++) {
        Operator.Application next = operators.get(i);
        if (next.operator() == Operator.AND || next.operator() == Operator.OR) {
          return count;
        }
        count += next.operands();
      }
      return operands.size();
    }

    /** As much of the operator as typing, naming and the folding of dynamic SQL need. */
    public enum Kind {
      /**
       * AND, OR, NOT, comparisons, LIKE, BETWEEN, IS, and IN, ANY and ALL with a list or a {@link
       * Subquery}.
       */
      PREDICATE,
      /** The concatenation operator, {@code ||}. */
      CONCAT,
      /** Binary {@code +}, which concatenates in T-SQL. */
      PLUS,
      /** The other arithmetic and bit operators. */
      ARITHMETIC,
      /**
       * {@code ->}, {@code ->>}, {@code #>} and {@code v:a.b}, whose keys are not operands unless
       * they are expressions.
       */
      JSON_PATH,
      /** COLLATE and {@code (+)}, which leave the one operand as it is. */
      UNCHANGED,
      /** The one operand is a condition of CONNECT BY. */
      CONNECT_BY,
      /** A literal map, whose operands are its keys and values in turn. */
      MAP,
      OTHER
    }
  }

  /** CASE. {@code conditions} and {@code results} pair up; one more result is the ELSE. */
  record Case(@Nullable Expr operand, List<Expr> conditions, List<Expr> results, int start, int end)
      implements Expr {}

  /**
   * CAST, {@code ::}, TRY_CAST, SAFE_CAST, CONVERT, PARSE, TREAT, and Oracle's {@code (object AS
   * supertype)}.
   */
  record Cast(Expr operand, TypeName type, int start, int end) implements Expr {}

  /**
   * A call. Keyword forms such as {@code EXTRACT(YEAR FROM d)} and {@code TRIM(BOTH x FROM y)} are
   * calls of that name that keep only their expressions. Bare date parts, as in {@code DATEADD(day,
   * 1, d)}, stay as names for the binder to judge. A method on a name, {@code x.value(...)}, is a
   * call with a dotted name; on any other expression, that becomes the first argument.
   *
   * @param orderBy ORDER BY among the arguments, KEEP's order, or HAVING MAX
   * @param groupBy GROUP BY among the arguments
   * @param withinGroup the keys of WITHIN GROUP
   * @param onReceiver whether it is a method whose first argument is the expression before the dot
   */
  record Call(
      Name name,
      List<Item> arguments,
      List<Expr> orderBy,
      List<Expr> groupBy,
      List<Expr> withinGroup,
      @Nullable Expr filter,
      @Nullable Window over,
      boolean onReceiver,
      int start,
      int end)
      implements Expr {
    /** A call that has no receiver and no GROUP BY among its arguments. */
    public Call(
        Name name,
        List<Item> arguments,
        List<Expr> orderBy,
        List<Expr> withinGroup,
        @Nullable Expr filter,
        @Nullable Window over,
        int start,
        int end) {
      this(name, arguments, orderBy, List.of(), withinGroup, filter, over, false, start, end);
    }
  }

  /** A query used as a value. */
  record Subquery(Kind kind, Query query, int start, int end) implements Expr {
    /**
     * SCALAR also stands on the right of IN. ARRAY is {@code ARRAY(...)} and {@code MULTISET(...)}.
     */
    public enum Kind {
      SCALAR,
      EXISTS,
      ARRAY
    }
  }

  /**
   * {@code TABLE t}, {@code TABLE(query)} or {@code CURSOR(query)} as an argument, with its
   * PARTITION BY and ORDER BY keys.
   */
  record TableArgument(Query query, List<Expr> keys, int start, int end) implements Expr {}

  /** {@code (expr).field}, where the left side is not a plain name. */
  record Field(Expr operand, Identifier field, int start, int end) implements Expr {}

  /**
   * {@code a[i]} or a slice. BigQuery's OFFSET and ORDINAL wrappers are dropped, and a constant
   * ordinal becomes its offset.
   */
  record Index(Expr operand, List<Expr> indexes, int start, int end) implements Expr {}

  /**
   * {@code (a, b)}, {@code ROW(...)}, {@code STRUCT(...)} or DuckDB's braces. Names given in {@code
   * STRUCT<...>} become aliases.
   */
  record Row(List<Item> fields, int start, int end) implements Expr {}

  /** An array of the listed elements: {@code [a, b]} or {@code ARRAY[a, b]}. */
  record Array(List<Expr> elements, int start, int end) implements Expr {}

  /**
   * {@code x -> body}. A list comprehension is a call of {@code list_transform} with one of these.
   */
  record Lambda(List<Identifier> parameters, Expr body, int start, int end) implements Expr {}

  /**
   * {@code @v = value} in a T-SQL select list, or MySQL's {@code @v := value}. A compound {@code
   * +=} is spelt out in {@code value}.
   */
  record Capture(Name variable, Expr value, int start, int end) implements Expr {}
}
