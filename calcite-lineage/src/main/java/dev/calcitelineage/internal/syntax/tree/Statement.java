package dev.calcitelineage.internal.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, at top level or in a body. Its span leaves out the terminator. */
public sealed interface Statement extends SyntaxNode
    permits Ddl,
        Dml,
        Procedural,
        Statement.Select,
        Statement.Use,
        Statement.Include,
        Statement.Ignored,
        Statement.Unread,
        Statement.Invalid {
  /** A query that stands as a statement by itself. */
  record Select(Query query, int start, int end) implements Statement {}

  /**
   * USE, SET search_path, SET SCHEMA or ALTER SESSION SET CURRENT_SCHEMA. What is null stays as it
   * was; an empty path means the default.
   */
  record Use(
      @Nullable Identifier database,
      @Nullable List<Identifier> searchPath,
      Kind kind,
      int start,
      int end)
      implements Statement {
    /** A change for the rest of the session. */
    public Use(
        @Nullable Identifier database, @Nullable List<Identifier> searchPath, int start, int end) {
      this(database, searchPath, Kind.SESSION, start, end);
    }

    /** What becomes of the search path. */
    public enum Kind {
      /** The new one holds for the rest of the session. */
      SESSION,
      /** The new one holds until the transaction ends, as after SET LOCAL. */
      TRANSACTION,
      /** It is again the one with which the session began. */
      RESET,
      /** The given schema goes before it, for the elements of CREATE SCHEMA. */
      ENTER,
      /** The schema that was entered is taken off it. */
      LEAVE
    }
  }

  /** A client's include of another script: {@code \i}, {@code :r}, {@code !source} or {@code @}. */
  record Include(String path, int start, int end) implements Statement {}

  /** A schema or, with {@code database}, a whole database. */
  record ContainerName(Name name, boolean database) {}

  /** A trigger as DROP names it, with its table where the dialect gives one. */
  record TriggerName(Name name, @Nullable Name table) {}

  /**
   * Columns of one table that an index or a constraint names, and functions that its defaults call.
   * The columns of a {@code key} are unique together.
   */
  record Mention(Name table, List<Name> columns, List<Name> functions, boolean key) {
    /** Columns alone, which make up no key. */
    public Mention(Name table, List<Name> columns) {
      this(table, columns, List.of(), false);
    }
  }

  /**
   * A statement that moves no data and defines nothing. {@code kind} is its leading keywords, such
   * as GRANT or CREATE_INDEX. {@code function} is what a new operator or cast runs. The tables in
   * what is {@code emptied} are dropped. {@code role} is the one that the session takes on.
   */
  record Ignored(
      String kind,
      List<Mention> mentions,
      @Nullable Name function,
      List<TriggerName> droppedTriggers,
      List<ContainerName> emptied,
      @Nullable Identifier role,
      int start,
      int end)
      implements Statement {
    /** One that drops nothing. */
    public Ignored(
        String kind, List<Mention> mentions, @Nullable Name function, int start, int end) {
      this(kind, mentions, function, List.of(), List.of(), null, start, end);
    }

    /** One that names no function. */
    public Ignored(String kind, List<Mention> mentions, int start, int end) {
      this(kind, mentions, null, start, end);
    }

    /**
     * The kind of what stands beside a statement that drops all of the session's temporary tables.
     */
    public static final String DISCARD_TEMP = "DISCARD_TEMP";

    /** Whether it adds a key, or drops the tables of a schema. */
    public boolean changesCatalog() {
      return !emptied.isEmpty() || mentions.stream().anyMatch(Mention::key);
    }

    public boolean discardsTables() {
      return kind.equals(DISCARD_TEMP);
    }

    /** Whether it commits or rolls back a whole transaction. */
    public boolean endsTransaction() {
      return switch (kind) {
        case "COMMIT", "ROLLBACK", "END", "ABORT" -> true;
        default -> false;
      };
    }
  }

  /**
   * Stands beside a statement, a part of which was passed over though it may move data. {@code
   * what} names the part, as in "the clause FOO". With a {@code table}, the part matters only if
   * the workspace has that table.
   */
  record Unread(String what, @Nullable Name table, int start, int end) implements Statement {
    /** A part that always matters. */
    public Unread(String what, int start, int end) {
      this(what, null, start, end);
    }
  }

  /**
   * Text that could not be read, with the cause and its offset. {@code overLimit} tells a refusal
   * from a syntax error.
   */
  record Invalid(String message, int offset, boolean overLimit, int start, int end)
      implements Statement {}
}
