package dev.calcitelineage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Lets a test search an HTML page, whose bytes show nothing of its data. */
final class PageText {
  private static final Pattern SECTION = Pattern.compile("(?<=data-section=\"\\w{1,40}\">)[^<]+");

  private PageText() {}

  /** The page with each section's text in place of its packed form. */
  static String unpacked(String page) {
    return SECTION.matcher(page).replaceAll(each -> Matcher.quoteReplacement(unpack(each.group())));
  }

  private static String unpack(String section) {
    try (InputStream in =
        new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(section)))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
