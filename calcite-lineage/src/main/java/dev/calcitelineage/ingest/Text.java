package dev.calcitelineage.ingest;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.UniversalDetector;

/** Bytes to text. */
final class Text {
  /** A whole file is held as bytes and as text, by several threads at once. */
  static final int MAX_BYTES = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);

  /** How far a NUL marks a file as binary. Further on it is data in a dump. */
  private static final int HEAD = 8000;

  /** What some Windows and Oracle tools leave at the end of a file. */
  private static final CharMatcher PADDING = CharMatcher.anyOf("\0\032");

  private Text() {}

  static String read(Path file) {
    try {
      if (!Files.isRegularFile(file)) {
        try (InputStream pipe = Files.newInputStream(file)) {
          return read(file.toString(), pipe);
        }
      }
      checkSize(file.toString(), Files.size(file));
      return decode(file.toString(), Files.readAllBytes(file));
    } catch (IOException e) {
      throw InputException.reading(file, e);
    }
  }

  static String read(String name, InputStream in) {
    try {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      checkSize(name, bytes.length);
      return decode(name, bytes);
    } catch (IOException e) {
      throw InputException.reading(name, e);
    }
  }

  private static void checkSize(String name, long size) {
    if (size > MAX_BYTES) {
      throw new InputException(
          name
              + " is larger than the limit of "
              + (MAX_BYTES >> 20)
              + " MiB (an eighth of the Java heap, at most 1 GiB); split it, or dump the schema without its data");
    }
  }

  private static String decode(String name, byte[] bytes) {
    String text = PADDING.trimTrailingFrom(new String(bytes, charset(bytes)));
    if (text.lastIndexOf(0, HEAD) >= 0) {
      throw new InputException(name + " is a binary file, not text");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /**
   * The detector is asked only about what is not plainly Unicode: it is thirty times as slow on
   * UTF-8, and knows UTF-16 only by its byte-order mark.
   */
  private static Charset charset(byte[] bytes) {
    if (bytes.length > 1 && (bytes[0] == 0) != (bytes[1] == 0)) {
      return bytes[0] == 0 ? UTF_16BE : UTF_16LE;
    }
    if (Utf8.isWellFormed(bytes)) {
      return UTF_8;
    }
    UniversalDetector detector = new UniversalDetector();
    detector.handleData(bytes);
    detector.dataEnd();
    String name = detector.getDetectedCharset();
    return Charset.forName(name != null && Charset.isSupported(name) ? name : "windows-1252");
  }
}
