package dev.calcitelineage.internal.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that moves data. */
public sealed interface Dml extends Statement {
  /** Opens a location that is a shell command. No path can hold its first character. */
  String PROGRAM = "\0program ";

  /** Whether the target gains the columns that it lacks: WITH SCHEMA EVOLUTION. */
  default boolean evolves() {
    return false;
  }

  /** The CTEs that stand before a write. */
  record Ctes(boolean recursive, List<Query.Cte> list) {
    public static final Ctes NONE = new Ctes(false, List.of());
  }

  /**
   * {@code a = x}, or {@code (a, b) = x} with a row or a subquery. A compound {@code +=} and {@code
   * a.WRITE(...)} are spelt out in {@code value}.
   */
  record Assignment(List<Name> targets, Expr value) {}

  /**
   * RETURNING or OUTPUT. T-SQL may have two, one with a table.
   *
   * @param variables those of RETURNING ... INTO
   * @param strict whether INTO has STRICT, so that anything but one row is an error
   * @param table that of OUTPUT ... INTO, with its {@code columns}
   */
  record Returning(
      List<Item> items,
      List<Name> variables,
      boolean strict,
      @Nullable Name table,
      List<Name> columns) {}

  /**
   * ON CONFLICT or ON DUPLICATE KEY; REPLACE and IGNORE have neither keys nor assignments. {@code
   * rowAlias} is MySQL's name for the new row.
   */
  record Upsert(
      List<Expr> keys,
      List<Assignment> assignments,
      @Nullable Expr where,
      From.@Nullable Alias rowAlias) {}

  /**
   * INSERT or REPLACE. MySQL's {@code SET a = x} is a column list and VALUES. Oracle's {@code
   * VALUES record} is a select of {@code record.*}.
   *
   * @param target a table, a location (INSERT OVERWRITE DIRECTORY), a derived table or a function
   * @param overwrite whether it replaces all rows, as INSERT OVERWRITE with no PARTITION does
   * @param partitions a static one has its value and the column as alias; a dynamic one is a name
   *     with no alias
   * @param generatesIdentities whether OVERRIDING USER VALUE discards the values of identity
   *     columns
   * @param source null for DEFAULT VALUES and for INSERT ... EXEC
   * @param execute the call or dynamic SQL of INSERT ... EXEC
   * @param replaced the condition of REPLACE WHERE, which picks the target's rows that go
   */
  record Insert(
      Ctes with,
      From target,
      boolean overwrite,
      List<Name> columns,
      List<Item> partitions,
      boolean byName,
      boolean evolves,
      boolean generatesIdentities,
      @Nullable Query source,
      @Nullable Statement execute,
      @Nullable Upsert upsert,
      @Nullable Expr replaced,
      List<Returning> returning,
      int start,
      int end)
      implements Dml {}

  /**
   * Several writes in one statement: Hive's {@code FROM ... INSERT ... INSERT}, each with the
   * shared FROM and WITH copied in, or Flink's statement set.
   */
  record Several(List<Dml> writes, int start, int end) implements Dml {}

  /** INSERT ALL or INSERT FIRST, which sends the rows of one query to several tables. */
  record InsertAll(
      boolean first, boolean byName, List<Branch> branches, Query source, int start, int end)
      implements Dml {
    /**
     * One INTO. {@code otherwise} marks the ELSE. With no {@code values} it takes the source's
     * columns.
     */
    public record Branch(
        @Nullable Expr condition,
        boolean otherwise,
        Name table,
        List<Name> columns,
        List<Expr> values) {}
  }

  /**
   * UPDATE. MySQL's {@code targets} may be several and joined. T-SQL's may be an alias in {@code
   * from}, and an assignment's target a variable. {@code limited} is set by any TOP or LIMIT.
   */
  record Update(
      Ctes with,
      List<From> targets,
      List<Assignment> assignments,
      List<From> from,
      @Nullable Expr where,
      List<Expr> orderBy,
      boolean limited,
      List<Returning> returning,
      int start,
      int end)
      implements Dml {}

  /**
   * DELETE, or TRUNCATE. {@code from} is USING or the second FROM, where a target may be defined.
   * WHERE CURRENT OF is the cursor's name as {@code where}. {@code limited} is set by any TOP or
   * LIMIT.
   */
  record Delete(
      Ctes with,
      boolean truncate,
      List<From> targets,
      List<From> from,
      @Nullable Expr where,
      List<Expr> orderBy,
      boolean limited,
      List<Returning> returning,
      int start,
      int end)
      implements Dml {}

  /** MERGE. APPLY CHANGES INTO is one too. */
  record Merge(
      Ctes with,
      boolean evolves,
      From target,
      From source,
      Expr on,
      List<Action> actions,
      List<Returning> returning,
      int start,
      int end)
      implements Dml {}

  /**
   * One WHEN of a MERGE. An INSERT has {@code columns} and {@code values}, an UPDATE {@code
   * assignments}. The {@code columns} of BY_NAME are those that EXCEPT leaves out.
   *
   * @param conditions those of AND and of Oracle's WHERE and DELETE WHERE
   */
  record Action(
      Kind kind,
      Match match,
      List<Expr> conditions,
      List<Assignment> assignments,
      List<Name> columns,
      List<Expr> values) {
    /**
     * INSERT_ROW is BigQuery's, by position. BY_NAME is {@code UPDATE SET *}, {@code INSERT *} and
     * ALL BY NAME. DO NOTHING is DELETE.
     */
    public enum Kind {
      UPDATE,
      INSERT,
      INSERT_ROW,
      BY_NAME,
      DELETE
    }

    /** Which of the MERGE's source and target have a row when the action applies. */
    public enum Match {
      BOTH,
      SOURCE_ONLY,
      TARGET_ONLY
    }
  }

  /**
   * SELECT ... INTO, wherever the INTO stands. {@code query} is the whole query without it.
   *
   * @param targets a new table, or variables; the binder tells which
   * @param collect whether it is BULK COLLECT
   * @param strict whether anything but one row is an error
   */
  record SelectInto(
      Query query,
      List<Name> targets,
      boolean temporary,
      boolean collect,
      boolean strict,
      int start,
      int end)
      implements Dml {}

  /**
   * A file into a table: COPY FROM, {@code \copy}, BULK INSERT, LOAD DATA. The location of inline
   * data is {@code stdin}. COPY INTO from a query is an {@link Insert}. In MySQL, {@code columns}
   * may hold variables, for the {@code assignments} of SET.
   *
   * @param partitions as in {@link Insert}
   * @param identities whether the file also fills identity columns
   */
  record Load(
      Name table,
      List<Name> columns,
      List<Assignment> assignments,
      List<Item> partitions,
      boolean identities,
      String location,
      int start,
      int end)
      implements Dml {}

  /** A table or query into a file: COPY TO, UNLOAD, EXPORT, INTO OUTFILE. */
  record Unload(Query query, String location, int start, int end) implements Dml {}
}
