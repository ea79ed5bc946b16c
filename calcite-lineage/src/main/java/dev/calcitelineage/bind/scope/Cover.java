package dev.calcitelineage.bind.scope;

import com.google.common.collect.Lists;
import dev.calcitelineage.metadata.Interrupts;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Spells a {@link Text} out in a few strings that between them take every alternative. Each string
 * takes something new wherever it can, and otherwise the longest alternative, in which a join that
 * another piece needs is most likely to be.
 */
final class Cover {
  /** What the strings are made to show, in this order. */
  private enum Stage {
    /** Each piece, with choices by the same condition going the same way. */
    PIECES,
    /** The pieces that no such string has. */
    STRAY_PIECES,
    /** Each optional piece left out, which may leave the name of another table. */
    OMISSIONS
  }

  /** How many characters the operations of one string may give in all. */
  private static final long MAX_COMPUTED = 16L * Text.MAX_LENGTH;

  private final Text root;
  private final List<Text> nodes;
  private final Set<Text> seen = new HashSet<>();
  private final Map<Text, BitSet> taken = new HashMap<>();
  private final Map<String, Text.Variant> variants = new LinkedHashMap<>();

  Cover(Text root) {
    this.root = root;
    this.nodes = Lists.newArrayList(root.nodes());
  }

  List<Text.Variant> variants(int limit) {
    if (!root.hasAlternatives()) {
      return List.of(new Text.Variant(new Round(Stage.PIECES).render(), true));
    }
    for (Stage stage : Stage.values()) {
      while (variants.size() < limit) {
        Interrupts.check();
        Round round = new Round(stage);
        if (!round.choose() && !variants.isEmpty()) {
          break;
        }
        String text = round.render();
        variants.putIfAbsent(text, new Text.Variant(text, stage != Stage.OMISSIONS));
      }
    }
    return List.copyOf(variants.values());
  }

  /** The making of one string. */
  private final class Round {
    private final Stage stage;

    /** The nodes with something new at or below them. */
    private final Set<Text> fresh = new HashSet<>();

    private final Set<Text> used = new HashSet<>();
    private final Map<Text, Integer> picks = new HashMap<>();
    private final Map<String, Integer> armOfCondition = new HashMap<>();
    private final Map<Text, String> computed = new HashMap<>();

    Round(Stage stage) {
      this.stage = stage;
    }

    private boolean isNew(Text node, int index) {
      if (!(node.form instanceof Text.Choice)) {
        return false;
      }
      if (stage == Stage.OMISSIONS) {
        return !taken.containsKey(node) || !taken.get(node).get(index);
      }
      Text part = node.parts.get(index);
      return part.length > 0 && !seen.contains(part);
    }

    /** Decides each choice on the way; true if something new was taken. */
    boolean choose() {
      for (Text node : nodes) {
        for (int i = 0; i < node.parts.size(); i++) {
          if (isNew(node, i) || fresh.contains(node.parts.get(i))) {
            fresh.add(node);
          }
        }
      }
      boolean news = false;
      // Choices that have something new decide their conditions first.
      for (Deque<Text> open = new ArrayDeque<>(List.of(root)); !open.isEmpty(); ) {
        Text node = open.pop();
        List<Text> parts = used.add(node) ? node.parts : List.of();
        if (!parts.isEmpty() && node.form instanceof Text.Choice choice) {
          int pick = pick(node, choice);
          news |= isNew(node, pick);
          picks.put(node, pick);
          parts = List.of(parts.get(pick));
        }
        for (Text part : parts) {
          if (fresh.contains(part)) {
            open.addFirst(part);
          } else {
            open.addLast(part);
          }
        }
      }
      seen.addAll(used);
      picks.forEach((node, pick) -> taken.computeIfAbsent(node, key -> new BitSet()).set(pick));
      return news;
    }

    private int pick(Text node, Text.Choice choice) {
      Integer arm = armOfCondition.get(choice.condition());
      if (arm != null && !(stage == Stage.STRAY_PIECES && fresh.contains(node))) {
        int index = choice.arms().indexOf(arm);
        return index >= 0 ? index : node.parts.size() - 1;
      }
      Comparator<Integer> better =
          Comparator.<Integer, Boolean>comparing(i -> isNew(node, i))
              .thenComparing(i -> fresh.contains(node.parts.get(i)))
              .thenComparingLong(i -> node.parts.get(i).length);
      int best = IntStream.range(0, node.parts.size()).boxed().max(better).orElseThrow();
      if (choice.condition() != null) {
        armOfCondition.put(choice.condition(), choice.arms().get(best));
      }
      return best;
    }

    String render() {
      long total = 0;
      for (Text node : nodes) {
        if (node.form instanceof Text.Computed call && (used.isEmpty() || used.contains(node))) {
          String text = call.operation().apply(node.parts.stream().map(this::spell).toList());
          total += text.length();
          if (text.length() > Text.MAX_LENGTH || total > MAX_COMPUTED) {
            return Text.TOO_LONG;
          }
          computed.put(node, text);
        }
      }
      return spell(root);
    }

    private String spell(Text whole) {
      StringBuilder text = new StringBuilder();
      for (Deque<Text> open = new ArrayDeque<>(List.of(whole)); !open.isEmpty(); ) {
        Text node = open.pop();
        if (node.form instanceof Text.Constant constant) {
          text.append(constant.text());
        } else if (node.form instanceof Text.Computed) {
          text.append(computed.get(node));
        } else if (node.form instanceof Text.Choice) {
          open.push(node.parts.get(Objects.requireNonNull(picks.get(node))));
        } else {
          Lists.reverse(node.parts).forEach(open::push);
        }
        if (text.length() > Text.MAX_LENGTH) {
          return Text.TOO_LONG;
        }
      }
      return text.toString();
    }
  }
}
