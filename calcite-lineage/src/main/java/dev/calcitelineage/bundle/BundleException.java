package dev.calcitelineage.bundle;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Bundles were not installed, upgraded or removed. The message names them and the cause. */
public final class BundleException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ImmutableList<String> remainingTables;

  BundleException(String message) {
    this(message, null, List.of());
  }

  BundleException(String message, @Nullable Throwable cause, List<String> remainingTables) {
    super(message, cause);
    this.remainingTables = ImmutableList.copyOf(remainingTables);
  }

  /**
   * Runs a bundle's own code, and blames the bundle for any failure, such as a class that it lacks.
   */
  static <T> T blaming(String bundle, String doing, Supplier<T> work) {
    try {
      return Objects.requireNonNull(work.get(), "the result is null");
    } catch (BundleException e) {
      throw e;
    } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
      throw new BundleException(
          "bundle " + bundle + ", " + doing + ": " + describe(e), e, List.of());
    }
  }

  static String describe(Throwable failure) {
    // The message of an Error is often a bare class name.
    String message = failure instanceof Error ? null : failure.getMessage();
    return Objects.requireNonNullElse(message, failure.toString());
  }

  /** The tables of the failed call that the host's schema would not give up; nearly always none. */
  public List<String> remainingTables() {
    return remainingTables;
  }
}
