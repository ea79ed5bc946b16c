package dev.calcitelineage.workspace;

import dev.calcitelineage.dialect.Dialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where an input runs. What is left out comes from the {@link Analyzer}. Names are spelt as in SQL,
 * or as the catalog stores them if quoted.
 *
 * @param database the database of names that give none
 * @param searchPath the schemas in which unqualified names are looked up; the first takes new
 *     objects
 * @param session inputs with the same session share temporary tables and variables, as the
 *     statements of one file do
 */
public record Context(
    @Nullable Dialect dialect,
    @Nullable String database,
    List<String> searchPath,
    @Nullable String session) {
  public static final Context DEFAULT = new Context(null, null, List.of(), null);

  public Context {
    searchPath = List.copyOf(searchPath);
  }

  /** The defaults, but for the dialect. */
  public static Context of(Dialect dialect) {
    return new Context(dialect, null, List.of(), null);
  }
}
