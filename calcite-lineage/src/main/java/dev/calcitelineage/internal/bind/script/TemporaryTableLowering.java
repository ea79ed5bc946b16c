package dev.calcitelineage.internal.bind.script;

import dev.calcitelineage.internal.bind.flow.FlowProgram;
import dev.calcitelineage.internal.bind.flow.LocalSlot;
import dev.calcitelineage.internal.bind.flow.Step;
import dev.calcitelineage.internal.bind.query.DatasetResolver;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.TemporaryTables;
import dev.calcitelineage.internal.bind.scope.Variable;
import dev.calcitelineage.internal.catalog.QualifiedName;
import dev.calcitelineage.internal.catalog.StatementSite;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.dialect.TypeFamily;
import dev.calcitelineage.internal.routine.TableSlot;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Diagnostic;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lowers what makes, changes, drops and rolls back a temporary table. */
final class TemporaryTableLowering {
  private final BindContext context;
  private final TemporaryTables tables;

  TemporaryTableLowering(BindContext context) {
    this.context = context;
    this.tables = context.variables().temporaryTables();
  }

  /** The variable of a new table; or, {@code ifAbsent}, that of one which may be there already. */
  Variable create(Ddl.CreateTable create, Shape shape, boolean ifAbsent) {
    Identifier name = create.name().last();
    QualifiedName full = context.namespace().qualify(create.name());
    TableSlot shared = context.resolver().catalog().temporaryTable(name);
    Variable sameName = tables.get(name);
    if (sameName != null
        && name.isOtherCaseOf(sameName.name())
        && context.has(Trait.CASE_BREAKS_TIES)) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "this table is taken for the temporary table '"
              + sameName.name()
              + "', whose name differs only in letter case",
          create.name());
    }
    Variable earlier =
        context.has(Trait.TEMPORARY_TABLES_APART)
            ? tables.get(create.name())
            : sameName == null || sameName.tableName() == null ? sameName : tables.get(full);
    if (ifAbsent
        && earlier != null
        && earlier.type().fields() != null
        && earlier.type().fields().size() == shape.size()) {
      return earlier;
    }
    if (ifAbsent && earlier == null && tables.mayInherit(shared)) {
      return tables.inherit(shared, name, shape, false);
    }
    boolean ends =
        DatasetResolver.endsWithItsMaker(name, context)
            && (context.inRoutine() || context.document().isEmbedded());
    // A table of the same name that a caller, or the code around dynamic SQL, has made is only
    // hidden.
    boolean replaces =
        earlier != null
            && (!ends || (earlier.slot() instanceof LocalSlot && !context.document().isEmbedded()));
    Slot slot =
        earlier != null && replaces
            ? earlier.slot()
            : ends || tables.byName().containsKey(name.lower())
                ? context.newLocal(name.name())
                : shared;
    Variable table = new Variable(name, slot, DataType.of(TypeFamily.TABLE, shape));
    table.tableName(full);
    tables.markMade(table);
    if (create.untilCommit()) {
      tables.untilCommit().add(table);
      checkHidden(create);
    }
    return tables.put(name, table);
  }

  /**
   * A routine's table outlives its caller's COMMIT here, which matters if it hides a permanent one.
   */
  private void checkHidden(Ddl.CreateTable create) {
    Table hidden = context.inRoutine() ? context.resolver().table(create.name()).table() : null;
    if (hidden != null && !hidden.isTemporary()) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "this table is taken to hide '" + hidden.label() + "' even after the caller commits",
          create.name());
    }
  }

  /**
   * Gives the table its new columns. One that is added is empty, and one that is renamed keeps its
   * values.
   */
  void alter(Variable table, Shape shape, List<Ddl.Change> changes) {
    Value content = table.slot().value();
    boolean atOnce = context.has(Trait.CHANGES_AT_ONCE);
    Map<String, Value> renamed = new LinkedHashMap<>();
    for (Ddl.Change change : changes) {
      if (change instanceof Ddl.DropColumn drop) {
        content = content.with(List.of(drop.column().name()), Value.NONE);
      } else if (change instanceof Ddl.ChangeColumn edit
          && !edit.column().matches(edit.to().name())) {
        Value moved = content.field(edit.column().name());
        content = content.with(List.of(edit.column().name()), Value.NONE);
        if (atOnce) {
          renamed.put(edit.to().name().name(), moved);
        } else {
          content = content.with(List.of(edit.to().name().name()), moved);
        }
      }
    }
    for (Map.Entry<String, Value> column : renamed.entrySet()) {
      content = content.with(List.of(column.getKey()), column.getValue());
    }
    table.type(DataType.of(TypeFamily.TABLE, shape));
    context.program().assign(table.slot(), List.of(), content, Step.Mode.REPLACE_ROWS);
  }

  /** Each table takes the columns and the rows of the other. */
  void swap(Variable first, Variable second) {
    FlowProgram program = context.program();
    Slot held = context.newLocal("swapped");
    program.bind(held, first.slot().value());
    program.assign(first.slot(), List.of(), second.slot().value(), Step.Mode.REPLACE_ROWS);
    program.assign(second.slot(), List.of(), held.value(), Step.Mode.REPLACE_ROWS);
    DataType type = first.type();
    first.type(second.type());
    second.type(type);
    first.addReads(List.copyOf(second.reads()));
    second.addReads(List.copyOf(first.reads()));
  }

  /** A DROP that may not be run leaves the table in place, for the code that then goes on. */
  void drop(Name name) {
    drop(new DatasetResolver(context).variable(name));
  }

  private void drop(@Nullable Variable table) {
    if (table == null || context.variables().texts().isConditional()) {
      return;
    }
    if (context.inRoutine()) {
      tables.markDropped(table);
    } else {
      tables.remove(table);
    }
  }

  /** Drops the tables that end with the transaction, or all of them at a DISCARD. */
  void dropEnded(Statement.Ignored statement) {
    if (!statement.discardsTables()
        && (tables.untilCommit().isEmpty() || !statement.endsTransaction())) {
      return;
    }
    List.copyOf(statement.discardsTables() ? tables.byName().values() : tables.untilCommit())
        .forEach(this::drop);
    if (!context.inRoutine()) {
      context
          .resolver()
          .moveTo(
              DdlLowering.after(
                  statement, StatementSite.of(context.document(), statement, context.namespace())));
    }
  }

  /** After a ROLLBACK, each table may again hold what it did when the transaction began. */
  void transaction(String kind) {
    FlowProgram program = context.program();
    if (kind.startsWith("BEGIN") || kind.startsWith("START_TRAN") || kind.startsWith("SAVE")) {
      for (Variable table : tables.byName().values()) {
        Slot saved = tables.saved().computeIfAbsent(table.slot(), key -> context.newLocal("saved"));
        program.bind(
            saved,
            kind.startsWith("SAVE")
                ? table.slot().value().union(saved.value())
                : table.slot().value());
      }

    } else if (kind.startsWith("ROLLBACK")) {
      tables
          .saved()
          .forEach((table, saved) -> program.bind(table, table.value().union(saved.value())));
    }
  }
}
