package dev.calcitelineage.cli.viewer;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.io.Files;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.StatementLineage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the names that people search for and that no table or routine has. */
final class AliasFinder {
  /** The statements that define code which the database runs by itself. */
  private static final Pattern RUN_BY_DATABASE =
      Pattern.compile("CREATE_(TRIGGER|RULE|TASK|EVENT|PIPE|ALERT)");

  private static final Pattern MODEL = Pattern.compile("SELECT|CREATE_.*(TABLE|VIEW).*");

  private static final String GAP = "(?:\\s++|--.*+|/\\*(?s:.*?)\\*/)*+";
  private static final String PART = "(?:\"[^\"]++\"|`[^`]++`|\\[[^]]++]|[\\p{L}\\p{N}_$#]++)";

  /** The results do not hold a trigger's name, so it is read from the head of its statement. */
  private static final Pattern HEAD =
      Pattern.compile(
          "(?i)\\b(?:TRIGGER|RULE|TASK|EVENT|PIPE|ALERT)\\b"
              + GAP
              + "(?:IF\\s++NOT\\s++EXISTS\\b"
              + GAP
              + ")?("
              + PART
              + "(?:\\."
              + PART
              + ")*+)");

  private static final CharMatcher QUOTES = CharMatcher.anyOf("\"`[]");

  /**
   * Another name for a statement, or for the table that it defines.
   *
   * @param unit the statement's position
   * @param table the table that the name stands for, if any
   */
  record PageAlias(String name, String kind, int unit, @Nullable String table) {}

  private AliasFinder() {}

  static List<PageAlias> of(Report report) {
    Set<String> routines =
        report.routines().stream().map(RoutineLineage::name).collect(Collectors.toSet());
    Multiset<String> modelsByFile = HashMultiset.create();
    report.statements().stream()
        .filter(AliasFinder::mayBeModel)
        .forEach(statement -> modelsByFile.add(statement.file()));
    List<PageAlias> aliases = new ArrayList<>();
    for (int unit = 0; unit < report.statements().size(); unit++) {
      StatementLineage statement = report.statements().get(unit);
      String name = statement.name();
      if (RUN_BY_DATABASE.matcher(statement.kind()).matches()) {
        trigger(statement, unit).ifPresent(aliases::add);
      } else if (name != null && !routines.contains(name)) {
        String kind = name.startsWith("model.") ? "Model" : "Statement";
        aliases.add(new PageAlias(Credentials.mask(name), kind, unit, null));
      } else if (mayBeModel(statement) && modelsByFile.count(statement.file()) == 1) {
        model(statement, unit).ifPresent(aliases::add);
      }
    }
    return aliases;
  }

  private static Optional<PageAlias> trigger(StatementLineage statement, int unit) {
    Matcher head = HEAD.matcher(Credentials.mask(statement.sql()));
    String word = statement.kind().substring("CREATE_".length());
    String kind = word.charAt(0) + Ascii.toLowerCase(word.substring(1));
    return head.find()
        ? Optional.of(new PageAlias(QUOTES.removeFrom(head.group(1)), kind, unit, null))
        : Optional.empty();
  }

  private static boolean mayBeModel(StatementLineage statement) {
    return statement.outputs().size() == 1 && MODEL.matcher(statement.kind()).matches();
  }

  /**
   * The query or definition that a file holds alone goes by the file's name, as a dbt model does.
   * An ephemeral model has no table, and an alias gives a model's table another name.
   */
  private static Optional<PageAlias> model(StatementLineage statement, int unit) {
    String table = statement.outputs().get(0).target();
    String name = Files.getNameWithoutExtension(Credentials.mask(statement.file()));
    if (table == null) {
      return Optional.of(new PageAlias(name, "Query", unit, null));
    }
    return Ascii.toLowerCase("." + table).endsWith(Ascii.toLowerCase("." + name))
        ? Optional.empty()
        : Optional.of(new PageAlias(name, "Definition", unit, Credentials.mask(table)));
  }
}
