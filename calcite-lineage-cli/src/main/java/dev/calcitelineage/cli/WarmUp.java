package dev.calcitelineage.cli;

import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.List;

/** Loads the engine on another core while the arguments are parsed. */
final class WarmUp {
  private WarmUp() {}

  static Thread start() {
    Thread thread = new Thread(WarmUp::analyse, "warm-up");
    thread.setDaemon(true);
    // A fault here shows again in the real analysis, which reports it.
    thread.setUncaughtExceptionHandler((failed, fault) -> {});
    thread.start();
    return thread;
  }

  private static void analyse() {
    Analyzer.builder().threads(1).build().analyze(List.of(Input.sql("", "SELECT 1")));
  }
}
