package dev.calcitelineage.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.calcitelineage.planner.MemoryTable;
import dev.calcitelineage.planner.Plant;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.calcite.jdbc.CalciteConnection;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.TableFunctionImpl;
import org.apache.calcite.schema.impl.TableMacroImpl;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A body gives the rows that its SQL gives in the calling connection. */
public class ConnectionSettingsTest {
  private static Connection connect(String settings) throws SQLException {
    return InliningPrepare.driver().connect("jdbc:calcite:" + settings, new Properties());
  }

  private static Plant plantIn(Connection connection) throws SQLException {
    connection.setSchema("S");
    return new Plant(connection.unwrap(CalciteConnection.class).getRootSchema());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '"',
      textBlock =
          """
      defaultNullCollation=LOW ==> SELECT factor FROM sensors ORDER BY factor LIMIT 1 ==> null
      defaultNullCollation=HIGH ==> SELECT factor FROM sensors ORDER BY factor LIMIT 1 ==> 10
      fun=standard,bigquery ==> SELECT reverse('ab') ==> ba
      lex=MYSQL ==> SELECT `name` FROM sensors WHERE id = 1 ==> roof
      conformance=MYSQL_5 ==> SELECT id FROM sensors WHERE id != 1 ORDER BY id LIMIT 1, 1 ==> 3
      """)
  void aBodyIsReadAsAQueryIs(String settings, String sql, String row) throws SQLException {
    try (Connection connection = connect(settings)) {
      Plant plant = plantIn(connection);
      plant.define("F", sql, "p INTEGER");
      plant.define("G", "SELECT * FROM TABLE(f(p => q))", "q INTEGER");
      assertThat(Plant.rows(connection, sql)).containsExactly(row);
      assertThat(Plant.rows(connection, "SELECT * FROM TABLE(g(q => 0))")).containsExactly(row);
    }
  }

  @ParameterizedTest
  @CsvSource({"INTEGER, 1", "DATE, NULL"})
  void anAmbiguousCallNeverRuns(String otherType, String argument) throws SQLException {
    try (Connection connection = connect("")) {
      Plant plant = plantIn(connection);
      plant.define("O", "SELECT id FROM sensors", "p INTEGER");
      plant.define("O", "SELECT celsius FROM readings", "p " + otherType);
      assertThatThrownBy(() -> Plant.rows(connection, "SELECT * FROM TABLE(o(" + argument + "))"))
          .hasStackTraceContaining("is ambiguous");
    }
  }

  @ParameterizedTest
  @CsvSource({"MYSQL, SELECT \"ID\" FROM \"SENSORS\"", "JAVA, select id from sensors"})
  void aViewInABodyIsReadAsInAQuery(String lex, String view) throws SQLException {
    try (Connection connection = connect("lex=" + lex)) {
      Plant plant = plantIn(connection);
      plant.schema.add("V", ViewTable.viewMacro(plant.schema, view, List.of("S"), null, false));
      plant.define("F", "SELECT ID FROM V");
      assertThat(Plant.rows(connection, "SELECT * FROM TABLE(F())")).containsExactly("1", "2", "3");
    }
  }

  @Test
  void anOverflowInABodyIsAnErrorWhereItIsInAQuery() throws SQLException {
    try (Connection connection = connect("conformance=BIG_QUERY")) {
      plantIn(connection).define("F", "SELECT id + p AS x FROM sensors", "p INTEGER");
      assertThat(Plant.rows(connection, "SELECT * FROM TABLE(f(1))"))
          .containsExactly("2", "3", "4");
      assertThatThrownBy(() -> Plant.rows(connection, "SELECT * FROM TABLE(f(2147483647))"))
          .hasStackTraceContaining("integer overflow");
    }
  }

  /** Table functions in Java. */
  public static final class JavaRows {
    private JavaRows() {}

    public static ScannableTable echo(Object any, String text) {
      return MemoryTable.of("t VARCHAR", MemoryTable.row(any + "/" + text));
    }

    public static TranslatableTable constant(int n) {
      return new ViewTable(
          Object.class,
          types -> types.builder().add("N", SqlTypeName.INTEGER).build(),
          "VALUES " + n,
          List.of(),
          null);
    }
  }

  @Test
  void javaFunctionsAndMacrosRunAsInCalciteAndAMissingOneIsNamed() throws SQLException {
    try (Connection ours = connect("");
        Connection stock =
            new org.apache.calcite.jdbc.Driver().connect("jdbc:calcite:", new Properties())) {
      for (Connection connection : List.of(ours, stock)) {
        Plant plant = plantIn(connection);
        plant.schema.add("ECHO", TableFunctionImpl.create(JavaRows.class, "echo"));
        plant.schema.add(
            "CONST",
            TableMacroImpl.create(Types.lookupMethod(JavaRows.class, "constant", int.class)));
      }
      for (String from :
          List.of(
              "TABLE(echo(12, 'abc')), TABLE(const(7))",
              "TABLE(echo(ARRAY[1], 'a'))",
              "TABLE(echo(1, 22))",
              "TABLE(echo(ARRAY[1], 22))",
              "TABLE(echo(NULL, 'a'))")) {
        assertThat(Plant.rows(ours, "SELECT * FROM " + from))
            .as(from)
            .isNotEmpty()
            .isEqualTo(Plant.rows(stock, "SELECT * FROM " + from));
      }
      assertThatThrownBy(() -> Plant.rows(ours, "SELECT x FROM TABLE(nowhere(1))"))
          .hasStackTraceContaining("no table function NOWHERE fits the call");
    }
  }
}
