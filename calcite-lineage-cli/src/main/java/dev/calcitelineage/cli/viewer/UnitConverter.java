package dev.calcitelineage.cli.viewer;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.calcitelineage.cli.viewer.PageData.PageColumn;
import dev.calcitelineage.cli.viewer.PageData.Problem;
import dev.calcitelineage.cli.viewer.PageData.TextRange;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.model.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts the outputs and calls of one statement or routine. */
final class UnitConverter {
  private final SqlText text;
  private final TableIndex tables;
  private final WriteConverter writes;

  UnitConverter(SqlText text, TableIndex tables, StepIndex.UnitSteps steps) {
    this.writes = new WriteConverter(steps);
    this.text = text;
    this.tables = tables;
  }

  PageData.PageOutput output(Output output) {
    String target = output.target();
    if (target == null) {
      return result(output.columns(), output.rowInputs());
    }
    List<String> names =
        output.columns().stream().map(column -> Credentials.mask(column.name())).toList();
    return output(tables.of(output, target, names), names, output.columns(), output.rowInputs());
  }

  /** A result set, or what a routine returns. */
  PageData.PageOutput result(List<ColumnLineage> columns, Inputs rows) {
    return output(
        null,
        distinct(columns.stream().map(ColumnLineage::name).toList(), "column"),
        columns,
        rows);
  }

  PageData.PageCall call(Call call, @Nullable Integer routine, @Nullable Problem problem) {
    TextRange mark = text.mark(call.span(), null);
    List<String> names =
        distinct(
            call.arguments().stream()
                .map(argument -> Objects.requireNonNullElse(argument.parameter(), ""))
                .toList(),
            "argument");
    List<PageColumn> arguments = new ArrayList<>();
    TextRange rest = mark;
    for (int i = 0; i < names.size(); i++) {
      Call.Argument argument = call.arguments().get(i);
      TextRange place = text.find(argument.expression(), rest);
      if (place != null && rest != null) {
        rest = new TextRange(place.end(), rest.end());
      } else {
        // Named arguments need not be listed in the order of the text.
        place = text.find(argument.expression(), mark);
      }
      arguments.add(column(names.get(i), argument.inputs(), argument.expression(), place, null));
    }
    List<PageData.PageSource> assumed =
        problem == null
            ? List.of()
            : names.stream()
                .map(
                    name ->
                        new PageData.PageSource(null, null, name, null, Role.TRANSFORMATION, true))
                .toList();
    return new PageData.PageCall(
        call.routine(),
        call.kind(),
        routine,
        problem,
        arguments,
        distinct(call.columns(), "column"),
        assumed,
        mark);
  }

  private PageData.PageOutput output(
      @Nullable Integer table, List<String> names, List<ColumnLineage> columns, Inputs rows) {
    List<PageColumn> converted = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      ColumnLineage column = columns.get(i);
      TextRange mark = text.mark(column.span(), column.expression());
      converted.add(
          column(
              names.get(i),
              column.inputs(),
              column.expression(),
              mark,
              writes.of(column, mark != null)));
    }
    return new PageData.PageOutput(table, converted, column("", rows, null, null, null));
  }

  private PageColumn column(
      String name,
      Inputs inputs,
      @Nullable String expression,
      @Nullable TextRange mark,
      @Nullable List<PageWrite> filled) {
    return new PageColumn(
        name,
        sources(inputs.sources()),
        inputs.immediate().equals(inputs.sources()) ? null : sources(inputs.immediate()),
        text.expression(name, expression, mark),
        mark,
        filled);
  }

  private List<PageData.PageSource> sources(List<Source> sources) {
    return sources.stream().map(this::source).toList();
  }

  private PageData.PageSource source(Source source) {
    String name = source.parameter() != null ? source.parameter() : source.column();
    String column = name == null ? null : Credentials.mask(name);
    return new PageData.PageSource(
        source.call() == null && source.parameter() == null ? tables.of(source, column) : null,
        source.call(),
        column,
        source.path().isEmpty() ? null : String.join(".", source.path()),
        source.role(),
        source.assumed() ? true : null);
  }

  /** The page tells the rows of a node apart by name, and SQL lets names be absent or repeat. */
  private static List<String> distinct(List<String> names, String noun) {
    Multiset<String> seen = HashMultiset.create();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String shown = name.isEmpty() ? noun + " " + (distinct.size() + 1) : Credentials.mask(name);
      int before = seen.add(shown, 1);
      distinct.add(before == 0 ? shown : shown + " (" + (before + 1) + ")");
    }
    return distinct;
  }
}
