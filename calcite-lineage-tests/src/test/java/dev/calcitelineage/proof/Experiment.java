package dev.calcitelineage.proof;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a world's queries on PostgreSQL, before and after each change. It leaves nothing behind. */
final class Experiment {
  /**
   * One round trip runs many queries, each planned once. A failed one gives no rows, but its error.
   */
  private static final String OBSERVE =
      """
      CREATE FUNCTION observe(queries text[]) RETURNS TABLE (query int, result text[], error text)
      LANGUAGE plpgsql AS $$
      DECLARE one record;
      BEGIN
        FOREACH query IN ARRAY queries LOOP
          result := '{}';
          error := NULL;
          BEGIN
            FOR one IN EXECUTE 'EXECUTE query' || query LOOP
              result := array_append(result, one::text);
            END LOOP;
          EXCEPTION WHEN OTHERS THEN error := SQLERRM;
          END;
          RETURN NEXT;
        END LOOP;
      END $$;
      CREATE FUNCTION prepare_query(query int, sql text) RETURNS text LANGUAGE plpgsql AS $$
      BEGIN
        EXECUTE 'PREPARE query' || query || ' AS ' || sql;
        RETURN NULL;
      EXCEPTION WHEN OTHERS THEN RETURN SQLERRM;
      END $$;
      SET jit = off;
      SET plan_cache_mode = force_generic_plan;
      SET client_min_messages = error;
      """;

  /** What was seen of one query. */
  static final class Observed {
    final World.Query query;
    final Map<Change, Result> after = new LinkedHashMap<>();
    Result before;

    /**
     * Why the query proves nothing: it failed, or its result depends on the order of stored rows.
     */
    String flaw;

    Observed(World.Query query) {
      this.query = query;
    }
  }

  private final Connection connection;
  private final List<Observed> observed;

  private Experiment(Connection connection, World world) {
    this.connection = connection;
    observed = world.queries().stream().map(Observed::new).toList();
  }

  static List<Observed> run(Connection connection, World world) throws SQLException {
    Experiment experiment = new Experiment(connection, world);
    connection.setAutoCommit(false);
    try {
      experiment.conduct(world);
    } finally {
      connection.rollback();
      connection.setAutoCommit(true);
      experiment.execute("DISCARD ALL");
    }
    return experiment.observed;
  }

  private void conduct(World world) throws SQLException {
    Dice dice = new Dice(~world.seed());
    Supplier<String> load =
        () -> world.tables().stream().map(table -> table.load(dice)).collect(Collectors.joining());
    execute(OBSERVE);
    for (String definition : world.definitions()) {
      execute(definition);
    }
    execute(load.get() + "ANALYZE " + Dice.list(world.tables().stream().map(Table::name).toList()));
    prepare();
    observe(one -> true, (one, result) -> one.before = result);
    execute(load.get() + "SAVEPOINT unchanged");
    observe(
        one -> true,
        (one, result) -> one.flaw = result.equals(one.before) ? null : "not deterministic");
    for (Table table : world.tables()) {
      Set<Observed> readers =
          observed.stream()
              .filter(one -> world.mentions(one.query.sql()).contains(table.name()))
              .collect(Collectors.toSet());
      for (Change change : table.changes(dice)) {
        execute("ROLLBACK TO unchanged; " + change.sql());
        observe(readers::contains, (one, result) -> one.after.put(change, result));
      }
    }
  }

  private void prepare() throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SELECT prepare_query(n::int - 1, sql) FROM unnest(?) WITH ORDINALITY u(sql, n)")) {
      statement.setObject(1, observed.stream().map(one -> one.query.sql()).toArray(String[]::new));
      ResultSet errors = statement.executeQuery();
      for (int i = 0; errors.next(); i++) {
        observed.get(i).flaw = errors.getString(1);
      }
    }
  }

  private void observe(Predicate<Observed> wanted, BiConsumer<Observed, Result> sink)
      throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement("SELECT * FROM observe(?::text[])")) {
      statement.setObject(
          1,
          IntStream.range(0, observed.size())
              .filter(i -> observed.get(i).flaw == null && wanted.test(observed.get(i)))
              .toArray());
      ResultSet rows = statement.executeQuery();
      while (rows.next()) {
        Observed one = observed.get(rows.getInt("query"));
        one.flaw = rows.getString("error");
        if (one.flaw == null) {
          sink.accept(
              one,
              new Result(
                  Arrays.stream((String[]) rows.getArray("result").getArray()).sorted().toList()));
        }
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (java.sql.Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }
}
