package dev.calcitelineage.internal.dialect;

import dev.calcitelineage.dialect.Dialect;

/**
 * How a dialect is written: its procedural language and its features. Outside procedural code the
 * parser reads the union of all vendors' SQL, so a feature exists only where the same text means
 * different things to different vendors, or is a mistake to some.
 */
public final class Grammar {
  /** A lexical or grammatical capability. */
  public enum Feature {
    /** Backticks quote a name, as in {@code `name`}. */
    BACKTICK_NAMES,
    /** Square brackets always quote a name, as in {@code [name]}. */
    BRACKET_NAMES,
    /** {@code [name]} where it can be no subscript and holds only words. */
    LIKELY_BRACKET_NAMES,
    /** {@code #} may be part of a name. */
    HASH_NAMES,
    /** A name may begin with digits. */
    DIGIT_NAMES,
    /** {@code my-project.d.t}, and {@code `p.d.t`} as three parts. */
    PATH_NAMES,
    /** {@code db..t} leaves out the default schema. */
    DOUBLE_DOTS,
    /** An object's name may open with dots, as in {@code ..t}. */
    LEADING_DOTS,
    /** {@code @} may stand inside a name. */
    AT_SIGN_NAMES,

    /** {@code t@link} names a table of another database. */
    DATABASE_LINKS,
    /** {@code @stage/path}, and {@code $1} as a column of its files. */
    STAGES,
    /** {@code "text"} is a string. */
    DOUBLE_QUOTED_STRINGS,
    /** A backslash escapes in every string. */
    BACKSLASH_ESCAPES,
    /** {@code ||} is OR. */
    PIPES_ARE_OR,
    /** {@code SET sql_mode} changes what double quotes, backslashes and {@code ||} mean. */
    SQL_MODES,
    /** {@code SET QUOTED_IDENTIFIER OFF} makes {@code "text"} a string. */
    QUOTED_IDENTIFIER_SETTING,
    /** A routine, package or type may be stored as WRAPPED, which hides its text. */
    WRAPPED_SOURCE,
    /** Three quotes enclose a string, as in {@code '''text'''}. */
    TRIPLE_QUOTES,
    /** Dollar signs enclose a string, as in {@code $$text$$}. */
    DOLLAR_QUOTES,
    /** {@code #} opens a comment that runs to the end of the line. */
    HASH_COMMENTS,
    /** {@code //} opens a comment that runs to the end of the line. */
    SLASH_COMMENTS,
    /** Block comments nest. */
    NESTED_COMMENTS,
    /** A block comment that opens with {@code !} is code. */
    EXECUTABLE_COMMENTS,
    /** Any run of operator characters is an operator. */
    CUSTOM_OPERATORS,

    /** A line of {@code GO} ends a batch. */
    GO_BATCHES,
    /**
     * A line that opens with a colon or {@code !!}, such as {@code :setvar}, is a client's command.
     */
    COLON_COMMANDS,
    /** {@code $(x)} is a client variable. */
    PARENTHESIS_VARIABLES,
    /** A line that holds only a slash or a dot ends a batch. */
    SLASH_BATCHES,
    /**
     * A line that opens with a word such as PROMPT or DEFINE, or with {@code @}, is a client's
     * command.
     */
    WORD_COMMANDS,
    /** A dot after {@code &x} only ends the variable's name. */
    DOT_ENDS_VARIABLE,
    /** A backslash opens a client's command, such as {@code \i} or {@code \G}. */
    BACKSLASH_COMMANDS,
    /** {@code :x} is a client variable. */
    COLON_VARIABLES,
    /** The rows of {@code COPY ... FROM stdin} follow it in the script. */
    INLINE_COPY_DATA,
    /** DELIMITER changes what ends a statement. */
    DELIMITER_COMMAND,
    /** SOURCE includes another script. */
    SOURCE_COMMAND,
    /** {@code !command}, as SnowSQL and Beeline have. */
    BANG_COMMANDS,
    /** A line that opens with a dot, such as {@code .read}, is a client's command. */
    DOT_COMMANDS,
    /** The cells of an exported Databricks notebook. */
    NOTEBOOKS,
    /** {@code &x} is a client variable. */
    AMPERSAND_VARIABLES,
    /** <code>&lt;% x %&gt;</code> is a client variable. */
    ANGLE_VARIABLES,
    /** {@code SET key=any text} sets a property, which is also a client variable. */
    PROPERTY_SET,
    /** {@code SET x = 1} outside a block sets the variable {@code $x}. */
    DOLLAR_VARIABLES,
    /** {@code ROW_COUNT()} tells of the last statement, and is read as a name like FOUND. */
    ROW_COUNT_FUNCTION,
    /** {@code SET x = 1} assigns a variable outside a block too. */
    SCRIPT_VARIABLES,
    /** Inside a block, SET still changes a setting and assigns nothing. */
    SET_IS_SETTING,
    /** {@code USE x} names a database that holds schemas. */
    USE_DATABASE,
    /** What follows USE is always a name, and never DATABASE or SCHEMA as a keyword. */
    BARE_USE,
    /** {@code USE DATABASE x} names a schema. */
    DATABASE_IS_SCHEMA,

    /** Statements need no terminator. */
    OPTIONAL_SEMICOLONS,
    /** One DECLARE opens a section of declarations, as in {@code DECLARE a int; b int; BEGIN}. */
    DECLARE_SECTIONS,
    /** {@code $IF}, {@code $ELSE} and {@code $END} choose which code is compiled. */
    CONDITIONAL_COMPILATION,
    /** INTO variables fails unless there is exactly one row, with no need for STRICT. */
    STRICT_INTO,
    /** {@code a(i)} may be an element of a collection. */
    ROUND_SUBSCRIPTS,
    /**
     * {@code (x AS t)} takes an object as its supertype, and {@code NEW t} needs no parentheses.
     */
    OBJECT_TYPES,
    /** An inline table function may be the target of INSERT, as in {@code INSERT INTO f(1)}. */
    FUNCTION_TARGETS,
    /** {@code c%FOUND} is an attribute of a cursor, and no remainder. */
    CURSOR_ATTRIBUTES,
    /** The fields of a record type may have defaults and constraints, as columns do. */
    RECORD_CONSTRAINTS,
    /** {@code INSERT ... VALUES r} inserts the fields of a record. */
    RECORD_VALUES,
    /** A write's RETURNING may be spelt RETURN. */
    RETURN_FOR_RETURNING,
    /** OLD or NEW may stand before an item of RETURNING. */
    OLD_NEW_PREFIXES,
    /** A CASE expression may close with END CASE. */
    END_CASE_EXPRESSIONS,
    /** {@code +=} and its kin assign. */
    COMPOUND_ASSIGNMENTS,
    /** VARIABLE after DECLARE is a keyword, and never a name. */
    DECLARE_VARIABLE,
    /** {@code ->>} parts two statements. */
    FLOW_OPERATOR,
    /** A view's stars are expanded anew each time that it is read. */
    LATE_BOUND_VIEWS,
    /** IF and WHILE may govern one statement, with no THEN, DO or END. */
    BARE_BRANCHES,
    /** Outside a body, EXECUTE names a statement that PREPARE has spelt out. */
    PREPARED_BY_NAME,
    /** Outside a body, BEGIN and END delimit a transaction. */
    NO_TOP_LEVEL_BLOCKS,
    /** An alias may stand before an equals sign, as in {@code SELECT alias = value}. */
    EQUALS_ALIASES,
    /** An alias may stand before a colon, as in {@code SELECT alias: value}. */
    PREFIX_ALIASES,
    /** An alias may be a string, as in {@code SELECT value 'alias'}. */
    STRING_ALIASES,
    /** A list may end in a comma, as in {@code SELECT a, FROM t}. */
    TRAILING_COMMAS,
    /** A select list may be empty, as in {@code SELECT FROM t}. */
    EMPTY_SELECT,
    /** DISTINCTROW, HIGH_PRIORITY, SQL_NO_CACHE and their kin may follow SELECT. */
    SELECT_MODIFIERS,
    /** {@code BINARY x} converts a value. */
    BINARY_PREFIX,
    /** A colon opens a path into a semi-structured value, as in {@code v:a.b}. */
    COLON_PATHS,
    /** An argument may be a lambda, as in {@code x -> body}. */
    LAMBDAS,
    /**
     * An arrow before a constant takes a JSON field, as in {@code j -> 'key'}, and opens no lambda.
     */
    JSON_ARROWS,
    /** Any type's name before a string makes a literal. */
    ANY_TYPED_LITERALS,
    /** An interval needs no keyword, as in {@code d + 14 days}. */
    BARE_INTERVALS,
    /** CONVERT takes the type first, as in {@code CONVERT(type, value)}. */
    TYPE_FIRST_CONVERT,
    /** CONVERT takes the type last, as in {@code CONVERT(value, type)}. */
    TYPE_LAST_CONVERT,
    /** {@code COLUMNS(...)} is a star, and a star may be followed by LIKE. */
    COLUMNS_STAR,
    /** {@code parquet.`/path`} names files. */
    FORMAT_PATHS,
    /** Braces make a JSON object, and no struct. */
    JSON_BRACES,
    /** An array literal may state its type, as in {@code ARRAY<type>[...]}. */
    TYPED_ARRAYS,
    /** {@code INTERVAL -n DAY}, which elsewhere subtracts from a column named interval. */
    SIGNED_INTERVALS,
    /** A limit may be a percentage, as in {@code LIMIT 10%}. */
    PERCENT_LIMITS,
    /** EXCLUDE after the whole select list. */
    LIST_EXCLUDE,
    /** {@code PIVOT t ON ...} is a query by itself. */
    PIVOT_STATEMENTS,
    /** TRANSFORM, MAP and REDUCE send rows through a script. */
    TRANSFORM_SCRIPTS,
    /** In {@code FROM t INSERT ... SELECT}, the SELECT may have a FROM of its own. */
    SECOND_FROM,
    /** A row of VALUES needs no parentheses, even if it opens with a name. */
    BARE_VALUES,
    /** {@code WITH t (SELECT ...)} needs no AS. */
    CTE_WITHOUT_AS,
    /** {@code array((SELECT ...), x)} calls a function, and is no ARRAY subquery. */
    ARRAY_FUNCTION,
    /** A quoted select item may be a regular expression that picks columns. */
    PATTERN_COLUMNS,
    /** An alias may follow VALUES even outside FROM. */
    VALUES_ALIASES,
    /** {@code FROM ... (a, b)} names columns, with neither AS nor a table alias. */
    BARE_COLUMN_ALIASES,
    /** STREAM may stand before a table, and WATERMARK after it. */
    STREAMING_TABLES,
    /** A view may be defined by YAML in a string. */
    METRIC_VIEWS,
    /** {@code t@v1} is a version of a table. */
    AT_VERSIONS,
    /** {@code TABLE(:name)} is the table that a variable names. */
    TABLE_LITERALS,
    /** SCN or TIMESTAMP follows AS OF. */
    FLASHBACK_QUERIES,
    /** JSON_TRANSFORM takes operations such as SET and REMOVE. */
    JSON_OPERATIONS,
    /** {@code PARTITION BY (...)} may follow a table in an outer join. */
    PARTITIONED_JOINS,
    /** A SELECT may have a MODEL clause. */
    MODEL_CLAUSE,
    /** INTERSECT binds no more tightly than UNION. */
    FLAT_SET_PRECEDENCE,
    /** ON after {@code SELECT ... INTO t} names a filegroup. */
    INTO_FILEGROUPS,
    /** Two strings side by side are not one string. */
    NO_STRING_CONTINUATION,
    /** INTERVAL is an ordinary name. */
    NO_INTERVALS,
    /** {@code DAY TO SECOND} after a literal makes no interval of it. */
    NO_UNITS_AFTER_LITERALS,
    /** {@code type::method()} calls a method, and is no cast. */
    STATIC_METHODS,
    /** {@code instance!method()} calls a method. */
    BANG_METHODS,

    /** INDEX and KEY in a table's definition never name a column. */
    INLINE_INDEXES,
    /** {@code DEFAULT x FOR column} is a constraint of a table. */
    DEFAULT_CONSTRAINTS,
    /** The server fills a column of type TIMESTAMP with the row's version. */
    TIMESTAMP_IS_ROWVERSION,
    /** The definition of a GLOBAL TEMPORARY table outlasts its session. */
    LASTING_GLOBAL_TEMPORARY,
    /** The changes of an ALTER TABLE need no commas between them. */
    CHANGES_WITHOUT_COMMAS,
    /** In ALTER TABLE, a name after DROP without COLUMN is a constraint's. */
    DROP_NAMES_CONSTRAINT,
    /** DEFINE may stand for CREATE. */
    DEFINE_STATEMENTS,
    /** A definition that moves no data may end in {@code ON SELECT ...}, as CREATE OUTLINE does. */
    STORED_OUTLINES,
    /** A function with no parameter list is a Java class, whose parameters are not known. */
    CLASS_FUNCTIONS,
    /** A macro's expression follows its parameters with no AS. */
    BARE_MACRO_BODIES,
    /** INPUT may stand for IN after a parameter's name. */
    INPUT_PARAMETERS,

    /** An INSERT's PARTITION clause names a partition, and no column. */
    NAMED_PARTITIONS,
    /** The names of datasets, tables and routines differ by letter case, though no others do. */
    EXACT_OBJECT_NAMES,
    /** GROUP BY AUTO is GROUP BY ALL. */
    GROUP_BY_AUTO,
    /** {@code t@b} is a branch of the table {@code t}. */
    AT_BRANCHES,
    /** Outside a body, SET works out all its values before it assigns any. */
    SET_ASSIGNS_LAST,
    /** A column's DEFAULT may be computed from other columns. */
    DEFAULTS_READ_COLUMNS,
    /** The options of LIKE say whether computed and metadata columns are copied at all. */
    LIKE_EXCLUDES_COLUMNS,
    /** CREATE SCHEMA or DATABASE also makes it the current one. */
    CREATE_ENTERS_SCHEMA,
    /** MERGE's {@code *} pairs columns by position. */
    MERGE_STAR_BY_POSITION,
    /** A load leaves identity columns to the database, unless an option says otherwise. */
    LOADS_SKIP_IDENTITIES,
    /** MODIFY gives a column's whole definition anew. */
    MODIFY_REDEFINES,
    /** A table that names no format may be a Delta table. COPY INTO fills one by name. */
    DELTA_TABLES,
    /** A table may be a folder of plain files, with a folder for each partition. */
    FILE_TABLES,
    /** Each change of an ALTER has its own verb, so that {@code ADD a int, b int} is no list. */
    VERB_FOR_EACH_CHANGE,
    /** A list after the table of LOAD DATA names the columns that are filled. */
    LOAD_COLUMN_LISTS,
    /** A lone word among a routine's parameters is a type. */
    UNNAMED_PARAMETERS,
    /** Macros with untyped parameters, several overloads and AS TABLE. */
    MACROS
  }

  /** The language of a dialect's routines and scripts, which decides which parser reads them. */
  public enum ProceduralLanguage {
    /** The dialect has no language of its own, so statements of every language are read. */
    ANY,
    PL_PGSQL,
    PL_SQL,
    TRANSACT_SQL,
    /** The standard's SQL/PSM, which MySQL, Spark and Trino follow. */
    SQL_PSM,
    BIGQUERY_SCRIPTING,
    SNOWFLAKE_SCRIPTING
  }

  /** Standard SQL, which has none of the features. */
  static final Grammar STANDARD =
      new Grammar(ProceduralLanguage.ANY, new boolean[Feature.values().length]);

  private final ProceduralLanguage language;

  /** A set of features. It is an array because the lexer asks for one at almost every token. */
  private final boolean[] features;

  private Grammar(ProceduralLanguage language, boolean[] features) {
    this.language = language;
    this.features = features;
  }

  public static Grammar of(Dialect dialect) {
    return GrammarTable.of(dialect);
  }

  public ProceduralLanguage language() {
    return language;
  }

  public boolean has(Feature feature) {
    return features[feature.ordinal()];
  }

  Grammar with(ProceduralLanguage other) {
    return new Grammar(other, features);
  }

  Grammar with(Feature... added) {
    return setting(added, true);
  }

  Grammar without(Feature... removed) {
    return setting(removed, false);
  }

  /** This grammar with a feature turned on or off. */
  public Grammar switching(Feature feature, boolean on) {
    return has(feature) == on ? this : setting(new Feature[] {feature}, on);
  }

  private Grammar setting(Feature[] changed, boolean value) {
    boolean[] copy = features.clone();
    for (Feature feature : changed) {
      copy[feature.ordinal()] = value;
    }
    return new Grammar(language, copy);
  }
}
