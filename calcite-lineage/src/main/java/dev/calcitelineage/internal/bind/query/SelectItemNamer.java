package dev.calcitelineage.internal.bind.query;

import com.google.common.base.CharMatcher;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Operator;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names a select item that has no alias, as the vendor does. */
final class SelectItemNamer {
  private static final CharMatcher PADDING = CharMatcher.anyOf("()").or(Whitespace.ANY);
  private static final Set<String> OPERATORS =
      Set.of("+", "-", "*", "/", "%", "=", "<", ">", "<=", ">=", "AND", "OR");

  private SelectItemNamer() {}

  /** The name that every vendor gives a column or a field; null for any other expression. */
  static @Nullable Identifier ofColumn(Expr expr) {
    if (expr instanceof Expr.Operation operation
        && operation.kind() == Expr.Operation.Kind.UNCHANGED) {
      return ofColumn(operation.operands().get(0));
    }
    return expr instanceof Name name
        ? name.last()
        : expr instanceof Expr.Field field ? field.field() : null;
  }

  /** The name of a struct's field that has none. */
  static Identifier ofField(BindContext context, int position) {
    return Identifier.loose(context.semantics().fieldName(position));
  }

  /** The name of a column of VALUES. */
  static Identifier ofValues(BindContext context, int position) {
    return Identifier.loose(context.semantics().valueName(position));
  }

  /** {@code anonymous} counts the items before this one that needed a name. */
  static Identifier of(BindContext context, Expr expr, int position, int anonymous) {
    Identifier cast =
        expr instanceof Expr.Cast of && context.has(Trait.CAST_KEEPS_NAME)
            ? ofColumn(of.operand())
            : null;
    if (cast != null) {
      return cast;
    }
    return switch (context.semantics().naming()) {
      case FUNCTION_OR_TYPE -> FunctionStyleNamer.of(context, expr);
      case F_AND_COUNT -> Identifier.loose("f" + anonymous + "_");
      case C_AND_POSITION -> Identifier.loose("_c" + position);
      case COL_AND_POSITION -> Identifier.loose("_col" + position);
      case EXPR_AND_POSITION -> Identifier.loose("EXPR$" + position);
      case TEXT -> Identifier.loose(text(context, expr));
      case TEXT_OR_STRING_VALUE ->
          Identifier.loose(
              expr instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.STRING
                  ? context.document().elider().value(SymbolicString.display(literal.text()))
                  : text(context, expr));
      case REPRINTED_UNQUALIFIED -> {
        String key = lastKey(context, expr);
        yield Identifier.loose(key != null ? key : printed(context, expr, true));
      }
      case REPRINTED -> Identifier.loose(printed(context, expr, false));
      case UPPER_TEXT -> Identifier.loose(text(context, expr).toUpperCase(Locale.ROOT));
      case UPPER_TEXT_WITHOUT_SPACES ->
          Identifier.loose(text(context, expr).toUpperCase(Locale.ROOT).replace(" ", ""));
    };
  }

  /** The last key of a path such as {@code doc:a[0].b}, cast or not; null for anything else. */
  private static @Nullable String lastKey(BindContext context, Expr expr) {
    if (expr instanceof Expr.Cast cast) {
      return lastKey(context, cast.operand());
    }
    if (!(expr instanceof Expr.Operation path)
        || path.operators().isEmpty()
        || path.operators().get(0).operator() != Operator.COLON_PATH) {
      return null;
    }
    String steps =
        context.document().text(new Expr.Default(path.operands().get(0).end(), path.end()));
    return Pattern.compile("`[^`]+`|'[^']+'|[\\p{L}_][\\p{L}\\d_]*")
        .matcher(steps)
        .results()
        .reduce((earlier, later) -> later)
        .map(key -> CharMatcher.anyOf("`'").trimFrom(key.group()))
        .orElse(null);
  }

  private static String text(BindContext context, Expr expr) {
    return SymbolicString.display(
        CharMatcher.breakingWhitespace().collapseFrom(context.shown(expr), ' '));
  }

  /**
   * The expression as Spark and DuckDB print it, as far as calls and binary operators go; anything
   * else is as written.
   */
  private static String printed(BindContext context, Expr expr, boolean unqualified) {
    if (expr instanceof Name name && unqualified) {
      return name.last().name();
    } else if (expr instanceof Expr.Literal literal
        && unqualified
        && literal.kind() == Expr.Literal.Kind.STRING) {
      return context.document().elider().value(literal.text());
    } else if (expr instanceof Expr.Operation operation && operation.operands().size() == 2) {
      Expr left = operation.operands().get(0);
      Expr right = operation.operands().get(1);
      String operator = between(context, left.end(), right.start());
      if (OPERATORS.contains(operator)) {
        return "("
            + printed(context, left, unqualified)
            + " "
            + operator
            + " "
            + printed(context, right, unqualified)
            + ")";
      }
    } else if (expr instanceof Expr.Call call && isPlain(context, call)) {
      String function = call.name().last().lower();
      if (function.equals("count")
          && call.arguments().stream().allMatch(item -> item.value() instanceof Expr.Star)) {
        return unqualified ? "count(1)" : "count_star()";
      }
      return call.arguments().stream()
          .map(item -> printed(context, item.value(), unqualified))
          .collect(Collectors.joining(", ", function + "(", ")"));
    }
    return text(context, expr);
  }

  /** Whether only commas stand among the arguments, and nothing follows them. */
  private static boolean isPlain(BindContext context, Expr.Call call) {
    int from = call.name().end();
    for (Item argument : call.arguments()) {
      String gap = between(context, from, argument.value().start());
      if (!gap.isEmpty() && !gap.equals(",")) {
        return false;
      }
      from = argument.value().end();
    }
    return between(context, from, call.end()).isEmpty();
  }

  /** The operator or keywords in a stretch of text, in upper case. */
  static String between(BindContext context, int from, int to) {
    String text = from >= to ? "" : context.document().text(new Expr.Default(from, to));
    return PADDING.trimAndCollapseFrom(text, ' ').toUpperCase(Locale.ROOT);
  }
}
