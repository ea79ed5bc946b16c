package dev.calcitelineage.internal.host;

import com.google.common.collect.Maps;
import dev.calcitelineage.internal.catalog.CatalogFunction;
import dev.calcitelineage.internal.catalog.Table;
import dev.calcitelineage.internal.routine.CallComposition;
import dev.calcitelineage.internal.routine.RoutineSummary;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.tree.TableExpressionFactory;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelColumnOrigin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.jspecify.annotations.Nullable;

/** A call, in a host's plan, of a function that the text analyser has summarised. */
final class WorkspaceCall {
  private final CatalogFunction function;
  private final RelDataTypeFactory types;
  private final String name;
  private final List<CatalogFunction> candidates;
  private final Map<String, RelOptTable> tables = new HashMap<>();

  private WorkspaceCall(CatalogFunction shown, RexCall call, RelDataTypeFactory types) {
    this.types = types;
    this.name = shown.routine().label();
    int given = call.getOperands().size();
    while (given > 0 && FunctionHandlers.isDefault(call.getOperands().get(given - 1))) {
      given--;
    }
    this.candidates = shown.overloadsTaking(given);
    this.function = candidates.size() == 1 ? candidates.get(0) : shown;
  }

  /**
   * Null unless it is such a call. {@code owner} is the operator that holds it, if that is known.
   */
  static @Nullable WorkspaceCall of(RexCall call, @Nullable RelNode owner) {
    return call.getOperator() instanceof SqlUserDefinedFunction operator
            && operator.getFunction() instanceof CatalogFunction function
        ? new WorkspaceCall(
            function,
            call,
            owner == null ? new JavaTypeFactoryImpl() : owner.getCluster().getTypeFactory())
        : null;
  }

  String name() {
    return name;
  }

  /** What the call reaches, with the summary as the workspace has it. */
  HostCallee callee() {
    if (candidates.size() != 1) {
      return HostCallee.among(candidates.stream().map(one -> one.routine().describe()).toList());
    }
    return function.summary().isReadable()
        ? HostCallee.of(name, function.slots(), function.summary())
        : HostCallee.opaque(name, function.slots(), function.routine().whyOpaque());
  }

  /** What a table function gives for the columns of that row type. */
  HostCallee rows(RelDataType rowType) {
    HostCallee callee = callee();
    RoutineSummary summary = callee.summary();
    if (!summary.isReadable()) {
      return callee;
    }
    boolean declared = rowType.getFieldNames().equals(summary.shape().names());
    Value[] fields = new Value[rowType.getFieldCount()];
    Arrays.setAll(
        fields,
        i -> inHost(declared ? summary.result().field(i) : column(rowType.getFieldList().get(i))));
    return HostCallee.of(
        name,
        function.slots(),
        new RoutineSummary(
            summary.kind(),
            summary.status(),
            summary.shape(),
            summary.anonymous(),
            RelLineage.of(fields, inHost(Value.of(summary.result().rows())).flat()),
            Maps.transformValues(summary.defaults(), this::inHost),
            Map.of(),
            Map.of(),
            Map.of(),
            summary.effects(),
            summary.gaps()));
  }

  /**
   * The value of a scalar function. Without one readable body, it is assumed to come from all
   * arguments.
   *
   * @param arguments null for one that takes its default
   */
  Value value(List<@Nullable Value> arguments) {
    RoutineSummary summary = function.summary();
    if (candidates.size() != 1 || !summary.isReadable()) {
      return Value.union(arguments.stream().filter(Objects::nonNull).toList())
          .as(Role.TRANSFORMATION)
          .assumed();
    }
    Map<Slot, Value> values = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      if (argument != null) {
        values.put(function.slots().get(i), argument);
      }
    }
    for (Slot parameter : function.slots()) {
      if (!values.containsKey(parameter)) {
        values.put(
            parameter,
            own(summary.defaults().getOrDefault(parameter, Value.NONE)).substitute(values::get));
      }
    }
    return own(Value.union(List.of(summary.result().fields())).plus(summary.result().rows()))
        .substitute(values::get);
  }

  /**
   * A plan's report lists no scalar calls, so what comes through one counts as the caller's own.
   */
  private Value own(Value value) {
    return CallComposition.direct(inHost(value));
  }

  /** A column that the query has asked of a function whose columns were left open. */
  private Value column(RelDataTypeField field) {
    Shape shape = function.summary().shape();
    RelLineage result = function.summary().result();
    int known = shape.names().indexOf(field.getName());
    if (known >= 0 || field.isDynamicStar()) {
      return known >= 0 ? result.field(known) : Value.union(List.of(result.fields()));
    }
    return shape.isOpen()
        ? Value.union(
                IntStream.range(0, shape.size())
                    .filter(shape::isStar)
                    .mapToObj(result::field)
                    .toList())
            .field(field.getName())
        : Value.of(Origin.column(name, field.getName(), true));
  }

  private Value inHost(Value value) {
    return value.map(
        sources -> {
          SourcesBuilder all = new SourcesBuilder();
          for (int i = 0; i < sources.size(); i++) {
            all.add(inHost(sources.origin(i)), sources.roleBits(i));
          }
          return all.build();
        });
  }

  /**
   * A column gets a table for {@code getColumnOrigins}. State of the session, which a plan cannot
   * fill, becomes a marker.
   */
  private Origin inHost(Origin origin) {
    Slot slot = origin.slot();
    if (slot != null) {
      return RoutineSummary.isFillable(slot) && !function.slots().contains(slot)
          ? Origin.column(name, slot.name(), true)
          : origin;
    }
    Table table =
        origin.table() == null || origin.isUnresolved() ? null : function.table(origin.table());
    if (table == null || origin.handle() instanceof RelColumnOrigin) {
      return origin;
    }
    RelOptTable described = tables.computeIfAbsent(table.label(), label -> describe(table));
    int ordinal = described.getRowType().getFieldNames().indexOf(origin.column());
    return ordinal < 0 ? origin : origin.withHandle(new RelColumnOrigin(described, ordinal, false));
  }

  private RelOptTable describe(Table table) {
    TableExpressionFactory cannotRun =
        type -> {
          throw new UnsupportedOperationException(
              table.label() + " is only described, and cannot be run");
        };
    return RelOptTableImpl.create(
        null,
        table.getRowType(types),
        table.name().parts().stream().map(Identifier::name).toList(),
        table,
        cannotRun);
  }
}
