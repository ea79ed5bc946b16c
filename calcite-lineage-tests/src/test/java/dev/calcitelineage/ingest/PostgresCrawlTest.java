package dev.calcitelineage.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PostgresCrawlTest {
  private static final String ROUTINE =
      "SELECT 'public' routine_schema, 'orders_of' routine_name, '(who int)' routine_parameters,"
          + " 'SELECT 1 WHERE ''{}''::jsonb ? ''a''' routine_definition";

  private static CatalogSnapshot crawl(TestDatabase database, Crawler.Builder options) {
    return options.build().crawl(database::connect);
  }

  static List<String> names(CatalogSnapshot catalog) {
    return Lists.transform(
        catalog.objects(), object -> object.kind() + " " + object.qualifiedName());
  }

  @Test
  void everyKindOfObjectIsRead() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      database.execute(Samples.text("postgres-shop.sql"));
      CatalogSnapshot catalog = crawl(database, Crawler.builder());
      assertThat(catalog.database()).isEqualTo(database.name());
      assertThat(catalog.searchPath()).containsExactly("public");
      assertThat(names(catalog))
          .containsExactly(
              "type public.address",
              "type public.amount",
              "type public.state",
              "table public.audit",
              "table public.customers",
              "table public.orders",
              "table public.visits",
              "table public.visits_2030",
              "attachment public.visits_2030",
              "view Sales Dept.Best Orders",
              "materialized view public.busy_days",
              "routine public.larger",
              "routine public.largest",
              "routine public.log_order",
              "routine public.orders_of",
              "routine public.reset",
              "trigger public.orders.logged",
              "constraint public.customers.customers_pkey",
              "constraint public.orders.orders_customer_id_fkey",
              "constraint public.orders_placed");
    }
  }

  @Test
  void schemasAreChosenInAnyCaseAndNeverPasted() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      database.execute(Samples.text("postgres-shop.sql"));
      database.execute("CREATE SCHEMA \"o'neil\"; CREATE TABLE \"o'neil\".t ()");
      assertThat(names(crawl(database, Crawler.builder().addSchemas("sales dept", "o'neil"))))
          .containsExactly("table o'neil.t", "view Sales Dept.Best Orders");
      assertThatThrownBy(() -> crawl(database, Crawler.builder().addSchemas("sales")))
          .hasMessageContainingAll("no schema sales", "Sales Dept");
    }
  }

  @Test
  void theNumberOfQueriesDoesNotGrow() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      int whenEmpty = countStatements(database);
      database.execute(Samples.text("postgres-shop.sql"));
      assertThat(countStatements(database)).isEqualTo(whenEmpty).isBetween(5, 15);
    }
  }

  private static int countStatements(TestDatabase database) throws SQLException {
    AtomicInteger count = new AtomicInteger();
    Connection real = database.connect();
    Connection counting =
        Reflection.newProxy(
            Connection.class,
            (proxy, method, arguments) -> {
              count.addAndGet(method.getName().endsWith("Statement") ? 1 : 0);
              return method.invoke(real, arguments);
            });
    Crawler.builder().build().crawl(() -> counting);
    assertThat(real.isClosed()).isTrue();
    return count.get();
  }

  @Test
  void queriedRoutinesReplaceCrawledOnes() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      database.execute(Samples.text("postgres-shop.sql"));
      assertThat(
              crawl(
                      database,
                      Crawler.builder()
                          .routinesQuery(
                              ROUTINE + " FROM customers RIGHT JOIN (SELECT 1) o ON true;"))
                  .objects())
          .filteredOn(object -> object.name().equals("orders_of"))
          .extracting(CatalogObject::parameters)
          .containsExactly("(who int)");
      assertThatThrownBy(
              () -> crawl(database, Crawler.builder().routinesQuery("SELECT 1 routine_name")))
          .hasMessageContaining("no column named ROUTINE_SCHEMA or ROUTINE_DEFINITION");
    }
  }

  @Test
  void nothingCanBeWritten() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      database.execute("CREATE TABLE t AS SELECT 1 a");
      assertThatThrownBy(
              () -> crawl(database, Crawler.builder().routinesQuery("DELETE FROM t RETURNING *")))
          .hasMessageContaining("read-only");
      assertThat(database.ask("SELECT count(*) FROM t")).isEqualTo("1");
    }
  }

  @Test
  void aSlowQueryIsCancelled() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      Crawler.Builder options =
          Crawler.builder().timeout(Duration.ofSeconds(3)).routinesQuery("SELECT pg_sleep(600)");
      assertThatThrownBy(() -> crawl(database, options))
          .hasMessage("cannot run the routines query: no answer within the time-out of 3 s");
      String sleeping =
          "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
      assertThat(database.ask(sleeping)).isNull();
    }
  }

  @Test
  void aDroppedConnectionIsNamed() throws Exception {
    try (TestDatabase database = TestDatabase.postgres()) {
      String quit = "SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(600)";
      assertThatThrownBy(() -> crawl(database, Crawler.builder().routinesQuery(quit)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("the connection was lost");
    }
  }
}
