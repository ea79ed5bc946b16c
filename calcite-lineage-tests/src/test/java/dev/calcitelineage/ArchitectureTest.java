package dev.calcitelineage;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Dependencies run one way. */
class ArchitectureTest {
  private static final String BASE = "dev.calcitelineage.";

  /** Each, with its sub-packages, may use only those before it. */
  private static final List<String> ORDER =
      List.of(
          "model",
          "dialect",
          "syntax",
          "metadata",
          "catalog",
          "bind",
          "planner",
          "rule",
          "bundle",
          "workspace",
          "impact",
          "ingest",
          "export",
          "cli");

  private static final String[] EMBEDDING =
      packages(List.of("metadata.host", "planner", "rule", "bundle"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.calcitelineage");

  private static String[] packages(List<String> names) {
    return names.stream().map(name -> BASE + name + "..").toArray(String[]::new);
  }

  @Test
  void everyPackageHasItsPlace() {
    noClasses().should().resideOutsideOfPackages(packages(ORDER)).check(CLASSES);
  }

  @Test
  void aPackageUsesOnlyThoseBeforeIt() {
    for (int i = 1; i < ORDER.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(ORDER.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(BASE + ORDER.get(i) + "..")
          .check(CLASSES);
    }
  }

  @Test
  void theSyntaxTreeAndTheModelKnowNothingOfCalcite() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of("model", "dialect", "syntax")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(CLASSES);
  }

  /** Loading it would lengthen every start of the command line. */
  @Test
  void analysingSqlTextNeedsNoEmbedding() {
    noClasses()
        .that()
        .resideOutsideOfPackages(EMBEDDING)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(EMBEDDING)
        .check(CLASSES);
  }
}
