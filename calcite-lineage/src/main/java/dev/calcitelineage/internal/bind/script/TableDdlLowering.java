package dev.calcitelineage.internal.bind.script;

import dev.calcitelineage.internal.bind.findings.TableUse;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.query.Binder;
import dev.calcitelineage.internal.bind.query.ColumnAlignment;
import dev.calcitelineage.internal.bind.query.DatasetResolver;
import dev.calcitelineage.internal.bind.query.RemoteTableBinder;
import dev.calcitelineage.internal.bind.query.ViewCheck;
import dev.calcitelineage.internal.bind.query.WrittenColumns;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.SymbolicString;
import dev.calcitelineage.internal.bind.scope.TableValues;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.catalog.ColumnAlteration;
import dev.calcitelineage.internal.catalog.Dependents;
import dev.calcitelineage.internal.catalog.Namespace;
import dev.calcitelineage.internal.catalog.QualifiedName;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.catalog.TableRecipes;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.routine.CallComposition;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.syntax.tree.TypeName;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Filling;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers CREATE, ALTER and DROP of tables and views, for the data that they move. */
public final class TableDdlLowering {
  private static final Pattern IF_EXISTS = Pattern.compile("(?i)(\\w+\\s+){2,3}if\\s+exists\\b");

  private final Binder binder;
  private final BindContext context;
  private final DatasetResolver datasets;

  public TableDdlLowering(Binder binder) {
    this.binder = binder;
    this.context = binder.context();
    this.datasets = new DatasetResolver(context);
  }

  /** The rows of a definition by a query, in the order in which the table keeps its columns. */
  private BoundQuery query(Ddl.CreateTable create) {
    BoundQuery plan = declaredQuery(create);
    Shape given = plan.shape();
    ColumnAlignment.checkRepeats(context, given, create.name());
    Shape shape =
        ColumnAlteration.partitioned(
            TableRecipes.withLooseKeys(
                ColumnAlteration.selected(given, create.columns()), create.looseKeys()),
            create.lastColumns());
    if (create.lastColumns().isEmpty()) {
      return shape == given ? plan : plan.withShape(shape);
    }
    Projection moved = new Projection();
    for (int i = 0; i < given.size(); i++) {
      if (create.lastColumns().stream().noneMatch(given.name(i)::matches)) {
        moved.add(given.name(i), plan.column(i), plan.written(i));
      }
    }
    for (int i = moved.size(); i < shape.size(); i++) {
      int from = given.indexOf(shape.name(i));
      moved.add(shape.name(i), plan.column(from), plan.written(from));
    }
    return moved.over(plan).withShape(shape);
  }

  /** The rows of a definition by a query, under the names and types that it declares. */
  private BoundQuery declaredQuery(Ddl.CreateTable create) {
    Namespace outer = context.namespace();
    Namespace inner = create.view() ? outer.insideView(outer.qualify(create.name())) : outer;
    BindContext inside = inner == outer ? context : context.with(inner);
    boolean outlives = create.view() && outlivesMigration(create);
    ViewCheck check = outlives || create.lateBound() ? new ViewCheck(context) : null;
    BoundQuery given = binder.in(inside).query(Objects.requireNonNull(create.query()));
    if (check != null && outlives) {
      check.check(create);
    }
    if (check != null && create.lateBound()) {
      check.checkStars(create);
    }
    boolean fromOne = context.has(Trait.REPEATS_NUMBERED_FROM_ONE);
    BoundQuery plan =
        fromOne || context.has(Trait.REPEATS_NUMBERED_FROM_ZERO)
            ? ColumnAlignment.numberRepeats(given, fromOne)
            : given;
    List<ColumnDefinition> columns = create.columns();
    if (columns.isEmpty() && create.parents().isEmpty()) {
      return create.view() && context.has(Trait.LONG_VIEW_NAMES_NUMBERED)
          ? ColumnAlignment.numberLongNames(plan)
          : plan;
    }
    if (columns.isEmpty() && create.view()) {
      return asObjects(plan, create.parents().get(0).name());
    }
    if (columns.isEmpty()) {
      // LIKE stands in the place of a column list.
      Shape like = context.types().shape(columns, create.parents());
      return like.isOpen() ? plan : ColumnAlignment.fit(plan, like);
    }
    Shape declared = context.types().shape(columns);
    if (!create.view() && context.has(Trait.CREATE_AS_BY_NAME)) {
      boolean onlyNames =
          columns.stream().allMatch(column -> column.type() == null && column.generated() == null);
      return onlyNames
          ? ColumnAlignment.reorder(plan, declared)
          : ColumnAlignment.extend(plan, declared);
    }
    boolean partial =
        !plan.shape().isOpen()
            && declared.size() < plan.width()
            && !(create.view() && context.has(Trait.VIEWS_KEEP_LISTED_COLUMNS));
    return partial
        ? ColumnAlignment.rename(plan, ColumnAlignment.names(columns))
        : ColumnAlignment.fit(plan, declared);
  }

  /**
   * Whether a migration makes the view, and it goes on needing its tables during the later ones.
   */
  private boolean outlivesMigration(Ddl.CreateTable view) {
    return context.namespace().scope().migration()
        && !context.inRoutine()
        && !context.namespace().isTemporary(view)
        && (!view.materialized() || context.has(Trait.VIEWS_FOLLOW_RENAMES));
  }

  /** The columns of an object view are the attributes of its type. */
  private BoundQuery asObjects(BoundQuery plan, Name type) {
    DataType object = context.resolver().type(type);
    Shape attributes = object == null ? null : object.fields();
    if (attributes == null) {
      return plan;
    }
    boolean whole = plan.width() == 1 && attributes.size() > 1 && !plan.shape().isOpen();
    return ColumnAlignment.fit(
        whole ? new Projection().addFields(plan.column(0), plan.written(0)).over(plan) : plan,
        attributes);
  }

  /** Lowers a definition by a query, and gives its rows. */
  public BoundQuery createAs(Ddl.CreateTable create) {
    BoundQuery plan = query(create);
    create(create, plan);
    return plan;
  }

  /**
   * ALTER VIEW changes the view that its name means, where CREATE OR REPLACE makes a lasting one.
   */
  private boolean altersTemporaryView(Ddl.CreateTable create) {
    return create.view()
        && create.mode() == Ddl.Mode.REPLACE
        && datasets.variable(create.name()) != null
        && context.document().text(create).regionMatches(true, 0, "ALTER", 0, 5);
  }

  void create(Ddl.CreateTable create) {
    create(create, create.query() == null ? null : query(create));
  }

  private void create(Ddl.CreateTable create, @Nullable BoundQuery plan) {
    boolean temporary = context.namespace().isTemporary(create) || altersTemporaryView(create);
    boolean adds =
        create.mode() == Ddl.Mode.IF_NOT_EXISTS || context.is(BindContext.Mode.TABLE_ABSENT);
    boolean local = context.inRoutine() || context.document().isEmbedded();
    boolean plain =
        create.parents().isEmpty()
            && create.mentions().isEmpty()
            && create.location() == null
            && create.remote() == null
            && create.history() == null
            && create.columns().stream().allMatch(column -> column.generated() == null);
    if (plan == null && plain && !temporary && !local) {
      return;
    }
    Shape shape =
        plan != null
            ? plan.shape()
            : TableRecipes.declared(
                create.columns(), create.parents(), create.lastColumns(), context.types());
    if (plan == null
        && create.parents().size() == 1
        && create.columns().isEmpty()
        && datasets.variable(create.parents().get(0).name()) != null) {
      shape = datasets.table(create.parents().get(0).name()).shape();
    }
    Dataset table =
        temporary
            ? Dataset.of(
                new TemporaryTableLowering(context)
                    .create(create, plan == null ? shape : withIdentity(plan), adds))
            : permanent(create.name(), shape, create.view());
    if (local && !temporary) {
      context.localTable(create.name(), table);
    }
    if (plan != null) {

      new WrittenColumns(binder, table)
          .setAll(plan)
          .finish(
              List.of(plan.rel()), List.of(), adds ? Step.Mode.ADD_ROWS : Step.Mode.REPLACE_ROWS);
      if (create.view() && table.variable() != null) {
        followSources(table.variable(), context.lineage(plan));
        table.variable().view(context.lineage(plan));
      }
    } else if (table.variable() != null && !adds) {
      context
          .program()
          .assign(table.variable().slot(), List.of(), Value.NONE, Step.Mode.REPLACE_ROWS);
    }
    feeds(create, table);
    if (plan == null && !create.parents().isEmpty()) {
      checkCopiedExpressions(create, shape);
    }
    generate(
        table,
        create.location() == null ? table : withFile(table, create.location()),
        create.name(),
        create.columns());
    for (Statement.Mention mention : create.mentions()) {
      boolean own =
          context
              .namespace()
              .qualify(mention.table())
              .matchesInSchema(context.namespace().qualify(create.name()));
      mention(own ? table : datasets.table(mention.table(), false), mention);
    }
  }

  /** The catalog keeps no expressions, so a generated column that is copied cannot be traced. */
  private void checkCopiedExpressions(Ddl.CreateTable create, Shape shape) {
    for (int i : shape.filledAs(Filling.COMPUTED)) {
      Identifier name = shape.name(i);
      if (create.columns().stream()
          .noneMatch(own -> own.generated() != null && own.name().matches(name))) {
        context.report(
            Diagnostic.Code.UNSUPPORTED,
            "the generated column '"
                + name
                + "' takes its expression from another table, and its sources are not listed",
            create.name());
      }
    }
  }

  /** A temporary view shows what the temporary tables under it hold when it is read. */
  private static void followSources(Variable view, RelLineage lineage) {
    for (Value.Field field : TableValues.of(lineage, view.type()).listedFields()) {
      if (field.value().hasSlots()) {
        view.compute(Identifier.loose(field.name()), CallComposition.direct(field.value()));
      }
    }
  }

  /** The columns of a query, of which the database fills one that is {@code IDENTITY(...)}. */
  private static Shape withIdentity(BoundQuery plan) {
    Shape.Builder shape = new Shape.Builder(plan.width());
    for (int i = 0; i < plan.width(); i++) {
      boolean identity =
          plan.written(i) instanceof Expr.Call call
              && call.name().last().lower().equals("identity");
      shape.add(
          plan.shape().name(i),
          identity ? plan.shape().type(i).filled(Filling.IDENTITY) : plan.shape().type(i));
    }
    return shape.build();
  }

  private void feeds(Ddl.CreateTable create, Dataset table) {
    if (create.remote() != null) {
      new RemoteTableBinder(binder).fill(table, create.remote());
    } else if (create.location() != null && create.query() == null) {
      BoundQuery file = datasets.scanAll(datasets.file(create.location()));
      WrittenColumns writing = new WrittenColumns(binder, table);
      if (create.columns().stream().allMatch(column -> column.generated() == null)) {
        writing.setByName(file, create);
      } else {
        for (ColumnDefinition column : create.columns()) {
          if (column.generated() == null) {
            writing.set(
                List.of(column.name()),
                RexFactory.field(file.column(0), column.name().name(), DataType.UNKNOWN),
                null,
                column);
          }
        }
      }
      writing.finish(file);
    }
    for (Ddl.Parent parent : create.parents()) {
      if (parent.inherits()) {
        copy(table, datasets.table(parent.name()), create);
      } else if (context.resolver().type(parent.name()) == null) {
        datasets.table(parent.name());
      }
    }
    if (create.history() != null) {
      copy(table, permanentOr(create.history(), table.shape()), create);
    }
  }

  private Dataset permanent(Name name, Shape shape, boolean view) {
    return named(
        context.namespace().qualify(name), shape, view ? Output.Kind.VIEW : Output.Kind.TABLE);
  }

  private Dataset named(QualifiedName name, Shape shape, Output.Kind kind) {
    return datasets.named(
        SymbolicString.display(context.resolver().catalog().label(name)), shape, kind, false);
  }

  private Dataset permanentOr(Name name, Shape shape) {
    Dataset known = datasets.table(name, false);
    return known.unresolved() ? permanent(name, shape, false) : known;
  }

  /** The rows of one table appear in another, in the columns that both have. */
  private void copy(Dataset from, Dataset to, SyntaxNode at) {
    BoundQuery all = datasets.scanAll(from);
    Projection common = new Projection();
    for (int i = 0; i < all.width(); i++) {
      if (to.shape().isOpen()
          || all.shape().isStar(i)
          || to.shape().indexOf(all.shape().name(i)) >= 0) {
        common.add(all.shape().name(i), all.column(i));
      }
    }
    new WrittenColumns(binder, to).setByName(common.over(all), at).finish(all);
  }

  private void copyByPosition(Dataset from, Dataset to, SyntaxNode at) {
    if (from.shape().isOpen() || to.shape().isOpen()) {
      copy(from, to, at);
      return;
    }
    BoundQuery all = datasets.scanAll(from);
    ColumnAlignment.check(context, all.shape(), to.shape().size(), to.label(), at);
    new WrittenColumns(binder, to).setByName(ColumnAlignment.fit(all, to.shape()), at).finish(all);
  }

  /**
   * The row of an external table, which also has what its file gives, such as Snowflake's VALUE.
   */
  private Dataset withFile(Dataset table, String location) {
    int width = table.shape().size();
    Value file = datasets.file(location).lineage().field(0);
    Shape shape =
        new Shape.Builder().addAll(table.shape()).add(Shape.STAR, DataType.UNKNOWN).build();
    int record =
        context.has(Trait.EXTERNAL_VALUE_COLUMN) ? shape.indexOf(Identifier.loose("value")) : -1;
    RelLineage row =
        RelLineage.lazy(
            width + 1,
            i ->
                i == record
                    ? file.field(shape.name(i).name())
                    : i < width ? table.lineage().field(i) : file,
            Sources.NONE);
    return new Dataset(table.label(), table.kind(), false, shape, row, null, null);
  }

  /** A generated column is written from the others of its {@code row}. */
  private void generate(Dataset table, Dataset row, Name name, List<ColumnDefinition> columns) {
    WrittenColumns writing = null;
    Variable variable = table.variable();
    for (ColumnDefinition column : columns) {
      Expr generated = column.generated();
      if (generated == null || generated instanceof Expr.Default) {
        continue;
      }
      RexNode value = binder.expression(generated, row, name);
      if (variable != null) {
        variable.compute(column.name(), context.lineage(value));
      } else {
        writing = writing != null ? writing : new WrittenColumns(binder, table);
        writing.set(List.of(column.name()), value, generated, column);
      }
    }
    if (writing != null) {
      writing.finish(List.of(), List.of(), Step.Mode.ADD_ROWS);
    }
  }

  /** Binds the computed columns of a table variable. */
  void generate(Variable variable, TypeName type) {
    Dataset table = Dataset.of(variable);
    generate(table, table, ControlFlowLowering.nameOf(variable.name(), type), type.fields());
  }

  void alter(Ddl.AlterTable alter, @Nullable StatementSite site) {
    boolean optional = IF_EXISTS.matcher(context.document().text(alter)).lookingAt();
    Dataset before =
        optional
            ? new DatasetResolver(context.with(BindContext.Mode.GUARDED, true)).table(alter.name())
            : datasets.table(alter.name());
    Shape shape = ColumnAlteration.apply(before.shape(), alter.changes(), context.types());
    Variable variable = before.variable();
    if (variable != null) {
      new TemporaryTableLowering(context).alter(variable, shape, alter.changes());
    }
    Dataset after =
        variable != null
            ? Dataset.of(variable)
            : datasets.named(before.label(), shape, before.kind(), before.unresolved());
    if (site == null && variable == null) {
      context.localTable(alter.name(), after);
    }
    for (Ddl.Change change : alter.changes()) {
      if (change instanceof Ddl.AddColumn add) {
        generate(after, after, alter.name(), List.of(add.column()));
      } else if (change instanceof Ddl.ChangeColumn edit) {
        if (variable == null && !edit.column().matches(edit.to().name())) {
          copyColumn(before, edit.column(), after, edit.to());
        }
        generate(after, after, alter.name(), List.of(edit.to()));
      } else if (change instanceof Ddl.Rename rename) {
        rename(alter, before, rename.to(), site == null);
      } else if (change instanceof Ddl.Swap swap) {
        Dataset other = datasets.table(swap.with());
        if (variable != null && other.variable() != null) {
          new TemporaryTableLowering(context).swap(variable, other.variable());
          continue;
        }
        copy(
            before,
            datasets.named(other.label(), before.shape(), other.kind(), other.unresolved()),
            alter);
        copy(
            other,
            datasets.named(before.label(), other.shape(), before.kind(), before.unresolved()),
            alter);
      } else if (change instanceof Ddl.Exchange exchange) {
        Dataset other = datasets.table(exchange.with());
        copyByPosition(other, before, alter);
        copyByPosition(before, other, alter);
      } else if (change instanceof Ddl.Feed feed) {
        Dataset from = datasets.table(feed.from());
        copy(from, datasets.table(feed.to()), alter);
      }
    }
    Table parent = variable == null ? context.resolver().table(alter.name()).table() : null;
    if (parent != null) {
      alterChildren(parent, after, alter, new HashSet<>(Set.of(parent)));
    }
    for (Statement.Mention mention : alter.mentions()) {
      boolean own = mention.table().toString().equals(alter.name().toString());
      mention(own ? after : datasets.table(mention.table(), false), mention);
    }
  }

  /** A column that is added or renamed is so in each descendant too, and shows in its parent. */
  private void alterChildren(Table parent, Dataset altered, Ddl.AlterTable alter, Set<Table> seen) {
    for (Table child : context.resolver().children(parent)) {
      if (!seen.add(child)) {
        continue;
      }
      Dataset before = datasets.of(child);
      Dataset after =
          datasets.named(
              before.label(),
              ColumnAlteration.apply(before.shape(), alter.changes(), context.types()),
              before.kind(),
              false);
      for (Ddl.Change change : alter.changes()) {
        if (change instanceof Ddl.AddColumn add) {
          copyColumn(after, add.column().name(), altered, add.column());
        } else if (change instanceof Ddl.ChangeColumn edit
            && !edit.column().matches(edit.to().name())) {
          copyColumn(before, edit.column(), after, edit.to());
          copyColumn(after, edit.to().name(), altered, edit.to());
        }
      }
      alterChildren(child, after, alter, seen);
    }
  }

  private void copyColumn(Dataset before, Identifier name, Dataset after, ColumnDefinition to) {
    int index = before.shape().indexOf(name);
    int at = index >= 0 ? index : before.shape().firstStar();
    if (at >= 0) {
      Value column = before.lineage().field(at);
      WrittenColumns writing = new WrittenColumns(binder, after);
      writing.set(
          List.of(to.name()),
          RexFactory.given(index >= 0 ? column : column.field(name.name()), DataType.UNKNOWN),
          null,
          to);
      writing.finish(List.of(), List.of(), Step.Mode.ADD_ROWS);
    }
  }

  private void rename(Ddl.AlterTable alter, Dataset before, Name to, boolean local) {
    Variable variable = before.variable();
    if (variable != null) {
      context.variables().temporaryTables().remove(variable);
      context.variables().temporaryTables().put(to.last(), variable);
      return;
    }
    Table table = context.resolver().table(alter.name()).table();
    if (table != null && new Dependents(context.resolver()).inherits(table)) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "the inheritance of '"
              + table.label()
              + "' is not followed to its new name, so a later ALTER of a parent does not reach the child",
          alter);
    }
    QualifiedName full =
        context
            .namespace()
            .renamed(table != null ? table.name() : context.namespace().qualify(alter.name()), to);
    Dataset after = named(full, before.shape(), before.kind());
    copy(before, after, alter);
    if (local) {
      context.localTable(new Name(full.parts(), to.start(), to.end()), after);
    }
  }

  /** Lists the columns that indexes and constraints name. */
  void mention(List<Statement.Mention> mentions) {
    mentions.forEach(mention -> mention(datasets.table(mention.table(), false), mention));
  }

  private void mention(Dataset table, Statement.Mention mention) {
    mention
        .functions()
        .forEach(function -> new ImplicitCallCheck(context).check(function, "default"));
    Variable temporary = table.variable();
    // The catalog holds the keys of the other tables.
    if (mention.key() && temporary != null) {
      temporary.type(
          DataType.of(
              TypeFamily.TABLE, ColumnAlteration.withKeys(table.shape(), mention.columns())));
    }
    TableUse use = table.use();
    for (Name column : use == null ? List.<Name>of() : mention.columns()) {
      int index = table.shape().indexOf(column.last());
      if (use != null && index >= 0) {
        use.mark(index, Reference.Access.CONSTRAINT);
      } else if (use != null) {
        use.mark(context.spelling(column.last()));
      }
    }
  }
}
