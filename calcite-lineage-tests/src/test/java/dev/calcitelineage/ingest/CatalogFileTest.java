package dev.calcitelineage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.workspace.Context;
import dev.calcitelineage.workspace.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code catalog-1.json} is a stored file: it must never be changed to make a test pass. */
class CatalogFileTest {
  private static final Path SAMPLE = Samples.path("catalog-1.json");

  @TempDir Path folder;

  private static Schema schema() throws IOException {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(Samples.text("catalog-1.schema.json"));
  }

  private CatalogSnapshot read(String json) throws IOException {
    return CatalogFile.read(Files.writeString(folder.resolve("c.json"), json));
  }

  @Test
  void theStoredSampleOpensWhole() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CatalogFile.write(CatalogFile.read(SAMPLE), out);
    assertThat(out.toString(UTF_8)).isEqualTo(Files.readString(SAMPLE));
  }

  @Test
  void theSchemaTakesTheSampleAndEveryKindButNoViewWithoutAQuery() throws IOException {
    String sample = Files.readString(SAMPLE);
    for (CatalogObject.Kind kind : CatalogObject.Kind.values()) {
      String json = sample.replace("constraint", kind.toString());
      assertThat(schema().validate(json, InputFormat.JSON)).isEmpty();
    }
    assertThat(schema().validate(sample.replace("problem", "note"), InputFormat.JSON)).isNotEmpty();
  }

  @Test
  void objectsBecomeInputs() {
    List<Input> inputs = CatalogFile.read(SAMPLE).inputs("c", Context.DEFAULT);
    assertThat(inputs)
        .extracting(input -> input.getClass().getSimpleName() + " " + input.file())
        .containsExactly(
            "Table c#public.orders",
            "View c#public.large",
            "Table c#hr.pay",
            "Unreadable c#hr.pay",
            "Routine c#public.above",
            "Routine c#tools.public.one",
            "Script c#public.by_net");
    assertThat(inputs.get(1).context())
        .isEqualTo(new Context(Dialect.POSTGRES, "\"shop\"", List.of("\"public\""), null));
  }

  @Test
  void unknownFieldsAreSkipped() throws IOException {
    String json = Files.readString(SAMPLE).replace("\"kind\"", "\"later\": {\"a\": []}, \"kind\"");
    assertThat(read(json.replace("\"version\"", "\"later\": [{}], \"version\"")))
        .isEqualTo(CatalogFile.read(SAMPLE));
  }

  @Test
  void otherFilesGetTheirCause() throws IOException {
    String sample = Files.readString(SAMPLE);
    assertThatThrownBy(() -> read("")).hasMessageEndingWith("is empty");
    assertThatThrownBy(() -> read(sample.substring(0, 300)))
        .hasMessageContaining(": not valid JSON");
    assertThatThrownBy(() -> read("{\"version\": 2}"))
        .hasMessageContaining("a later calcite-lineage");
    assertThatThrownBy(() -> read("{\"version\": 1, \"statements\": []}"))
        .hasMessageContaining("is not a catalog file");
    assertThatThrownBy(() -> read("{\"nodes\": {}}")).hasMessageContaining("--dbt");
    assertThatThrownBy(() -> read(sample.replace("\"name\": \"large\",", "")))
        .hasMessageEndingWith("c.json:17: an object or column has no \"name\"");
  }
}
