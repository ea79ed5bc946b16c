package dev.calcitelineage.cli;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Finds out whether statements failed because they are written in another dialect. */
final class DialectHint {
  private static final int SAMPLE_SIZE = 10;
  private static final int MAX_CHARACTERS = 100_000;

  /** If a chosen dialect fails on a smaller share than this, the statements are at fault. */
  private static final double SUSPICIOUS_SHARE = 0.05;

  private DialectHint() {}

  static boolean hasSyntaxError(StatementLineage statement) {
    List<Diagnostic> diagnostics = statement.diagnostics();
    for (int i = 0; i < diagnostics.size(); i++) {
      if (diagnostics.get(i).code() == Diagnostic.Code.SYNTAX) {
        return true;
      }
    }
    return false;
  }

  /** The advice, if other dialects read most of a sample of the failed statements. */
  static Optional<String> find(Analyzer analyzer, List<StatementLineage> failed, double share) {
    List<String> sample =
        failed.stream()
            .filter(DialectHint::hasSyntaxError)
            .map(StatementLineage::sql)
            .filter(sql -> !sql.isBlank() && sql.length() <= MAX_CHARACTERS)
            .limit(SAMPLE_SIZE)
            .toList();
    if (sample.isEmpty() || (share < SUSPICIOUS_SHARE && analyzer.dialect() != Dialect.ANSI)) {
      return Optional.empty();
    }
    long best = Math.max(sample.size() / 2, read(analyzer, analyzer.dialect(), sample)) + 1;
    List<String> winners = new ArrayList<>();
    for (Dialect dialect : EnumSet.complementOf(EnumSet.of(Dialect.ANSI, analyzer.dialect()))) {
      long read = read(analyzer, dialect, sample);
      if (read > best) {
        best = read;
        winners.clear();
      }
      if (read == best) {
        winners.add(dialect.toString());
      }
    }
    return winners.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "is --dialect "
                + analyzer.dialect()
                + " right? "
                + best
                + " of "
                + sample.size()
                + " failed statements that were tried again can be read with --dialect "
                + String.join(" or ", winners));
  }

  /** How many of the statements the dialect understands; skipping one does not count. */
  private static long read(Analyzer analyzer, Dialect dialect, List<String> sample) {
    Analyzer other = Analyzer.builder().from(analyzer).dialect(dialect).threads(1).build();
    return sample.stream()
        .map(sql -> other.analyze(List.of(Input.sql("sample", sql))).statements())
        .filter(found -> found.stream().noneMatch(DialectHint::hasSyntaxError))
        .filter(found -> found.stream().anyMatch(statement -> statement.status() != Status.IGNORED))
        .count();
  }
}
