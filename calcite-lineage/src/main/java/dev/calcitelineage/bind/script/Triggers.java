package dev.calcitelineage.bind.script;

import dev.calcitelineage.bind.findings.TableUse;
import dev.calcitelineage.bind.findings.Written;
import dev.calcitelineage.bind.flow.Cell;
import dev.calcitelineage.bind.flow.Program;
import dev.calcitelineage.bind.flow.Target;
import dev.calcitelineage.bind.query.Datasets;
import dev.calcitelineage.bind.query.Results;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Dataset;
import dev.calcitelineage.bind.scope.Placeholders;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.bind.scope.Variables;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Namespace;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.dialect.Trait;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.syntax.tree.Ddl;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers code that the database runs by itself, for what it writes. */
final class Triggers {
  private static final Identifier NEW = Identifier.loose("new");
  private static final Identifier OLD = Identifier.loose("old");

  private final Lowering lowering;
  private final Binding binding;

  Triggers(Lowering lowering) {
    this.lowering = lowering;
    this.binding = lowering.binding;
  }

  /** NEW and OLD are global, so that a trigger's function and the trigger mean the same by them. */
  static List<Variable> declareRows(Binding binding, DataType type, List<Identifier> aliases) {
    List<Variable> rows = new ArrayList<>();
    for (Identifier name : List.of(NEW, OLD)) {
      rows.add(
          binding
              .variables()
              .declare(
                  name,
                  new Variable(name, binding.resolver().catalog().global(name.name()), type)));
    }
    aliases.stream()
        .filter(alias -> !alias.matches(OLD))
        .forEach(alias -> binding.variables().declare(alias, rows.get(0)));
    return rows;
  }

  void lower(Ddl.CreateTrigger trigger) {
    Namespace outer = binding.namespace();
    boolean procedural = binding.isProcedural();
    Results results = lowering.results;
    Name table = trigger.table();
    Dataset dataset = table == null ? null : new Datasets(binding).table(table);
    Namespace inside =
        outer.inside(
            outer.qualify(table != null && trigger.name().isSimple() ? table : trigger.name()));
    binding.procedural(table != null);
    binding.enterBody(true);
    lowering.results = (key, rows) -> {};
    try {
      binding.within(
          binding.document(),
          inside,
          new Variables(),
          Placeholders.NONE,
          () -> body(trigger, dataset));
    } finally {
      lowering.results = results;
      binding.enterBody(false);
      binding.procedural(procedural);
    }
  }

  private void body(Ddl.CreateTrigger trigger, @Nullable Dataset table) {
    Program program = binding.program();
    List<Variable> rows =
        table == null
            ? List.of()
            : declareRows(binding, DataType.struct(table.shape()), trigger.rowNames());
    if (table != null) {
      Value row = Value.of(Origin.column(table.label(), Origin.ALL, table.unresolved()));
      rows.forEach(variable -> program.assign(variable.slot(), row));
      List<Identifier> transitionTables = new ArrayList<>(trigger.rowNames());
      transitionTables.addAll(
          binding.has(Trait.TRANSITION_TABLES)
              ? List.of(Identifier.loose("inserted"), Identifier.loose("deleted"))
              : List.of());
      transitionTables.forEach(name -> binding.localTable(Controls.nameOf(name, trigger), table));
    }
    Target end = new Target();
    Returns outer = lowering.returns;
    lowering.returns = Returns.ofDynamicSql(lowering, end);
    Runnable body = () -> program.block(end, () -> lowering.lower(trigger.body()), List::of);
    if (trigger.when() == null) {
      body.run();
    } else {
      lowering.controls.branch(List.of(trigger.when()), List.of(body));
    }
    lowering.returns = outer;
    if (table != null) {
      Cell changed = program.observe(rows.get(0).slot().value());
      binding.afterSolving(() -> finish(table, changed.value()));
    }
  }

  /** What is assigned to NEW is written to the table. */
  private void finish(Dataset table, Value row) {
    Shape.Builder shape = new Shape.Builder();
    List<Value> values = new ArrayList<>();
    for (Value.Field field : row.listedFields()) {
      shape.add(Identifier.loose(field.name()), DataType.UNKNOWN);
      values.add(field.value());
    }
    if (!values.isEmpty()) {
      RelLineage lineage = RelLineage.of(values.toArray(new Value[0]), Sources.NONE);
      binding
          .findings()
          .write(table.label(), table.kind(), table.unresolved())
          .add(shape.build(), lineage, new Written[0], new Program());
    }
    for (Output output : binding.findings().outputs()) {
      Stream<Source> sources =
          Stream.concat(
              output.rows().stream(),
              output.columns().stream().flatMap(column -> column.sources().stream()));
      sources
          .filter(source -> table.label().equals(source.table()))
          .forEach(source -> reference(table, source));
    }
  }

  private void reference(Dataset table, Source source) {
    TableUse use = table.use();
    String column = source.column();
    int index = column == null ? -1 : table.shape().indexOf(Identifier.loose(column));
    if (use != null && index >= 0) {
      use.mark(index);
    } else if (use != null && column != null && !column.equals(Origin.ALL)) {
      use.mark(column);
    }
    binding.findings().read(table.label());
  }
}
