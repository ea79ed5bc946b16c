package dev.calcitelineage.internal.dialect;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Grammar.ProceduralLanguage;

/** How each dialect's grammar differs from that of its {@link Dialect#parent}. */
final class GrammarTable {
  private GrammarTable() {}

  static Grammar of(Dialect dialect) {
    Grammar grammar = inheritable(dialect);
    return dialect.parent() == null ? permissive(grammar) : grammar;
  }

  /** The grammar that a dialect's children start from. */
  private static Grammar inheritable(Dialect dialect) {
    Dialect parent = dialect.parent();
    Grammar inherited = parent == null ? Grammar.STANDARD : inheritable(parent);
    return switch (dialect) {
      case ANSI -> inherited;
      case POSTGRES -> postgres(inherited);
      case REDSHIFT -> redshift(inherited);
      case DUCKDB -> duckDb(inherited);
      case TSQL -> transactSql(inherited);
      case BIGQUERY -> bigQuery(inherited);
      case ORACLE -> oracle(inherited);
      case HIVE -> hive(inherited);
      case SPARK -> spark(inherited);
      case SNOWFLAKE -> snowflake(inherited);
      case MYSQL -> mySql(inherited);
      case TRINO -> trino(inherited);
      case FLINK -> flink(inherited);
    };
  }

  /** The default dialect also takes the features that seldom conflict. No child inherits them. */
  private static Grammar permissive(Grammar standard) {
    return standard.with(
        Feature.BACKTICK_NAMES,
        Feature.LIKELY_BRACKET_NAMES,
        Feature.BARE_BRANCHES,
        Feature.SIGNED_INTERVALS,
        Feature.LOAD_COLUMN_LISTS,
        Feature.HASH_NAMES,
        Feature.DOLLAR_QUOTES,
        Feature.GO_BATCHES,
        Feature.COLON_COMMANDS,
        Feature.PARENTHESIS_VARIABLES,
        Feature.BACKSLASH_COMMANDS,
        Feature.COLON_VARIABLES,
        Feature.INLINE_COPY_DATA,
        Feature.DELIMITER_COMMAND,
        Feature.SOURCE_COMMAND,
        Feature.DECLARE_SECTIONS,
        Feature.STRING_ALIASES,
        Feature.LAMBDAS,
        Feature.JSON_ARROWS,
        Feature.BARE_INTERVALS,
        Feature.COLON_PATHS,
        Feature.FORMAT_PATHS);
  }

  private static Grammar postgres(Grammar parent) {
    return parent
        .with(ProceduralLanguage.PL_PGSQL)
        .with(
            Feature.DOLLAR_QUOTES,
            Feature.NESTED_COMMENTS,
            Feature.CUSTOM_OPERATORS,
            Feature.BACKSLASH_COMMANDS,
            Feature.COLON_VARIABLES,
            Feature.INLINE_COPY_DATA,
            Feature.DECLARE_SECTIONS,
            Feature.NO_TOP_LEVEL_BLOCKS,
            Feature.PREPARED_BY_NAME,
            Feature.VERB_FOR_EACH_CHANGE,
            Feature.UNNAMED_PARAMETERS,
            Feature.SET_IS_SETTING,
            Feature.EMPTY_SELECT,
            Feature.JSON_ARROWS,
            Feature.ANY_TYPED_LITERALS);
  }

  private static Grammar redshift(Grammar parent) {
    return parent
        .with(
            Feature.HASH_NAMES,
            Feature.BACKSLASH_ESCAPES,
            Feature.LOADS_SKIP_IDENTITIES,
            Feature.LIST_EXCLUDE)
        .without(Feature.EMPTY_SELECT);
  }

  private static Grammar duckDb(Grammar parent) {
    return parent
        .with(
            Feature.DOT_COMMANDS,
            Feature.PREFIX_ALIASES,
            Feature.TRAILING_COMMAS,
            Feature.LAMBDAS,
            Feature.COLUMNS_STAR,
            Feature.MACROS,
            Feature.PIVOT_STATEMENTS,
            Feature.MERGE_STAR_BY_POSITION,
            Feature.PERCENT_LIMITS)
        .without(
            Feature.BACKSLASH_COMMANDS,
            Feature.COLON_VARIABLES,
            Feature.INLINE_COPY_DATA,
            Feature.UNNAMED_PARAMETERS,
            Feature.EMPTY_SELECT);
  }

  private static Grammar transactSql(Grammar parent) {
    return parent
        .with(ProceduralLanguage.TRANSACT_SQL)
        .with(
            Feature.BRACKET_NAMES,
            Feature.QUOTED_IDENTIFIER_SETTING,
            Feature.HASH_NAMES,
            Feature.DOUBLE_DOTS,
            Feature.NESTED_COMMENTS,
            Feature.GO_BATCHES,
            Feature.COLON_COMMANDS,
            Feature.PARENTHESIS_VARIABLES,
            Feature.USE_DATABASE,
            Feature.SET_IS_SETTING,
            Feature.OPTIONAL_SEMICOLONS,
            Feature.COMPOUND_ASSIGNMENTS,
            Feature.AT_SIGN_NAMES,
            Feature.LEADING_DOTS,
            Feature.INTO_FILEGROUPS,
            Feature.NO_STRING_CONTINUATION,
            Feature.NO_INTERVALS,
            Feature.STATIC_METHODS,
            Feature.FUNCTION_TARGETS,
            Feature.BARE_USE,
            Feature.DEFAULT_CONSTRAINTS,
            Feature.TIMESTAMP_IS_ROWVERSION,
            Feature.LOADS_SKIP_IDENTITIES,
            Feature.DROP_NAMES_CONSTRAINT,
            Feature.BARE_BRANCHES,
            Feature.INLINE_INDEXES,
            Feature.EQUALS_ALIASES,
            Feature.STRING_ALIASES,
            Feature.TYPE_FIRST_CONVERT);
  }

  private static Grammar bigQuery(Grammar parent) {
    return parent
        .with(ProceduralLanguage.BIGQUERY_SCRIPTING)
        .with(
            Feature.BACKTICK_NAMES,
            Feature.PATH_NAMES,
            Feature.LATE_BOUND_VIEWS,
            Feature.TYPED_ARRAYS,
            Feature.SIGNED_INTERVALS,
            Feature.DOUBLE_QUOTED_STRINGS,
            Feature.BACKSLASH_ESCAPES,
            Feature.TRIPLE_QUOTES,
            Feature.EXACT_OBJECT_NAMES,
            Feature.HASH_COMMENTS,
            Feature.SCRIPT_VARIABLES,
            Feature.TRAILING_COMMAS,
            Feature.LAMBDAS);
  }

  private static Grammar oracle(Grammar parent) {
    return parent
        .with(ProceduralLanguage.PL_SQL)
        .with(
            Feature.HASH_NAMES,
            Feature.DATABASE_LINKS,
            Feature.WRAPPED_SOURCE,
            Feature.SLASH_BATCHES,
            Feature.WORD_COMMANDS,
            Feature.DOT_ENDS_VARIABLE,
            Feature.AMPERSAND_VARIABLES,
            Feature.DECLARE_SECTIONS,
            Feature.CONDITIONAL_COMPILATION,
            Feature.STRICT_INTO,
            Feature.ROUND_SUBSCRIPTS,
            Feature.OBJECT_TYPES,
            Feature.CURSOR_ATTRIBUTES,
            Feature.RECORD_CONSTRAINTS,
            Feature.RECORD_VALUES,
            Feature.RETURN_FOR_RETURNING,
            Feature.OLD_NEW_PREFIXES,
            Feature.END_CASE_EXPRESSIONS,
            Feature.FLASHBACK_QUERIES,
            Feature.JSON_OPERATIONS,
            Feature.PARTITIONED_JOINS,
            Feature.MODEL_CLAUSE,
            Feature.FLAT_SET_PRECEDENCE,
            Feature.NO_UNITS_AFTER_LITERALS,
            Feature.LASTING_GLOBAL_TEMPORARY,
            Feature.CHANGES_WITHOUT_COMMAS,
            Feature.STORED_OUTLINES,
            Feature.NAMED_PARTITIONS,
            Feature.SET_IS_SETTING);
  }

  private static Grammar hive(Grammar parent) {
    return parent.with(
        Feature.BACKTICK_NAMES,
        Feature.DIGIT_NAMES,
        Feature.DOUBLE_QUOTED_STRINGS,
        Feature.BACKSLASH_ESCAPES,
        Feature.BANG_COMMANDS,
        Feature.SOURCE_COMMAND,
        Feature.FILE_TABLES,
        Feature.PROPERTY_SET,
        Feature.TRANSFORM_SCRIPTS,
        Feature.SECOND_FROM,
        Feature.BARE_VALUES,
        Feature.CTE_WITHOUT_AS,
        Feature.ARRAY_FUNCTION,
        Feature.PATTERN_COLUMNS,
        Feature.CLASS_FUNCTIONS,
        Feature.BARE_MACRO_BODIES,
        Feature.DATABASE_IS_SCHEMA,
        Feature.SIGNED_INTERVALS,
        Feature.BARE_INTERVALS);
  }

  private static Grammar spark(Grammar parent) {
    return parent
        .with(ProceduralLanguage.SQL_PSM)
        .with(
            Feature.NOTEBOOKS,
            Feature.DECLARE_VARIABLE,
            Feature.VALUES_ALIASES,
            Feature.BARE_COLUMN_ALIASES,
            Feature.STREAMING_TABLES,
            Feature.DELTA_TABLES,
            Feature.METRIC_VIEWS,
            Feature.AT_VERSIONS,
            Feature.NESTED_COMMENTS,
            Feature.COLON_PATHS,
            Feature.LAMBDAS,
            Feature.DOLLAR_QUOTES,
            Feature.FORMAT_PATHS);
  }

  private static Grammar snowflake(Grammar parent) {
    return parent
        .with(ProceduralLanguage.SNOWFLAKE_SCRIPTING)
        .with(
            Feature.DOUBLE_DOTS,
            Feature.STAGES,
            Feature.FLOW_OPERATOR,
            Feature.DEFAULTS_READ_COLUMNS,
            Feature.CREATE_ENTERS_SCHEMA,
            Feature.TABLE_LITERALS,
            Feature.INPUT_PARAMETERS,
            Feature.DEFINE_STATEMENTS,
            Feature.BANG_METHODS,
            Feature.JSON_BRACES,
            Feature.ANGLE_VARIABLES,
            Feature.BACKSLASH_ESCAPES,
            Feature.DOLLAR_QUOTES,
            Feature.SLASH_COMMENTS,
            Feature.BANG_COMMANDS,
            Feature.SOURCE_COMMAND,
            Feature.AMPERSAND_VARIABLES,
            Feature.DOLLAR_VARIABLES,
            Feature.USE_DATABASE,
            Feature.DECLARE_SECTIONS,
            Feature.TRAILING_COMMAS,
            Feature.COLON_PATHS,
            Feature.LAMBDAS);
  }

  private static Grammar mySql(Grammar parent) {
    return parent
        .with(ProceduralLanguage.SQL_PSM)
        .with(
            Feature.ROW_COUNT_FUNCTION,
            Feature.SQL_MODES,
            Feature.PIPES_ARE_OR,
            Feature.BACKTICK_NAMES,
            Feature.DIGIT_NAMES,
            Feature.DOUBLE_QUOTED_STRINGS,
            Feature.BACKSLASH_ESCAPES,
            Feature.HASH_COMMENTS,
            Feature.EXECUTABLE_COMMENTS,
            Feature.BACKSLASH_COMMANDS,
            Feature.DELIMITER_COMMAND,
            Feature.SOURCE_COMMAND,
            Feature.STRING_ALIASES,
            Feature.SELECT_MODIFIERS,
            Feature.MODIFY_REDEFINES,
            Feature.BINARY_PREFIX,
            Feature.SIGNED_INTERVALS,
            Feature.INLINE_INDEXES,
            Feature.NAMED_PARTITIONS,
            Feature.VERB_FOR_EACH_CHANGE,
            Feature.LOAD_COLUMN_LISTS,
            Feature.JSON_ARROWS,
            Feature.SET_ASSIGNS_LAST,
            Feature.DEFAULTS_READ_COLUMNS,
            Feature.TYPE_LAST_CONVERT);
  }

  private static Grammar trino(Grammar parent) {
    return parent
        .with(ProceduralLanguage.SQL_PSM)
        .with(
            Feature.GROUP_BY_AUTO,
            Feature.AT_BRANCHES,
            Feature.LAMBDAS,
            Feature.DOLLAR_QUOTES,
            Feature.ANY_TYPED_LITERALS,
            Feature.PREPARED_BY_NAME,
            Feature.UNNAMED_PARAMETERS);
  }

  private static Grammar flink(Grammar parent) {
    return parent.with(
        Feature.LIKE_EXCLUDES_COLUMNS,
        Feature.BACKTICK_NAMES,
        Feature.PROPERTY_SET,
        Feature.TRANSFORM_SCRIPTS,
        Feature.SECOND_FROM,
        Feature.BARE_VALUES,
        Feature.CTE_WITHOUT_AS,
        Feature.ARRAY_FUNCTION,
        Feature.PATTERN_COLUMNS,
        Feature.CLASS_FUNCTIONS,
        Feature.BARE_MACRO_BODIES,
        Feature.DATABASE_IS_SCHEMA);
  }
}
