package dev.calcitelineage.internal.host;

import dev.calcitelineage.metadata.LineageQuery;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Sources;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.metadata.host.HostQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.calcite.plan.volcano.RelSubset;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelColumnOrigin;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The {@link HostQuery}, with what the handlers of Calcite's operators share while they answer it.
 */
public class HostLineageQuery extends HostQuery {
  private static final int MAX_DEFERRED = 200;

  private final MetadataHandlerProvider provider;
  private final HostConfig config;
  private final List<Slot> parameters;
  private final ColumnOrigins origins = new ColumnOrigins();
  private final Map<Object, Object> notes = new HashMap<>();

  private int deferred;

  /**
   * A query that leaves rows out. Column origins need only fields, and most of a plan's conditions
   * decide only rows.
   */
  private @Nullable HostLineageQuery withoutRows;

  private final HostLineageQuery withRows;

  final CorrelationSlots placeholders;
  final Set<RelSubset> openSubsets = new HashSet<>();
  final Map<TableFunctionScan, HostCall> calls = new LinkedHashMap<>();
  final List<Map.Entry<String, HostCallee>> scalarCallees = new ArrayList<>();

  /** A query whose other metadata comes from {@code provider}. */
  public HostLineageQuery(MetadataHandlerProvider provider, HostConfig config) {
    this(provider, config, List.of());
  }

  /** A query for a routine's body, in which each dynamic parameter stands for one of its own. */
  public HostLineageQuery(
      MetadataHandlerProvider provider, HostConfig config, List<Slot> parameters) {
    this(provider, config, parameters, null);
  }

  private HostLineageQuery(
      MetadataHandlerProvider provider,
      HostConfig config,
      List<Slot> parameters,
      @Nullable HostLineageQuery withRows) {
    super(provider, config.handlers());
    this.provider = provider;
    this.config = config;
    this.parameters = parameters;
    this.withRows = withRows == null ? this : withRows;
    this.placeholders = withRows == null ? new CorrelationSlots() : withRows.placeholders;
  }

  /** The query that a handler was given for a host's plan. */
  public static HostLineageQuery of(LineageQuery query) {
    return (HostLineageQuery) query;
  }

  public HostConfig config() {
    return config;
  }

  @Override
  public Value getLineage(RexNode expression, RelLineage row) {
    return new HostExpressions(this, row).value(expression);
  }

  @Override
  public RelLineage getPlanLineage(RelNode rel) {
    RelLineage open = getLineage(rel);
    return RelLineage.lazy(
        open.width(),
        i -> placeholders.close(open.field(i)),
        placeholders.close(Value.of(open.rows())).flat());
  }

  /** The calls of table functions that this query has met, in that order. */
  public List<HostCall> calls() {
    return calls.values().stream().map(call -> call.map(placeholders::close)).toList();
  }

  /**
   * The name and the callee of each call of a workspace's scalar function that this query has met.
   */
  public List<Map.Entry<String, HostCallee>> scalarCallees() {
    return List.copyOf(scalarCallees);
  }

  /** An object that lives as long as this query, for what a routine need look up only once. */
  public <T> T note(Class<T> type, Supplier<T> maker) {
    return type.cast(withRows.notes.computeIfAbsent(type, key -> maker.get()));
  }

  @Override
  public Set<RelColumnOrigin> getColumnOrigins(RelNode rel, int column) {
    if (withoutRows == null) {
      withoutRows = tracksRows() ? new HostLineageQuery(provider, config, parameters, this) : this;
    }
    Value value = placeholders.close(withoutRows.getLineage(rel).field(column));
    return origins.of(value.flat(), rel.getCluster().getTypeFactory());
  }

  @Override
  public boolean clearCache(RelNode rel) {
    boolean cleared = withoutRows != null && withoutRows != this && withoutRows.clearCache(rel);
    return super.clearCache(rel) || cleared;
  }

  /** Whether rows are asked about. If not, a handler may leave out what decides its rows. */
  boolean tracksRows() {
    return withRows == this;
  }

  /** What decides the operator's rows, for a handler that makes it part of a value. */
  Sources rowsOf(RelNode rel) {
    return withRows.getLineage(rel).rows();
  }

  /**
   * Fields that are made when asked for, since most columns of a wide join never are. Asking
   * recurses through the operators below, so past a number of them all fields are made at once.
   */
  RelLineage onDemand(int width, IntFunction<Value> maker, Sources rows) {
    RelLineage lazy = RelLineage.lazy(width, maker, rows);
    return ++deferred <= MAX_DEFERRED ? lazy : RelLineage.of(lazy.fields(), rows);
  }

  Value parameter(int index) {
    return index < parameters.size() ? parameters.get(index).value() : Value.NONE;
  }
}
