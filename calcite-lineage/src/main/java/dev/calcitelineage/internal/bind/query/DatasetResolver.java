package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.findings.LineageCollector;
import dev.calcitelineage.internal.bind.findings.TableUse;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.TemporaryTables;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.bind.scope.VariableScope;
import dev.calcitelineage.internal.catalog.NameResolver;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.catalog.QualifiedName;
import dev.calcitelineage.internal.catalog.Removals;
import dev.calcitelineage.internal.catalog.SimilarNames;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.catalog.TableColumns;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.routine.ExpectedTable;
import dev.calcitelineage.internal.routine.TableSlot;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Reference;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds what the name of a table or a file stands for, and reports one that is missing. */
public final class DatasetResolver {
  private static final Shape DUAL =
      Shape.of(Identifier.loose("DUMMY"), DataType.of(TypeFamily.STRING));

  private final BindContext context;
  private final LineageCollector findings;

  public DatasetResolver(BindContext context) {
    this.context = context;
    this.findings = context.findings();
  }

  /** What a query reads under that name. It may look further than a write does. */
  Dataset queried(Name name) {
    Name shared = context.namespace().inFallback(name);
    return table(shared != null && !isKnown(name) && isKnown(shared) ? shared : name);
  }

  private boolean isKnown(Name name) {
    return context.resolver().table(name).table() != null
        || variable(name) != null
        || context.localTable(name) != null;
  }

  public Dataset table(Name name) {
    return table(name, true);
  }

  /**
   * What a table's name stands for. With {@code report} false, a table that is missing gets no
   * diagnostic.
   */
  public Dataset table(Name name, boolean report) {
    Variable variable = variable(name);
    if (variable != null) {
      return Dataset.of(variable);
    }
    Dataset local = context.localTable(name);
    if (local != null) {
      return local;
    }
    NameResolver.FoundTable found = context.resolver().table(name);
    Table table = found.table();
    Variable inherited = report ? inherited(name, table) : null;
    if (inherited != null) {
      return Dataset.of(inherited);
    }
    if (report
        && context.resolver().catalog().hasMigrations()
        && (table == null || !table.isTemporary())) {
      new Certainty(context)
          .reportRemoved(name, new Removals(context.resolver()).ofTable(found.name()));
    }
    if (table == null) {
      if (context.has(Trait.LIVE_SCHEMA)
          && name.parts().size() == 2
          && name.parts().get(0).lower().equals("live")) {
        return table(new Name(List.of(name.last()), name.start(), name.end()), report);
      }
      Dataset union = context.has(Trait.WILDCARD_TABLES) ? WildcardTable.of(name, context) : null;
      return union != null ? union : missing(found, name, report);
    }
    if (found.droppedAt() != null && report) {
      context.report(
          Diagnostic.Code.DROPPED,
          "'"
              + table.label()
              + "' is dropped at "
              + DiagnosticWording.place(found.droppedAt())
              + "; its last definition was used",
          name);
    }
    return of(table);
  }

  /**
   * The caller's temporary table that a name in a routine is taken for: one that some routine
   * makes, or the routine's own script, and that nothing else answers to. Any other name that a
   * caller's table could hide is noted too.
   */
  private @Nullable Variable inherited(Name name, @Nullable Table found) {
    boolean temporaryName = name.isSimple() || context.namespace().isTemporary(name, false);
    if (!context.isSummarised() || !temporaryName || VariableResolver.hasSigil(name.last())) {
      return null;
    }
    Shape shape =
        found != null && found.isTemporary()
            ? found.shape(context.resolver().reader())
            : context.resolver().routineTable(name.last());
    if (shape == null
        && (found != null
            || context.namespace().isSystem(name, Semantics.Vocabulary.SYSTEM_TABLES)
            || context.has(Trait.SHARED_TEMPORARY_TABLES))) {
      return null;
    }
    TemporaryTables tables = context.variables().temporaryTables();
    TableSlot slot = context.resolver().catalog().temporaryTable(name.last());
    if (shape != null && (found == null || found.isTemporary()) && tables.mayInherit(slot)) {
      return tables.inherit(slot, name.last(), shape, found == null);
    }
    tables.expect(slot, new ExpectedTable(null, true));
    return null;
  }

  /**
   * Whether a temporary table of that name ends with the procedure or the dynamic SQL that made it.
   */
  public static boolean endsWithItsMaker(Identifier table, BindContext context) {
    return context.has(Trait.TEMPORARY_TABLES_NEST) && !table.name().startsWith("##");
  }

  public Dataset of(Table table) {
    if (table.isTemporary()) {
      Identifier name = table.name().name();
      Shape shape = table.shape(context.resolver().reader());
      return Dataset.of(
          new Variable(
              name,
              context.resolver().catalog().temporaryTable(name),
              DataType.of(TypeFamily.TABLE, shape)));
    }
    TableUse use = findings.use(table);
    use = use != null ? use : findings.use(table, table.columns(context.resolver().reader()));
    return Dataset.of(use, table.kind() == Table.Kind.VIEW ? Output.Kind.VIEW : Output.Kind.TABLE);
  }

  /** A table variable, a result set or a temporary table. */
  public @Nullable Variable variable(Name name) {
    VariableScope variables = context.variables();
    Variable variable = name.isSimple() ? variables.find(name.last()) : null;
    if (variable != null && (variable.type().hasRows() || name.last().name().startsWith("@"))) {
      boolean cursor = variable.cursor() != null && context.resolver().table(name).table() != null;
      return cursor || (variable.cursor() != null && context.has(Trait.PACKAGES)) ? null : variable;
    }
    TemporaryTables tables = variables.temporaryTables();
    Variable temporary =
        context.has(Trait.TEMPORARY_TABLES_APART) ? tables.get(name) : tables.get(name.last());
    if (temporary != null && meansAnother(name, temporary.name())) {
      return null;
    }
    if (temporary == null || context.namespace().isTemporary(name, false)) {
      return temporary;
    }
    if (context.namespace().reachesTemporary(name) && !isElsewhere(temporary, name)) {
      return temporary;
    }
    return context.has(Trait.TEMPORARY_TABLES_APART)
        ? null
        : tables.get(context.namespace().qualify(name));
  }

  /** Whether a simple name passes a temporary table of another schema by, for a permanent one. */
  private boolean isElsewhere(Variable temporary, Name name) {
    QualifiedName own = temporary.tableName();
    if (own == null || !context.namespace().isElsewhere(own)) {
      return false;
    }
    Table found = context.resolver().table(name).table();
    return found != null
        && !found.isTemporary()
        && found.name().matchesInSchema(context.namespace().qualify(name));
  }

  /**
   * Whether a table of the workspace has the very spelling of a name that {@code nearer} has in
   * another case.
   */
  boolean meansAnother(Name name, Identifier nearer) {
    Identifier written = name.last();
    if (!context.has(Trait.CASE_BREAKS_TIES) || !written.isOtherCaseOf(nearer)) {
      return false;
    }
    Table table = context.resolver().table(name).table();
    return table != null
        && !table.isTemporary()
        && table.name().name().name().equals(written.name());
  }

  private Dataset missing(NameResolver.FoundTable found, Name at, boolean report) {
    Name name = found.name();
    Namespace namespace = found.namespace();
    if (namespace.isSystem(name, Semantics.Vocabulary.SYSTEM_TABLES)) {
      if (name.last().lower().equals("dual")) {
        return new Dataset(
            "dual",
            Output.Kind.TABLE,
            false,
            DUAL,
            RelLineage.of(new Value[] {Value.NONE}, Sources.NONE),
            null,
            null);
      }
      return named(SymbolicString.display(name.toString()), Shape.OPEN, Output.Kind.TABLE, false);
    }
    QualifiedName whole = namespace.qualify(name);
    boolean unqualified =
        namespace.isTemporary(name, false)
            || (VariableResolver.hasSigil(name.last()) && whole.owner() == null)
            || (SymbolicString.isHole(name.toString()) && whole.owner() == null);
    String label =
        SymbolicString.display(
            unqualified ? name.last().name() : context.resolver().catalog().label(whole));
    boolean unresolved = !context.is(BindContext.Mode.OUTSIDE) || whole.owner() != null;
    Dataset dataset = named(label, Shape.OPEN, Output.Kind.TABLE, unresolved);
    if (report && unresolved) {
      List<String> others = new SimilarNames(context.resolver()).tablesNamed(name.last());
      String cure =
          whole.owner() != null
              ? "its name holds a variable that has no value, so give one with --var or in the project file"
              : others.isEmpty() || others.contains(dataset.label())
                  ? "add its definition to the inputs"
                  : "did you mean "
                      + DiagnosticWording.list(others)
                      + "? Qualify it, or set the search path";
      context.report(
          Diagnostic.Code.UNKNOWN_TABLE,
          "table '" + dataset.label() + "' is not in the workspace; " + cure,
          at);
    }
    return dataset;
  }

  /** A table behind a view that the workspace lacks. */
  Dataset unknown(String label, SyntaxNode at) {
    context.report(
        Diagnostic.Code.UNKNOWN_TABLE,
        "table '" + label + "' is not in the workspace; add its definition to the inputs",
        at);
    return named(label, Shape.OPEN, Output.Kind.TABLE, true);
  }

  /** A file or stage, which counts as resolved. */
  public Dataset file(String location) {
    String shown =
        SymbolicString.display(
            location.startsWith(Dml.PROGRAM)
                ? context.document().elider().command(location.substring(Dml.PROGRAM.length()))
                : context.namespace().scope().ownedLocation(location));
    return named(shown, Shape.OPEN, Output.Kind.FILE, false);
  }

  /** A table that the catalog does not hold. Its first spelling stands for all. */
  public Dataset named(String label, Shape shape, Output.Kind kind, boolean unresolved) {
    boolean exact =
        kind == Output.Kind.FILE
            || context.namespace().dialect().folding().isExact()
            || (!unresolved && context.has(Trait.CASE_BREAKS_TIES));
    Object key = List.of(exact ? label : label.toLowerCase(Locale.ROOT), shape, unresolved);
    TableUse use = findings.use(key);
    return Dataset.of(
        use != null ? use : findings.use(key, new TableColumns(label, shape, unresolved)), kind);
  }

  /** Lists the dataset, or what a variable was filled from, as read. */
  public void read(Dataset dataset) {
    if (dataset.variable() != null) {
      dataset.variable().reads().forEach(findings::read);
    } else if (dataset.use() != null) {
      if (dataset.use().members().isEmpty()) {
        findings.read(dataset.label());
      } else {
        dataset.use().members().forEach(member -> findings.read(member.columns().table()));
      }
    }
  }

  /** A plan of all of the dataset's columns, which count as read and referenced. */
  public BoundQuery scanAll(Dataset dataset) {
    read(dataset);
    for (int i = 0; dataset.use() != null && i < dataset.shape().size(); i++) {
      dataset.use().mark(i);
    }
    return context.scan(dataset.shape(), dataset.lineage());
  }

  /**
   * Notes a column that is written; its position, or a negative number if the shape does not list
   * it.
   */
  public int reference(Dataset dataset, Identifier column, SyntaxNode at) {
    Shape shape = dataset.shape();
    int index = shape.indexOf(column);
    if (index < 0
        && context.semantics().is(Semantics.Vocabulary.PSEUDO_COLUMNS, column.lower())
        && !shape.isOpen()) {
      return index;
    }
    if (index < 0 && !shape.isOpen()) {
      Certainty certainty = new Certainty(context);
      boolean evident =
          certainty.isLacking(column, List.of())
              && certainty.isSettled(
                  dataset, other -> other.isOpen() || other.indexOf(column) >= 0);
      UnknownNameBinder.reportLacking(
          context, dataset.label(), shape.names(), column.name(), at, evident);
    }
    TableUse use = dataset.use();
    if (use != null && index >= 0) {
      use.mark(index, Reference.Access.WRITE);
    } else if (use != null) {
      use.mark(context.spelling(column));
    }
    return index;
  }
}
