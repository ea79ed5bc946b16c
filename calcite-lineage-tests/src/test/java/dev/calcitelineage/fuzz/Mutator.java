package dev.calcitelineage.fuzz;

import java.util.List;
import java.util.Random;

/** Edits SQL by whole tokens, which gets past the parser far more often than edits of bytes do. */
final class Mutator {
  private static final List<String> ODDITIES =
      List.of(
          "* ",
          ".* ",
          "() ",
          "''",
          "\"\"",
          "[]",
          "``",
          "NULL ",
          "DEFAULT ",
          "0 ",
          "-1 ",
          "99 ",
          "99999999999999999999 ",
          "1e999 ",
          "$0 ",
          "$9 ",
          "? ",
          ":",
          "@",
          "..",
          "${",
          "$(",
          "&",
          "%",
          "\\",
          "/*",
          "--",
          "\r",
          "\n",
          "\0",
          "\uFEFF",
          "\uD83D",
          "\u0130");

  private final List<List<String>> donors;

  Mutator(List<Sample> seeds) {
    donors = seeds.stream().map(Sample::tokens).filter(tokens -> !tokens.isEmpty()).toList();
  }

  Sample mutate(Sample sample, int edits, Random random) {
    List<String> tokens = sample.tokens();
    for (int i = 0; i < edits && !tokens.isEmpty(); i++) {
      edit(tokens, random);
    }
    return sample.with(tokens);
  }

  private void edit(List<String> tokens, Random random) {
    int at = random.nextInt(tokens.size());
    List<String> donor = random.nextInt(3) == 0 ? tokens : pick(donors, random);
    switch (random.nextInt(12)) {
      case 0 -> run(tokens, at, random).clear();
      case 1 -> tokens.addAll(at, List.copyOf(run(donor, random.nextInt(donor.size()), random)));
      case 2 -> tokens.set(at, pick(donor, random));
      case 3 -> tokens.set(at, pick(ODDITIES, random));
      case 4 -> tokens.add(at, pick(ODDITIES, random));
      case 5 -> item(tokens, at).clear();
      case 6 -> tokens.addAll(at, List.copyOf(item(tokens, at)));
      case 7 -> rename(tokens, at, random);
      default -> graft(tokens, at, donor, random);
    }
  }

  /** Puts another of the text's words in the place of a word, which makes cycles and clashes. */
  private static void rename(List<String> tokens, int at, Random random) {
    List<String> names = tokens.stream().filter(Mutator::isName).toList();
    for (int i = at; i < tokens.size(); i++) {
      if (isName(tokens.get(i))) {
        tokens.set(i, pick(names, random).strip() + " ");
        return;
      }
    }
  }

  private static boolean isName(String token) {
    return Character.isLowerCase(token.charAt(0));
  }

  /** Replaces what follows a token by what follows the same token somewhere else. */
  private void graft(List<String> tokens, int at, List<String> first, Random random) {
    String anchor = tokens.get(at).strip();
    List<String> donor = first;
    for (int tries = 0; tries < 8; tries++, donor = pick(donors, random)) {
      int offset = random.nextInt(donor.size());
      for (int i = 0; i < donor.size(); i++) {
        int from = (offset + i) % donor.size();
        if (donor.get(from).strip().equalsIgnoreCase(anchor)) {
          List<String> scion = List.copyOf(item(donor, from));
          item(tokens, at).clear();
          tokens.addAll(at, scion);
          return;
        }
      }
    }
  }

  /** A token and those after it, up to the comma, semicolon or bracket that ends them. */
  private static List<String> item(List<String> tokens, int from) {
    int depth = 0;
    int end = from + 1;
    for (; end < tokens.size(); end++) {
      char first = tokens.get(end).charAt(0);
      if (depth == 0 && ",;)".indexOf(first) >= 0) {
        break;
      }
      depth += first == '(' ? 1 : first == ')' ? -1 : 0;
    }
    return tokens.subList(from, end);
  }

  private static List<String> run(List<String> tokens, int from, Random random) {
    return tokens.subList(from, Math.min(tokens.size(), from + 1 + random.nextInt(6)));
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
