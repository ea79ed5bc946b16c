package dev.calcitelineage.bundle;

import com.google.common.base.Preconditions;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.calcitelineage.planner.PlanReport;
import dev.calcitelineage.rule.InliningPrepare;
import dev.calcitelineage.workspace.Context;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.jdbc.CalciteFactory;
import org.apache.calcite.jdbc.CalciteJdbc41Factory;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.schema.SchemaFactory;
import org.apache.calcite.schema.SchemaPlus;

/**
 * A host's schema with bundles installed over it. Safe to share among threads: a query sees all of
 * an installation, upgrade or removal, or none of it.
 *
 * <p>Tables are written to the host's schema. Functions, schemas, rules and handlers are kept here,
 * since a SchemaPlus can neither replace a function nor remove a schema. Whatever is added to the
 * host's schema directly, before or later, is seen too.
 */
public final class LineageSession {
  private final Host host;
  private final Object installing = new Object();
  private volatile SessionState state;

  private LineageSession(Host host) {
    this.host = host;
    this.state = new SessionState(host, Overlay.EMPTY, Set.of());
  }

  /** A session over the whole tree of that schema, which is its default schema. */
  public static LineageSession over(SchemaPlus schema) {
    return over(schema, new Properties());
  }

  /**
   * A session over that schema that reads SQL and names by properties of a Calcite connection such
   * as lex and fun. The schemas of a {@code model} are added to the host's root, and its default
   * schema becomes the session's.
   *
   * @throws IllegalArgumentException if the model cannot be read
   */
  public static LineageSession over(SchemaPlus schema, Properties properties) {
    Host host = new Host(schema, properties, false);
    CalciteConnectionConfig config = host.config;
    if (config.model() == null
        && config.schemaType() == null
        && config.schemaFactory(SchemaFactory.class, null) == null) {
      return new LineageSession(host);
    }
    Driver driver = new Driver();
    try (AvaticaConnection reader =
        open(driver, host, Objects.requireNonNull(host.root.unwrap(CalciteSchema.class)))) {
      driver.handler.onConnectionInit(reader);
      return new LineageSession(new Host(schema, settings(reader, host.properties()), false));
    } catch (SQLException e) {
      throw new IllegalArgumentException("cannot read the model: " + e.getMessage(), e);
    }
  }

  /**
   * The session of an open {@code jdbc:calcite:} connection, with its schemas, default schema and
   * properties. The connection's next statements see the session's bundles, and inline SQL-bodied
   * functions. If it has a {@code CalcitePrepare} of the host's own, it keeps that, and takes no
   * bundle that has rules. Call this between statements.
   */
  public static LineageSession on(Connection connection) throws SQLException {
    CalciteConnection calcite = connection.unwrap(CalciteConnection.class);
    SchemaPlus root = calcite.getRootSchema();
    if (CalciteSchema.from(root).schema instanceof SessionSchema shown
        && shown.state instanceof Live live) {
      return live.session;
    }
    Host host =
        new Host(
            root,
            settings(calcite, calcite.getProperties()),
            ConnectionTakeover.hasOwnPrepare(calcite));
    LineageSession session = new LineageSession(host);
    ConnectionTakeover.run(
        calcite, host, SessionSchema.root(host, new Live(session)), SessionPrepare::new);
    return session;
  }

  /** The properties, with the connection's default schema. */
  private static Properties settings(Connection connection, Properties given) throws SQLException {
    Properties properties = (Properties) given.clone();
    String schema = connection.getSchema();
    if (schema != null) {
      properties.setProperty("schema", schema);
    }
    return properties;
  }

  /**
   * Installs the bundles as one, in this session, which it returns.
   *
   * @throws BundleException if it cannot. Nothing of the call is then installed, but for the tables
   *     that the exception lists.
   */
  public LineageSession withBundles(Bundle... bundles) {
    return change(Set.of(), List.of(bundles));
  }

  /**
   * Puts each bundle in the place of the installed one that has its {@linkplain Bundle#name name},
   * all as one.
   *
   * @throws BundleException if it cannot, as if there is no such bundle. The old ones then stay.
   */
  public LineageSession withUpgrades(Bundle... bundles) {
    return change(
        Stream.of(bundles).map(Bundle::name).collect(ImmutableSet.toImmutableSet()),
        List.of(bundles));
  }

  /**
   * Removes the bundles with these names as one. A function that one of them replaced comes back.
   *
   * @throws BundleException if it cannot, as if another bundle has put something into one of their
   *     schemas. They all then stay.
   */
  public LineageSession withoutBundles(String... names) {
    return change(ImmutableSet.copyOf(names), List.of());
  }

  private LineageSession change(Set<String> leaving, List<Bundle> bundles) {
    Preconditions.checkState(
        !Thread.holdsLock(installing), "a bundle cannot install others while it is installed");
    synchronized (installing) {
      ClaimResolver claims = new ClaimResolver(state, leaving, bundles);
      SessionState next = claims.resolve();
      host.write(
          () -> {
            TableCommit.run(state, claims.removedTables(), next, claims.tables());
            state = next;
          });
    }
    return this;
  }

  /**
   * Installs as one the bundles that {@link ServiceLoader} finds through the context class loader.
   */
  public LineageSession withDiscoveredBundles() {
    return withBundles(
        BundleException.blaming(
            "discovery",
            "loading what is listed",
            () -> Iterables.toArray(ServiceLoader.load(Bundle.class), Bundle.class)));
  }

  /** The session as it is now. Later installations do not change what this gives. */
  public SessionState state() {
    return host.read(() -> state);
  }

  /** The lineage of a query or a write, which is validated and not run. */
  public PlanReport analyze(String sql) {
    SessionState now = state();
    return now.lineage().analyze(now.plan(sql));
  }

  /**
   * A {@code jdbc:calcite:} connection that inlines SQL-bodied functions. Each statement sees the
   * bundles that are installed when it is prepared.
   */
  public Connection connect() throws SQLException {

    List<String> schema = host.defaultSchema;
    Preconditions.checkState(
        schema.size() < 2, "a connection's default schema cannot be nested, as %s is", schema);
    Connection connection =
        open(
            new Driver().withPrepareFactory(SessionPrepare::new),
            host,
            SessionSchema.root(host, new Live(this)));
    if (!schema.isEmpty()) {
      connection.setSchema(schema.get(0));
    }
    return connection;
  }

  private static AvaticaConnection open(Driver driver, Host host, CalciteSchema root) {
    CalciteFactory factory = new CalciteJdbc41Factory();
    return factory.newConnection(
        driver, factory, Driver.CONNECT_STRING_PREFIX, host.properties(), root, null);
  }

  /** What a connection's root schema shows: the session as it is at each moment. */
  private record Live(LineageSession session) implements Supplier<SessionState> {
    @Override
    public SessionState get() {
      return session.state();
    }
  }

  /** Takes rules and handlers from the same state as the statement's schema. */
  private static final class SessionPrepare extends InliningPrepare {
    @Override
    protected void configure(Context context, RelOptCluster cluster) {
      SessionState state = ((SessionSchema) context.getRootSchema().schema).state();
      state.lineage().install(cluster);
      state.rules().forEach(cluster.getPlanner()::addRule);
    }
  }
}
