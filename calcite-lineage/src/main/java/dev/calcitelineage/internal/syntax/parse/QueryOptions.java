package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.Ascii;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.RemoteQuery;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Collects the options of one statement that hold a query, or that say which system runs it. */
final class QueryOptions {
  /** The options that give a table its rows, as a query or as a subquery in a table's place. */
  private static final Set<String> QUERIES = Set.of("query", "hive.sql.query", "scan.query");

  private static final Set<String> TABLES = Set.of("dbtable", "table", "table-name", "table_name");

  /** Hive and oracle_fdw take the columns in order. */
  private static final Set<String> POSITIONAL = Set.of("hive.sql.query", "table");

  /** The options that name the source, the most exact first. */
  private static final List<String> CONNECTIONS =
      List.of("url", "hive.sql.jdbc.url", "host", "sfurl", "hive.sql.database.type", "connector");

  private static final Pattern RUNS_SQL = Pattern.compile("query|sql|statement|table");
  private static final Pattern HOLDS_QUERY = Pattern.compile("(?is)\\bselect\\b.*\\bfrom\\b");

  /** A subquery may have no FROM, and anything in parentheses is no table's name. */
  private static final Pattern SUBQUERY = Pattern.compile("\\s*\\(");

  /** A parser that looks ahead passes an option again, so these are maps by key. */
  private final Map<String, Expr.Literal> queries = new LinkedHashMap<>();

  private final Map<String, String> connections = new HashMap<>();

  /** The keys whose string is only the start of an expression. */
  private final Set<String> computed = new HashSet<>();

  /** Whether the string here is the value of an option, in a list of options. */
  static boolean atValue(AbstractParser parser) {
    return parser.at(Token.STRING)
        && parser.atAny(parser.at(-1, "=") ? -3 : -2, "(", ",", ".", "SET", "ADD");
  }

  /** Notes the option whose value stands here. */
  void note(AbstractParser parser) {
    int mark = parser.in.mark();
    parser.in.reset(mark - (parser.at(-1, "=") ? 2 : 1));
    String key =
        parser.at(Token.STRING)
            ? Ascii.toLowerCase(parser.in.text())
            : parser.in.is(Token.NAME) || parser.in.is(Token.WORD)
                ? parser.in.identifier().lower()
                : "";
    parser.in.reset(mark);
    if (CONNECTIONS.contains(key)) {
      connections.put(key, parser.in.text());
    } else if (RUNS_SQL.matcher(key).find()) {
      String value = parser.in.text();
      if (QUERIES.contains(key)
          || (TABLES.contains(key) && SUBQUERY.matcher(value).lookingAt())
          || HOLDS_QUERY.matcher(value).find()) {
        int start = parser.start();
        parser.next();
        String sql = TABLES.contains(key) ? "SELECT * FROM " + value : value;
        queries.put(key, new Expr.Literal(Expr.Literal.Kind.STRING, sql, start, parser.end()));
        if (!parser.atAny(",", ")")) {
          computed.add(key);
        }
        parser.in.reset(mark);
      }
    }
  }

  /**
   * Takes the query that gives a table its rows. {@code source} stands in if no option names one.
   */
  @Nullable RemoteQuery take(String source) {
    for (Map.Entry<String, Expr.Literal> option : queries.entrySet()) {
      String key = option.getKey();
      if ((QUERIES.contains(key) || TABLES.contains(key)) && !computed.contains(key)) {
        String connection =
            CONNECTIONS.stream()
                .map(connections::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(source);
        RemoteQuery query =
            new RemoteQuery(option.getValue(), connection, POSITIONAL.contains(key));
        queries.remove(key);
        return query;
      }
    }
    return null;
  }

  /** A mark for each query that was not taken. */
  List<Statement> unread() {
    return queries.values().stream()
        .<Statement>map(
            text -> new Statement.Unread("the query in this option", text.start(), text.end()))
        .toList();
  }
}
