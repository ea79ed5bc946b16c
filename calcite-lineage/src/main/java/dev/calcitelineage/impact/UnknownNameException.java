package dev.calcitelineage.impact;

import com.google.common.collect.ImmutableList;
import java.util.List;

/** A name to trace that fits nothing, or several tables. The message is fit for users. */
public final class UnknownNameException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final ImmutableList<String> suggestions;

  UnknownNameException(String problem, List<String> suggestions) {
    super(
        suggestions.isEmpty()
            ? problem
            : problem + "; did you mean " + String.join(" or ", suggestions) + "?");
    this.suggestions = ImmutableList.copyOf(suggestions);
  }

  /** The nearest names, best first. */
  public List<String> suggestions() {
    return suggestions;
  }
}
