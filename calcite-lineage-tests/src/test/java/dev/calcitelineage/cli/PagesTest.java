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
}
