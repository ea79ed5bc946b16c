package dev.calcitelineage.spark;

import dev.calcitelineage.dialect.Dialect;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * One script before both sides. Spark takes the statements one by one, and the product then reads
 * those that Spark accepted, so that both have the same catalog.
 */
final class Hearing {
  private final LocalSpark spark = new LocalSpark();
  private final List<String> accepted = new ArrayList<>();
  private final Map<Integer, Ruling> rulings = new HashMap<>();
  private final Tally tally;

  Hearing(Tally tally) {
    this.tally = tally;
  }

  LocalSpark spark() {
    return spark;
  }

  /** Adds a statement to the script, unless Spark refuses it. */
  void add(String sql) throws AnalysisException {
    LogicalPlan plan = spark.accept(sql);
    if (plan != null) {
      spark.define(sql, plan);
      try {
        rulings.put(accepted.size(), Ruling.of(plan));
      } catch (NotJudged e) {
        tally.count("not judged: " + e.getMessage());
      }
    }
    accepted.add(sql);
  }

  /** Compares the two sides. The product reads each statement as {@code edit} gives it. */
  void close(UnaryOperator<String> edit) {
    StringBuilder script = new StringBuilder();
    NavigableMap<Integer, Integer> byLine = new TreeMap<>();
    int line = 1;
    for (int i = 0; i < accepted.size(); i++) {
      String text = edit.apply(accepted.get(i)) + "\n;\n";
      byLine.put(line, i);
      script.append(text);
      line += (int) text.lines().count();
    }
    for (StatementLineage statement : analyze(script.toString())) {
      Ruling ruling = rulings.remove(byLine.floorEntry(statement.span().line()).getValue());
      if (ruling != null) {
        tally.add(statement, ruling);
      }
    }
    rulings
        .keySet()
        .forEach(lost -> tally.differences().add("not reported: " + accepted.get(lost)));
  }

  /** The statements keep their literals, since their text may be given to Spark. */
  static List<StatementLineage> analyze(String script) {
    return Analyzer.builder()
        .dialect(Dialect.SPARK)
        .literals(true)
        .build()
        .analyze(List.of(Input.sql("script.sql", script)))
        .statements();
  }
}
