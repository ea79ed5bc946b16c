package dev.calcitelineage.cli;

import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Stream;

/** What a command did, when run in this process. */
record Cli(int status, String out, String err) {
  static final String SENSORS = "../examples/sensors";

  static Cli run(Object... args) {
    return with(Map.of(), false, args);
  }

  static Cli with(Map<String, String> environment, boolean terminal, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new Console(out, new PrintWriter(err, true), terminal, terminal, environment::get),
            words(args));
    return new Cli(status, out.toString(StandardCharsets.UTF_8), err.toString());
  }

  /** Runs a command on the example. */
  static Cli onSensors(Object... args) {
    return run(
        Stream.concat(Stream.of(args), Stream.of("--dialect", "postgres", SENSORS)).toArray());
  }

  static String[] words(Object... args) {
    return Stream.of(args).map(String::valueOf).toArray(String[]::new);
  }
}
