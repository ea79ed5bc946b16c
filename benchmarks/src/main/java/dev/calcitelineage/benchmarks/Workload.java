package dev.calcitelineage.benchmarks;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder with {@code schema.sql} and one query in each {@code q*.sql}. */
record Workload(String schema, List<String> queries) {
  static Workload read(String folder) throws IOException {
    List<String> queries = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      for (Path file :
          files.filter(path -> path.getFileName().toString().startsWith("q")).sorted().toList()) {
        queries.add(Files.readString(file).strip().replaceFirst(";$", ""));
      }
    }
    return new Workload(Files.readString(Path.of(folder, "schema.sql")), queries);
  }

  /** The schema, then files of 100 queries each, taken in turn. */
  List<Input> inputs(int statements) {
    List<Input> inputs = new ArrayList<>(List.of(Input.sql("schema.sql", schema)));
    for (int first = 0; first < statements; first += 100) {
      String text =
          IntStream.range(first, first + 100)
              .mapToObj(i -> queries.get(i % queries.size()) + "\n;\n")
              .collect(Collectors.joining());
      inputs.add(Input.sql(first + ".sql", text));
    }
    return inputs;
  }

  static Analyzer analyzer(int threads) {
    return Analyzer.builder().dialect(Dialect.POSTGRES).threads(threads).build();
  }
}
