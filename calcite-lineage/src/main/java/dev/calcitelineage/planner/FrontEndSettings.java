package dev.calcitelineage.planner;

import java.util.function.Predicate;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionConfigImpl;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;

/**
 * How a host reads SQL.
 *
 * @param viewParser for the text of views, which a connection reads by Calcite's default lex
 * @param operators the operators that belong to no schema
 */
record FrontEndSettings(
    SqlParser.Config parser,
    SqlParser.Config viewParser,
    SqlValidator.Config validator,
    SqlOperatorTable operators,
    SqlRexConvertletTable convertlets) {
  /** The settings of a connection with that configuration. */
  static FrontEndSettings of(CalciteConnectionConfig config) {
    SqlParser.Config parser =
        SqlParser.config()
            .withQuotedCasing(config.quotedCasing())
            .withUnquotedCasing(config.unquotedCasing())
            .withQuoting(config.quoting())
            .withConformance(config.conformance())
            .withCaseSensitive(config.caseSensitive());
    return new FrontEndSettings(
        parser.withParserFactory(
            config.parserFactory(SqlParserImplFactory.class, parser.parserFactory())),
        SqlParser.config(),
        SqlValidator.Config.DEFAULT
            .withLenientOperatorLookup(config.lenientOperatorLookup())
            .withConformance(config.conformance())
            .withDefaultNullCollation(config.defaultNullCollation()),
        config.fun(SqlOperatorTable.class, SqlStdOperatorTable.instance()),
        StandardConvertletTable.INSTANCE);
  }

  FrontEndSettings withValidator(SqlValidator.Config other) {
    return new FrontEndSettings(parser, viewParser, other, operators, convertlets);
  }

  /** The settings for the text of a view. */
  FrontEndSettings forView() {
    return new FrontEndSettings(viewParser, viewParser, validator, operators, convertlets);
  }

  /** These settings, but for the properties that {@code own} states. */
  FrontEndSettings overriddenBy(CalciteConnectionConfigImpl own) {
    Predicate<CalciteConnectionProperty> lexical =
        property -> own.isSet(property) || own.isSet(CalciteConnectionProperty.LEX);
    SqlParser.Config newParser =
        parser
            .withQuotedCasing(
                lexical.test(CalciteConnectionProperty.QUOTED_CASING)
                    ? own.quotedCasing()
                    : parser.quotedCasing())
            .withUnquotedCasing(
                lexical.test(CalciteConnectionProperty.UNQUOTED_CASING)
                    ? own.unquotedCasing()
                    : parser.unquotedCasing())
            .withQuoting(
                lexical.test(CalciteConnectionProperty.QUOTING) ? own.quoting() : parser.quoting())
            .withCaseSensitive(
                lexical.test(CalciteConnectionProperty.CASE_SENSITIVE)
                    ? own.caseSensitive()
                    : parser.caseSensitive())
            .withParserFactory(
                own.parserFactory(SqlParserImplFactory.class, parser.parserFactory()));
    SqlValidator.Config newValidator = validator;
    if (own.isSet(CalciteConnectionProperty.CONFORMANCE)) {
      newParser = newParser.withConformance(own.conformance());
      newValidator = newValidator.withConformance(own.conformance());
    }
    if (own.isSet(CalciteConnectionProperty.DEFAULT_NULL_COLLATION)) {
      newValidator = newValidator.withDefaultNullCollation(own.defaultNullCollation());
    }
    if (own.isSet(CalciteConnectionProperty.LENIENT_OPERATOR_LOOKUP)) {
      newValidator = newValidator.withLenientOperatorLookup(own.lenientOperatorLookup());
    }
    return new FrontEndSettings(
        newParser,
        viewParser,
        newValidator,
        own.fun(SqlOperatorTable.class, operators),
        convertlets);
  }
}
