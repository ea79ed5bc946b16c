package dev.calcitelineage.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.io.ByteSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads a file or a stream as text, in a given character set or a detected one. */
final class TextDecoder {
  /** A whole file is held as bytes and as text, by several threads at once. */
  static final int MAX_BYTES = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);

  /**
   * A NUL within this many characters marks a file as binary. A later one is taken for data in a
   * dump.
   */
  private static final int HEAD = 8000;

  private static final int BLOCK = 1 << 16;
  private static final int STRETCH = 1 << 8;
  private static final int MAX_SAMPLE = 1 << 20;

  /** What some Windows and Oracle tools leave at the end of a file. */
  static final CharMatcher PADDING = CharMatcher.anyOf("\0\032");

  private TextDecoder() {}

  /** A text, and its character set if that was guessed. */
  record Decoded(String text, @Nullable Charset guess) {}

  static Decoded read(String name, ByteSource source, @Nullable Charset given) {
    try {
      checkSize(name, source.size());
      byte[] bytes = source.read();
      String text = new String(bytes, given != null ? given : UTF_8);
      if (given != null || isUtf8(bytes, text)) {
        return new Decoded(trimmed(name, text), null);
      }
      Charset detected = charset(new ByteArrayInputStream(bytes));
      return new Decoded(trimmed(name, new String(bytes, detected)), guess(detected));
    } catch (IOException e) {
      throw InputException.reading(name, e);
    }
  }

  /** Null for UTF-16 and UTF-32, which cannot be mistaken for anything else. */
  static @Nullable Charset guess(Charset detected) {
    return detected.name().startsWith("UTF-16") || detected.name().startsWith("UTF-32")
        ? null
        : detected;
  }

  /** The character set of a text of any size. */
  static Charset charset(InputStream in) throws IOException {
    byte[] sample = sample(in);
    return isUtf8(sample, new String(sample, UTF_8)) ? UTF_8 : CharsetDetector.detect(sample);
  }

  /**
   * The first stretches of a text that are not ASCII. The rest says nothing, and the detector reads
   * only the start of what it is given.
   */
  private static byte[] sample(InputStream in) throws IOException {
    ByteArrayOutputStream sample = new ByteArrayOutputStream();
    byte[] block = new byte[BLOCK];
    for (int length; (length = in.readNBytes(block, 0, BLOCK)) > 0; ) {
      for (int start = 0; start < length; start += STRETCH) {
        int end = Math.min(start + STRETCH, length);
        if (!isAscii(block, start, end)) {
          sample.write(block, start, end - start);
        }
        // The sample must not end inside a character.
        if (sample.size() >= (block[end - 1] >= 0 ? BLOCK : MAX_SAMPLE)) {
          return sample.toByteArray();
        }
      }
    }
    return sample.toByteArray();
  }

  static InputException binary(String name) {
    return new InputException(name + " is a binary file, not text");
  }

  static boolean isBinary(String text) {
    return text.lastIndexOf(0, HEAD) >= 0;
  }

  private static boolean isAscii(byte[] bytes, int start, int end) {
    for (int i = start; i < end; i++) {
      if (bytes[i] <= 0) {
        return false;
      }
    }
    return true;
  }

  private static void checkSize(String name, long size) {
    if (size > MAX_BYTES) {
      throw new InputException(
          name
              + " is larger than the limit of "
              + (MAX_BYTES >> 20)
              + " MiB (an eighth of the Java heap, at most 1 GiB) for a file that is held whole, as one that is watched is; dump the schema without its data");
    }
  }

  private static String trimmed(String name, String decoded) {
    String text = PADDING.trimTrailingFrom(decoded);
    if (isBinary(text)) {
      throw binary(name);
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** UTF-16 of Latin letters is well-formed UTF-8 too, but has a NUL in its first character. */
  private static boolean isUtf8(byte[] bytes, String decoded) {
    return (bytes.length < 2 || (bytes[0] == 0) == (bytes[1] == 0))
        && (decoded.indexOf('\uFFFD') < 0 || Utf8.isWellFormed(bytes));
  }
}
