package dev.calcitelineage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** The files beside these tests. */
public final class Samples {
  private Samples() {}

  public static Path path(String name) {
    try {
      return Path.of(Resources.getResource(Samples.class, name).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String text(String name) throws IOException {
    return Resources.toString(Resources.getResource(Samples.class, name), UTF_8);
  }
}
