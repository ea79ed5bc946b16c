package dev.calcitelineage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.calcitelineage.planner.Plant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command {@code query}. */
class QueryCommandTest {
  @Test
  void namesMayBeInAnyCase() {
    Cli cli =
        Cli.onSensors(
            "query",
            """
            SELECT DISTINCT source_column, ROLE FROM Edges JOIN COLUMNS
            ON table_name = Source_Table AND column_name = source_column
            WHERE target_table = 'public.heat_alerts' AND target_column ILIKE 'PEAK'; -- Why?""");
    assertThat(cli.out())
        .isEqualTo(
            """
            source_column  ROLE
            -------------  --------------
            peak           TRANSFORMATION
            (1 row)
            """);
    assertThat(cli.status()).isZero();
  }

  @Test
  void csvAndJsonKeepTypesApart() throws IOException {
    String sql =
        "SELECT '=1+1' AS a, -1 AS a, CAST(NULL AS INT) n, true t, CASE WHEN line > 0 THEN '客' ELSE 'long' END \"x y\" FROM statements LIMIT 1";
    assertThat(Cli.onSensors("query", sql, "-f", "csv").out())
        .isEqualTo("a,a0,n,t,x y\r\n'=1+1,-1,,true,客\r\n");
    assertThat(
            new ObjectMapper()
                .readTree(Cli.onSensors("query", sql, "-f", "json").out())
                .get("rows"))
        .hasToString("[{\"a\":\"=1+1\",\"a0\":-1,\"n\":null,\"t\":true,\"x y\":\"客\"}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "==>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT nope FROM edges ==> query:1:8: Column 'nope' not found
          SELECT * FROM edge ==> query:1:15: Object 'edge' not found
          SELECT * FROM edges WHERE ==> query:1:25: Encountered
          SELECT 'open ==> query:1:8:
          `` ==> query: expected one query, found 0
          SELECT 1; SELECT 2 ==> query:1:11: expected one query, found 2
          DELETE FROM edges ==> query:1:1: only a query can run
          TABLE edges ==> query: Calcite cannot run TABLE alone
          TABLE edges ORDER BY line ==> query:1:22: Calcite cannot run TABLE alone
          SELECT * FROM edges WHERE role = ? ==> query: a ? gets no value
          SELECT * FROM edges WHERE line = 'abc' ==> query: text was used as a number: "abc"
          SELECT * FROM TABLE(upstream((SELECT min(name) FROM routines))) ==> query: the query is valid, but Calcite cannot run it
          SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY line) FROM edges ==> query: the query is valid, but Calcite cannot run it
          CREATE TABLE t (a INT) ==> query:1:1:
          SELECT EXTRACTVALUE('<a/>', '/a') ==> query:1:8: No match found for function
          SELECT CAST(ROW(1) AS ROW("a;b" INT)) ==> query:1:27: a quoted name may hold only
          SELECT 1 / (line - line) FROM edges ==> query: / by zero
          SELECT * FROM TABLE(upstream(name => 'readngs')) ==> query: no table, routine or column is named readngs; did you mean
          """)
  void aMistakeGetsPlaceAndCause(String sql, String message) {
    Cli cli = Cli.onSensors("query", sql);
    assertThat(cli.err()).startsWith("calcite-lineage: " + message).doesNotContain("Exception");
    assertThat(cli.out()).isEmpty();
    assertThat(cli.status()).isEqualTo(2);
  }

  @Test
  void faultsOfTheWorkspaceAreRowsAndNoFailure(@TempDir Path folder) throws IOException {
    Path sql = Files.writeString(folder.resolve("a.sql"), "SELECT 1;\nSELEC 2;");
    Path report = folder.resolve("report.json");
    Cli.run("analyze", sql, "-o", report);
    for (Path input : List.of(sql, report)) {
      Cli cli =
          Cli.run(
              "query",
              "SELECT s.line, status, code FROM statements s JOIN diagnostics d ON d.file = s.file AND statement_line = s.line",
              input,
              "--format=csv");
      assertThat(cli.out()).isEqualTo("line,status,code\r\n2,ERROR,SYNTAX\r\n");
      assertThat(cli.status()).isZero();
    }
  }

  @Test
  void theQueriesOfTheManualRun() throws IOException {
    List<String> queries =
        Pattern.compile("(?s)```sql\\R(.*?)```")
            .matcher(Files.readString(Path.of("../docs/query.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(queries)
        .isNotEmpty()
        .allSatisfy(
            sql ->
                assertThat(Cli.onSensors("query", sql, "-f", "csv").out().lines())
                    .hasSizeGreaterThan(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void theSemicolonIsFoundAfterAnyLineEnd(String end) {
    assertThat(Cli.onSensors("query", "SELECT" + end + "1 AS n" + end + ";", "-f", "csv").out())
        .isEqualTo("n\r\n1\r\n");
  }

  @Test
  void aModelOpensAStoredReport(@TempDir Path folder) throws IOException, SQLException {
    Cli.onSensors("analyze", "-o", folder.resolve("report.json"));
    Path model =
        Files.writeString(
            folder.resolve("model.json"),
            """
        {"version": "1.0", "defaultSchema": "L", "schemas": [{"name": "L", "type": "custom",
          "factory": "dev.calcitelineage.project.LineageSchemaFactory", "operand": {"path": "report.json"}}]}""");
    try (Connection connection = DriverManager.getConnection("jdbc:calcite:model=" + model)) {
      assertThat(Plant.rows(connection, "SELECT name FROM routines"))
          .containsExactlyInAnyOrder("public.calibrated", "public.daily_temperatures");
    }
  }
}
