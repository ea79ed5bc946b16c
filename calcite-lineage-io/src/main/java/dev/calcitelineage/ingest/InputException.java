package dev.calcitelineage.ingest;

import dev.calcitelineage.internal.Internal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** An input that cannot be used at all. The message names it and the cause, in words for users. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A file could not be read. */
  @Internal
  public static InputException reading(Object file, IOException failure) {
    return new InputException("cannot read " + file + ": " + reason(failure), failure);
  }

  /**
   * Why a file could not be used. The JDK gives only the path as the message of its commonest
   * failures.
   */
  @Internal
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason = failure instanceof FileSystemException f ? f.getReason() : failure.getMessage();
    return reason == null ? failure.toString() : reason;
  }
}
