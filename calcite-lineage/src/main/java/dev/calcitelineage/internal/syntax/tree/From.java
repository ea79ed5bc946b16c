package dev.calcitelineage.internal.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An item of FROM. Hints, samples and time travel are dropped. */
public sealed interface From extends SyntaxNode {
  /**
   * {@code AS name (columns)}. Columns have types in PostgreSQL's column definition list. The name
   * is absent in {@code AS (a int)}.
   */
  record Alias(@Nullable Identifier name, List<ColumnDefinition> columns) {}

  /**
   * A table, view, CTE, table variable, or a path to an array of an earlier item. {@code asOf}
   * holds the expressions of FOR SYSTEM_TIME and AS OF.
   */
  record Table(Name name, @Nullable Alias alias, List<Expr> asOf, int start, int end)
      implements From {}

  /**
   * A file or stage: {@code @stage/path}, {@code 'a.csv'}, {@code parquet.`/x`} or {@code
   * OPENROWSET(BULK 'x')}.
   */
  record Location(String location, @Nullable Alias alias, int start, int end) implements From {}

  /**
   * A query in parentheses, or VALUES. It is lateral after LATERAL and APPLY. A parenthesised join
   * with an alias is a star over that join.
   */
  record Derived(Query query, boolean lateral, @Nullable Alias alias, int start, int end)
      implements From {}

  /**
   * A function or generator in any call shape, UNNEST and LATERAL VIEW too. ROWS FROM has several
   * calls, each cast to the columns that it lists. Oracle's {@code TABLE(collection)} has an
   * expression that is not a call.
   *
   * @param columns those of JSON_TABLE, XMLTABLE or OPENJSON's WITH, with NESTED ones flattened;
   *     the arguments are then the document and the PASSING values
   * @param counter the column of WITH ORDINALITY ({@code ordinality}), of WITH OFFSET ({@code
   *     offset} or its alias) or of AT
   * @param keys those of Snowflake's {@code OVER (PARTITION BY ...)}
   */
  record Function(
      List<Expr> calls,
      @Nullable Alias alias,
      List<ColumnDefinition> columns,
      @Nullable Identifier counter,
      List<Expr> keys,
      int start,
      int end)
      implements From {}

  /** A chain of joins, as one node however long. APPLY is a join with a lateral right side. */
  record Join(From first, List<JoinStep> steps, int start, int end) implements From {}

  /**
   * One join. ASOF's MATCH_CONDITION is part of {@code on}. {@code usingAlias} qualifies the keys
   * of USING.
   */
  record JoinStep(
      Kind kind,
      boolean natural,
      From right,
      @Nullable Expr on,
      List<Name> using,
      @Nullable Identifier usingAlias) {
    /** A join whose keys have no alias. */
    public JoinStep(Kind kind, boolean natural, From right, @Nullable Expr on, List<Name> using) {
      this(kind, natural, right, on, using, null);
    }

    /**
     * CROSS is INNER. LEFT_ONLY and RIGHT_ONLY are semi and anti joins, which keep one side's
     * columns.
     */
    public enum Kind {
      INNER,
      LEFT,
      RIGHT,
      FULL,
      LEFT_ONLY,
      RIGHT_ONLY
    }
  }

  /**
   * PIVOT, and DuckDB's PIVOT statement.
   *
   * @param values the IN list, with a row for a multi-column key; empty for ANY, a subquery or
   *     none, whose columns only the data can tell
   * @param groupBy explicit keys; with none, the columns not otherwise used are the keys
   */
  record Pivot(
      From input,
      List<Item> aggregates,
      List<Expr> keys,
      List<Item> values,
      List<Expr> groupBy,
      @Nullable Alias alias,
      int start,
      int end)
      implements From {}

  /**
   * UNPIVOT. Each of {@code groups} has one expression for each of {@code values}, or is a star.
   */
  record Unpivot(
      From input,
      List<Identifier> values,
      Identifier label,
      List<List<Expr>> groups,
      boolean keepsNulls,
      @Nullable Alias alias,
      int start,
      int end)
      implements From {}

  /**
   * MATCH_RECOGNIZE. {@code variables} are all pattern variables and subsets; {@code definitions}
   * the conditions of DEFINE.
   */
  record Match(
      From input,
      List<Expr> partitionBy,
      List<Expr> orderBy,
      List<Item> measures,
      boolean allRows,
      List<Identifier> variables,
      List<Expr> definitions,
      @Nullable Alias alias,
      int start,
      int end)
      implements From {}

  /** The rows that arrive at a pipe operator. */
  record Piped(int start, int end) implements From {}
}
