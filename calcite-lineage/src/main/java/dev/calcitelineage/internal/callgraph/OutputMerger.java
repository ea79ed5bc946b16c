package dev.calcitelineage.internal.callgraph;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.calcitelineage.model.ColumnLineage;
import dev.calcitelineage.model.Inputs;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers writes into one output for each target. */
final class OutputMerger {
  private final Map<Cell.Target, Map<Cell, CellSources>> targets = new LinkedHashMap<>();

  private static final class CellSources {
    @Nullable ColumnLineage column;
    Inputs own = Inputs.NONE;
    List<ColumnLineage.Write> writes = List.of();
    final List<Source> added = new ArrayList<>();

    Inputs inputs() {
      if (added.isEmpty()) {
        return own;
      }
      List<Source> sources = plusAdded(own.sources());
      return own.immediate().equals(own.sources())
          ? Inputs.of(sources)
          : new Inputs(sources, plusAdded(own.immediate()));
    }

    private List<Source> plusAdded(List<Source> first) {
      return SourceComposer.merge(ImmutableList.copyOf(Iterables.concat(first, added)));
    }
  }

  /** Lists an output and its columns. Only an {@code own} one brings its sources. */
  void declare(CallNode node, int position, boolean own) {
    Output output = node.outputs.get(position);
    Cell.Target target = Cell.Target.of(node, position);
    for (int i = 0; i < output.columns().size(); i++) {
      ColumnLineage column = output.columns().get(i);
      CellSources cell = open(target.column(column.name(), i));
      if (cell.column == null) {
        cell.column = column;
      }
      if (own) {
        addOwn(cell, node.resolve(column.inputs()));
        if (cell.writes.isEmpty() && !column.writes().isEmpty()) {
          cell.writes = column.mapInputs(node::resolve).writes();
        }
      }
    }
    addOwn(open(target.rows()), own ? node.resolve(output.rowInputs()) : Inputs.NONE);
  }

  /** The routines of one statement may write the same cell. */
  private static void addOwn(CellSources cell, Inputs inputs) {
    if (cell.own == Inputs.NONE) {
      cell.own = inputs;
    } else {
      cell.added.addAll(inputs.sources());
    }
  }

  void add(Cell cell, Source source) {
    CellSources sources = open(cell);
    if (!sources.own.sources().contains(source)) {
      sources.added.add(source);
    }
  }

  private CellSources open(Cell cell) {
    return targets
        .computeIfAbsent(cell.target(), key -> new LinkedHashMap<>())
        .computeIfAbsent(cell, key -> new CellSources());
  }

  void list(Cell cell) {
    open(cell);
  }

  List<Output> outputs() {
    List<Output> outputs = new ArrayList<>();
    targets.forEach(
        (target, cells) -> {
          List<ColumnLineage> columns = new ArrayList<>();
          cells.forEach(
              (cell, sources) -> {
                ColumnLineage first = sources.column;
                if (cell.column() != null) {
                  columns.add(
                      new ColumnLineage(
                          cell.column(),
                          sources.inputs(),
                          first == null ? null : first.expression(),
                          first == null ? null : first.span(),
                          sources.writes));
                }
              });
          CellSources rows = cells.get(target.rows());
          outputs.add(
              new Output(
                  target.name(),
                  target.kind(),
                  target.unresolved(),
                  columns,
                  rows == null ? Inputs.NONE : rows.inputs()));
        });
    return outputs;
  }
}
