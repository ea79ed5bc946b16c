package dev.calcitelineage.export.openlineage;

import dev.calcitelineage.export.Credentials;
import io.openlineage.client.utils.DatasetIdentifier;
import io.openlineage.client.utils.filesystem.FilesystemDatasetUtils;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How datasets and jobs are named.
 *
 * @param namespace where the tables are, such as {@code postgres://db.example.com:5432} or {@code
 *     bigquery}
 * @param jobNamespace the namespace of the jobs
 */
public record Naming(String namespace, String jobNamespace) {
  private static final Pattern URL =
      Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*)://([^/?]*)([^?]*).*", Pattern.DOTALL);
  private static final Pattern PATH =
      Pattern.compile("(?:\\.{0,2}[/\\\\]|[a-zA-Z]:[/\\\\]).*", Pattern.DOTALL);

  public Naming {
    namespace = Credentials.mask(namespace);
    jobNamespace = Credentials.mask(jobNamespace);
  }

  /** Tables and jobs in one namespace. */
  public static Naming of(String namespace) {
    return new Naming(namespace, namespace);
  }

  /** A location has the namespace of its store, as in {@code s3://bucket}, or {@code file}. */
  DatasetIdentifier dataset(String name) {
    String masked = Credentials.mask(name);
    Matcher url = URL.matcher(masked);
    if (url.matches()) {
      // What follows a question mark, and a password before the host, are access and not identity.
      String authority = url.group(2).replaceFirst("^.*:.*@", "");
      try {
        String path = url.group(3).isEmpty() ? "/" : url.group(3);
        return FilesystemDatasetUtils.fromLocation(
            new URI(
                url.group(1).toLowerCase(Locale.ROOT),
                authority.isEmpty() ? null : authority,
                path,
                null,
                null));
      } catch (URISyntaxException e) {
        return new DatasetIdentifier(masked, namespace);
      }
    }
    return new DatasetIdentifier(masked, PATH.matcher(masked).matches() ? "file" : namespace);
  }
}
