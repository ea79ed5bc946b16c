package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Filling;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds INSERT: pairs values with columns, then partitions, upserts and multi-table inserts. */
public final class InsertBinder {
  private final Binder binder;
  private final BindContext context;

  public InsertBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  /** Inserts the rows of the statement's query, and gives those of a RETURNING clause. */
  @Nullable BoundQuery bind(Dml.Insert insert, @Nullable Scope outer) {
    Scope from = new Scope(outer);
    if (insert.source() instanceof Query.Values values
        && context.has(Trait.ASSIGNMENTS_IN_ORDER)
        && insert.target() instanceof From.Table table
        && !isData(values)) {
      return bind(insert, inOrder(values, table, insert.columns(), outer), from);
    }
    return bind(
        insert,
        insert.source() == null
            ? context.row(new Projection())
            : binder.queries.bindIn(insert.source(), from),
        from);
  }

  private static boolean isData(Query.Values values) {
    for (List<Expr> row : values.rows()) {
      for (Expr cell : row) {
        if (!(cell instanceof Expr.Literal)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Binds rows in which a value may name a column that the row has filled already. */
  private BoundQuery inOrder(
      Query.Values values, From.Table table, List<Name> listed, @Nullable Scope outer) {
    Shape shape = new DatasetResolver(context).table(table.name(), false).shape();
    List<Identifier> names = new ArrayList<>(Lists.transform(listed, Name::last));
    for (int i = 0; listed.isEmpty() && i < shape.size(); i++) {
      if (!shape.type(i).hidden()) {
        names.add(shape.name(i));
      }
    }
    List<List<RexNode>> columns = new ArrayList<>();
    for (List<Expr> row : values.rows()) {
      Projection done = new Projection();
      Scope scope = new Scope(outer).withAssignments(null, done);
      for (int i = 0; i < row.size(); i++) {
        RexNode value = RexFactory.shared(binder.expressions.bind(row.get(i), scope));
        done.add(i < names.size() ? names.get(i) : Shape.STAR, value);
        if (i == columns.size()) {
          columns.add(new ArrayList<>(1));
        }
        columns.get(i).add(value);
      }
    }
    Projection all = new Projection();
    for (int i = 0; i < columns.size(); i++) {
      all.add(
          SelectItemNamer.ofValues(context, i),
          StructCoercion.anyOf(Role.IDENTITY, columns.get(i)),
          values.rows().size() == 1 ? values.rows().get(0).get(i) : null);
    }
    return context.row(all);
  }

  /** Inserts one result set of what INSERT ... EXEC executes. */
  public @Nullable BoundQuery bindResult(Dml.Insert insert, BoundQuery result) {
    return bind(insert, result, new Scope(null));
  }

  /**
   * Inserts the rows of {@code source}. {@code from} holds the tables of the query that gave them.
   */
  private @Nullable BoundQuery bind(Dml.Insert insert, BoundQuery source, Scope from) {
    if (insert.target() instanceof From.Location location) {
      new WrittenColumns(binder, new DatasetResolver(context).file(location.location()))
          .setAll(source)
          .finish(source);
      return null;
    }
    Scope scope = new Scope(from.parent());
    WriteTargets targets = new WriteTargets(binder, scope, insert);
    // A CTE of the target's name hides nothing from INSERT.
    Relation target =
        insert.target() instanceof From.Table table
            ? targets.track(
                scope.join(
                    new FromBinder(binder, scope)
                        .relation(
                            new DatasetResolver(context).table(table.name()),
                            table.name(),
                            table.alias() == null
                                ? null
                                : new From.Alias(table.alias().name(), List.of()),
                            false)))
            : targets.add(insert.target());
    // The target's rows do not decide those that are added.
    scope.inputs().set(0, source.rel());
    WrittenColumns writing = targets.writing(target).evolving(insert.evolves());
    if (insert.byName()) {
      Shape shape = writing.target().shape();
      writing.setByName(
          source,
          column ->
              shape.type(column).filling() != Filling.COMPUTED
                  && !isStatic(shape.name(column), insert.partitions()),
          insert);
      setStatic(writing, insert.partitions(), insert);
    } else if (insert.source() != null || insert.execute() != null) {
      pair(
          writing,
          targets.baseColumns(target, insert.columns(), insert),
          insert.partitions(),
          source,
          insert);
    }
    if (insert.generatesIdentities()) {
      generateIdentities(writing, insert);
    }
    if (insert.replaced() != null) {
      scope.influence(Role.FILTER, binder.expressions.all(List.of(insert.replaced()), scope));
    }
    if (insert.upsert() != null) {
      // MySQL's ON DUPLICATE KEY UPDATE also sees the tables of the query.
      upsert(
          insert.upsert(),
          targets,
          target,
          scope,
          context.has(Trait.UPSERT_SEES_QUERY) ? from : from.parent());
    }
    targets.finish(insert.overwrite() ? Step.Mode.REPLACE_ROWS : Step.Mode.ADD_ROWS);
    return targets.returning(insert.returning(), target);
  }

  void pair(WrittenColumns writing, List<Name> columns, BoundQuery source, SyntaxNode at) {
    pair(writing, columns, List.of(), source, at);
  }

  private void pair(
      WrittenColumns writing,
      List<Name> listed,
      List<Item> partitions,
      BoundQuery source,
      SyntaxNode at) {
    Dataset target = writing.target();
    List<List<Identifier>> columns = new ArrayList<>();
    for (Name column : listed) {
      columns.add(withoutQualifier(column, target));
    }
    if (listed.isEmpty()) {
      ColumnOrderCheck.check(context, target, partitions, at);
      Shape shape = target.shape().isOpen() ? source.shape() : target.shape();
      int dynamic =
          target.shape().isOpen() && !partitions.isEmpty()
              ? Math.min(
                  ColumnAlignment.knownAtEnd(shape),
                  (int) partitions.stream().filter(item -> item.alias() == null).count())
              : 0;
      boolean skips =
          !source.shape().isOpen()
              && source.width() < shape.size()
              && !context.has(Trait.SHORT_INSERTS);
      boolean givesIdentities = skips && source.width() == fillable(shape, partitions);
      for (int i = 0; i < shape.size() - dynamic; i++) {
        DataType type = shape.type(i);
        // A known table's order holds for its dynamic keys too, however PARTITION lists them.
        boolean apart =
            target.shape().isOpen()
                ? isPartition(shape.name(i), partitions)
                : isStatic(shape.name(i), partitions);
        boolean skipped =
            skips && (givesIdentities ? type.filling() == Filling.COMPUTED : type.automatic());
        if (!type.hidden() && !skipped && !apart) {
          columns.add(List.of(shape.name(i)));
        }
      }
    }
    for (Item partition : partitions) {
      if (partition.alias() == null
          && partition.value() instanceof Name name
          && columns.stream().noneMatch(column -> column.get(0).matches(name.last()))) {
        columns.add(name.parts());
      }
    }
    for (int i = columns.size(); listed.isEmpty() && writing.evolves() && i < source.width(); i++) {
      columns.add(List.of(source.shape().name(i)));
    }
    write(writing, columns, listed.isEmpty(), source, at);
    setStatic(writing, partitions, at);
  }

  /** How many columns a row of values can fill, identity columns included. */
  private static int fillable(Shape shape, List<Item> partitions) {
    int count = 0;
    for (int i = 0; i < shape.size(); i++) {
      DataType type = shape.type(i);
      count +=
          type.hidden() || type.filling() == Filling.COMPUTED || isStatic(shape.name(i), partitions)
              ? 0
              : 1;
    }
    return count;
  }

  /** Discards what was written to identity columns. */
  private void generateIdentities(WrittenColumns writing, SyntaxNode at) {
    Shape shape = writing.target().shape();
    boolean found = false;
    for (int i = 0; i < shape.size(); i++) {
      if (shape.type(i).filling() == Filling.IDENTITY) {
        found = true;
        int written = writing.columns().indexOf(shape.name(i));
        if (written >= 0) {
          writing.discard(written);
        }
      }
    }
    if (!found) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "OVERRIDING USER VALUE discards a value, but no identity column of '"
              + writing.target().label()
              + "' is known",
          at);
    }
  }

  /** Whether PARTITION gives the column its value. */
  static boolean isStatic(Identifier column, List<Item> partitions) {
    return partitions.stream()
        .anyMatch(item -> item.alias() != null && item.alias().matches(column));
  }

  void setStatic(WrittenColumns writing, List<Item> partitions, SyntaxNode at) {
    for (Item partition : partitions) {
      if (partition.alias() != null) {
        writing.set(
            List.of(partition.alias()),
            binder.expression(partition.value()),
            partition.value(),
            at);
      }
    }
  }

  private void write(
      WrittenColumns writing,
      List<List<Identifier>> columns,
      boolean implicit,
      BoundQuery source,
      SyntaxNode at) {
    Shape shape = source.shape();
    boolean mayBeShort =
        implicit
            && shape.size() < columns.size()
            && (context.has(Trait.SHORT_INSERTS) || shape.size() == 0);
    if (!mayBeShort) {
      ColumnAlignment.check(
          context,
          shape,
          columns.size(),
          writing.target().label(),
          at,
          // A procedure may give result sets of several shapes, of which one is ever given here.
          () ->
              !(at instanceof Dml.Insert insert && insert.execute() != null)
                  && (!implicit
                      || new Certainty(context).isSettled(writing.target(), other -> true)));
    }
    boolean inPlace = shape.size() == columns.size() || !shape.isOpen();
    List<RexNode> values =
        shape.isOpen()
            ? ColumnAlignment.fit(
                shape,
                source.columns(),
                ColumnAlignment.named(Lists.transform(columns, path -> path.get(0)), Shape.EMPTY))
            : source.columns();
    for (int i = 0; i < Math.min(values.size(), columns.size()); i++) {
      SyntaxNode written = inPlace ? source.written(i) : null;
      if (columns.get(i).get(0) == Shape.STAR) {
        writing.setStar(values.get(i), written);
      } else {
        writing.set(columns.get(i), values.get(i), written, at);
      }
    }
  }

  /** A column may be listed as {@code t.c}, or a struct's field as {@code c.f}. */
  static List<Identifier> withoutQualifier(Name column, Dataset target) {
    List<Identifier> parts = column.parts();
    return parts.size() == 1 || target.shape().indexOf(parts.get(0)) >= 0
        ? parts
        : parts.subList(parts.size() - 1, parts.size());
  }

  private static boolean isPartition(Identifier column, List<Item> partitions) {
    for (Item partition : partitions) {
      Identifier name =
          partition.alias() != null
              ? partition.alias()
              : SelectItemNamer.ofColumn(partition.value());
      if (name != null && name.matches(column)) {
        return true;
      }
    }
    return false;
  }

  private void upsert(
      Dml.Upsert upsert,
      WriteTargets targets,
      Relation target,
      Scope scope,
      @Nullable Scope outer) {
    Projection given = targets.writing(target).columns();
    ConflictBinder conflict = new ConflictBinder(binder);
    Projection row = new Projection();
    for (int i = 0; i < given.size(); i++) {
      row.add(given.name(i), conflict.proposed(target, given.name(i), given.share(i)));
    }
    Shape shape = target.shape();
    for (int i = 0; i < shape.size(); i++) {
      if (given.indexOf(shape.name(i)) < 0) {
        row.add(shape.name(i), conflict.proposed(target, shape.name(i), RexFactory.NONE));
      }
    }
    Relation proposed = Relation.of(context.row(row), null);
    Scope inner = new Scope(outer).withProposedRow(proposed);
    inner.relations().add(target);
    inner.relations().add(proposed.alsoAs(Identifier.loose("excluded")));
    From.Alias alias = upsert.rowAlias();
    if (alias != null) {
      Relation named =
          Relation.of(
              ColumnAlignment.rename(proposed.plan(), ColumnAlignment.names(alias.columns())),
              alias.name());
      IntStream.range(alias.columns().size(), row.size()).forEach(named::shadow);
      inner.relations().add(named);
    }
    conflict.bind(upsert.keys(), target, proposed, scope);
    targets.assign(upsert.assignments(), List.of(target), inner);
    scope.influence(
        Role.FILTER,
        upsert.where() == null
            ? List.of()
            : binder.expressions.all(List.of(upsert.where()), inner));
  }

  void bind(Dml.InsertAll insert) {
    BoundQuery source = binder.queries.bind(insert.source(), null);
    Scope scope = new Scope(null);
    scope.join(Relation.of(source, null));
    List<RexNode> earlier = new ArrayList<>();
    for (Dml.InsertAll.Branch branch : insert.branches()) {
      List<RexNode> own =
          branch.condition() == null
              ? List.of()
              : binder.expressions.all(List.of(branch.condition()), scope);
      earlier.addAll(own);
      List<RexNode> conditions = List.copyOf(insert.first() || branch.otherwise() ? earlier : own);
      Projection values = new Projection();
      binder.queries.items(
          Lists.transform(branch.values(), value -> new Item(value, null)), scope, values);
      WrittenColumns writing =
          WrittenColumns.throughViews(
              binder, new DatasetResolver(context).table(branch.table()), false, branch.table());
      if (insert.byName() && branch.values().isEmpty()) {
        Shape shape = writing.target().shape();
        writing.setByName(
            source, column -> shape.type(column).filling() != Filling.COMPUTED, branch.table());
      } else {
        pair(
            writing,
            branch.columns(),
            branch.values().isEmpty() ? source : context.row(values),
            branch.table());
      }
      writing.finish(
          List.of(source.rel()),
          List.of(RexFactory.influence(Role.FILTER, conditions)),
          Step.Mode.ADD_ROWS);
    }
  }
}
