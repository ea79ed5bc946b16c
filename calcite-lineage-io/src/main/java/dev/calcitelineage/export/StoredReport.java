package dev.calcitelineage.export;

import com.google.common.base.Ascii;
import dev.calcitelineage.ingest.CatalogFile;
import dev.calcitelineage.ingest.DbtProject;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.internal.Internal;
import dev.calcitelineage.model.ReportSink;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A file that {@code analyze --format json} wrote, in the place of an analysis. */
@Internal
public record StoredReport(Path path) implements Consumer<ReportSink> {
  private static final int HEAD_BYTES = 256;

  /** A JSON object, perhaps after a byte-order mark; the NULs are those of UTF-16. */
  private static final Pattern JSON =
      Pattern.compile("[\\s\\x00\\xBB\\xBF\\xEF\\xFE\\xFF]*+\\{[\\s\\x00]*+\"");

  /** Whether the path is a JSON file that is neither a catalog nor dbt's manifest. */
  public static boolean isAt(Path path) {
    return isJson(path) && !CatalogFile.isAt(path) && !DbtProject.isAt(path);
  }

  @Override
  public void accept(ReportSink sink) {
    try (InputStream in = Files.newInputStream(path)) {
      JsonReportReader.read(in, sink);
    } catch (IOException e) {
      throw InputException.reading(path, e);
    }
  }

  private static boolean isJson(Path path) {
    if (!Files.isRegularFile(path)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(path)) {
      // An empty or broken report must not pass for SQL that defines nothing.
      return Ascii.toLowerCase(path.toString()).endsWith(".json")
          || JSON.matcher(new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1))
              .lookingAt();
    } catch (IOException e) {
      throw InputException.reading(path, e);
    }
  }
}
