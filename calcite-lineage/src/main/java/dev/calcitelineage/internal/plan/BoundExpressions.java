package dev.calcitelineage.internal.plan;

import dev.calcitelineage.internal.roles.RoleBits;
import dev.calcitelineage.metadata.LineageQuery;
import dev.calcitelineage.metadata.Origin;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.SourcesBuilder;
import dev.calcitelineage.metadata.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The lineage of the binder's expressions. */
class BoundExpressions {
  private final LineageQuery query;

  BoundExpressions(LineageQuery query) {
    this.query = query;
  }

  /**
   * Adds all sources of the expression after {@code step}. Roles are pushed down to the leaves, so
   * operators need no sets of their own.
   */
  void collect(RexNode rex, int step, SourcesBuilder into) {
    if (rex instanceof BoundCall call && call.operator().effect == BoundOperator.Effect.STEP) {
      int both = RoleBits.compose(call.operator().step, step);
      for (int i = 0; i < call.operands.size(); i++) {
        collect(call.operands.get(i), both, into);
      }
    } else {
      into.add(value(rex).flat(), step);
    }
  }

  Value value(RexNode rex) {
    if (rex instanceof BoundColumn column) {
      return lineage(column.owner).field(column.getIndex());
    }
    BoundCall call = (BoundCall) rex;
    return switch (call.operator().effect) {
      case STEP -> step(call);
      case STRUCT -> struct(call);
      case FIELD -> value(call.operands.get(0)).field(call.detail());
      case UNLISTED -> value(call.operands.get(0)).unlisted();
      case COLUMN_OF_ANY -> columnOfAny(call);
      case ASSUME -> value(call.operands.get(0)).assumed();
      case SHARE -> share(call);
      case SLOT -> call.detail();
      case SUBQUERY -> Value.of(lineage(call.<RelNode>detail()).rows());
    };
  }

  private Value step(BoundCall call) {
    int step = call.operator().step;
    if (call.operands.isEmpty()) {
      return Value.NONE;
    }
    if ((step & RoleBits.SHAPED) == 0) {
      SourcesBuilder builder = new SourcesBuilder();
      collect(call, RoleBits.COPY, builder);
      return Value.of(builder.build());
    }
    List<Value> alternatives = new ArrayList<>(call.operands.size());
    for (int i = 0; i < call.operands.size(); i++) {
      alternatives.add(value(call.operands.get(i)));
    }
    return Value.union(alternatives).through(step);
  }

  private Value struct(BoundCall call) {
    List<String> names = call.detail();
    Value rest = Value.NONE;
    List<Value.Field> fields = new ArrayList<>(names.size());
    for (int i = 0; i < names.size(); i++) {
      Value value = value(call.operands.get(i));
      if (names.get(i).equals(Origin.ALL)) {
        rest = rest.union(value);
      } else {
        fields.add(new Value.Field(names.get(i), value));
      }
    }
    return rest.with(fields);
  }

  RelLineage lineage(RelNode rel) {
    return query.getLineage(rel);
  }

  Value share(BoundCall call) {
    Value value = call.shared;
    if (value == null) {
      value = value(call.operands.get(0));
      call.shared = value;
    }
    return value;
  }

  /**
   * One edge with candidates where every owner is a table; otherwise each possible edge, assumed.
   */
  private Value columnOfAny(BoundCall call) {
    String name = call.detail();
    List<Value> owners = new ArrayList<>();
    for (RexNode star : call.operands) {
      owners.add(value(star).field(name));
    }
    Value any = Value.union(owners);
    Sources sources = any.flat();
    Set<String> tables = new LinkedHashSet<>();
    boolean unresolved = false;
    int roles = 0;
    for (int i = 0; i < sources.size(); i++) {
      Origin origin = sources.origin(i);
      if (origin.table() == null
          || !name.equals(origin.column())
          || (sources.roleBits(i) & RoleBits.IMMEDIATE) == 0) {
        return any.assumed();
      }
      tables.add(origin.table());
      unresolved |= origin.isUnresolved();
      roles |= sources.roleBits(i);
    }
    return tables.size() < 2
        ? any
        : Value.of(Sources.of(Origin.among(List.copyOf(tables), name, unresolved), roles));
  }
}
