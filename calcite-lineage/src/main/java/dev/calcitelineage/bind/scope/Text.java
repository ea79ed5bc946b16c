package dev.calcitelineage.bind.scope;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a string: constants, holes for what is not known, and alternatives. It is a
 * graph, so that a run of optional pieces costs their number and not their combinations.
 */
public final class Text {
  /** Encloses the label of a hole. The parser takes it for a letter. */
  public static final char HOLE = '\uFFFC';

  /** What a variable holds before its first assignment. */
  public static final Text UNSET = constant("");

  /** A string built by more steps than this, or longer than this, counts as not known. */
  private static final int MAX_DEPTH = 1000;

  private static final int MAX_LENGTH = 4_000_000;

  private final @Nullable String constant;
  private final List<Text> parts;

  /** Null for alternatives. */
  private final @Nullable Function<List<String>, String> operation;

  private final int depth;
  private final boolean known;

  private Text(
      @Nullable String constant,
      List<Text> parts,
      @Nullable Function<List<String>, String> operation) {
    this.constant = constant;
    this.parts = parts;
    this.operation = operation;
    int deepest = 0;
    boolean anyKnown = constant != null && !isHole(constant);
    for (Text part : parts) {
      deepest = Math.max(deepest, part.depth + 1);
      anyKnown |= part.known;
    }
    this.depth = deepest;
    this.known = anyKnown;
  }

  public static Text constant(String text) {
    return new Text(text, List.of(), null);
  }

  /** An unknown piece; {@code label} is cut down to what a name may hold. */
  public static Text hole(String label) {
    StringBuilder name = new StringBuilder().append(HOLE);
    for (int i = 0; i < label.length() && name.length() < 64; i++) {
      char c = label.charAt(i);
      if (Character.isLetterOrDigit(c) || c == '_' || (c == '.' && name.length() > 1)) {
        name.append(c == '.' ? '_' : c);
      }
    }
    return constant(name.append(HOLE).toString());
  }

  /** Whether the text is one hole and nothing else. */
  public static boolean isHole(String text) {
    return text.length() > 1
        && text.charAt(0) == HOLE
        && text.indexOf(HOLE, 1) == text.length() - 1;
  }

  /** The text with each hole in braces, for a report. */
  public static String display(String text) {
    return text.indexOf(HOLE) < 0
        ? text
        : text.replaceAll(HOLE + "([^" + HOLE + "]*)" + HOLE, "{$1}");
  }

  public static Text of(Variable variable) {
    Text text = variable.text();
    return text != null ? text : hole(variable.name().name());
  }

  public static Text anyOf(List<Text> alternatives) {
    List<Text> distinct = List.copyOf(new LinkedHashSet<>(alternatives));
    return distinct.size() == 1 ? distinct.get(0) : limited(new Text(null, distinct, null));
  }

  /** The result of an operation on one alternative of each operand. */
  public static Text apply(List<Text> operands, Function<List<String>, String> operation) {
    List<String> constants = new ArrayList<>(operands.size());
    for (Text operand : operands) {
      if (operand.constant == null) {
        return limited(new Text(null, operands, operation));
      }
      constants.add(operand.constant);
    }
    return constant(limited(operation.apply(constants)));
  }

  private static Text limited(Text text) {
    return text.depth > MAX_DEPTH ? hole("text") : text;
  }

  private static String limited(String text) {
    return text.length() > MAX_LENGTH ? HOLE + "text" + HOLE : text;
  }

  /** Whether any piece of it is a constant. */
  public boolean isPartlyKnown() {
    return known;
  }

  public boolean hasAlternatives() {
    return constant == null;
  }

  /**
   * Up to {@code limit} strings, in which every alternative occurs at least once if that is enough.
   */
  public List<String> cover(int limit) {
    Set<Text> covered = new HashSet<>();
    Set<String> strings = new LinkedHashSet<>();
    for (int round = 0; round < limit; round++) {
      Map<Text, Boolean> fresh = new HashMap<>();
      if (!isFresh(covered, fresh)) {
        break;
      }
      strings.add(render(covered, fresh, new HashMap<>()));
    }
    return List.copyOf(strings);
  }

  /** Whether some piece has not been in any string yet. */
  private boolean isFresh(Set<Text> covered, Map<Text, Boolean> fresh) {
    Boolean answer = fresh.get(this);
    if (answer == null) {
      answer = !covered.contains(this);
      for (Text part : parts) {
        answer |= part.isFresh(covered, fresh);
      }
      fresh.put(this, answer);
    }
    return answer;
  }

  private String render(Set<Text> covered, Map<Text, Boolean> fresh, Map<Text, String> rendered) {
    covered.add(this);
    String text = constant != null ? constant : rendered.get(this);
    if (text != null) {
      return text;
    }
    if (operation == null) {
      // The last alternative has the most appended, so the first round takes all optional pieces.
      Text chosen = parts.get(0);
      for (Text part : parts) {
        chosen = fresh.getOrDefault(part, false) ? part : chosen;
      }
      text = chosen.render(covered, fresh, rendered);
    } else {
      List<String> operands = new ArrayList<>(parts.size());
      for (Text part : parts) {
        operands.add(part.render(covered, fresh, rendered));
      }
      text = limited(operation.apply(operands));
    }
    rendered.put(this, text);
    return text;
  }
}
