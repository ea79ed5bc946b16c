package dev.calcitelineage.internal.catalog;

import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one statement does to one name.
 *
 * @param temporary whether the name belongs to the session
 * @param guard null unless the search path lets the statement mean several tables
 */
public record CatalogEntry(
    Space space,
    QualifiedName name,
    StatementSite site,
    boolean temporary,
    Action action,
    @Nullable Guard guard) {
  /**
   * The entry counts only if its statement means the candidate at {@code index}: the first that
   * exists, or else the very first.
   */
  record Guard(List<QualifiedName> candidates, int index) {}

  /** Names of different spaces never clash. */
  enum Space {
    TABLE,
    TYPE,
    ROUTINE,
    PACKAGE,
    PACKAGE_BODY,
    /** Temporary tables that routines make, which other routines may then use. */
    ROUTINE_TABLE,
    /** Triggers and rules, under the name of their table and under that of their function. */
    TRIGGER,
    /** Schemas and databases that are copies, under their simple names. */
    CONTAINER,
    /** Links of inheritance, under the name of the child and under that of the parent. */
    INHERITANCE,
    /** Object types, under the simple name of their supertype. */
    SUBTYPE,
    /** Keys that an index or an ALTER adds, under the name of their table. */
    KEY,
    /** Statements of migrations that drop more than they name, all under one name. */
    SWEEP
  }

  /** A change to a name. */
  sealed interface Action {}

  /** Makes a table, view, synonym or type. One that is {@code swapped} in drops no other. */
  record Create(Table.Kind kind, Ddl.Mode mode, Table.Recipe recipe, boolean swapped)
      implements Action {
    Create(Table.Kind kind, Ddl.Mode mode, Table.Recipe recipe) {
      this(kind, mode, recipe, false);
    }
  }

  record Alter(List<Ddl.Change> changes) implements Action {}

  /** Gives {@code to} the tables of {@code from}. {@code made} keeps those that were asked for. */
  record Copy(Container from, Container to, ConcurrentMap<String, Table> made) implements Action {}

  record Evolve(SchemaEvolution evolution) implements Action {}

  /** With no signature, drops every overload. What is {@code renamed} lives on elsewhere. */
  record Drop(@Nullable String signature, boolean renamed) implements Action {}

  /** Brings back the table that was last dropped or replaced. */
  record Undrop() implements Action {}

  record CreateRoutine(String signature, Ddl.CreateRoutine syntax) implements Action {}

  /** Gives this name to the routine that had another. */
  record RenameRoutine(QualifiedName from, @Nullable String signature) implements Action {}

  /**
   * Makes or alters a temporary table inside a routine. {@code columns} is null where only binding
   * could tell them.
   */
  record RoutineTable(@Nullable List<ColumnDefinition> columns) implements Action {}

  /** A trigger on {@code table}, which gives its old and new rows those names. */
  record Trigger(Name table, List<Identifier> rowNames, boolean beforeInsert) implements Action {}

  /** Makes some columns of {@code table} a primary or unique key. */
  record Key(Name table, List<Name> columns) implements Action {}

  /** Declares the type of that name under the entry's. */
  record Subtype(QualifiedName name) implements Action {}

  /**
   * Makes or ends a link of inheritance. Each side is given by its candidates on the search path.
   *
   * @param own the columns that the child declares itself, and so keeps when the parent drops them
   */
  record Inherit(
      List<QualifiedName> child, List<QualifiedName> parent, List<Identifier> own, boolean ends)
      implements Action {}

  /** Drops what depends on the objects that it names or, if {@code schema}, all that one holds. */
  record Sweep(boolean schema) implements Action {
    static final Identifier NAME = Identifier.loose("\0sweeps");
  }

  record CreatePackage(List<Statement> members) implements Action {}

  /**
   * Whether it is about a session's table, which matters to the catalog only if another definition
   * uses it.
   */
  public boolean isOfTemporaryTable() {
    return temporary && space == Space.TABLE;
  }

  /**
   * Lets the tree of the query that made this entry go; {@code again} reads it when it is needed.
   */
  public void forgetSyntax(Ddl.CreateTable statement, Supplier<Ddl.CreateTable> again) {
    if (action instanceof Create create && create.recipe() instanceof QueryRecipe recipe) {
      recipe.forget(statement, again);
    }
  }

  String schemaKey() {
    return space == Space.ROUTINE_TABLE
        ? Catalog.ROUTINE_TABLES
        : temporary ? site.document().sessionKey() : schemaKey(name.schema());
  }

  static String schemaKey(@Nullable Identifier schema) {
    return schema == null ? "" : schema.lower();
  }
}
