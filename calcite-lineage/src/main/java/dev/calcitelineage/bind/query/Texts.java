package dev.calcitelineage.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Query;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Folds an expression to as much of its text as can be known, for dynamic SQL. */
public final class Texts {
  private static final Pattern FORMAT_SPECIFIER =
      Pattern.compile("%(?:(\\d{1,4})\\$)?[-+ #0']*\\d*(?:\\.\\d+)?([a-zA-Z%])");

  private final Binder binder;
  private final Binding binding;

  public Texts(Binder binder) {
    this.binder = binder;
    this.binding = binder.binding;
  }

  public Text fold(Expr expr) {
    Text text = null;
    if (expr instanceof Expr.Literal literal) {
      text =
          literal.kind() == Expr.Literal.Kind.NULL
              ? Text.UNSET
              : literal.kind() == Expr.Literal.Kind.TYPED ? null : Text.constant(literal.text());
    } else if (expr instanceof Name name) {
      VariableNames.Found found = new VariableNames(binder).find(name);
      text =
          found != null && found.length() == name.parts().size() ? found.variable().text() : null;
    } else if (expr instanceof Expr.Operation operation) {
      text = operation(operation);
    } else if (expr instanceof Expr.Cast cast) {
      text = fold(cast.operand());
    } else if (expr instanceof Expr.Case choice) {
      text = Text.anyOf(foldAll(choice.results()));
    } else if (expr instanceof Expr.Call call) {
      text = call(call.name().last().lower(), Lists.transform(call.arguments(), Item::value));
    } else if (expr instanceof Expr.Subquery subquery
        && subquery.query() instanceof Query.Select select
        && select.items().size() == 1) {
      text = fold(select.items().get(0).value());
    }
    return text != null ? text : hole(expr);
  }

  private Text hole(Expr expr) {
    String source = binding.document().text();
    return Text.hole(source.substring(expr.start(), Math.min(expr.end(), expr.start() + 80)));
  }

  /** The table that an expression names, as in {@code IDENTIFIER(:t)}. */
  Name name(Expr expr) {
    List<String> texts = fold(expr).cover(2);
    String text = texts.size() == 1 ? texts.get(0) : hole(expr).cover(1).get(0);
    Name name = binding.workbench().parser(binding.namespace().dialect()).name(text);
    return new Name(
        name != null ? name.parts() : List.of(Identifier.loose(text)), expr.start(), expr.end());
  }

  private List<Text> foldAll(List<Expr> exprs) {
    return exprs.stream().map(this::fold).toList();
  }

  private @Nullable Text operation(Expr.Operation operation) {
    return switch (operation.kind()) {
      case UNCHANGED -> fold(operation.operands().get(0));
      case CONCAT -> concatenation(operation.operands());
      case PLUS ->
          binding.has(Trait.PLUS_CONCATENATES)
                  && operation.operands().stream().noneMatch(Texts::isNumber)
              ? concatenation(operation.operands())
              : null;
      default -> null;
    };
  }

  private static boolean isNumber(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER;
  }

  private Text concatenation(List<Expr> operands) {
    return Text.apply(foldAll(operands), parts -> String.join("", parts));
  }

  private @Nullable Text call(String function, List<Expr> arguments) {
    int count = arguments.size();
    if (count == 0) {
      return null;
    }
    return switch (function) {
      case "concat" -> concatenation(arguments);
      case "concat_ws" ->
          Text.apply(
              foldAll(arguments),
              parts -> String.join(parts.get(0), parts.subList(1, parts.size())));
      case "coalesce", "isnull", "ifnull", "nvl" -> Text.anyOf(foldAll(arguments));
      case "if", "iif", "iff", "nvl2" ->
          count < 2 ? null : Text.anyOf(foldAll(arguments.subList(1, count)));
      case "replace" -> count != 3 ? null : Text.apply(foldAll(arguments), Texts::replace);
      case "format", "formatmessage", "format_string", "printf" ->
          Text.apply(foldAll(arguments), this::format);
      case "quotename" ->
          Text.apply(
              foldAll(arguments),
              parts ->
                  parts.size() > 1 && parts.get(1).equals("'")
                      ? literal(parts.get(0))
                      : quote(parts.get(0), '[', ']'));
      case "quote_ident", "enquote_name" ->
          Text.apply(foldAll(arguments), parts -> identifier(parts.get(0)));
      case "quote_literal", "quote_nullable", "quote", "enquote_literal" ->
          Text.apply(foldAll(arguments), parts -> literal(parts.get(0)));
      case "trim",
          "ltrim",
          "rtrim",
          "to_char",
          "to_clob",
          "to_varchar",
          "simple_sql_name",
          "sql_object_name",
          "noop" ->
          count == 1 ? fold(arguments.get(0)) : null;
      case "chr", "char", "nchar" -> character(arguments.get(0));
      // The rows' pieces, once: each is the same text with other holes.
      case "string_agg", "listagg", "group_concat" -> fold(arguments.get(0));
      default -> null;
    };
  }

  private static String replace(List<String> parts) {
    String text = parts.get(0);
    String from = parts.get(1);
    boolean tooLong =
        !from.isEmpty()
            && (long) text.length() / from.length() * parts.get(2).length()
                > Integer.MAX_VALUE / 16;
    return from.isEmpty() || Text.isHole(text) || tooLong ? text : text.replace(from, parts.get(2));
  }

  private static @Nullable Text character(Expr code) {
    Integer point =
        code instanceof Expr.Literal literal
            ? com.google.common.primitives.Ints.tryParse(literal.text())
            : null;
    return point != null && Character.isValidCodePoint(point)
        ? Text.constant(Character.toString(point))
        : null;
  }

  private String format(List<String> parts) {
    int[] next = {1};
    return FORMAT_SPECIFIER
        .matcher(parts.get(0))
        .replaceAll(
            specifier -> {
              if (specifier.group(2).equals("%")) {
                return "%";
              }
              int index =
                  specifier.group(1) == null ? next[0] : Integer.parseInt(specifier.group(1));
              next[0] = index + 1;
              String value = index < parts.size() ? parts.get(index) : "";
              return Matcher.quoteReplacement(
                  switch (specifier.group(2)) {
                    case "I" -> identifier(value);
                    case "L", "T" -> literal(value);
                    default -> value;
                  });
            });
  }

  private static String identifier(String name) {
    return quote(name, '"', '"');
  }

  private static String quote(String name, char open, char close) {
    return Text.isHole(name)
        ? name
        : open + name.replace(String.valueOf(close), "" + close + close) + close;
  }

  private static String literal(String value) {
    return "'" + value.replace("'", "''") + "'";
  }
}
