package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Item;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Query;
import dev.calcitelineage.syntax.tree.TypeName;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names a select item that has no alias, as the vendor does. */
final class ItemNames {
  private static final Identifier NO_NAME = new Identifier("?column?", "?column?", true, false);

  private ItemNames() {}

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
  static Identifier ofField(Binding binding, int position) {
    String prefix =
        switch (binding.semantics().naming()) {
          case POSTGRES -> "f";
          case BIGQUERY -> "_field_";
          default -> "col";
        };
    return Identifier.loose(prefix + (position + 1));
  }

  /** The name of a column of VALUES. */
  static Identifier ofValues(Binding binding, int position) {
    return switch (binding.semantics().naming()) {
      case TRINO, CALCITE -> of(binding, new Expr.Default(0, 0), position, position);
      case ORACLE, SNOWFLAKE -> Identifier.loose("COLUMN" + (position + 1));
      default ->
          Identifier.loose(
              (binding.has(Trait.GENERATORS_EXPAND) ? "col" : "column") + (position + 1));
    };
  }

  /** {@code anonymous} counts the items before this one that needed a name. */
  static Identifier of(Binding binding, Expr expr, int position, int anonymous) {
    Identifier cast =
        expr instanceof Expr.Cast of && binding.has(Trait.CAST_KEEPS_NAME)
            ? ofColumn(of.operand())
            : null;
    if (cast != null) {
      return cast;
    }
    return switch (binding.semantics().naming()) {
      case POSTGRES -> Objects.requireNonNullElse(figure(binding, expr, true), NO_NAME);
      case BIGQUERY -> Identifier.loose("f" + anonymous + "_");
      case HIVE -> Identifier.loose("_c" + position);
      case TRINO -> Identifier.loose("_col" + position);
      case CALCITE -> Identifier.loose("EXPR$" + position);
      case TEXT -> Identifier.loose(text(binding, expr));
      case SNOWFLAKE -> Identifier.loose(text(binding, expr).toUpperCase(Locale.ROOT));
      case ORACLE ->
          Identifier.loose(text(binding, expr).toUpperCase(Locale.ROOT).replace(" ", ""));
    };
  }

  private static String text(Binding binding, Expr expr) {
    return Text.display(
        com.google.common.base.CharMatcher.breakingWhitespace()
            .collapseFrom(binding.document().text(expr), ' '));
  }

  /** As PostgreSQL's FigureColname, in which a cast's type and "case" are only a second choice. */
  private static @Nullable Identifier figure(Binding binding, Expr expr, boolean orWeak) {
    Identifier column = ofColumn(expr);
    if (column != null) {
      return column;
    } else if (expr instanceof Expr.Call call) {
      return call.name().last().lower().equals("trim")
          ? trimName(binding, call)
          : call.name().last();
    } else if (expr instanceof Expr.Index index) {
      return figure(binding, index.operand(), orWeak);
    } else if (expr instanceof Expr.Cast cast) {
      Identifier inner = figure(binding, cast.operand(), false);
      return inner != null || !orWeak ? inner : typeName(cast.type());
    } else if (expr instanceof Expr.Case choice) {
      boolean hasElse = choice.results().size() > choice.conditions().size();
      Identifier inner =
          hasElse ? figure(binding, choice.results().get(choice.conditions().size()), false) : null;
      return inner != null || !orWeak ? inner : Identifier.loose("case");
    } else if (expr instanceof Expr.Subquery subquery) {
      return subquery.kind() == Expr.Subquery.Kind.SCALAR
          ? firstColumn(binding, subquery.query())
          : Identifier.loose(subquery.kind().name().toLowerCase(Locale.ROOT));
    } else if (expr instanceof Expr.Literal literal
        && literal.kind() == Expr.Literal.Kind.TYPED
        && orWeak) {
      return Identifier.loose(internalName(literal.text().toLowerCase(Locale.ROOT)));
    }
    return expr instanceof Expr.Array
        ? Identifier.loose("array")
        : expr instanceof Expr.Row ? Identifier.loose("row") : null;
  }

  private static Identifier trimName(Binding binding, Expr.Call call) {
    String text = binding.document().text(call).toLowerCase(Locale.ROOT);
    String arguments = text.substring(text.indexOf('(') + 1).stripLeading();
    return Identifier.loose(
        arguments.startsWith("leading ")
            ? "ltrim"
            : arguments.startsWith("trailing ") ? "rtrim" : "btrim");
  }

  private static @Nullable Identifier firstColumn(Binding binding, Query query) {
    if (query instanceof Query.Select select && !select.items().isEmpty()) {
      Item first = select.items().get(0);
      return first.alias() != null ? first.alias() : figure(binding, first.value(), true);
    } else if (query instanceof Query.With with) {
      return firstColumn(binding, with.body());
    } else if (query instanceof Query.Ordered ordered) {
      return firstColumn(binding, ordered.input());
    }
    return query instanceof Query.SetOperation set
        ? firstColumn(binding, set.inputs().get(0))
        : null;
  }

  private static @Nullable Identifier typeName(TypeName type) {
    if (type.form() == TypeName.Form.ARRAY && !type.arguments().isEmpty()) {
      return typeName(type.arguments().get(0));
    }
    return type.name().parts().isEmpty()
        ? null
        : Identifier.loose(internalName(type.name().last().name()));
  }

  /** The catalog's name of a type that the grammar spells otherwise. */
  private static String internalName(String type) {
    return switch (type) {
      case "int", "integer" -> "int4";
      case "smallint" -> "int2";
      case "bigint" -> "int8";
      case "real" -> "float4";
      case "float", "double precision" -> "float8";
      case "decimal", "dec" -> "numeric";
      case "boolean" -> "bool";
      case "char", "character" -> "bpchar";
      case "character varying" -> "varchar";
      case "timestamp without time zone" -> "timestamp";
      case "timestamp with time zone" -> "timestamptz";
      case "time without time zone" -> "time";
      case "time with time zone" -> "timetz";
      default -> type;
    };
  }
}
