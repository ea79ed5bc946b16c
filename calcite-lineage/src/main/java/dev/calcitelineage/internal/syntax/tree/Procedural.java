package dev.calcitelineage.internal.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements of every procedural language, and of scripts. A target such as {@code r.f} is a
 * dotted name; subscripts of a target are in {@code indexes}.
 */
public sealed interface Procedural extends Statement {
  /**
   * BEGIN ... END, DO, TRY ... CATCH, or a DECLARE or SET of several variables. Declarations are
   * its first statements.
   *
   * @param scoped whether its declarations end with it; in T-SQL and for a list of declarations
   *     they do not
   * @param handlers each runs in place of the rest of the block
   */
  record Block(
      @Nullable Identifier label,
      boolean scoped,
      List<Statement> statements,
      List<Handler> handlers,
      int start,
      int end)
      implements Procedural {}

  /**
   * A variable. A table variable has a TABLE type. {@code aliasFor} is ALIAS FOR. A Snowflake
   * RESULTSET's value is a table argument.
   */
  record Declare(
      Identifier name,
      @Nullable TypeName type,
      @Nullable Expr value,
      boolean aliasFor,
      int start,
      int end)
      implements Procedural {}

  /**
   * A cursor with its query. PL/SQL may give the type of a {@code row}, which names its columns.
   */
  record DeclareCursor(
      Identifier name,
      List<Ddl.Parameter> parameters,
      @Nullable TypeName row,
      Query query,
      int start,
      int end)
      implements Procedural {}

  /**
   * What runs after an error. Among a block's statements it is MySQL's or Spark's DECLARE ...
   * HANDLER, which may run after any later one.
   *
   * @param continues whether the block then goes on after the statement that failed
   */
  record Handler(Catches catches, boolean continues, Statement body, int start, int end)
      implements Procedural {}

  /**
   * {@code :=}, SET, LET or GET DIAGNOSTICS. Several targets take the fields of a row or a
   * subquery. Snowflake's session variable {@code x} is named {@code $x}.
   */
  record Assign(List<Name> targets, List<Expr> indexes, Expr value, int start, int end)
      implements Procedural {}

  /**
   * IF or the CASE statement, whose operand is compared in each condition. One more branch than
   * conditions is the ELSE.
   */
  record If(List<Expr> conditions, List<Statement> branches, int start, int end)
      implements Procedural {
    /** Whether the branches are the forms of one statement of a template, of which one runs. */
    public boolean isOneOf() {
      return conditions.isEmpty() && branches.size() > 1;
    }
  }

  /** LOOP, WHILE or, with the condition tested after the body, REPEAT. */
  record Loop(
      @Nullable Identifier label,
      @Nullable Expr condition,
      boolean testedAfter,
      Statement body,
      int start,
      int end)
      implements Procedural {}

  /**
   * FOR over a range of numbers, or FORALL; or, with {@code elements}, FOREACH over the one array
   * in {@code bounds}.
   */
  record ForRange(
      @Nullable Identifier label,
      List<Name> variables,
      List<Expr> bounds,
      boolean elements,
      Statement body,
      int start,
      int end)
      implements Procedural {}

  /**
   * FOR over rows. {@code rows} is a {@link Statement.Select}, a write, an {@link Execute}, or an
   * {@link Open} that names a cursor or result set.
   */
  record ForRows(
      @Nullable Identifier label,
      List<Name> variables,
      Statement rows,
      Statement body,
      int start,
      int end)
      implements Procedural {}

  /**
   * OPEN, with a cursor's arguments or with the {@link Statement.Select} or {@link Execute} of FOR.
   * Also {@code SET @c = CURSOR FOR} and {@code rs := (EXECUTE IMMEDIATE ...)}.
   */
  record Open(Name cursor, List<Item> arguments, @Nullable Statement rows, int start, int end)
      implements Procedural {}

  /**
   * FETCH from a cursor into variables. {@code collect} is set for BULK COLLECT. {@code count} says
   * how many rows, or which.
   */
  record Fetch(
      Name cursor, List<Name> targets, boolean collect, @Nullable Expr count, int start, int end)
      implements Procedural {}

  /**
   * RETURN. Snowflake's {@code RETURN TABLE(rs)} returns a table argument that selects from {@code
   * rs}.
   */
  record Return(@Nullable Expr value, int start, int end) implements Procedural {}

  /**
   * RETURN QUERY, which goes on, or a body that is one query. {@code rows} is a {@link
   * Statement.Select}, a write or an {@link Execute}.
   */
  record ReturnQuery(Statement rows, int start, int end) implements Procedural {}

  /** RETURN NEXT or PIPE ROW, which adds a row to the result and goes on. */
  record ReturnRow(@Nullable Expr value, int start, int end) implements Procedural {}

  /** A jump, with the condition of WHEN. */
  record Jump(Kind kind, @Nullable Identifier label, @Nullable Expr condition, int start, int end)
      implements Procedural {
    /** EXIT is also BREAK and LEAVE; CONTINUE is also ITERATE. */
    public enum Kind {
      EXIT,
      CONTINUE,
      GOTO
    }
  }

  /** The target of a GOTO. */
  record Label(Identifier name, int start, int end) implements Procedural {}

  /**
   * Expressions that are computed and thrown away: PERFORM (as a subquery), PRINT, ASSERT, RAISE.
   */
  record Evaluate(List<Expr> values, Outcome outcome, int start, int end) implements Procedural {
    /** Whether control goes on after it. */
    public enum Outcome {
      GOES_ON,
      /** It fails unless its first value holds. */
      ASSERTS,
      /** It raises an error, after which control goes on unless a handler takes over. */
      REPORTS,
      RAISES
    }
  }

  /**
   * CALL, EXEC or a PL/SQL call statement. {@code results} take the return value, as in {@code
   * EXEC @rc = p}. Only an argument that is a {@link Name} can be assigned to, so T-SQL's variable
   * without OUTPUT is an UNCHANGED operation.
   *
   * @param onReceiver whether it is a method of an expression that is no plain name, as in {@code
   *     a(i).f(x)}. That expression is then the first argument
   * @param resultSets the type of row that WITH RESULT SETS gives each; one for XML has no fields
   */
  record Call(
      Name name,
      List<Item> arguments,
      List<Name> results,
      boolean onReceiver,
      List<TypeName> resultSets,
      int start,
      int end)
      implements Procedural {
    /** A call that leaves its result sets their own names. */
    public Call(
        Name name,
        List<Item> arguments,
        List<Name> results,
        boolean onReceiver,
        int start,
        int end) {
      this(name, arguments, results, onReceiver, List.of(), start, end);
    }

    /** A call that has no receiver among its arguments. */
    public Call(Name name, List<Item> arguments, List<Name> results, int start, int end) {
      this(name, arguments, results, false, start, end);
    }
  }

  /**
   * Dynamic SQL: EXECUTE, EXECUTE IMMEDIATE, {@code EXEC (...)}, {@code sp_executesql}. MySQL's
   * {@code PREPARE s FROM x} is an {@link Assign} to {@code s}, and its EXECUTE has {@code s} as
   * the text.
   *
   * @param using arguments, with the parameter's name as alias where the call or {@code
   *     sp_executesql}'s declaration gives one
   * @param outputs those of the arguments that are marked OUT or OUTPUT
   * @param collect whether INTO is BULK COLLECT
   * @param strict whether anything but one row for INTO is an error
   * @param server the linked server that runs the text
   * @param database the database in which it runs, if not the current one
   * @param resultSets as for a {@link Call}
   */
  record Execute(
      Expr text,
      List<Item> using,
      List<Item> outputs,
      List<Name> into,
      boolean collect,
      boolean strict,
      @Nullable Identifier server,
      @Nullable Identifier database,
      List<TypeName> resultSets,
      int start,
      int end)
      implements Procedural {
    /** Text that has no INTO. */
    public Execute(
        Expr text,
        List<Item> using,
        List<Item> outputs,
        @Nullable Identifier server,
        @Nullable Identifier database,
        List<TypeName> resultSets,
        int start,
        int end) {
      this(text, using, outputs, List.of(), false, false, server, database, resultSets, start, end);
    }
  }
}
