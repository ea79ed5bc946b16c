package dev.calcitelineage.cli;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A way to write an answer. */
enum Format {
  TEXT,
  JSON(".json"),
  CSV(".csv"),
  OPENLINEAGE,
  MERMAID(".mmd", ".mermaid"),
  DOT(".dot", ".gv"),
  HTML(".html", ".htm");

  private final ImmutableList<String> suffixes;

  Format(String... suffixes) {
    this.suffixes = ImmutableList.copyOf(suffixes);
  }

  /**
   * The format that {@code --format} names; failing that, the one that the file's name suggests;
   * failing that, text.
   *
   * @param offered the formats of the command
   */
  static Format choose(@Nullable String name, @Nullable Path file, Set<Format> offered) {
    for (Format format : offered) {
      if (name == null ? format.suits(file) : format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    if (name != null) {
      throw new CommandException("unknown format '" + name + "'; choose one of " + offered);
    }
    return TEXT;
  }

  /** The format that an option needs, unless {@code --format} names another. */
  Format impliedBy(String option, @Nullable String name) {
    if (name != null && !name().equalsIgnoreCase(name)) {
      throw new CommandException(option + " goes with --format " + this + ", not " + name);
    }
    return this;
  }

  private boolean suits(@Nullable Path file) {
    return file != null && suffixes.stream().anyMatch(Ascii.toLowerCase(file.toString())::endsWith);
  }

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
