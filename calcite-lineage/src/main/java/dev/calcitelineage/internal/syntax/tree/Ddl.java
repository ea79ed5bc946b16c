package dev.calcitelineage.internal.syntax.tree;

import dev.calcitelineage.model.RoutineKind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that defines, changes or drops a table, view, type or routine. */
public sealed interface Ddl extends Statement {
  /**
   * What to do about an earlier definition. REPLACE is also CREATE OR ALTER, and ALTER with a whole
   * new body.
   */
  enum Mode {
    CREATE,
    REPLACE,
    IF_NOT_EXISTS
  }

  /**
   * CREATE TABLE or VIEW of any kind: materialized, external, dynamic, semantic, a stream, CACHE
   * TABLE ... AS.
   *
   * @param columns as declared, partition columns last; only names, for a view or a CTAS
   * @param parents tables whose columns come first: LIKE, INHERITS, PARTITION OF, OF a type
   * @param query the AS query; CLONE, COPY and a stream ON TABLE select a star
   * @param location the files that an external table reads
   * @param remote the query by which another system gives the rows
   * @param history the history table of a system-versioned table
   * @param lastColumns the partition keys, where the table keeps them after its other columns
   * @param looseKeys the partition keys, where it depends on an unknown format whether they stand
   *     last
   * @param materialized whether it is a view that stores its rows
   * @param lateBound whether it is a view whose stars are expanded anew each time that it is read
   * @param sessionOnly whether it is Oracle's PRIVATE TEMPORARY table, whose definition no other
   *     session sees
   * @param untilCommit whether it is dropped when the transaction ends
   * @param nameExpression the argument of {@code IDENTIFIER(...)} as the name, unless it is a
   *     constant, which {@code name} then spells
   */
  record CreateTable(
      Name name,
      boolean view,
      boolean temporary,
      Mode mode,
      List<ColumnDefinition> columns,
      List<Parent> parents,
      @Nullable Query query,
      @Nullable String location,
      @Nullable RemoteQuery remote,
      @Nullable Name history,
      List<Mention> mentions,
      List<Identifier> lastColumns,
      List<Identifier> looseKeys,
      boolean materialized,
      boolean lateBound,
      boolean sessionOnly,
      boolean untilCommit,
      @Nullable Expr nameExpression,
      int start,
      int end)
      implements Ddl {
    /** Where Spark keeps a global temporary view. */
    public static final String GLOBAL_SCHEMA = "global_temp";

    /** A table or view of the usual kind, whose name is written out. */
    public CreateTable(
        Name name,
        boolean view,
        boolean temporary,
        Mode mode,
        List<ColumnDefinition> columns,
        List<Parent> parents,
        @Nullable Query query,
        @Nullable String location,
        @Nullable Name history,
        List<Mention> mentions,
        int start,
        int end) {
      this(
          name, view, temporary, mode, columns, parents, query, location, null, history, mentions,
          List.of(), List.of(), false, false, false, false, null, start, end);
    }

    /** The same statement with the name that its {@code nameExpression} folds to. */
    public CreateTable withName(Name folded) {
      return with(folded, null, query, start, end);
    }

    /** The same definition by another query, at another place. */
    public CreateTable withQuery(Query other, int from, int to) {
      return with(name, nameExpression, other, from, to);
    }

    private CreateTable with(
        Name newName, @Nullable Expr newExpression, @Nullable Query newQuery, int from, int to) {
      return new CreateTable(
          newName,
          view,
          temporary,
          mode,
          columns,
          parents,
          newQuery,
          location,
          remote,
          history,
          mentions,
          lastColumns,
          looseKeys,
          materialized,
          lateBound,
          sessionOnly,
          untilCommit,
          newExpression,
          from,
          to);
    }
  }

  /**
   * A table or type whose columns a new table takes, after {@code position} of its own.
   *
   * @param inherits whether the parent shows the child's rows
   * @param computed what becomes of the columns that are not stored as a write gives them
   */
  record Parent(Name name, int position, boolean inherits, Computed computed) {
    /** Whether such columns stay as they are, become plain ones, or are left out. */
    public enum Computed {
      KEPT,
      PLAIN,
      OMITTED
    }

    public Parent(Name name, int position, boolean inherits) {
      this(name, position, inherits, Computed.KEPT);
    }

    /** With {@code physicalOnly}, the computed and the metadata columns are left out. */
    public Parent(Name name, int position, boolean inherits, boolean physicalOnly) {
      this(name, position, inherits, physicalOnly ? Computed.OMITTED : Computed.KEPT);
    }
  }

  /**
   * ALTER TABLE or VIEW with at least one change that bears on lineage, RENAME, or {@code
   * sp_rename}. Others are {@link Statement.Ignored}.
   */
  record AlterTable(Name name, List<Change> changes, List<Mention> mentions, int start, int end)
      implements Ddl {}

  /** One change of an ALTER. */
  sealed interface Change {}

  /**
   * A new column, or a field of the struct {@code within}. It goes last unless FIRST or AFTER
   * places it.
   */
  record AddColumn(
      List<Identifier> within, ColumnDefinition column, boolean first, @Nullable Identifier after)
      implements Change {}

  /** The removal of a column by DROP COLUMN. */
  record DropColumn(Identifier column) implements Change {}

  /** RENAME COLUMN, CHANGE, MODIFY or SET DATA TYPE. The type is absent where it stays. */
  record ChangeColumn(Identifier column, ColumnDefinition to) implements Change {}

  /** FIRST or AFTER, for a column that is there. With no {@code after} it goes first. */
  record MoveColumn(Identifier column, @Nullable Identifier after) implements Change {}

  /** Makes a column INVISIBLE or HIDDEN, or visible again. */
  record HideColumn(Identifier column, boolean hidden) implements Change {}

  /** EXCHANGE PARTITION, by which a partition and a table trade rows, column for column. */
  record Exchange(Name with) implements Change {}

  /** Hive's REPLACE COLUMNS, which gives a table a whole new list of columns. */
  record ReplaceColumns(List<ColumnDefinition> columns) implements Change {}

  /** RENAME TO, SET SCHEMA or TRANSFER. An unqualified name stays in the old schema. */
  record Rename(Name to) implements Change {}

  /** Snowflake's SWAP WITH, by which two tables exchange their names. */
  record Swap(Name with) implements Change {}

  /**
   * Rows of {@code from} appear in {@code to}: ATTACH PARTITION, Hive's EXCHANGE, SWITCH, APPEND,
   * INHERIT, SYSTEM_VERSIONING.
   */
  record Feed(Name from, Name to) implements Change {}

  /**
   * INHERIT or ATTACH PARTITION, after which a change of the parent's columns reaches the child.
   *
   * @param ends whether it is NO INHERIT or DETACH PARTITION instead
   */
  record Inherit(Name child, Name parent, boolean ends) implements Change {}

  /** ONLY, by which a table's children keep the columns that it drops. */
  record SpareChildren() implements Change {}

  /**
   * Several definitions in one statement: a DROP or RENAME of several names, or CREATE SCHEMA with
   * elements.
   */
  record Several(List<Statement> statements, int start, int end) implements Ddl {}

  /**
   * DROP of one thing. {@code parameterTypes} are given where it names one overload. {@code
   * nameExpression} is as in {@link CreateTable}.
   */
  record Drop(
      Kind kind,
      Name name,
      @Nullable List<TypeName> parameterTypes,
      @Nullable Expr nameExpression,
      int start,
      int end)
      implements Ddl {
    /** TABLE is also a view and a synonym. */
    public enum Kind {
      TABLE,
      ROUTINE,
      TYPE
    }
  }

  /**
   * UNDROP TABLE, which gives a name back to the table that was last dropped or replaced under it.
   */
  record Undrop(Name name, int start, int end) implements Ddl {}

  /**
   * CREATE TYPE or DOMAIN, or PL/SQL's TYPE and SUBTYPE declarations. An enum is the type named
   * {@code enum}; a REF CURSOR, {@code refcursor}.
   *
   * @param type for a subtype, a STRUCT of only the attributes that it adds
   * @param supertype the type after UNDER
   * @param methods an object type's declarations of methods, which have no bodies
   */
  record CreateType(
      Name name,
      TypeName type,
      @Nullable Name supertype,
      List<CreateRoutine> methods,
      int start,
      int end)
      implements Ddl {
    /** A type with no supertype and no methods. */
    public CreateType(Name name, TypeName type, int start, int end) {
      this(name, type, null, List.of(), start, end);
    }
  }

  /** ALTER TYPE of a composite's attributes, or its RENAME. */
  record AlterType(Name name, List<Change> changes, int start, int end) implements Ddl {}

  /**
   * CLONE, RENAME or SWAP of a schema or a database: {@code to} gets the tables of {@code from}.
   *
   * @param kind such as CREATE_SCHEMA
   * @param swaps whether {@code from} also gets those of {@code to}
   */
  record CopySchema(
      String kind, Name from, Name to, boolean database, boolean swaps, int start, int end)
      implements Ddl {}

  /** CREATE SYNONYM, which gives {@code target} a second name. */
  record CreateSynonym(Name name, Name target, int start, int end) implements Ddl {}

  /** ALTER FUNCTION or PROCEDURE with RENAME TO or SET SCHEMA. */
  record RenameRoutine(
      Name name, @Nullable List<TypeName> parameterTypes, Name to, int start, int end)
      implements Ddl {}

  /**
   * CREATE FUNCTION, PROCEDURE, MACRO or AGGREGATE, or a subprogram of a package or block.
   *
   * @param kind TABLE for RETURNS TABLE or SETOF, PIPELINED, TABLE FUNCTION, AS TABLE and a table
   *     SQL_MACRO
   * @param parameters null where they are not known
   * @param returns the TABLE type, the type after SETOF, or the declared type
   * @param returnVariable T-SQL's {@code RETURNS @r TABLE}
   * @param searchPath that of PostgreSQL's SET search_path clause
   * @param body null where it is not SQL, and for a forward declaration, whose {@code language} is
   *     null too. One query or expression is a {@link Procedural.ReturnQuery} or {@link
   *     Procedural.Return}. A LANGUAGE sql body is a block whose last query, or write with
   *     RETURNING, is a ReturnQuery. A body that cannot be read at all is {@link Statement.Invalid}
   * @param language in lower case; {@code sql} for a declarative body, in which a column wins over
   *     a parameter, and {@code procedural} for any procedural SQL
   */
  record CreateRoutine(
      Name name,
      RoutineKind kind,
      Mode mode,
      Set<Trait> traits,
      @Nullable List<Parameter> parameters,
      @Nullable TypeName returns,
      @Nullable Identifier returnVariable,
      @Nullable List<Identifier> searchPath,
      @Nullable String language,
      @Nullable Statement body,
      int start,
      int end)
      implements Ddl {
    /** A property that a routine's header declares. */
    public enum Trait {
      TEMPORARY,
      AGGREGATE,
      /** Oracle's SQL_MACRO: the text that the body returns is the real body. */
      SQL_MACRO,
      /**
       * STRICT or RETURNS NULL ON NULL INPUT: a null argument gives null, and the body is not run.
       */
      STRICT,
      /**
       * Names mean what they do to the caller: EXECUTE AS CALLER, AUTHID CURRENT_USER, or no SET
       * search_path.
       */
      CALLER_RIGHTS,
      /** A method that takes its object as SELF. MAP and ORDER methods are such. */
      MEMBER,
      /** A method that is called on its type, and has no SELF. */
      STATIC,
      /** A method that makes an object of its type. It has no {@code returns}. */
      CONSTRUCTOR,
      /** A method that takes the place of its supertype's. */
      OVERRIDING,
      /** A NOT INSTANTIABLE method, which only subtypes give a body. */
      ABSTRACT
    }

    /** The same routine with another body, at another place. */
    public CreateRoutine withBody(Statement other, int from, int to) {
      return new CreateRoutine(
          name,
          kind,
          mode,
          traits,
          parameters,
          returns,
          returnVariable,
          searchPath,
          language,
          other,
          from,
          to);
    }
  }

  /** A routine's parameter. T-SQL's OUTPUT is IN_OUT. */
  record Parameter(
      @Nullable Identifier name,
      @Nullable TypeName type,
      Direction direction,
      @Nullable Expr defaultValue) {
    /** Whether a parameter passes a value into the routine, out of it, or both. */
    public enum Direction {
      IN,
      OUT,
      IN_OUT,
      VARIADIC
    }
  }

  /**
   * A package's specification or body, or, with {@code ofType}, a type's body. Members are
   * declarations, types and routines with simple names; an initialisation section is a last block.
   */
  record CreatePackage(
      Name name, boolean body, boolean ofType, List<Statement> members, int start, int end)
      implements Ddl {}

  /**
   * Code that the database runs by itself: a trigger or rule on {@code table}, or a task, event,
   * pipe or alert with none.
   *
   * @param kind such as CREATE_TRIGGER
   * @param insteadOf whether it runs in place of the write: INSTEAD OF, or a rule's DO INSTEAD
   * @param beforeInsert whether it runs before a row is inserted, and so may change that row
   * @param rowNames the aliases that REFERENCING gives the old and new rows or tables
   * @param body for PostgreSQL's EXECUTE FUNCTION, a {@link Procedural.Call}
   */
  record CreateTrigger(
      String kind,
      Name name,
      @Nullable Name table,
      boolean insteadOf,
      boolean beforeInsert,
      List<Identifier> rowNames,
      @Nullable Expr when,
      Statement body,
      int start,
      int end)
      implements Ddl {}
}
