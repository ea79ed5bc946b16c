package dev.calcitelineage.bind.scope;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.metadata.BoundTypes;
import dev.calcitelineage.metadata.LineageHandlers;
import dev.calcitelineage.metadata.LineageQuery;
import dev.calcitelineage.syntax.Parser;
import java.util.EnumMap;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rex.RexBuilder;

/**
 * Parsers, a cluster and its metadata query. It serves one thread, and any number of plans in turn.
 */
public final class Workbench {
  private final RelOptCluster cluster;
  private final LineageQuery query;
  private final Map<Dialect, Parser> parsers = new EnumMap<>(Dialect.class);
  private final Map<String, String> variables;
  private final boolean composesTableFunctions;
  private int users;

  /** {@code variables} are the client variables that scripts start with. */
  public Workbench(Map<String, String> variables, boolean composesTableFunctions) {
    this.variables = variables;
    this.composesTableFunctions = composesTableFunctions;
    query = new LineageQuery(new NoOtherMetadata(), LineageHandlers.BOUND);
    cluster =
        RelOptCluster.create(
            new HepPlanner(HepProgram.builder().build()), new RexBuilder(BoundTypes.FACTORY));
    cluster.setMetadataQuerySupplier(() -> query);
  }

  public RelOptCluster cluster() {
    return cluster;
  }

  public Parser parser(Dialect dialect) {
    Parser parser = parsers.get(dialect);
    if (parser == null) {
      parser = new Parser(dialect, variables);
      parsers.put(dialect, parser);
    }
    return parser;
  }

  boolean composesTableFunctions() {
    return composesTableFunctions;
  }

  /** Starts work on some plans. It may start inside other work, as a callee's does. */
  public void begin() {
    users++;
  }

  /** Ends that work. The last to end lets the plans go. */
  public void end() {
    if (--users == 0) {
      query.forget();
    }
  }

  public LineageQuery query() {
    return query;
  }

  /** The binder's plans are asked for lineage alone, so no other handler is ever made. */
  private static final class NoOtherMetadata implements MetadataHandlerProvider {
    @Override
    @SuppressWarnings("NullAway")
    public <H extends MetadataHandler<?>> H handler(Class<H> handlerClass) {
      return null;
    }
  }
}
