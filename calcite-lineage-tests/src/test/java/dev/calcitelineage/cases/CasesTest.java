package dev.calcitelineage.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs each case in {@code src/test/resources/cases}, a topic a file. {@link Case} gives the
 * format.
 */
class CasesTest {
  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
      return files.sorted().toList();
    }
  }

  @TestFactory
  List<DynamicNode> lineageIsAsLabelled() throws IOException {
    List<DynamicNode> topics = new ArrayList<>();
    for (Path file : files()) {
      Stream<DynamicTest> tests =
          Case.parse(Files.readString(file)).stream()
              .map(
                  one ->
                      DynamicTest.dynamicTest(
                          one.name(),
                          () -> assertThat(Verdict.faults(one)).as(one.name()).isEmpty()));
      topics.add(DynamicContainer.dynamicContainer(file.getFileName().toString(), tests));
    }
    return topics;
  }
}
