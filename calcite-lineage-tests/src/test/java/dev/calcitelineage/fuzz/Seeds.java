package dev.calcitelineage.fuzz;

import com.google.common.base.Splitter;
import dev.calcitelineage.dialect.Dialect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The valid SQL that the fuzzers start from. */
final class Seeds {
  private static final Path RESOURCES = Path.of("src/test/resources");
  private static final Pattern DIALECT = Pattern.compile("(?m)^-- dialect: (\\w+)");
  private static final int PIECE = 1_500;

  private Seeds() {}

  /** The labelled cases, and the parser's samples of each dialect. */
  static List<Sample> own() {
    List<Sample> samples = new ArrayList<>();
    scripts(RESOURCES.resolve("cases")).forEach(file -> samples.addAll(cases(file)));
    for (Dialect dialect : Dialect.values()) {
      Path file = RESOURCES.resolve("dev/calcitelineage/syntax/" + dialect + ".sql");
      if (Files.exists(file)) {
        samples.addAll(pieces(dialect, read(file)));
      }
    }
    return samples;
  }

  /** The least input for each fault that fuzzing has found. */
  static List<Sample> findings() {
    return cases(RESOURCES.resolve("dev/calcitelineage/fuzz/findings.sql"));
  }

  private static List<Sample> cases(Path file) {
    List<Sample> samples = new ArrayList<>();
    for (String one : Splitter.onPattern("(?m)^-- case: .*\n").split(read(file))) {
      Matcher dialect = DIALECT.matcher(one);
      if (dialect.find()) {
        samples.add(
            new Sample(Dialect.named(dialect.group(1)), one.replaceAll("(?m)^--.*\n", "").strip()));
      }
    }
    return samples;
  }

  /** The scripts of a folder that has a sub-folder for each dialect. */
  static List<Sample> of(Path folder) {
    List<Sample> samples = new ArrayList<>();
    for (Dialect dialect : Dialect.values()) {
      Path part = folder.resolve(dialect.toString());
      if (Files.isDirectory(part)) {
        scripts(part).forEach(file -> samples.addAll(pieces(dialect, read(file))));
      }
    }
    return samples;
  }

  /** Cuts a script at the ends of statements, as short inputs are fuzzed faster. */
  private static List<Sample> pieces(Dialect dialect, String script) {
    List<Sample> pieces = new ArrayList<>();
    for (int start = 0; start < script.length(); ) {
      int cut = script.indexOf(";\n", start + PIECE);
      int end = cut < 0 ? script.length() : cut + 2;
      pieces.add(new Sample(dialect, script.substring(start, end)));
      start = end;
    }
    return pieces;
  }

  private static List<Path> scripts(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".sql")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
