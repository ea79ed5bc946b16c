package dev.calcitelineage.cli.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;

/**
 * Writes named parts of the page's data, as {@code src/main/viewer/src/data/sections.ts} reads
 * them. Each is gzipped and in Base64, so no text in it can end its element.
 */
final class SectionWriter {
  private static final int BUFFER_SIZE = 1 << 16;

  private final OutputStream page;
  private final JsonMapper json = mapper().build();

  SectionWriter(OutputStream page) {
    this.page = page;
  }

  /** What writes a section's text. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  static JsonMapper.Builder mapper() {
    return JsonMapper.builder().serializationInclusion(JsonInclude.Include.NON_NULL);
  }

  /** Writes a value as JSON, without its null fields. Its text must be masked already. */
  void write(String name, Object value) throws IOException {
    pack(name, out -> json.writeValue(out, value));
  }

  void pack(String name, Content content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed, BUFFER_SIZE)) {
      content.writeTo(out);
    }
    page.write(
        ("<script type=\"application/gzip\" data-section=\"" + name + "\">").getBytes(UTF_8));
    page.write(Base64.getEncoder().encode(packed.toByteArray()));
    page.write("</script>\n".getBytes(UTF_8));
  }
}
