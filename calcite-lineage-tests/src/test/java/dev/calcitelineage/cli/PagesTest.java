package dev.calcitelineage.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.calcitelineage.cli.viewer.HtmlPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagesTest {
  @TempDir Path folder;

  @BeforeAll
  static void needsThePage() {
    assumeTrue(HtmlPage.class.getResource("page.html") != null, "built without Node.js");
  }

  @Test
  void openHandsThePageToTheBrowser() throws IOException {
    Path browser =
        Files.writeString(folder.resolve("browser"), "#!/bin/sh\nprintf %s \"$1\" >\"$0.url\"\n");
    assertThat(browser.toFile().setExecutable(true)).isTrue();
    Path page = folder.resolve("a; b.html");
    Cli run =
        Cli.with(
            Map.of("BROWSER", browser.toString()),
            false,
            "trace",
            "heat_alerts.peak",
            "--open",
            "-o",
            page,
            "--dialect",
            "postgres",
            Cli.SENSORS);
    assertThat(run.status()).isZero();
    assertThat(PageText.unpacked(Files.readString(page))).contains("public.heat_alerts");
    assertThat(folder.resolve("browser.url")).hasContent(page.toUri().toString());
  }

  @Test
  void aMissingBrowserFailsNothing() {
    Path page = folder.resolve("lineage.html");
    Cli run =
        Cli.with(
            Map.of("BROWSER", folder.resolve("none").toString()),
            false,
            "analyze",
            "--open",
            "-o",
            page,
            Cli.SENSORS);
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("no browser was opened; the page is " + page);
  }

  @Test
  void aPageIsNotPouredOntoATerminal() {
    Cli run = Cli.with(Map.of(), true, "analyze", "--format", "html", Cli.SENSORS);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("add --output FILE or --open");
  }

  @Test
  void aDiffsPageHasTheExitStatusOfItsText() throws IOException {
    String view = "CREATE VIEW v AS SELECT a FROM t;";
    Path old = Files.writeString(folder.resolve("old.sql"), "CREATE TABLE t (a int);" + view);
    Path broken = Files.writeString(folder.resolve("new.sql"), "CREATE TABLE t (b int);" + view);
    Path page = folder.resolve("diff.html");
    assertThat(Cli.run("diff", "-o", page, old, old).status()).isZero();
    assertThat(PageText.unpacked(Files.readString(page))).contains("No breaking change");
    assertThat(Cli.run("diff", "-o", page, old, broken).status()).isOne();
    assertThat(PageText.unpacked(Files.readString(page))).contains("t.a is gone");
  }

  @Test
  void aTagsPageOfAStoredReportSaysThatNothingIsCleared() throws IOException {
    Path sql =
        Files.writeString(
            folder.resolve("a.sql"),
            "CREATE TABLE t (email text); CREATE VIEW v AS SELECT md5(email) AS hash FROM t;");
    Path project =
        Files.writeString(
            folder.resolve("lineage.yaml"),
            "inputs: [{path: a.sql}]\ntags: {pii: {columns: t.email, cleared_by: md5}}");
    Path report = folder.resolve("report.json");
    Path page = folder.resolve("tag.html");
    Cli.run("analyze", "-o", report, sql);
    Cli.run("trace", "--tag", "pii", "--project", project, "-o", page, report);
    assertThat(PageText.unpacked(Files.readString(page)))
        .contains("reaches 1 column", "cleared values are listed too");
    Cli.run("analyze", "--project", project, "-o", page);
    assertThat(PageText.unpacked(Files.readString(page)))
        .contains("reaches 0 columns")
        .doesNotContain("cleared values are listed too");
  }

  @Test
  void searchKnowsAnEventTriggerAndNoQueryOfALongerScript() throws IOException {
    Path sql =
        Files.writeString(
            folder.resolve("dump.sql"),
            "CREATE EVENT TRIGGER watch ON ddl_command_end EXECUTE FUNCTION f(); SELECT 1 AS a;");
    Path page = folder.resolve("dump.html");
    Cli.run("analyze", "--dialect", "postgres", "-o", page, sql);
    assertThat(PageText.unpacked(Files.readString(page)))
        .contains("[{\"name\":\"watch\",\"kind\":\"Event trigger\",\"unit\":0}]");
  }

  @Test
  void noFormulaOrStepShowsACredential() throws IOException {
    Path sql =
        Files.writeString(
            folder.resolve("a.sql"),
            """
            CREATE TABLE u (name text, api_key text, ok text);
            CREATE FUNCTION verify(who text, password text) RETURNS text
              LANGUAGE sql AS $$ SELECT who || password $$;
            CREATE VIEW checked AS SELECT verify(name, 'letmein') AS ok, name || 'shown' AS a FROM u;
            CREATE PROCEDURE reset() LANGUAGE plpgsql AS $$ BEGIN
              UPDATE u SET api_key = 'swordfish';
              EXECUTE 'UPDATE u SET ok = verify(name, ''hun' || 'ter2'')';
            END $$;
            CALL reset();
            """);
    Path page = folder.resolve("a.html");
    Cli.run("analyze", "--dialect", "postgres", "--literals", "-o", page, sql);
    assertThat(PageText.unpacked(Files.readString(page)))
        .contains("name || 'shown'", "verify(name, '*******')")
        .doesNotContain("letmein", "swordfish", "hunter2");
  }

  @Test
  void aDiffsPageHasTheStepsOfItsNewSide() throws IOException {
    String table = "CREATE TABLE t (a int);";
    Path old = Files.writeString(folder.resolve("old.sql"), table);
    Path changed =
        Files.writeString(
            folder.resolve("new.sql"),
            table
                + "CREATE VIEW v AS WITH c AS (SELECT a + a AS twice FROM t) SELECT -twice AS b FROM c;");
    Path page = folder.resolve("diff.html");
    Cli.run("diff", "--dialect", "postgres", "-o", page, old, changed);
    assertThat(PageText.unpacked(Files.readString(page))).contains("\"label\":\"c.twice\"");
  }
}
