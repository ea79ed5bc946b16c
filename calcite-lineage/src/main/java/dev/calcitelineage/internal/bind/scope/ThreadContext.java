package dev.calcitelineage.internal.bind.scope;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.internal.plan.BoundLineageQuery;
import dev.calcitelineage.internal.syntax.Parser;
import dev.calcitelineage.internal.util.WorkMeter;
import java.util.EnumMap;
import java.util.Map;
import org.apache.calcite.rel.metadata.MetadataHandler;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;

/** Parsers and a metadata query. It serves one thread, and any number of plans in turn. */
public final class ThreadContext {
  private final BoundLineageQuery query;
  private final WorkMeter meter = new WorkMeter();
  private final Map<Dialect, Parser> parsers = new EnumMap<>(Dialect.class);
  private final Map<String, String> variables;
  private final boolean composesTableFunctions;
  private final ClearingFunctions clearing;
  private final boolean gathersDerivations;

  /** {@code variables} are the client variables that scripts start with. */
  public ThreadContext(
      Map<String, String> variables,
      boolean composesTableFunctions,
      ClearingFunctions clearing,
      boolean gathersDerivations) {
    this.gathersDerivations = gathersDerivations;
    this.clearing = clearing;
    this.variables = variables;
    this.composesTableFunctions = composesTableFunctions;
    query = new BoundLineageQuery(new NoOtherMetadata());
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

  boolean gathersDerivations() {
    return gathersDerivations;
  }

  ClearingFunctions clearing() {
    return clearing;
  }

  public WorkMeter meter() {
    return meter;
  }

  public BoundLineageQuery query() {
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
