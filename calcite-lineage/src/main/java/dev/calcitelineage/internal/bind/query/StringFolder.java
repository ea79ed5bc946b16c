package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Folds an expression to as much of its text as can be known, for dynamic SQL. */
public final class StringFolder {
  private static final int MAX_NAMES = 256;
  private static final Pattern FORMAT_SPECIFIER =
      Pattern.compile("%(?:(\\d{1,4})\\$)?[-+ #0']*\\d*(?:\\.\\d+)?([a-zA-Z%])");

  private final Binder binder;
  private final BindContext context;

  public StringFolder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  /** What a variable of the {@code declared} type is known to hold; of an array, any element. */
  @Nullable SymbolicString assigned(Expr expr, DataType given, DataType declared) {
    if (given.family() == TypeFamily.ARRAY || declared.family() == TypeFamily.ARRAY) {
      return elements(expr);
    }
    // Arithmetic is not worked out.
    return given.family() == TypeFamily.NUMBER
            && !(expr instanceof Expr.Literal || expr instanceof Name)
        ? null
        : fold(expr);
  }

  /** Any one element of an array; null unless they are spelt out. */
  public @Nullable SymbolicString elements(Expr array) {
    if (array instanceof Expr.Cast cast) {
      return elements(cast.operand());
    }
    if (array instanceof Expr.Array list && !list.elements().isEmpty()) {
      return SymbolicString.anyOf(foldAll(list.elements()));
    }
    Variable variable = array instanceof Name name ? variable(name) : null;
    return variable != null
            && variable.type().family() == TypeFamily.ARRAY
            && variable.text() != SymbolicString.UNSET
        ? variable.text()
        : null;
  }

  private @Nullable Variable variable(Name name) {
    VariableResolver.Found found = new VariableResolver(binder).find(name);
    Variable variable;
    if (found == null) {
      // Nothing declares some names, such as that of a prepared statement.
      variable = name.isSimple() ? context.variables().globals().get(name.last().lower()) : null;
    } else {
      variable = found.length() == name.parts().size() ? found.variable() : null;
    }
    if (variable != null) {
      context.markReadsText();
    }
    return variable;
  }

  /** The one text that the expression has; null if it has alternatives or a hole. */
  @Nullable String constant(Expr expr) {
    List<String> texts = fold(expr).samples(2);
    return texts.size() > 1 || texts.get(0).indexOf(SymbolicString.HOLE) >= 0 ? null : texts.get(0);
  }

  /** The word that is given as a string or as a bare name. */
  public String spelling(Expr word) {
    return word instanceof Name name ? name.last().name() : fold(word).samples(1).get(0);
  }

  /** A key that is equal for conditions that are spelt alike; null if there is no condition. */
  public @Nullable String condition(List<Expr> tests) {
    String sql = tests.stream().map(context.document()::text).collect(Collectors.joining(";"));
    return tests.isEmpty() ? null : Whitespace.ANY.removeFrom(sql);
  }

  public SymbolicString fold(Expr expr) {
    SymbolicString text = null;
    if (expr instanceof Expr.Literal literal) {
      text =
          literal.kind() == Expr.Literal.Kind.NULL
              ? SymbolicString.UNSET
              : literal.kind() == Expr.Literal.Kind.TYPED
                  ? null
                  : SymbolicString.constant(literal.text());
    } else if (expr instanceof Name name) {
      Variable variable = variable(name);
      text =
          variable == null || variable.type().family() == TypeFamily.ARRAY
              ? null
              : variable.text() != null ? variable.text() : hole(expr).from(variable.textInputs());
    } else if (expr instanceof Expr.Index element) {
      text = elements(element.operand());
    } else if (expr instanceof Expr.Operation operation) {
      text = operation(operation);
    } else if (expr instanceof Expr.Cast cast) {
      text = fold(cast.operand());
    } else if (expr instanceof Expr.Case choice) {
      List<Expr> tests = new ArrayList<>(choice.conditions());
      if (choice.operand() != null) {
        tests.add(choice.operand());
      }
      text =
          choice(
              tests, choice.results(), choice.operand() == null ? untaken(tests) : new BitSet(0));
    } else if (expr instanceof Expr.Call call) {
      text = call(call.name().last().lower(), Lists.transform(call.arguments(), Item::value));
    } else if (expr instanceof Expr.Subquery subquery
        && subquery.query() instanceof Query.Select select
        && select.items().size() == 1) {
      text = fold(select.items().get(0).value());
    }
    return text != null ? text : hole(expr);
  }

  private SymbolicString hole(Expr expr) {
    return SymbolicString.hole(
        context.shown(new Expr.Default(expr.start(), Math.min(expr.end(), expr.start() + 80))));
  }

  /**
   * The text of any one of the results. An alternative that is NULL makes all that it is joined to
   * NULL, and so runs nothing.
   */
  private SymbolicString choice(List<Expr> tests, List<Expr> results, BitSet untaken) {
    List<Integer> arms = new ArrayList<>();
    List<SymbolicString> texts = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      SymbolicString text = fold(results.get(i));
      if (!untaken.get(i) && (text != SymbolicString.UNSET || context.has(Trait.NULL_IS_EMPTY))) {
        arms.add(i);
        texts.add(text);
      }
    }
    return SymbolicString.anyOf(condition(tests), arms, texts);
  }

  /** The table that an expression names, as in {@code IDENTIFIER(:t)}. */
  public Name name(Expr expr) {
    List<Name> names = names(expr);
    return names.size() == 1 ? names.get(0) : name(hole(expr).samples(1).get(0), expr);
  }

  /** Each name that the expression's text may be. */
  public List<Name> names(Expr expr) {
    SymbolicString text = fold(expr);
    context.variables().texts().runs(text);
    List<String> texts = text.samples(MAX_NAMES + 1);
    if (texts.stream().anyMatch(one -> one.indexOf(SymbolicString.HOLE) >= 0)) {
      context.findings().gaps().needText(text.inputs());
    }
    return (texts.size() > MAX_NAMES || text == SymbolicString.UNSET
            ? hole(expr).samples(1)
            : texts)
        .stream().map(one -> name(one, expr)).toList();
  }

  private Name name(String text, Expr at) {
    Name name = context.thread().parser(context.namespace().dialect()).name(text);
    return new Name(
        name != null ? name.parts() : List.of(Identifier.loose(text)), at.start(), at.end());
  }

  private List<SymbolicString> foldAll(List<Expr> exprs) {
    return exprs.stream().map(this::fold).toList();
  }

  private @Nullable SymbolicString operation(Expr.Operation operation) {
    return switch (operation.kind()) {
      case UNCHANGED -> fold(operation.operands().get(0));
      case CONCAT -> concatenation(operation.operands());
      case PLUS ->
          context.has(Trait.PLUS_CONCATENATES)
                  && operation.operands().stream().noneMatch(StringFolder::isNumber)
              ? concatenation(operation.operands())
              : null;
      default -> null;
    };
  }

  private static boolean isNumber(Expr expr) {
    return expr instanceof Expr.Literal literal && literal.kind() == Expr.Literal.Kind.NUMBER;
  }

  private SymbolicString concatenation(List<Expr> operands) {
    return SymbolicString.joined(foldAll(operands));
  }

  private @Nullable SymbolicString call(String function, List<Expr> arguments) {
    int count = arguments.size();
    if (count == 0) {
      return null;
    }
    return switch (function) {
      case "concat" -> concatenation(arguments);
      case "concat_ws" ->
          SymbolicString.apply(
              foldAll(arguments),
              parts -> String.join(parts.get(0), parts.subList(1, parts.size())));
      case "coalesce", "isnull", "ifnull", "nvl" -> firstNotNull(arguments);
      case "decode" ->
          count < 3
              ? null
              : choice(
                  List.of(),
                  IntStream.range(2, count)
                      .filter(i -> i % 2 == 0 || i == count - 1)
                      .mapToObj(arguments::get)
                      .toList(),
                  new BitSet(0));
      case "upper", "lower" -> changeCase(fold(arguments.get(0)), function.equals("upper"));
      case "if", "iif", "iff", "nvl2" ->
          count < 2
              ? null
              : choice(
                  arguments.subList(0, 1),
                  arguments.subList(1, count),
                  untaken(arguments.subList(0, 1)));
      case "replace" ->
          count != 3 ? null : SymbolicString.apply(foldAll(arguments), StringFolder::replace);
      case "format", "formatmessage", "format_string", "printf" ->
          SymbolicString.apply(foldAll(arguments), this::format);
      case "quotename" ->
          SymbolicString.apply(
              foldAll(arguments),
              parts ->
                  parts.size() > 1 && parts.get(1).equals("'")
                      ? literal(parts.get(0))
                      : quote(parts.get(0), '[', ']'));
      case "quote_ident", "enquote_name" ->
          SymbolicString.apply(foldAll(arguments), parts -> identifier(parts.get(0)));
      case "quote_literal", "quote_nullable", "quote", "enquote_literal" ->
          SymbolicString.apply(foldAll(arguments), parts -> literal(parts.get(0)));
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

  /**
   * Whether it is certain to be NULL, as the list so far is in {@code COALESCE(list + ',', '')}.
   */
  private boolean isNull(Expr expr) {
    if (expr instanceof Expr.Operation operation) {
      boolean joins =
          operation.kind() == Expr.Operation.Kind.CONCAT
              || operation.kind() == Expr.Operation.Kind.PLUS;
      return joins
          && !context.has(Trait.NULL_IS_EMPTY)
          && operation.operands().stream().anyMatch(this::isNull);
    }
    return (expr instanceof Name || expr instanceof Expr.Literal)
        && fold(expr) == SymbolicString.UNSET;
  }

  /**
   * Any argument that may be the first one that is not NULL. A constant that a call gave is never
   * NULL.
   */
  private SymbolicString firstNotNull(List<Expr> arguments) {
    List<SymbolicString> texts = new ArrayList<>();
    for (Expr argument : arguments) {
      if (!isNull(argument)) {
        texts.add(fold(argument));
        if (texts.get(texts.size() - 1).fromCall() != null
            && !context.variables().texts().isInLoop()) {
          break;
        }
      }
    }
    return SymbolicString.anyOf(texts);
  }

  /**
   * The arms that the constants of a call rule out; the position after the last test is the ELSE.
   */
  public BitSet untaken(List<Expr> tests) {
    BitSet untaken = new BitSet(0);
    boolean decidable =
        !context.specialization().texts().isEmpty() && !context.variables().texts().isInLoop();
    for (int i = 0; decidable && i < tests.size(); i++) {
      Optional<Boolean> holds = new ConstantCondition(this).decide(tests.get(i));
      if (holds.isPresent() && holds.get()) {
        untaken.set(i + 1, tests.size() + 1);
        break;
      }
      untaken.set(i, holds.isPresent());
    }
    return untaken;
  }

  private static SymbolicString changeCase(SymbolicString text, boolean upper) {
    return SymbolicString.apply(
        List.of(text),
        parts ->
            upper ? parts.get(0).toUpperCase(Locale.ROOT) : parts.get(0).toLowerCase(Locale.ROOT));
  }

  private static String replace(List<String> parts) {
    String text = parts.get(0);
    String from = parts.get(1);
    boolean tooLong =
        !from.isEmpty()
            && (long) text.length() / from.length() * parts.get(2).length()
                > Integer.MAX_VALUE / 16;
    return from.isEmpty() || SymbolicString.isHole(text) || tooLong
        ? text
        : text.replace(from, parts.get(2));
  }

  private static @Nullable SymbolicString character(Expr code) {
    Integer point = code instanceof Expr.Literal literal ? Ints.tryParse(literal.text()) : null;
    return point != null && Character.isValidCodePoint(point)
        ? SymbolicString.constant(Character.toString(point))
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
    return SymbolicString.isHole(name)
        ? name
        : open + name.replace(String.valueOf(close), "" + close + close) + close;
  }

  private static String literal(String value) {
    return "'" + value.replace("'", "''") + "'";
  }
}
