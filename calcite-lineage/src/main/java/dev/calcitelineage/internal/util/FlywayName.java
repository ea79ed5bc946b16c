package dev.calcitelineage.internal.util;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The name of a file that Flyway applies. A repeatable one has an empty {@code version}. */
public record FlywayName(List<BigInteger> version) {
  /** It is compiled only once a file may be a migration. */
  private static final class Versioned {
    /** The description may be left out, but not after B: {@code B1.sql} is too common a name. */
    static final Pattern NAME = Pattern.compile("(?:V|B(?=.*__))(\\d[\\d._]*?)(?:__.*|\\.sql)");
  }

  /** Reads the last part of a path; null if Flyway would not apply that file. */
  public static @Nullable FlywayName of(String path) {
    String name = lastPart(path);
    if (name.startsWith("R__")) {
      return new FlywayName(List.of());
    }
    Matcher versioned =
        name.startsWith("V") || name.startsWith("B") ? Versioned.NAME.matcher(name) : null;
    return versioned == null || !versioned.matches()
        ? null
        : new FlywayName(
            Splitter.on(CharMatcher.anyOf("._"))
                .omitEmptyStrings()
                .splitToStream(versioned.group(1))
                .map(BigInteger::new)
                .toList());
  }

  /** The file's own name, in a path of any system. */
  public static String lastPart(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
