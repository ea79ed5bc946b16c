package dev.calcitelineage.bind.script;

import dev.calcitelineage.bind.findings.TableUse;
import dev.calcitelineage.bind.flow.Step;
import dev.calcitelineage.bind.query.Alignment;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.Datasets;
import dev.calcitelineage.bind.query.Writing;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Dataset;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.TableValues;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.catalog.Alterations;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Indexer;
import dev.calcitelineage.catalog.Namespace;
import dev.calcitelineage.catalog.QualifiedName;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.catalog.Site;
import dev.calcitelineage.catalog.Table;
import dev.calcitelineage.catalog.TableRecipes;
import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.metadata.Calls;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.syntax.tree.ColumnDefinition;
import dev.calcitelineage.syntax.tree.Ddl;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Statement;
import dev.calcitelineage.syntax.tree.TypeName;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Lowers CREATE, ALTER and DROP of tables and views, for the data that they move. */
public final class TableDefinitions {
  private final Binder binder;
  private final Binding binding;
  private final Datasets datasets;

  public TableDefinitions(Lowering lowering) {
    this.binder = lowering.binder;
    this.binding = lowering.binding;
    this.datasets = new Datasets(binding);
  }

  /** The rows of a definition by a query, under the names and types that it declares. */
  public Plan query(Ddl.CreateTable create) {
    Namespace outer = binding.namespace();
    if (create.view() && binding.has(Trait.OWN_SCHEMA_FIRST)) {
      binding.resolver().enter(outer.inside(outer.qualify(create.name())));
    }
    Plan plan;
    try {
      plan = binder.query(Objects.requireNonNull(create.query()));
    } finally {
      binding.resolver().enter(outer);
    }
    List<ColumnDefinition> columns = create.columns();
    if (columns.isEmpty()) {
      return create.view() && !create.parents().isEmpty()
          ? asObjects(plan, create.parents().get(0).name())
          : plan;
    }
    Shape declared = binding.types().shape(columns);
    if (!create.view() && binding.has(Trait.CREATE_AS_BY_NAME)) {
      Projection all = new Projection();
      for (int i = 0; i < declared.size(); i++) {
        if (plan.shape().indexOf(declared.name(i)) < 0) {
          all.add(declared.name(i), Rex.typed(Rex.NONE, declared.type(i)));
        }
      }
      return all.addAll(plan).over(plan);
    }
    boolean partial = !plan.shape().isOpen() && declared.size() < plan.width();
    return partial
        ? Alignment.rename(plan, Alignment.names(columns))
        : Alignment.fit(plan, declared);
  }

  /** The columns of an object view are the attributes of its type. */
  private Plan asObjects(Plan plan, Name type) {
    DataType object = binding.resolver().type(type);
    Shape attributes = object == null ? null : object.fields();
    if (attributes == null) {
      return plan;
    }
    boolean whole = plan.width() == 1 && attributes.size() > 1 && !plan.shape().isOpen();
    return Alignment.fit(
        whole ? new Projection().addFields(plan.column(0), plan.written(0)).over(plan) : plan,
        attributes);
  }

  void create(Ddl.CreateTable create) {
    Plan plan = create.query() == null ? null : query(create);
    boolean temporary = binding.namespace().isTemporary(create.name(), create.temporary());
    boolean local = binding.inRoutine() || binding.document().isEmbedded();
    boolean plain =
        create.parents().isEmpty()
            && create.mentions().isEmpty()
            && create.location() == null
            && create.history() == null
            && create.columns().stream().allMatch(column -> column.generated() == null);
    if (plan == null && plain && !temporary && !local) {
      return;
    }
    Shape shape =
        plan != null
            ? plan.shape()
            : TableRecipes.declared(create.columns(), create.parents(), binding.types());
    if (plan == null
        && create.parents().size() == 1
        && create.columns().isEmpty()
        && datasets.variable(create.parents().get(0).name()) != null) {
      shape = datasets.table(create.parents().get(0).name()).shape();
    }
    Dataset table =
        temporary ? temporary(create, shape) : permanent(create.name(), shape, create.view());
    if (local && !temporary) {
      binding.localTable(create.name(), table);
    }
    if (plan != null) {
      boolean adds = create.mode() == Ddl.Mode.IF_NOT_EXISTS;
      new Writing(binder, table)
          .setAll(plan)
          .finish(
              List.of(plan.rel()), List.of(), adds ? Step.Mode.ADD_ROWS : Step.Mode.REPLACE_ROWS);
      if (create.view() && table.variable() != null) {
        followSources(table.variable(), binding.lineage(plan));
      }
    } else if (table.variable() != null && create.mode() != Ddl.Mode.IF_NOT_EXISTS) {
      binding
          .program()
          .assign(table.variable().slot(), List.of(), Value.NONE, Step.Mode.REPLACE_ROWS);
    }
    feeds(create, table);
    generate(
        table,
        create.location() == null ? table : withFile(table, create.location()),
        create.name(),
        create.columns());
    for (Statement.Mention mention : create.mentions()) {
      boolean own =
          binding
              .namespace()
              .qualify(mention.table())
              .matchesInSchema(binding.namespace().qualify(create.name()));
      mention(own ? table : datasets.table(mention.table(), false), mention.columns());
    }
  }

  /** A temporary view shows what the temporary tables under it hold when it is read. */
  private static void followSources(Variable view, RelLineage lineage) {
    for (Value.Field field : TableValues.of(lineage, view.type()).listedFields()) {
      if (field.value().hasSlots()) {
        view.compute(Identifier.loose(field.name()), Calls.direct(field.value()));
      }
    }
  }

  private void feeds(Ddl.CreateTable create, Dataset table) {
    if (create.location() != null && create.query() == null) {
      Plan file = datasets.scanAll(datasets.file(create.location()));
      Writing writing = new Writing(binder, table);
      if (create.columns().stream().allMatch(column -> column.generated() == null)) {
        writing.setByName(file, create);
      } else {
        for (ColumnDefinition column : create.columns()) {
          if (column.generated() == null) {
            writing.set(
                List.of(column.name()),
                Rex.field(file.column(0), column.name().name(), DataType.UNKNOWN),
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
      } else if (binding.resolver().type(parent.name()) == null) {
        datasets.table(parent.name());
      }
    }
    if (create.history() != null) {
      copy(table, permanentOr(create.history(), table.shape()), create);
    }
  }

  private Dataset permanent(Name name, Shape shape, boolean view) {
    return named(
        binding.namespace().qualify(name), shape, view ? Output.Kind.VIEW : Output.Kind.TABLE);
  }

  private Dataset named(QualifiedName name, Shape shape, Output.Kind kind) {
    return datasets.named(
        Text.display(binding.resolver().catalog().label(name)), shape, kind, false);
  }

  private Dataset permanentOr(Name name, Shape shape) {
    Dataset known = datasets.table(name, false);
    return known.unresolved() ? permanent(name, shape, false) : known;
  }

  private Dataset temporary(Ddl.CreateTable create, Shape shape) {
    Identifier name = create.name().last();
    Map<String, Variable> tables = binding.variables().temporaryTables();
    Variable earlier = tables.get(name.lower());
    if (earlier != null
        && create.mode() == Ddl.Mode.IF_NOT_EXISTS
        && earlier.type().fields() != null
        && earlier.type().fields().size() == shape.size()) {
      return Dataset.of(earlier);
    }
    Slot slot =
        earlier != null
            ? earlier.slot()
            : binding.inRoutine()
                ? binding.newLocal(name.name())
                : binding.resolver().catalog().temporaryTable(name);
    Variable variable = new Variable(name, slot, DataType.of(Family.TABLE, shape));
    variable.tableName(binding.namespace().qualify(create.name()));
    tables.put(name.lower(), variable);
    return Dataset.of(variable);
  }

  /** The rows of one table appear in another, in the columns that both have. */
  private void copy(Dataset from, Dataset to, Node at) {
    Plan all = datasets.scanAll(from);
    Projection common = new Projection();
    for (int i = 0; i < all.width(); i++) {
      if (to.shape().isOpen()
          || all.shape().isStar(i)
          || to.shape().indexOf(all.shape().name(i)) >= 0) {
        common.add(all.shape().name(i), all.column(i));
      }
    }
    new Writing(binder, to).setByName(common.over(all), at).finish(all);
  }

  /**
   * The row of an external table, which also has what its file gives, such as Snowflake's VALUE.
   */
  private Dataset withFile(Dataset table, String location) {
    int width = table.shape().size();
    Value file = datasets.file(location).lineage().field(0);
    Shape shape =
        new Shape.Builder().addAll(table.shape()).add(Shape.STAR, DataType.UNKNOWN).build();
    RelLineage row =
        RelLineage.lazy(width + 1, i -> i < width ? table.lineage().field(i) : file, Sources.NONE);
    return new Dataset(table.label(), table.kind(), false, shape, row, null, null);
  }

  /** A generated column is written from the others of its {@code row}. */
  private void generate(Dataset table, Dataset row, Name name, List<ColumnDefinition> columns) {
    Writing writing = null;
    Variable variable = table.variable();
    for (ColumnDefinition column : columns) {
      Expr generated = column.generated();
      if (generated == null || generated instanceof Expr.Default) {
        continue;
      }
      RexNode value = binder.expression(generated, row, name);
      if (variable != null) {
        variable.compute(column.name(), binding.lineage(value));
      } else {
        writing = writing != null ? writing : new Writing(binder, table);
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
    generate(table, table, Controls.nameOf(variable.name(), type), type.fields());
  }

  void alter(Ddl.AlterTable alter, @Nullable Site site) {
    Dataset before = datasets.table(alter.name());
    Shape shape = Alterations.apply(before.shape(), alter.changes(), binding.types());
    Variable variable = before.variable();
    if (variable != null) {
      variable.type(DataType.of(Family.TABLE, shape));
    }
    Dataset after =
        variable != null
            ? Dataset.of(variable)
            : datasets.named(before.label(), shape, before.kind(), before.unresolved());
    if (site == null && variable == null) {
      binding.localTable(alter.name(), after);
    }
    for (Ddl.Change change : alter.changes()) {
      if (change instanceof Ddl.AddColumn add) {
        generate(after, after, alter.name(), List.of(add.column()));
      } else if (change instanceof Ddl.ChangeColumn edit
          && !edit.column().matches(edit.to().name())) {
        renameColumn(before, after, edit);
      } else if (change instanceof Ddl.Rename rename) {
        rename(alter, before, rename.to(), site == null);
      } else if (change instanceof Ddl.Swap swap) {
        Dataset other = datasets.table(swap.with());
        copy(
            before,
            datasets.named(other.label(), before.shape(), other.kind(), other.unresolved()),
            alter);
        copy(
            other,
            datasets.named(before.label(), other.shape(), before.kind(), before.unresolved()),
            alter);
      } else if (change instanceof Ddl.Feed feed) {
        Dataset from = datasets.table(feed.from());
        copy(from, datasets.table(feed.to()), alter);
      }
    }
    for (Statement.Mention mention : alter.mentions()) {
      boolean own = mention.table().toString().equals(alter.name().toString());
      mention(own ? after : datasets.table(mention.table(), false), mention.columns());
    }
  }

  private void renameColumn(Dataset before, Dataset after, Ddl.ChangeColumn edit) {
    int index = before.shape().indexOf(edit.column());
    int at = index >= 0 ? index : before.shape().firstStar();
    if (at >= 0) {
      Value column = before.lineage().field(at);
      Writing writing = new Writing(binder, after);
      writing.set(
          List.of(edit.to().name()),
          Rex.given(index >= 0 ? column : column.field(edit.column().name()), DataType.UNKNOWN),
          null,
          edit.to());
      writing.finish(List.of(), List.of(), Step.Mode.ADD_ROWS);
    }
  }

  private void rename(Ddl.AlterTable alter, Dataset before, Name to, boolean local) {
    Map<String, Variable> temporaries = binding.variables().temporaryTables();
    Variable variable = before.variable();
    if (variable != null) {
      temporaries.remove(alter.name().last().lower());
      temporaries.put(to.last().lower(), variable);
      return;
    }
    Table table = binding.resolver().table(alter.name()).table();
    QualifiedName full =
        Indexer.renamed(
            table != null ? table.name() : binding.namespace().qualify(alter.name()), to);
    Dataset after = named(full, before.shape(), before.kind());
    copy(before, after, alter);
    if (local) {
      binding.localTable(new Name(full.parts(), to.start(), to.end()), after);
    }
  }

  /**
   * A body's DROP is mostly conditional, and its CREATE follows, so only a script's takes effect.
   */
  void drop(Name name) {
    if (!binding.inRoutine() && datasets.variable(name) != null) {
      binding.variables().temporaryTables().remove(name.last().lower());
    }
  }

  /** Lists the columns that indexes and constraints name. */
  void mention(List<Statement.Mention> mentions) {
    mentions.forEach(mention -> mention(datasets.table(mention.table(), false), mention.columns()));
  }

  private void mention(Dataset table, List<Name> columns) {
    TableUse use = table.use();
    for (Name column : use == null ? List.<Name>of() : columns) {
      int index = table.shape().indexOf(column.last());
      if (use != null && index >= 0) {
        use.mark(index);
      } else if (use != null) {
        use.mark(binding.spelling(column.last()));
      }
    }
  }
}
