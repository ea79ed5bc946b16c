package dev.calcitelineage.cli;

import dev.calcitelineage.cli.viewer.HtmlPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Option;

/**
 * The option {@code --open}, and what the HTML format needs before and after the page is written.
 */
final class PageOption {
  /** An opener that is still running by then is taken to be the browser itself. */
  private static final int OPENER_SECONDS = 2;

  @Option(names = "--open", description = "Write the HTML page and show it in the browser.")
  private boolean open;

  private boolean opened;

  boolean opens() {
    return open;
  }

  /** The page if it is to be opened, and else what the other options ask for. */
  OutputFormat chooseFormat(FormatOption<?> formats, Destination destination) {
    return open ? formats.require(OutputFormat.HTML, "--open") : formats.choose(destination.file());
  }

  /**
   * Fails before any analysis if there will be no page, and finds a file for one that is to be
   * opened.
   */
  void prepare(OutputFormat format, Destination destination, Console console) {
    if (format != OutputFormat.HTML) {
      return;
    }
    try {
      HtmlPage.requireAvailable();
    } catch (IllegalStateException e) {
      throw new CommandException(String.valueOf(e.getMessage()), e);
    }
    if (open && destination.file() == null) {
      destination.useTemporaryFile("lineage.html");
    } else if (destination.isTerminal(console)) {
      throw new CommandException("a page is no use on a terminal; add --output FILE or --open");
    }
  }

  /**
   * Shows the written page, once however often {@code --watch} rewrites it. A browser that will not
   * start does not fail the command.
   */
  void openIfAsked(Destination destination, Console console) {
    if (!open || opened) {
      return;
    }
    opened = true;
    Path page = Objects.requireNonNull(destination.file()).toAbsolutePath();
    String opener = opener(console);
    try {
      Process process =
          new ProcessBuilder(opener, page.toUri().toString())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      // Windows' explorer exits with 1 when it succeeds.
      if (!process.waitFor(OPENER_SECONDS, TimeUnit.SECONDS)
          || process.exitValue() == 0
          || opener.equals("explorer")) {
        console.say("opened " + page);
        return;
      }
    } catch (IOException e) {
      console.say("there is no program " + opener + "; set BROWSER to one");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    console.say("no browser was opened; the page is " + page);
  }

  private static String opener(Console console) {
    String browser = console.environment().apply("BROWSER");
    if (browser != null && !browser.isBlank()) {
      return browser;
    }
    String system = System.getProperty("os.name", "");
    return system.startsWith("Mac")
        ? "open"
        : system.startsWith("Windows") ? "explorer" : "xdg-open";
  }
}
