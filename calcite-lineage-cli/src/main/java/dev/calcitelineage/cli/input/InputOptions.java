package dev.calcitelineage.cli.input;

import com.google.common.collect.Iterables;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.ingest.DbtProject;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.ingest.QueryLog;
import dev.calcitelineage.ingest.SqlFiles;
import dev.calcitelineage.project.CatalogInputs;
import dev.calcitelineage.project.InputSettings;
import dev.calcitelineage.project.PathLoader;
import dev.calcitelineage.project.Project;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Context;
import dev.calcitelineage.workspace.Input;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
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
      names = "--project",
      paramLabel = "FILE",
      description =
          "A project file, or its folder. With no input at all, lineage.yaml in the working folder is read.")
  private @Nullable Path projectFile;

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

  @Option(
      names = "--literals",
      description = "Show the literals in SQL, which are a table's data as often as not.")
  private boolean literals;

  @Option(
      names = "--queries",
      paramLabel = "FILE",
      description = "A query log as CSV or JSON Lines, with the column QUERY_TEXT.")
  private List<String> logs = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description =
          "The character set of SQL files and exported tables, such as windows-1250; by default it is detected.")
  private @Nullable String encoding;

  @Mixin private CatalogOptions catalogs = new CatalogOptions();

  private final PipeCache pipes = new PipeCache();

  /** Whether the working folder's project file stands in when no input is named. */
  private final boolean hasDefault;

  private boolean derivations;

  /** What {@link #analyzer} has read, and {@link #inputs} need not read again. */
  private Project.@Nullable Contents pending;

  private Project.@Nullable Contents latest;

  private InputOptions(boolean hasDefault) {
    this.hasDefault = hasDefault;
  }

  /** The options of a command that has no other input. */
  public static InputOptions ofWorkspace() {
    return new InputOptions(true);
  }

  /** The options for what a command reads beside its own parameters, which may be nothing. */
  public static InputOptions ofAdditions() {
    return new InputOptions(false);
  }

  /** The files and folders that are read for a project, or by {@link PathLoader}. */
  public static List<Path> pathsOf(Path path) {
    if (Project.isAt(path)) {
      return Project.read(path).paths();
    }
    if (DbtProject.isAt(path)) {
      return DbtProject.find(path);
    }
    SqlFiles files = new SqlFiles();
    files.collect(path, Context.DEFAULT);
    return files.paths();
  }

  /**
   * The project that is named, or else the working folder's if no input is; null if there is none.
   */
  public @Nullable Project project() {
    return projectFile != null || (hasDefault && namesNoInput()) ? projectOrDefault() : null;
  }

  /** The project that is named, or else the working folder's; null if there is none. */
  public @Nullable Project projectOrDefault() {
    if (projectFile != null) {
      return Project.read(projectFile);
    }
    Path file = Path.of(Project.FILE_NAME);
    return Files.exists(file) ? Project.read(file) : null;
  }

  /**
   * The analyzer that the options ask for. Where they name no dialect, database or search path, it
   * takes the project's, or else that on which the catalogs agree.
   */
  public Analyzer analyzer() {
    Project.Contents contents = load(project());
    pending = contents;
    latest = contents;
    return contents.analyzer();
  }

  /** All that {@link #analyzer} read when it was last called. */
  public Project.Contents latest() {
    return Objects.requireNonNull(latest);
  }

  /**
   * The inputs, which can be iterated many times: catalogs, the project's, scripts, then logs. Each
   * call looks at the disk again.
   */
  public Iterable<Input> inputs() {
    Project.Contents contents = pending == null ? load(project()) : pending;
    pending = null;
    return contents.inputs();
  }

  /** Reads the inputs that the options name, and with them those of a project, if one is given. */
  public Project.Contents load(@Nullable Project project) {
    if (threads < 1) {
      throw new InputException("--threads must be at least 1, not " + threads);
    }
    InputSettings settings =
        new InputSettings(
            dialect == null ? null : dialect(dialect),
            database,
            searchPath.stream().map(String::strip).toList(),
            charset(),
            Map.copyOf(variables));
    pipes.rewind();
    CatalogInputs described = catalogs.load(pipes, settings, project);
    if (hasDefault && project == null && namesNoInput()) {
      throw new InputException(
          "nothing to read: name a SQL file, a folder, or - for standard input, or write a "
              + Project.FILE_NAME);
    }
    Project.Contents base =
        project == null
            ? new Project.Contents(described.analyzer(settings).build(), List.of())
            : project.load(settings, System::getenv, catalogs.database()::catalog);
    Analyzer analyzer =
        Analyzer.builder()
            .from(base.analyzer())
            .tableFunctions(!noTableFunctions)
            .literals(literals)
            .derivations(derivations)
            .threads(threads)
            .build();
    // A log's dialect tells what its vendor did to the texts.
    Dialect logged = project == null ? described.dialect(settings) : analyzer.dialect();
    return new Project.Contents(
        analyzer,
        Iterables.concat(described.inputs(), base.inputs(), scripts(), logs(logged)),
        base.declarations().plus(described.declarations().localTo(analyzer)));
  }

  /**
   * Says whether the analyzer is to gather the steps behind each column, which only a page shows.
   */
  public void gatherDerivations(boolean wanted) {
    derivations = wanted;
  }

  /** Takes an argument that was parsed as another parameter as the first PATH. */
  public void addFirst(String script) {
    scripts.add(0, script);
  }

  /** The PATH, if it is the only input that is named. */
  public Optional<Path> onlyPath() {
    return scripts.size() == 1 && logs.isEmpty() && catalogs.isEmpty()
        ? PathArgument.files(scripts).stream().findFirst()
        : Optional.empty();
  }

  private boolean namesNoInput() {
    return scripts.isEmpty() && logs.isEmpty() && catalogs.isEmpty();
  }

  private List<Input> scripts() {
    List<Input> inputs = new ArrayList<>();
    SqlFiles files = new SqlFiles();
    for (String script : scripts) {
      PathArgument argument = PathArgument.parse(script);
      if (argument.isStandardInput()) {
        inputs.add(
            pipes.read(
                argument,
                path -> SqlFiles.read(argument.label(), System.in, argument.context(), charset())));
      } else {
        argument.requireSql();
        inputs.addAll(files.collect(argument.path(), argument.context(), charset()));
      }
    }
    return inputs;
  }

  private Iterable<Input> logs(@Nullable Dialect logged) {
    List<Iterable<Input>> parts = new ArrayList<>();
    for (String log : logs) {
      PathArgument file = PathArgument.parse(log);
      parts.add(pipes.read(file, path -> QueryLog.read(path, file.context(logged), charset())));
    }
    return Iterables.concat(parts);
  }

  /** Whether a script or a log comes from standard input. */
  public boolean readsStandardInput() {
    return Stream.concat(scripts.stream(), logs.stream())
        .map(PathArgument::parse)
        .anyMatch(PathArgument::isStandardInput);
  }

  /** Every file and folder that is read. */
  public List<Path> paths() {
    SqlFiles files = new SqlFiles();
    for (String script : scripts) {
      PathArgument argument = PathArgument.parse(script);
      if (!argument.isStandardInput()) {
        files.collect(argument.path(), argument.context());
      }
    }
    List<Path> paths = new ArrayList<>(files.paths());
    paths.addAll(catalogs.paths());
    paths.addAll(PathArgument.files(logs));
    Project project = project();
    if (project != null) {
      paths.addAll(project.paths());
    }
    return paths;
  }

  private @Nullable Charset charset() {
    try {
      return encoding == null ? null : Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new InputException(
          "unknown encoding '"
              + encoding
              + "'; give a name such as UTF-8, windows-1250 or Shift_JIS",
          e);
    }
  }

  private static Dialect dialect(String name) {
    try {
      return Dialect.named(name);
    } catch (IllegalArgumentException e) {
      throw new InputException(String.valueOf(e.getMessage()), e);
    }
  }
}
