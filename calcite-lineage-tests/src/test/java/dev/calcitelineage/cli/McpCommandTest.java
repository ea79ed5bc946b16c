package dev.calcitelineage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Talks to the command, in a process of its own, with the SDK's client. */
class McpCommandTest {
  private static final String TABLES =
      "CREATE TABLE person (id int, email text);\nCREATE TABLE letter (address text);";

  private static final String OTHER = "CREATE VIEW tally AS SELECT 1 + 1 AS `n`";

  @TempDir static Path folder;
  @TempDir static Path mysql;
  private static McpSyncClient client;

  private static List<String> command() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "mcp",
        "--dialect",
        "postgres",
        folder.toString(),
        "mysql:" + mysql);
  }

  @BeforeAll
  static void connect() throws IOException {
    Files.writeString(folder.resolve("tables.sql"), TABLES);
    Files.writeString(
        folder.resolve("load.sql"),
        "SELECT 1;\nINSERT INTO letter SELECT lower(email) FROM person WHERE email <> 'PII';");
    Files.writeString(
        folder.resolve("wide.sql"),
        IntStream.range(0, 250)
            .mapToObj(i -> "wide" + i + " int")
            .collect(Collectors.joining(", ", "CREATE TABLE w (", ")")));
    Files.writeString(mysql.resolve("other.sql"), OTHER);
    ServerParameters server =
        ServerParameters.builder(command().get(0))
            .args(command().subList(1, command().size()))
            .build();
    client =
        McpClient.sync(
                new StdioClientTransport(server, new JacksonMcpJsonMapper(new ObjectMapper())))
            .initializationTimeout(Duration.ofMinutes(2))
            .requestTimeout(Duration.ofMinutes(2))
            .build();
    client.initialize();
  }

  @AfterAll
  static void disconnect() {
    client.closeGracefully();
  }

  private static String ask(String tool, Map<String, Object> arguments) {
    McpSchema.CallToolResult result =
        client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    return (Boolean.TRUE.equals(result.isError()) ? "error: " : "")
        + ((McpSchema.TextContent) result.content().get(0)).text();
  }

  @Test
  void everyToolOnlyReads() {
    assertThat(client.listTools().tools())
        .allMatch(tool -> tool.annotations().readOnlyHint())
        .map(McpSchema.Tool::name)
        .containsExactly("search", "trace", "statement", "change");
  }

  @Test
  void namesAreFoundAndTraced() {
    assertThat(ask("search", Map.of("pattern", "MAIL")))
        .contains("public.person.email")
        .doesNotContain("letter");
    assertThat(ask("trace", Map.of("name", "person.email", "direction", "downstream")))
        .contains("letter.address", "load.sql:2");
    assertThat(ask("trace", Map.of("name", "person.id", "to", "letter.address")))
        .containsIgnoringCase("no path");
  }

  @Test
  void aStatementIsFoundByItsLineOrGivenAsText() {
    assertThat(ask("statement", Map.of("file", "load.sql", "line", 2)))
        .contains("address", "public.person.email")
        .doesNotContain("SELECT  ", "PII");
    assertThat(ask("statement", Map.of("sql", "CREATE VIEW asked AS SELECT id AS n FROM person")))
        .contains("public.person.id", "ANALYZED");
    assertThat(ask("search", Map.of("pattern", "asked"))).startsWith("Names found: 0");
  }

  @Test
  void aProposedChangeIsJudgedAndNothingIsChanged() {
    assertThat(ask("change", Map.of("sql", "ALTER TABLE person DROP COLUMN email")))
        .contains("Breaking", "load.sql");
    assertThat(
            ask(
                "change",
                Map.of(
                    "files",
                    List.of(
                        Map.of("file", "tables.sql", "text", TABLES.replace("email", "mail"))))))
        .contains("Breaking", "load.sql");
    assertThat(ask("change", Map.of("sql", "ALTER TABLE person ADD born date")))
        .doesNotContain("Breaking", "error");
    assertThat(folder.resolve("tables.sql")).hasContent(TABLES);
    assertThat(ask("statement", Map.of("sql", "SELECT * FROM person")))
        .contains("email")
        .doesNotContain("born");
  }

  @Test
  void aLongAnswerComesInPages() {
    assertThat(ask("search", Map.of("pattern", "wide")))
        .hasLineCount(201)
        .endsWith("[page 1 of 2; ask again with page 2]\n");
    assertThat(ask("search", Map.of("pattern", "wide", "page", 2)))
        .hasLineCount(52)
        .endsWith("[page 2 of 2]\n");
    assertThat(ask("search", Map.of("pattern", "wide", "page", 3)))
        .isEqualTo("error: there is no page 3; the last is 2");
  }

  @Test
  void theNextAnswerSeesAFileThatCameOrWent() throws IOException {
    Path file =
        Files.writeString(folder.resolve("late.sql"), "CREATE VIEW late AS SELECT id FROM person");
    assertThat(ask("search", Map.of("pattern", "late"))).contains("public.late.id");
    Files.delete(file);
    assertThat(ask("search", Map.of("pattern", "late"))).startsWith("Names found: 0");
  }

  @Test
  void aWrongQuestionGetsItsCause() {
    assertThat(ask("trace", Map.of("name", "person.emial")))
        .startsWith("error: ")
        .contains("email");
    assertThat(ask("trace", Map.of("name", "person", "depth", 0)))
        .startsWith("error: ")
        .contains("depth");
    assertThat(ask("statement", Map.of())).isEqualTo("error: give either sql or file");
  }

  @Test
  void itEndsWithItsInput() throws Exception {
    Process process = new ProcessBuilder(command()).start();
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(process.exitValue()).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  @Test
  void aRoutineThatIsGivenAsTextShowsItsLineage() {
    assertThat(
            ask(
                "statement",
                Map.of(
                    "sql",
                    "CREATE FUNCTION mails() RETURNS TABLE (e text) LANGUAGE sql AS $$ SELECT email FROM person $$")))
        .contains("public.mails", "public.person.email");
  }

  @Test
  void aProposedTextIsReadInItsFilesDialect() {
    Map<String, String> file =
        Map.of("file", "other.sql", "text", OTHER.replace("+", "+ # More.\n"));
    assertThat(ask("change", Map.of("files", List.of(file)))).contains("0 breaks, 0 changes");
  }
}
