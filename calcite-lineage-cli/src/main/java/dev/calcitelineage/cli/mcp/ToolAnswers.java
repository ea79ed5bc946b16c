package dev.calcitelineage.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import dev.calcitelineage.export.DiffText;
import dev.calcitelineage.export.Palette;
import dev.calcitelineage.export.TextReportWriter;
import dev.calcitelineage.export.TraceCsv;
import dev.calcitelineage.export.TraceText;
import dev.calcitelineage.impact.Diff;
import dev.calcitelineage.impact.Direction;
import dev.calcitelineage.impact.Node;
import dev.calcitelineage.impact.Question;
import dev.calcitelineage.impact.Snapshot;
import dev.calcitelineage.impact.Trace;
import dev.calcitelineage.ingest.InputException;
import dev.calcitelineage.internal.text.PrintableText;
import dev.calcitelineage.model.Report;
import dev.calcitelineage.model.Span;
import dev.calcitelineage.project.Declarations;
import dev.calcitelineage.workspace.Input;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The answer of each tool, as the text that a command would print. {@code tools.json} describes
 * their arguments.
 */
final class ToolAnswers {
  /**
   * The names of texts that are no file. Statements that are proposed run last, as a new migration
   * would.
   */
  private static final String ASKED = "(statement)";

  private static final String PROPOSED = "V999999999__proposed.sql";

  private final LiveWorkspace workspace;

  /** Kept so that its further pages cost nothing. */
  private @Nullable Answer last;

  /** {@code question} is the state of the files, the tool, and its arguments without the page. */
  private record Answer(List<Object> question, String text) {}

  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  ToolAnswers(LiveWorkspace workspace) {
    this.workspace = workspace;
  }

  /**
   * The whole answer, for arguments that fit the tool's schema.
   *
   * @throws InputException if they make no sense together
   */
  synchronized String answer(String tool, JsonNode arguments) {
    LiveWorkspace.State state = workspace.now();
    List<Object> question =
        List.of(state.stamps(), tool, arguments.<ObjectNode>deepCopy().without("page"));
    if (last == null || !last.question().equals(question)) {
      String text =
          switch (tool) {
            case "search" -> search(state, arguments.path("pattern").asText());
            case "trace" -> trace(state, arguments);
            case "statement" -> statement(state, arguments);
            case "change" -> change(state, arguments);
            default -> throw new IllegalArgumentException(tool);
          };
      last = new Answer(question, text);
    }
    return last.text();
  }

  private static String search(LiveWorkspace.State state, String pattern) {
    List<Node> found =
        state.graph().get().search(pattern.contains("*") ? pattern : "*" + pattern + "*");
    return found.stream()
        .map(
            node ->
                PrintableText.of(node.column() == null ? node.owner() : node.name())
                    + (node.unresolved() ? " (unresolved)" : ""))
        .collect(Collectors.joining("\n", "Names found: " + found.size() + "\n", ""));
  }

  private static String trace(LiveWorkspace.State state, JsonNode arguments) {
    String direction = arguments.path("direction").asText("both");
    Question question =
        new Question(
            Declarations.localName(arguments.path("name").asText(), state.analyzer()),
            direction.equals("both")
                ? EnumSet.allOf(Direction.class)
                : EnumSet.of(Direction.valueOf(Ascii.toUpperCase(direction))),
            arguments.path("depth").asInt(Question.UNLIMITED),
            arguments.path("direct_only").asBoolean(),
            arguments.has("to")
                ? Declarations.localName(arguments.path("to").asText(), state.analyzer())
                : null);
    Trace trace = state.graph().get().trace(question);
    return text(
        arguments.path("complete").asBoolean()
            ? out -> TraceCsv.write(trace, out)
            : out -> TraceText.write(trace, out, Palette.PLAIN));
  }

  private String statement(LiveWorkspace.State state, JsonNode arguments) {
    if (arguments.has("sql") == arguments.has("file")) {
      throw new InputException("give either sql or file");
    }
    String file = arguments.path("file").asText(ASKED);
    int line = arguments.path("line").asInt(0);
    Predicate<Span> atLine = span -> line == 0 || (span.line() <= line && line <= span.endLine());
    Report all =
        arguments.has("sql")
            ? workspace.supposing(
                state, Map.of(ASKED, arguments.path("sql").asText()), (report, supposed) -> report)
            : state.report();
    Report found =
        new Report(
            all.statements().stream()
                .filter(one -> isFile(one.file(), file) && atLine.test(one.span()))
                .toList(),
            all.routines().stream()
                .filter(one -> isFile(one.file(), file) && atLine.test(one.span()))
                .toList(),
            List.of());
    if (found.statements().isEmpty()) {
      throw new InputException(
          "there is no statement in " + file + (line == 0 ? "" : " at line " + line));
    }
    return text(
        out -> {
          TextReportWriter writer = new TextReportWriter(out, Palette.PLAIN);
          found.sendTo(writer);
          writer.finish();
        });
  }

  /** An assistant may know a file by its whole path, or by the end of it. */
  private static boolean isFile(String name, String asked) {
    return name.equals(asked)
        || name.endsWith(File.separator + asked)
        || asked.endsWith(File.separator + name);
  }

  private String change(LiveWorkspace.State before, JsonNode arguments) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (JsonNode file : arguments.path("files")) {
      String asked = file.path("file").asText();
      List<String> names =
          Streams.stream(before.inputs())
              .map(Input::file)
              .filter(name -> isFile(name, asked))
              .distinct()
              .toList();
      if (names.size() > 1 && !names.contains(asked)) {
        throw new InputException(asked + " may be any of " + names);
      }
      texts.put(names.size() == 1 ? names.get(0) : asked, file.path("text").asText());
    }
    if (arguments.has("sql")) {
      texts.put(PROPOSED, arguments.path("sql").asText());
    }
    if (texts.isEmpty()) {
      throw new InputException("give sql, files or both");
    }
    Iterable<Input> kept =
        Iterables.filter(before.inputs(), input -> !texts.containsKey(input.file()));
    Diff diff =
        workspace.supposing(
            before,
            texts,
            (report, supposed) ->
                Diff.between(
                    before.snapshot().get(),
                    Snapshot.collect(
                        report::sendTo,
                        before.analyzer().dialect(),
                        Iterables.concat(kept, supposed)),
                    before.exposed()));
    return text(out -> DiffText.write(diff, out, Palette.PLAIN));
  }

  private static String text(Content content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      content.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(StandardCharsets.UTF_8);
  }
}
