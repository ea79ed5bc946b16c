package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Harmless;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.lex.Keywords;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the columns and constraints of one table, and notes the columns that they mention. */
public final class ColumnDefinitionParser extends AbstractParser {
  private static final Set<String> COMMON_TYPES =
      Keywords.setOf(
          """
      INT INTEGER BIGINT SMALLINT TINYINT INT64 FLOAT FLOAT64 REAL DOUBLE DECIMAL NUMERIC NUMBER MONEY BIT BOOL BOOLEAN
      CHAR NCHAR VARCHAR NVARCHAR VARCHAR2 TEXT STRING DATE DATETIME DATETIME2 TIMESTAMP TIMESTAMPTZ UUID JSONB""");

  /** Words that may follow a column's name where it has no type. */
  private static final Set<String> NOT_TYPES =
      Keywords.setOf(
          """
      COMMENT OPTIONS GENERATED DEFAULT NULL CONSTRAINT PRIMARY UNIQUE REFERENCES CHECK COLLATE MASKING PROJECTION TAG
      MASK ENCODE ENCRYPT VISIBLE INVISIBLE IDENTITY SET DROP FIRST AFTER ADD RESET RESTART UNSET SYNC DECRYPT""");

  private final TableClauses clauses;
  private boolean inRecord;

  /** A parser that adds the parents and mentions that it meets to a table's clauses. */
  ColumnDefinitionParser(ParserContext context, TableClauses clauses) {
    super(context);
    this.clauses = clauses;
  }

  /** A parser for a caller that wants only the columns. */
  public ColumnDefinitionParser(ParserContext context, Name table) {
    this(context, new TableClauses(table));
  }

  static boolean isCommonType(String key) {
    return COMMON_TYPES.contains(key);
  }

  static boolean isOption(String key) {
    return NOT_TYPES.contains(key);
  }

  /** Reads the columns and constraints of a table, with their parentheses. */
  List<ColumnDefinition> group() {
    List<ColumnDefinition> columns = new ArrayList<>();
    for (Ddl.AddColumn placed : placedGroup()) {
      ColumnDefinition column = placed.column();
      columns.add(clauses.isKey(column.name()) ? column.asKey() : column);
    }
    return columns;
  }

  /** Reads the fields of a PL/SQL record, whose defaults may read variables. */
  List<ColumnDefinition> recordFields() {
    inRecord = true;
    return group();
  }

  /** Reads such a group, with the place that each column is given. */
  List<Ddl.AddColumn> placedGroup() {
    expect("(");
    List<Ddl.AddColumn> columns = new ArrayList<>();
    while (!at(")")) {
      if (at("LIKE") && in.is(1, Token.NAME) && !isCommonType(peek(1))) {
        next();
        clauses.parents.add(new Ddl.Parent(objectName(), columns.size(), false, likeOptions()));
      } else if (atConstraint()) {
        constraint();
      } else {
        columns.add(placedColumn());
      }
      if (!eat(",")) {
        break;
      }
    }
    expect(")");
    return columns;
  }

  /** Reads the options of LIKE, of which a later one overrides an earlier. */
  private Ddl.Parent.Computed likeOptions() {
    boolean kept = !Semantics.of(in.dialect()).has(Trait.LIKE_COPIES_PLAIN_COLUMNS);
    for (; atAny("INCLUDING", "EXCLUDING"); skip(2)) {
      kept = atAny(1, "GENERATED", "ALL") ? at("INCLUDING") : kept;
    }
    skipTo(")", ",");
    return kept ? Ddl.Parent.Computed.KEPT : Ddl.Parent.Computed.PLAIN;
  }

  boolean atConstraint() {
    return switch (key()) {
      case "NOT" -> at(1, "NULL");
      case "CONSTRAINT" -> !isCommonType(peek(1)) || at(2, "CHECK");
      case "PRIMARY", "FOREIGN" -> at(1, "KEY");
      case "UNIQUE", "CHECK", "EXCLUDE" ->
          atAny(1, "(", "KEY", "INDEX", "USING", "NULLS", "CLUSTERED", "NONCLUSTERED", "NOT")
              || (at("UNIQUE") && at(2, "("));
      case "KEY", "INDEX", "FULLTEXT", "SPATIAL" -> atIndex();
      case "VECTOR" -> atAny(1, "INDEX", "KEY");
      case "PERIOD", "WATERMARK", "SCOPE" -> at(1, "FOR");
      case "SUPPLEMENTAL" -> at(1, "LOG");
      case "CONNECTION" -> at(1, "(");
      case "DEFAULT" -> has(Feature.DEFAULT_CONSTRAINTS);
      default -> false;
    };
  }

  /** An inline index, as opposed to a column named key or index. */
  private boolean atIndex() {
    if (has(Feature.INLINE_INDEXES) || atAny(1, "(", "KEY", "INDEX")) {
      return true;
    }
    return at(2, "USING")
        || (at(2, "(")
            && in.is(3, Token.NAME)
            && !isCommonType(peek(1))
            && !atAny(1, "ARRAY", "MAP", "STRUCT", "ROW", "GEOMETRY", "OBJECT"));
  }

  void constraint() {
    if (eat("CONSTRAINT") && !atAny("PRIMARY", "UNIQUE", "FOREIGN", "CHECK")) {
      context.names.word();
    }
    if (eat("NOT", "NULL") && atName()) {
      clauses.mention(name());
    }
    if (eat("WATERMARK", "FOR")) {
      clauses.mention(name());
      expect("AS");
      mentioning();
    }
    boolean unique = atAny("PRIMARY", "UNIQUE");
    boolean keyed = false;
    while (!atEndOfElement()) {
      if (!keyed && at("(")) {
        clauses.inKey = unique;
        mentionKeys();
        clauses.inKey = false;
        keyed = true;
      } else if (at("FOR")
          && in.is(1, Token.NAME)
          && !atAny(1, "SYSTEM_TIME", "REPLICATION")
          && !at(2, "(")) {
        next();
        clauses.mention(name());
      } else if (option()) {
        keyed = true;
      } else {
        skipOne();
      }
    }
  }

  public ColumnDefinition column() {
    return placedColumn().column();
  }

  /** Reads a column with the place that FIRST or AFTER gives it, as in MySQL and Hive. */
  Ddl.AddColumn placedColumn() {
    int start = start();
    Name name =
        at(Token.STRING) || !atName()
            ? NodeFactory.name(context.names.word(), start, end())
            : name();
    eat(":");
    if (at("REF") && in.is(1, Token.NAME) && !at(1, "CURSOR") && !NOT_TYPES.contains(peek(1))) {
      in.markUnread("the row that this REF points to");
    }
    TypeName type = atName() && !NOT_TYPES.contains(key()) ? type() : null;
    Expr generated =
        atAny(-1, "ROWVERSION") || (at(-1, "TIMESTAMP") && has(Feature.TIMESTAMP_IS_ROWVERSION))
            ? new Expr.Default(start, end())
            : null;
    boolean hidden = false;
    boolean key = false;
    ColumnDefinition.Storage storage = ColumnDefinition.Storage.PLAIN;
    boolean first = false;
    Identifier after = null;
    while (!atEndOfElement()) {
      if (eat("AS")) {
        generated =
            (at("IDENTITY") || atVersionStamp(0)) && !at("ROW", "(")
                ? new Expr.Default(start, end())
                : expression();
      } else if (eatAny("IDENTITY", "AUTO_INCREMENT", "AUTOINCREMENT")
          || (generated == null && eat("VIRTUAL"))) {
        generated = new Expr.Default(start, end());
      } else if (inRecord && eatAny(":=", "DEFAULT")) {
        markSources(0);
      } else if (eat("FIRST")) {
        first = true;
      } else if (eatAny("INVISIBLE", "HIDDEN")) {
        hidden = true;
      } else if (eat("METADATA")) {
        storage = ColumnDefinition.Storage.METADATA;
        eat("FROM", Token.STRING);
      } else if (eat("SPARSE")) {
        storage = ColumnDefinition.Storage.SPARSE;
      } else if (eat("COLUMN_SET", "FOR", "ALL_SPARSE_COLUMNS")) {
        storage = ColumnDefinition.Storage.COLUMN_SET;
      } else if (eat("AFTER")) {
        after = identifier();
      } else {
        if (atAny("PRIMARY", "UNIQUE", "REFERENCES")) {
          clauses.mention(name);
          key |= !at("REFERENCES");
        }
        if (!option()) {
          skipWord();
        }
      }
    }
    return new Ddl.AddColumn(
        name.isSimple() ? List.of() : NodeFactory.qualifier(name).parts(),
        new ColumnDefinition(name.last(), type, generated, hidden, key, storage, start, end()),
        first,
        after);
  }

  /** Whether the word is one that START or END follows in a column of a versioned table. */
  private boolean atVersionStamp(int offset) {
    return atAny(offset, "ROW", "TRANSACTION_ID", "SEQUENCE_NUMBER")
        || (atAny(offset, "SUSER_SID", "SUSER_SNAME") && !at(offset + 1, "("));
  }

  private void skipWord() {
    if (in.is(Token.ALIAS)
        && isCommonType(peek(1))
        && !atAny(
            "ENCODE",
            "COLLATE",
            "CONSTRAINT",
            "FORMAT",
            "ON",
            "TYPE",
            "COMPRESSION",
            "STORAGE",
            "UPDATE")) {
      throw in.expected("',' or ')'");
    }
    new Skipper(context).skipClause(Harmless.COLUMN);
  }

  private boolean atEndOfElement() {
    return at(",")
        || at(")")
        || (in.is(Token.WORD | Token.TERMINATOR)
            && new Skipper(context).atEnd(false)
            && !atVersionStamp(-1)
            && !at(-1, "ON"))
        || atTerminator();
  }

  /** Reads one clause that holds an expression or names columns, if one is there. */
  private boolean option() {
    if (at("DEFAULT")
        && !at(-1, "BY")
        && !at(-1, "SET")
        && !at(-1, "STORAGE")
        && !atAny(1, ",", ")")) {
      next();
      eat("ON", "NULL");
      eatIf(at("FOR", "INSERT"), at(2, "AND") ? 4 : 3);
      defaultValue();
    } else if (eat("CHECK") || eat("EXPECT") || eat("WHERE")) {
      eat("NOT", "FOR", "REPLICATION");
      if (eat("(")) {
        mentioning();
        expect(")");
      } else {
        mentioning();
      }
    } else if (eat("REFERENCES")) {
      Name other = objectName();
      clauses.mentions.add(new Statement.Mention(other, keyColumns()));
    } else if (at("INCLUDE", "(")) {
      next();
      mentionKeys();
    } else {
      return false;
    }
    return true;
  }

  /**
   * A default that other columns feed is marked: it fills the column only where a write does not.
   */
  void defaultValue() {
    int from = in.mark();
    // A bare NOW is the time, as NOW() is.
    boolean readsColumns =
        has(Feature.DEFAULTS_READ_COLUMNS)
            && !(at("NOW") && !at(1, "("))
            && !atAny(at("(") ? 1 : 0, "NEXT", "NEXTVAL");
    operand();
    mentionCalls(from);
    if (readsColumns) {
      in.reset(from);
      markSources(Token.COMPARISON);
    }
  }

  /** Notes each function that is called in what was read from a mark on. */
  private void mentionCalls(int from) {
    int to = in.mark();
    for (in.reset(from); in.mark() < to - 2; ) {
      if (atName() && atAny(1, "(", ".")) {
        Name name = name();
        if (at("(")) {
          clauses.mentionFunction(name);
        }
      } else {
        next();
      }
    }
    in.reset(to);
  }

  /** Reads the expression of a default, and marks it if it may have a source. */
  private void markSources(int precedence) {
    Semantics semantics = Semantics.of(in.dialect());
    List<Name> names = new ArrayList<>();
    Expr value = context.listening(names::add).expressions.above(precedence);
    if (inRecord && value instanceof Expr.Call call) {
      names.add(call.name());
    }
    names.removeIf(
        name ->
            name.last().name().startsWith("@")
                || name.last().lower().equals("nextval")
                || semantics.is(Semantics.Vocabulary.NILADICS, name.last().lower())
                || semantics.is(Semantics.Vocabulary.DATE_PARTS, name.last().lower()));
    if (!names.isEmpty()) {
      in.markUnread("the DEFAULT that reads " + names.get(0));
    }
  }

  /** Reads an expression for the columns that it names. */
  void mentioning() {
    ParserContext listening =
        context.listening(
            name -> {
              if (name.isSimple()) {
                clauses.mention(name);
              }
            });
    listening.expressions.above(0);
  }

  /**
   * The keys of an index in parentheses: columns, prefixes of them or expressions, each with
   * options.
   */
  void mentionKeys() {
    expect("(");
    while (!at(")")) {
      if (atName() && at(1, "(") && at(2, Token.NUMBER) && at(3, ")")) {
        clauses.mention(name());
      } else if (atName() || at("(")) {
        eatIf(at("PERIOD") && in.is(1, Token.NAME), 1);
        mentioning();
      }
      skipTo(")", ",");
      eat(",");
    }
    next();
  }

  /** The names that open the elements of a list in parentheses, if one is there. */
  List<Name> keyColumns() {
    List<Name> names = new ArrayList<>();
    if (eat("(")) {
      do {
        eatIf(at("PERIOD") && in.is(1, Token.NAME), 1);
        names.add(name());
        skipTo(")", ",");
      } while (eat(","));
      expect(")");
    }
    return names;
  }
}
