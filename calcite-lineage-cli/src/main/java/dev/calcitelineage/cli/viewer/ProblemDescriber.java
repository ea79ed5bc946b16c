package dev.calcitelineage.cli.viewer;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.calcitelineage.cli.viewer.PageData.Problem;
import dev.calcitelineage.export.Credentials;
import dev.calcitelineage.model.Call;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.TableInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the cause, the candidates and the cure of each thing that was not resolved. */
final class ProblemDescriber {
  private static final Problem OPAQUE =
      new Problem(
          "Opaque routine",
          "Its body is not SQL or could not be read, so each argument is assumed to feed each column.",
          List.of(),
          "Give it a SQL body in the inputs that reads the same tables.");

  /** The diagnostic of a call whose name was found. Only it tells that, and what the name meant. */
  private static final Pattern MISFIT =
      Pattern.compile(
          "no [^']+ '(.+)' takes the ((\\d+) arguments?) given; check the call against (.+)");

  /** What follows each signature in that diagnostic. */
  private static final Splitter PLACE =
      Splitter.onPattern("(?<=\\)) at .*?:\\d+(, | |$)").omitEmptyStrings();

  /** By a call's name and its number of arguments. */
  private final Map<Map.Entry<String, Integer>, Problem> misfits = new HashMap<>();

  private final ListMultimap<String, TableInfo> tablesByLastPart;
  private final ListMultimap<String, RoutineLineage> routinesByLastPart;

  ProblemDescriber(Report report) {
    tablesByLastPart = Multimaps.index(report.tables(), table -> lastPart(table.name()));
    routinesByLastPart = Multimaps.index(report.routines(), routine -> lastPart(routine.name()));
    report.statements().forEach(statement -> statement.diagnostics().forEach(this::noteIfMisfit));
    Iterables.concat(report.routines(), report.variants())
        .forEach(routine -> routine.diagnostics().forEach(this::noteIfMisfit));
  }

  private void noteIfMisfit(Diagnostic diagnostic) {
    Matcher parts = MISFIT.matcher(diagnostic.message());
    if (diagnostic.code() == Diagnostic.Code.UNKNOWN_ROUTINE && parts.matches()) {
      misfits.putIfAbsent(
          Map.entry(parts.group(1), Integer.valueOf(parts.group(3))),
          new Problem(
              "Wrong arguments",
              "The routine exists, but none of its signatures takes the "
                  + parts.group(2)
                  + " given, by number or by name.",
              PLACE.splitToList(Credentials.mask(parts.group(4))),
              "Change the call to fit one of these signatures, or add an overload that takes its arguments."));
    }
  }

  private Problem notFound(Call call) {
    Problem misfit = misfits.get(Map.entry(call.routine(), call.arguments().size()));
    return misfit != null
        ? misfit
        : new Problem(
            "Missing routine",
            "No routine in the inputs fits this name and these arguments.",
            routinesByLastPart.get(lastPart(call.routine())).stream()
                .map(ProblemDescriber::signature)
                .toList(),
            "Add its definition to the inputs. If it is in another schema, set --search-path.");
  }

  Problem missingTable(String name) {
    return new Problem(
        "Missing table",
        "No input defines this table. Its columns are known only by the names that the SQL uses.",
        tablesByLastPart.get(lastPart(name)).stream().map(TableInfo::name).toList(),
        "Add its CREATE statement or a catalog to the inputs. If it is in another schema, set --search-path.");
  }

  Problem ambiguousOwner(List<String> candidates) {
    return new Problem(
        "Ambiguous table",
        "More than one table in the query could own these columns.",
        candidates,
        "Qualify the columns with their table, or add the tables' definitions to the inputs.");
  }

  /** Null for a call that was resolved. */
  @Nullable Problem of(Call call) {
    return switch (call.resolution()) {
      case RESOLVED -> null;
      case NOT_FOUND -> notFound(call);
      case AMBIGUOUS ->
          new Problem(
              "Ambiguous routine",
              "More than one routine fits this call, so none of their bodies was followed.",
              call.candidates(),
              "Cast or name the arguments so that one fits, or leave the other definitions out of the inputs.");
      case OPAQUE -> OPAQUE;
      case DISABLED ->
          new Problem(
              "Routine not followed",
              "Table functions were switched off for this run.",
              List.of(),
              "Run again without --no-table-functions.");
    };
  }

  /** Null for a routine whose body was followed. */
  @Nullable Problem of(RoutineLineage routine) {
    return switch (routine.status()) {
      case OPAQUE, ERROR -> OPAQUE;
      case PENDING, ANALYZED, PARTIALLY_ANALYZED -> null;
    };
  }

  private static String signature(RoutineLineage routine) {
    return routine.parameters().stream()
        .map(parameter -> (parameter.name() + " " + parameter.type()).strip())
        .collect(Collectors.joining(", ", routine.name() + "(", ")"));
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}
