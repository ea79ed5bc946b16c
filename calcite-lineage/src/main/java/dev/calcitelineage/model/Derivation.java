package dev.calcitelineage.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step in the computing of a value: a select item, a SET clause or an assignment. Steps are
 * shared, may lead round in a cycle or into an earlier statement of a session, and are equal only
 * to themselves.
 */
public interface Derivation {
  /** What takes the value, such as a column of a CTE or of a temporary table, or a variable. */
  String label();

  /** The name of the input that holds the SQL. */
  String file();

  /** The SQL that computes the value; null where that is not known. */
  @Nullable String expression();

  /** Where the expression stands or, without one, what assigns the value; null if not known. */
  @Nullable Span span();

  /**
   * Whether the expression is dynamic SQL, so that the span is that of the statement that runs it.
   */
  boolean isDynamic();

  /** What the expression reads. */
  Basis basis();

  /**
   * What one step reads for its value, leaving out what only decides rows.
   *
   * @param steps the earlier steps, any of which may have given a value that it reads
   * @param sources the table columns and parameters
   * @param calls the routines that it calls, whose bodies and arguments have no steps here
   * @param cut whether a limit has left something out
   */
  record Basis(List<Derivation> steps, List<Source> sources, List<String> calls, boolean cut) {
    public Basis {
      steps = List.copyOf(steps);
      sources = List.copyOf(sources);
      calls = List.copyOf(calls);
    }
  }
}
