package dev.calcitelineage.internal.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operator of pipe syntax. LIMIT, TABLESAMPLE and others with no bearing on lineage leave no
 * step.
 */
public sealed interface PipeStep {
  /**
   * SELECT, or AGGREGATE with its grouping items first in the select list and by position in GROUP
   * BY. Its FROM is empty.
   */
  record Select(Query.Select select, boolean aggregate) implements PipeStep {}

  /** EXTEND or WINDOW, which adds columns to those that arrive. */
  record Extend(List<Item> items, List<Window.Named> windows) implements PipeStep {}

  /** SET, DROP or RENAME, as the modifiers of a star. */
  record Reshape(Expr.Star star) implements PipeStep {}

  /** AS, which gives the rows so far a table alias. */
  record As(Identifier alias) implements PipeStep {}

  /** WHERE, which keeps the rows that meet a condition. */
  record Where(Expr condition) implements PipeStep {}

  /** ASSERT, which fails unless each row meets a condition, and changes none. */
  record Assert(Expr condition, List<Expr> message) implements PipeStep {}

  /** DISTINCT, which compares all columns. */
  record Distinct() implements PipeStep {}

  /** ORDER BY or one of its kin, such as SORT BY, which sorts the rows so far. */
  record OrderBy(List<Expr> keys) implements PipeStep {}

  /** A join whose left side is the rows so far. */
  record Join(From.JoinStep join) implements PipeStep {}

  /** UNION, INTERSECT or EXCEPT with further queries. */
  record SetOperation(
      Query.SetOperation.Kind kind,
      boolean all,
      Query.SetOperation.@Nullable ByName byName,
      List<Query> others)
      implements PipeStep {}

  /** WITH, which defines common table expressions for the later steps. */
  record With(boolean recursive, List<Query.Cte> ctes) implements PipeStep {}

  /**
   * PIVOT, UNPIVOT or MATCH_RECOGNIZE over {@link From.Piped}, or CALL, whose first argument is a
   * table argument that selects from it.
   */
  record Apply(From from) implements PipeStep {}
}
