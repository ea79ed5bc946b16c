package dev.calcitelineage.query;

import com.google.common.base.CharMatcher;
import java.io.StringReader;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.parser.impl.SqlParserImpl;
import org.apache.calcite.sql.parser.impl.SqlParserImplConstants;
import org.apache.calcite.sql.parser.impl.Token;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Lets through one statement that only reads. */
final class QueryGuard {
  /** Calcite can copy a name into the Java code that it generates, so none may hold Java syntax. */
  private static final CharMatcher IN_NAME =
      CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.anyOf(" _$#%.-"));

  private QueryGuard() {}

  /** The statement without its final semicolon, which Calcite's driver does not take. */
  static String check(String sql) throws SqlParseException {
    SqlParser.Config config = SqlParser.config().withConformance(SqlConformanceEnum.LENIENT);
    SqlNodeList statements =
        sql.isBlank() ? SqlNodeList.EMPTY : SqlParser.create(sql, config).parseStmtList();
    if (statements.size() != 1) {
      throw new QueryException(
          "expected one query, found " + statements.size(),
          statements.isEmpty() ? SqlParserPos.ZERO : statements.get(1).getParserPosition(),
          null);
    }
    SqlNode statement = statements.get(0);
    SqlNode query = statement instanceof SqlExplain explain ? explain.getExplicandum() : statement;
    if (!query.isA(SqlKind.QUERY)) {
      throw new QueryException(
          "only a query can run; the tables are read-only", query.getParserPosition(), null);
    }
    SqlNode unsorted = query instanceof SqlOrderBy sorted ? sorted.query : query;
    if (unsorted.getKind() == SqlKind.EXPLICIT_TABLE) {
      throw new QueryException(
          "Calcite cannot run TABLE alone; write SELECT * FROM", query.getParserPosition(), null);
    }
    return checkTokens(sql);
  }

  /**
   * Goes by tokens, since a walk of the tree misses names, such as those of a row type's fields.
   */
  private static String checkTokens(String sql) {
    SqlParserImpl lexer = new SqlParserImpl(new StringReader(sql));
    lexer.setTabSize(1);
    lexer.switchTo(SqlAbstractParserImpl.LexicalState.DQID);
    for (Token token = lexer.getNextToken();
        token.kind != SqlParserImplConstants.EOF;
        token = lexer.getNextToken()) {
      if (token.kind == SqlParserImplConstants.SEMICOLON) {
        // The lexer ends a line at a lone carriage return too, and the lookup does not.
        String lines = sql.replaceAll("\\r(?!\\n)", "\n");
        return sql.substring(
            0, SqlParserUtil.lineColToIndex(lines, token.beginLine, token.beginColumn));
      }

      boolean quoted =
          token.kind == SqlParserImplConstants.QUOTED_IDENTIFIER
              || token.kind == SqlParserImplConstants.UNICODE_QUOTED_IDENTIFIER;
      if (quoted && !IN_NAME.matchesAllOf(token.image.substring(1, token.image.length() - 1))) {
        throw new QueryException(
            "a quoted name may hold only letters, digits, spaces and _$#%.-",
            new SqlParserPos(token.beginLine, token.beginColumn), null);
      }
    }
    return sql;
  }
}
