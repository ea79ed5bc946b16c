package dev.calcitelineage.internal.host;

import dev.calcitelineage.metadata.LineageQuery;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.jspecify.annotations.Nullable;

/** Operators that compute from, choose or order the rows of one input. */
final class RowHandlers {
  private RowHandlers() {}

  static RelLineage project(Project project, LineageQuery query) {
    return select(project, List.of(), project.getProjects(), null, query);
  }

  static RelLineage filter(Filter filter, LineageQuery query) {
    return select(filter, List.of(), null, filter.getCondition(), query);
  }

  static RelLineage calc(Calc calc, LineageQuery query) {
    RexProgram program = calc.getProgram();
    return select(
        calc, program.getExprList(), program.getProjectList(), program.getCondition(), query);
  }

  static RelLineage snapshot(Snapshot snapshot, LineageQuery query) {
    return select(snapshot, List.of(), null, snapshot.getPeriod(), query);
  }

  private static RelLineage select(
      RelNode rel,
      List<RexNode> locals,
      @Nullable List<? extends RexNode> projects,
      @Nullable RexNode condition,
      LineageQuery query) {
    HostLineageQuery host = HostLineageQuery.of(query);
    RelLineage input = query.getLineage(rel.getInput(0));
    HostExpressions expressions = new HostExpressions(host, input, rel, locals);
    RelLineage result = input;
    if (projects != null) {
      List<RelDataTypeField> types = rel.getRowType().getFieldList();
      Value[] fields = new Value[projects.size()];
      for (int i = 0; i < fields.length; i++) {
        RexNode project = projects.get(i);
        fields[i] =
            StructAlignment.conform(
                expressions.value(project), project.getType(), types.get(i).getType());
      }
      result = RelLineage.of(fields, input.rows());
    }
    if (condition != null) {
      result = result.plusRows(expressions.rows(List.of(condition), Role.FILTER));
    }
    return host.placeholders.bind(result, rel.getVariablesSet(), input);
  }

  static RelLineage sorted(SingleRel rel, RelCollation collation, LineageQuery query) {
    RelLineage input = query.getLineage(rel.getInput());
    return HostLineageQuery.of(query).tracksRows()
        ? input.plusRows(keys(input, collation.getKeys(), Role.SORT))
        : input;
  }

  /**
   * The counts of OFFSET and LIMIT decide rows. They have sources if they are a body's parameters.
   */
  static RelLineage limited(
      RelLineage input, @Nullable RexNode offset, @Nullable RexNode fetch, LineageQuery query) {
    List<RexNode> counts = Stream.of(offset, fetch).filter(Objects::nonNull).toList();
    return counts.isEmpty()
        ? input
        : input.plusRows(
            new HostExpressions(HostLineageQuery.of(query), input).rows(counts, Role.FILTER));
  }

  /** Those fields of the row, with that role. */
  static Sources keys(RelLineage row, Iterable<Integer> fields, Role role) {
    SourcesBuilder keys = new SourcesBuilder();
    for (int field : fields) {
      keys.add(row.field(field).flat(), role);
    }
    return keys.build();
  }
}
