package dev.calcitelineage.cli.viewer;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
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

  private static final Pattern DEFINITION = Pattern.compile("CREATE_.*(TABLE|VIEW).*");

  private static final String GAP = "(?:\\s++|--.*+|/\\*(?s:.*?)\\*/)*+";
  private static final String PART = "(?:\"[^\"]++\"|`[^`]++`|\\[[^]]++]|[\\p{L}\\p{N}_$#]++)";

  /** The results do not hold a trigger's name, so it is read from the head of its statement. */
  private static final Pattern HEAD =
      Pattern.compile(
          "(?i)\\b((?:EVENT\\s++)?TRIGGER|RULE|TASK|EVENT|PIPE|ALERT)\\b"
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
    ListMultimap<String, StatementLineage> byFile =
        Multimaps.index(report.statements(), StatementLineage::file);
    Set<StatementLineage> models = Sets.newIdentityHashSet();
    Multimaps.asMap(byFile).values().forEach(file -> modelAmong(file).ifPresent(models::add));
    List<PageAlias> aliases = new ArrayList<>();
    for (int unit = 0; unit < report.statements().size(); unit++) {
      StatementLineage statement = report.statements().get(unit);
      String name = statement.name();
      if (RUN_BY_DATABASE.matcher(statement.kind()).matches()) {
        trigger(statement, unit).ifPresent(aliases::add);
      } else if (name != null && !routines.contains(name)) {
        String kind = name.startsWith("model.") ? "Model" : "Statement";
        aliases.add(new PageAlias(Credentials.mask(name), kind, unit, null));
      } else if (models.contains(statement)) {
        model(statement, unit).ifPresent(aliases::add);
      }
    }
    return aliases;
  }

  private static Optional<PageAlias> trigger(StatementLineage statement, int unit) {
    Matcher head = HEAD.matcher(Credentials.mask(statement.sql()));
    if (!head.find()) {
      return Optional.empty();
    }
    String words = head.group(1);
    String kind = Ascii.toUpperCase(words.charAt(0)) + Ascii.toLowerCase(words.substring(1));
    return Optional.of(new PageAlias(QUOTES.removeFrom(head.group(2)), kind, unit, null));
  }

  /** A file's only definition, beside which hooks may stand, or a query that stands alone. */
  private static Optional<StatementLineage> modelAmong(List<StatementLineage> file) {
    List<StatementLineage> found =
        file.stream()
            .filter(
                each ->
                    DEFINITION.matcher(each.kind()).matches()
                        || (file.size() == 1 && each.kind().equals("SELECT")))
            .toList();
    return found.size() == 1 && found.get(0).outputs().size() == 1
        ? Optional.of(found.get(0))
        : Optional.empty();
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
