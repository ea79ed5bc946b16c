package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The relations that one statement changes, and what it writes to each. */
final class WriteTargets {
  private final Binder binder;
  private final BindContext context;
  private final Scope scope;
  private final SyntaxNode statement;
  private final Map<String, WrittenColumns> writings = new LinkedHashMap<>();
  private WrittenColumns.@Nullable Versions versions;
  private final List<Relation> unread = new ArrayList<>(1);
  private final List<StatementState.Capture> variables = new ArrayList<>(0);

  WriteTargets(Binder binder, Scope scope, SyntaxNode statement) {
    this.statement = statement;
    this.binder = binder;
    this.context = binder.context;
    this.scope = scope;
  }

  /** Adds a target to the scope. It counts as read only if one of its columns is. */
  Relation add(From target) {
    FromBinder froms = new FromBinder(binder, scope);
    if (target instanceof From.Table table) {
      return track(froms.table(table, false));
    }
    int first = scope.relations().size();
    froms.bind(target);
    return scope.relations().get(first);
  }

  Relation track(Relation target) {
    target.track();
    unread.add(target);
    return target;
  }

  /** What is written to a relation. A CTE or subquery is written through to its first table. */
  WrittenColumns writing(Relation relation) {
    Dataset dataset = relation.dataset();
    if (dataset == null) {
      RelNode leaf = relation.plan().rel();
      while (!leaf.getInputs().isEmpty()) {
        leaf = leaf.getInputs().get(0);
      }
      RelNode first = leaf;
      dataset =
          Objects.requireNonNullElseGet(
              scanned(scan -> scan.getKey() == first), () -> behind(relation));
    }
    return writing(dataset);
  }

  /** The table behind the first column of an inline function that is a copy of one. */
  private Dataset behind(Relation relation) {
    for (RexNode column : relation.plan().columns()) {
      Base base = baseOf(column);
      if (base != null) {
        return base.dataset();
      }
    }
    context.report(
        Diagnostic.Code.UNKNOWN_TABLE,
        "the table behind the target '" + relation.label() + "' cannot be told",
        statement);
    return new DatasetResolver(context)
        .named(relation.label(), Shape.OPEN, Output.Kind.TABLE, true);
  }

  private WrittenColumns writing(Dataset dataset) {
    return writings.computeIfAbsent(
        dataset.label(),
        key ->
            WrittenColumns.throughViews(
                binder, dataset, !(statement instanceof Dml.Insert), statement));
  }

  /**
   * The columns of an INSERT, under the names that they have in the table behind a CTE or subquery.
   */
  List<Name> baseColumns(Relation target, List<Name> listed, SyntaxNode at) {
    if (target.dataset() != null || (listed.isEmpty() && target.shape().isOpen())) {
      return listed;
    }
    List<Name> columns = new ArrayList<>();
    for (int i = 0; i < (listed.isEmpty() ? target.shape().size() : listed.size()); i++) {
      Identifier name = listed.isEmpty() ? target.shape().name(i) : listed.get(i).last();
      RexNode column = binder.names.columnOf(target, name, scope);
      Base base = column == null ? null : baseOf(column);
      columns.add(new Name(List.of(base == null ? name : base.column()), at.start(), at.end()));
    }
    return columns;
  }

  /** A table's column. */
  private record Base(Dataset dataset, Identifier column) {}

  private @Nullable Dataset scanned(Predicate<Map.Entry<RelNode, Dataset>> test) {
    return Lists.reverse(context.scans()).stream()
        .filter(test)
        .findFirst()
        .map(Map.Entry::getValue)
        .orElse(null);
  }

  private static boolean holds(Dataset dataset, Origin origin) {
    return dataset.variable() != null
        ? dataset.variable().slot() == origin.slot()
        : dataset.label().equals(origin.table());
  }

  /** The one table column that the value is a copy of. */
  private @Nullable Base baseOf(RexNode value) {
    Sources sources = context.lineage(value).flat();
    for (int i = 0; i < sources.size(); i++) {
      Origin origin = sources.origin(i);
      Dataset dataset =
          sources.directRole(i) == Role.IDENTITY
              ? scanned(scan -> holds(scan.getValue(), origin))
              : null;
      String column =
          origin.column() != null ? origin.column() : Iterables.getLast(origin.path(), null);
      if (dataset != null && column != null) {
        return new Base(dataset, dataset.shape().spelled(column));
      }
    }
    // A function's tables were scanned in its own body.
    return new ViewWriter(binder)
        .basesOf(Value.of(sources.filter(origin -> origin.handle() != null)), statement).stream()
            .findFirst()
            .map(base -> new Base(base.table(), base.column()))
            .orElse(null);
  }

  /**
   * Binds SET in {@code outer}; a column belongs to the first of {@code relations} that may have
   * it.
   */
  void assign(List<Dml.Assignment> assignments, List<Relation> relations, Scope outer) {
    Projection done =
        relations.size() == 1 && context.has(Trait.ASSIGNMENTS_IN_ORDER) ? new Projection() : null;
    Scope values = done == null ? outer : outer.withAssignments(relations.get(0), done);
    for (Dml.Assignment assignment : assignments) {
      List<Name> names = assignment.targets();
      RexNode value = binder.expressions.bind(ownValueQualified(assignment, relations), values);
      if (names.size() == 1
          && !(assignment.value() instanceof Expr.Row row && row.fields().size() == 1)) {
        value = done == null ? value : RexFactory.shared(value);
        set(names.get(0), value, assignment.value(), relations, values);
        if (done != null) {
          done.add(names.get(0).last(), value);
        }
        continue;
      }
      Projection fields = new Projection().addFields(value, null);
      List<RexNode> fitted =
          ColumnAlignment.fit(
              fields.shape(),
              fields.values(),
              ColumnAlignment.named(Lists.transform(names, Name::last), Shape.EMPTY));
      for (int i = 0; i < names.size(); i++) {
        set(names.get(i), fitted.get(i), assignment.value(), relations, values);
      }
    }
  }

  /** In {@code n += x} the old value is the target's, whatever other table has an {@code n}. */
  private static Expr ownValueQualified(Dml.Assignment assignment, List<Relation> relations) {
    Name target = assignment.targets().get(0);
    Identifier table = relations.size() == 1 ? relations.get(0).alias() : null;
    if (table == null
        || !target.isSimple()
        || VariableResolver.hasSigil(target.last())
        || !(assignment.value() instanceof Expr.Operation operation)) {
      return assignment.value();
    }
    Name qualified = new Name(List.of(table, target.last()), target.start(), target.end());
    List<Expr> operands =
        operation.operands().stream()
            .map(operand -> operand.equals(target) ? qualified : operand)
            .toList();
    return Expr.Operation.implied(operation.kind(), operands, operation.start(), operation.end());
  }

  private void set(Name name, RexNode value, Expr written, List<Relation> relations, Scope values) {
    List<Identifier> parts = name.parts();
    if (VariableResolver.hasSigil(parts.get(0)) && parts.size() == 1) {
      variables.add(new StatementState.Capture(name, written, value));
      return;
    }
    Relation owner = null;
    for (Relation relation : relations) {
      int length = parts.size() == 1 ? 0 : relation.matchQualifier(parts, parts.size() - 1);
      if (length > 0
          && (relation.shape().indexOf(parts.get(0)) < 0
              || relation.shape().indexOf(parts.get(length)) >= 0)) {
        set(relation, parts.subList(length, parts.size()), value, written, name, values);
        return;
      }
      owner = owner == null && relation.shape().indexOf(parts.get(0)) >= 0 ? relation : owner;
    }
    boolean qualified = owner == null && parts.size() > 1 && !context.has(Trait.ASSIGNS_FIELDS);
    owner = owner != null ? owner : supposedOwner(relations, name);
    if (context.has(Trait.PACKAGES)
        && name.isSimple()
        && name.last().lower().equals("row")
        && owner.shape().indexOf(name.last()) < 0) {
      new InsertBinder(binder)
          .pair(
              writing(owner),
              List.of(),
              context.row(new Projection().addFields(value, written)),
              name);
      return;
    }
    set(owner, qualified ? List.of(name.last()) : parts, value, written, name, values);
  }

  /** The first target that may have a column which none is known to have. */
  private Relation supposedOwner(List<Relation> relations, Name column) {
    List<Relation> open = relations.stream().filter(relation -> relation.shape().isOpen()).toList();
    if (open.size() > 1) {
      context.report(
          Diagnostic.Code.AMBIGUOUS_COLUMN,
          "column '"
              + column
              + "' could be in any of "
              + DiagnosticWording.list(Lists.transform(open, Relation::label))
              + "; the first was taken to be written",
          column);
    }
    return open.isEmpty() ? relations.get(0) : open.get(0);
  }

  private void set(
      Relation relation,
      List<Identifier> path,
      RexNode value,
      Expr written,
      Name at,
      Scope values) {
    RexNode column =
        relation.dataset() != null ? null : binder.names.columnOf(relation, path.get(0), values);
    Base base = column == null ? null : baseOf(column);
    if (base != null) {
      writing(base.dataset()).set(List.of(base.column()), value, written, at);
    } else {
      writing(relation).set(path, value, written, at);
    }
  }

  /** Records the writes, with the rows of the scope. */
  void finish(Step.Mode mode) {
    List<RelNode> inputs = List.copyOf(scope.inputs());
    List<RexNode> influences = List.copyOf(scope.influences());
    if (!variables.isEmpty()) {
      BoundQuery changed = new Projection().over(inputs, influences);
      AssignmentBinder assignments = AssignmentBinder.ofQuery(binder, null, changed);
      assignments.carryBack(variables);
      assignments.assign(variables, changed.rows());
    }
    for (WrittenColumns writing : writings.values()) {
      if (writing.target().variable() != null
          && writing.target().variable().view() == null
          && returnsRows()) {
        versions = writing.keepVersions();
      }
      writing.finish(inputs, influences, mode);
    }
  }

  /** Binds RETURNING, and lists each target that was read. */
  @Nullable BoundQuery returning(List<Dml.Returning> clauses, Relation target) {
    BoundQuery returned =
        clauses.isEmpty()
            ? null
            : new WriteBinder(binder)
                .returning(clauses, version(target, true), version(target, false), scope);
    for (Relation relation : unread) {
      // What filled a temporary table is not read again by changing that table.
      if (relation.isTouched()
          && relation.dataset() != null
          && relation.dataset().variable() == null) {
        new DatasetResolver(context).read(relation.dataset());
      }
    }
    return returned;
  }

  private boolean returnsRows() {
    List<Dml.Returning> clauses =
        statement instanceof Dml.Insert insert
            ? insert.returning()
            : statement instanceof Dml.Update update
                ? update.returning()
                : statement instanceof Dml.Delete delete
                    ? delete.returning()
                    : statement instanceof Dml.Merge merge ? merge.returning() : List.of();
    return !clauses.isEmpty();
  }

  /**
   * The changed rows as they were, or as the statement leaves them. A table's own columns stand for
   * both.
   */
  private Relation version(Relation target, boolean old) {
    Variable table = target.dataset() == null ? null : target.dataset().variable();
    if (table == null || versions == null) {
      return target;
    }
    Value rows = (old ? versions.before() : versions.after()).value();
    return Relation.of(
        context.scan(
            target.shape(),
            TableValues.read(
                table.lineage().substitute(slot -> slot == table.slot() ? rows : null),
                table.type())),
        null);
  }
}
