package dev.calcitelineage.cli;

import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.export.Palette;
import dev.calcitelineage.export.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/**
 * The streams of the process.
 *
 * @param out standard output, which has no buffer and, unlike {@code System.out}, throws on failure
 * @param colour whether a terminal may be written to in colour
 */
record Console(
    OutputStream out,
    PrintWriter err,
    boolean outIsTerminal,
    boolean errIsTerminal,
    boolean colour) {

  /** Java cannot tell whether a single stream is a terminal, so the launcher says. */
  static Console ofProcess() {
    String noColour = System.getenv("NO_COLOR");
    return new Console(
        new FileOutputStream(FileDescriptor.out),
        new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true),
        Boolean.getBoolean("calcitelineage.terminal.out"),
        Boolean.getBoolean("calcitelineage.terminal.err"),
        (noColour == null || noColour.isEmpty()) && !"dumb".equals(System.getenv("TERM")));
  }

  Palette outPalette() {
    return outIsTerminal && colour ? Palette.COLOUR : Palette.PLAIN;
  }

  Palette errPalette() {
    return errIsTerminal && colour ? Palette.COLOUR : Palette.PLAIN;
  }

  /** Tells the user something, on standard error. */
  void say(String message) {
    err.println("calcite-lineage: " + Printable.lines(Credentials.mask(message)));
  }
}
