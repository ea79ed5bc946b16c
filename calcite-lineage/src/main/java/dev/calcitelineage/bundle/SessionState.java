package dev.calcitelineage.bundle;

import dev.calcitelineage.planner.PlanLineage;
import dev.calcitelineage.planner.SqlBodiedFunction;
import dev.calcitelineage.planner.SqlFrontEnd;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** A session between two installations. Its bundles never change; the host's schema still may. */
public final class SessionState {
  final Host host;
  final Overlay overlay;
  final SqlFrontEnd frontEnd;
  private final CalciteSchema root;

  /**
   * A copy of each function whose body is read against this state, so that it sees what a query
   * sees.
   */
  private final Map<SqlBodiedFunction, SqlBodiedFunction> rebound = new ConcurrentHashMap<>();

  /** The tables that the call which makes this state has yet to remove or write, by their keys. */
  private volatile Set<List<String>> unwritten;

  SessionState(Host host, Overlay overlay, Set<List<String>> unwritten) {
    this.host = host;
    this.overlay = overlay;
    this.unwritten = unwritten;
    this.root = SessionSchema.root(host, () -> this);
    this.frontEnd = new SqlFrontEnd(root, host.defaultSchema, host.config);
  }

  /** The schema tree, for the host's own validator. What is added to it goes to the host's. */
  public SchemaPlus rootSchema() {
    return root.plus();
  }

  /** The names of the installed bundles, in the order of their installation. */
  public List<String> bundles() {
    return overlay.bundles().stream().map(Bundle::name).distinct().toList();
  }

  /** Our handlers and the bundles'. */
  public PlanLineage lineage() {
    return overlay.lineage();
  }

  /** The bundles' planner rules. */
  public List<RelOptRule> rules() {
    return overlay.rules();
  }

  /**
   * The validated plan of a query or a write, in a new cluster that has {@link #lineage} installed.
   */
  public RelRoot plan(String sql) {
    return frontEnd.convert(sql, frontEnd.newCluster(lineage()));
  }

  /**
   * The plan as Calcite's RelJson, with each call naming its function's schema and overload.
   *
   * @throws IllegalArgumentException if the plan has something that RelJson would lose, such as a
   *     marker
   */
  public String toJson(RelNode plan) {
    return PlanJson.write(plan);
  }

  /**
   * A plan that {@link #toJson} wrote, or Calcite's own writer. That gives only a function's simple
   * name, which must then be unique in the session.
   *
   * @throws IllegalArgumentException if the text is not a plan, or names what this session lacks
   */
  public RelNode fromJson(String json) {
    return PlanJson.read(json, frontEnd, frontEnd.newCluster(lineage()));
  }

  @Nullable CalciteSchema find(List<String> path) {
    CalciteSchema schema = root;
    for (int i = 0; i < path.size() && schema != null; i++) {
      schema = schema.getSubSchema(path.get(i), host.matcher.isCaseSensitive());
    }
    return schema;
  }

  SchemaPlus schema(List<String> path) {
    return Objects.requireNonNull(find(path)).plus();
  }

  /** The schema that takes what is written to that path. */
  SchemaPlus backing(List<String> path) {
    return ((SessionSchema) Objects.requireNonNull(find(path)).schema).backing;
  }

  SqlBodiedFunction rebound(SqlBodiedFunction function) {
    return rebound.computeIfAbsent(function, key -> key.under(root));
  }

  /** Whether the host's schema is behind or ahead of this state for the table with that key. */
  boolean differsFromHost(List<String> table) {
    return unwritten.contains(table)
        || host.tableInstalls.getOrDefault(table, 0) > overlay.installs();
  }

  void tablesWritten() {
    unwritten = Set.of();
  }
}
