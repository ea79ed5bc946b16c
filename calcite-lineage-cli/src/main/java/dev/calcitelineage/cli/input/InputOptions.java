package dev.calcitelineage.cli.input;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.ingest.SqlFiles;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The picocli mixin of every command that reads a workspace. */
public final class InputOptions {
  @Parameters(
      paramLabel = "PATH",
      arity = "0..*",
      description =
          "A SQL file, a folder, or - for standard input. DIALECT:PATH or DIALECT@DATABASE:PATH gives it its own.")
  private List<String> scripts = new ArrayList<>();

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description =
          "ansi (the default), postgres, tsql, bigquery, oracle, hive, spark, snowflake, mysql, redshift, trino, duckdb or flink.")
  private @Nullable String dialect;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "The database of names that give none.")
  private @Nullable String database;

  @Option(
      names = "--search-path",
      paramLabel = "SCHEMA",
      split = ",",
      description = "The schemas in which unqualified names are looked up.")
  private List<String> searchPath = new ArrayList<>();

  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      description = "The value of a client variable such as $(NAME) or &NAME.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many threads analyse; by default, one a core.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--no-table-functions",
      description = "Do not look into the bodies of table functions.")
  private boolean noTableFunctions;

  private @Nullable Input standardInput;

  /** The inputs of one file or folder, with the analyzer's dialect and defaults. */
  public static Iterable<Input> ofPath(Path path) {
    return SqlFiles.read(path);
  }

  /** The analyzer that the options ask for. */
  public Analyzer analyzer() {
    if (threads < 1) {
      throw new InputException("--threads must be at least 1, not " + threads);
    }
    return Analyzer.builder()
        .dialect(dialect())
        .database(Optional.ofNullable(database))
        .searchPath(searchPath.stream().map(String::strip).toList())
        .variables(variables)
        .tableFunctions(!noTableFunctions)
        .threads(threads)
        .build();
  }

  /** The inputs, which can be iterated many times. Each call looks at the disk again. */
  public Iterable<Input> inputs() {
    if (scripts.isEmpty()) {
      throw new InputException(
          "nothing to read: name a SQL file, a folder, or - for standard input");
    }
    SqlFiles files = new SqlFiles();
    List<Input> inputs = new ArrayList<>();
    for (String script : scripts) {
      Location location = Location.parse(script);
      if (location.isStandardInput()) {
        if (standardInput == null) {
          standardInput = SqlFiles.read("<stdin>", System.in, location.context());
        }
        inputs.add(standardInput);
      } else {
        int known = files.inputs().size();
        List<Input> all = files.add(location.path(), location.context()).inputs();
        inputs.addAll(all.subList(known, all.size()));
      }
    }
    return inputs;
  }

  /** Every file and folder that is read. */
  public List<Path> paths() {
    SqlFiles files = new SqlFiles();
    for (String script : scripts) {
      Location location = Location.parse(script);
      if (!location.isStandardInput()) {
        files.add(location.path(), location.context());
      }
    }
    return files.paths();
  }

  private Dialect dialect() {
    try {
      return dialect == null ? Dialect.ANSI : Dialect.named(dialect);
    } catch (IllegalArgumentException e) {
      throw new InputException(String.valueOf(e.getMessage()), e);
    }
  }
}
