package dev.calcitelineage.query;

import com.google.common.base.Ascii;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.calcite.jdbc.CalciteFactory;
import org.apache.calcite.jdbc.CalciteJdbc41Factory;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.Driver;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Runs a user's query on {@link LineageTables}, in a connection that holds nothing else: no other
 * schema, no DDL, and no function that reads a file or names a Java class.
 */
public final class QueryRunner {
  private static final String SCHEMA = "lineage";

  private QueryRunner() {}

  /**
   * The rows of a query, whose names may be in any letter case.
   *
   * @param tables is asked only once the query is known to be valid
   * @throws QueryException if the query is wrong, or fails as it runs
   */
  public static QueryResult run(String sql, Supplier<LineageTables> tables) {
    AtomicReference<WorkspaceFacts> facts = new AtomicReference<>();
    try (Connection connection = connect(() -> Objects.requireNonNull(facts.get()));
        PreparedStatement statement =
            blaming(() -> connection.prepareStatement(QueryGuard.check(sql)))) {
      if (statement.getParameterMetaData().getParameterCount() > 0) {
        throw new QueryException(
            "a ? gets no value here; write the value itself", SqlParserPos.ZERO, null);
      }
      facts.set(tables.get().facts);
      return blaming(() -> read(statement));
    } catch (SQLException e) {
      throw QueryException.of(e);
    }
  }

  private interface Step<T> {
    T run() throws SQLException, SqlParseException;
  }

  /** Calcite reports some mistakes by an assertion, or while it initialises a generated class. */
  private static <T> T blaming(Step<T> step) {
    try {
      return step.run();
    } catch (QueryException e) {
      throw e;
    } catch (SQLException
        | SqlParseException
        | RuntimeException
        | AssertionError
        | ExceptionInInitializerError
        | StackOverflowError e) {
      throw QueryException.of(e);
    }
  }

  private static Connection connect(Supplier<WorkspaceFacts> facts) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("caseSensitive", "false");
    properties.setProperty("unquotedCasing", "UNCHANGED");
    properties.setProperty("conformance", "LENIENT");
    properties.setProperty("fun", "standard,postgresql");
    CalciteSchema root = CalciteSchema.createRootSchema(false);
    root.add(SCHEMA, LineageTables.schema(root.plus(), SCHEMA, Ascii::toLowerCase, facts));
    CalciteFactory factory = new CalciteJdbc41Factory();
    Connection connection =
        factory.newConnection(
            new Driver(), factory, Driver.CONNECT_STRING_PREFIX, properties, root, new TextTypes());
    connection.setSchema(SCHEMA);
    return connection;
  }

  private static QueryResult read(PreparedStatement statement) throws SQLException {
    try (ResultSet results = statement.executeQuery()) {
      ResultSetMetaData metadata = results.getMetaData();
      List<String> columns = new ArrayList<>();
      for (int i = 1; i <= metadata.getColumnCount(); i++) {
        columns.add(metadata.getColumnLabel(i));
      }
      List<List<@Nullable Object>> rows = new ArrayList<>();
      while (results.next()) {
        @Nullable Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
          Object value = results.getObject(i + 1);
          row[i] =
              value == null || value instanceof Number || value instanceof Boolean
                  ? value
                  : results.getString(i + 1);
        }
        rows.add(Collections.unmodifiableList(Arrays.asList(row)));
      }
      return new QueryResult(SqlValidatorUtil.uniquify(columns, true), rows);
    }
  }

  /**
   * By default Calcite takes only Latin-1 literals, and pads the branches of a CASE with spaces.
   */
  private static final class TextTypes extends JavaTypeFactoryImpl {
    TextTypes() {
      super(
          new RelDataTypeSystemImpl() {
            @Override
            public boolean shouldConvertRaggedUnionTypesToVarying() {
              return true;
            }
          });
    }

    @Override
    public Charset getDefaultCharset() {
      return StandardCharsets.UTF_8;
    }
  }
}
