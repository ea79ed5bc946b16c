package dev.calcitelineage.internal.bind.findings;

import com.google.common.base.CharMatcher;
import dev.calcitelineage.internal.catalog.Document;
import dev.calcitelineage.internal.syntax.RenderedText;
import dev.calcitelineage.internal.syntax.tree.Statement;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.model.RoutineLineage;
import dev.calcitelineage.model.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of one statement or routine as a report shows it, which is without its data. What is a
 * literal is known from the start; which strings are code, only once the unit is bound.
 */
public final class ShownText {
  /**
   * Kinds of statement whose data needs no quotes: a secret, a shell's arguments, and code in Java.
   */
  private static final Set<String> UNQUOTED_DATA = Set.of("CREATE_SECRET", "DFS", "CREATE_JAVA");

  private final Document document;
  private final SyntaxNode unit;
  private @Nullable String elided;

  /**
   * The texts that the unit runs, each with its stretches that could not be parsed. The unit's own
   * may be among them.
   */
  private Map<Document, List<Statement.Invalid>> texts = Map.of();

  /** They are compiled on first use. */
  private static final class Patterns {
    static final Pattern BEFORE_VALUE = Pattern.compile("(?i)=|\\sTO\\s");
  }

  public ShownText(Document document, SyntaxNode unit) {
    this.document = document;
    this.unit = unit;
  }

  /** The text of a node, which may stand in another document than the unit's. */
  public String of(Document in, SyntaxNode node) {
    if (in == document
        && !in.isEmbedded()
        && unit.start() <= node.start()
        && node.end() <= unit.end()) {
      return elided().substring(node.start() - unit.start(), node.end() - unit.start());
    }
    return in.isEmbedded() && texts.containsKey(in)
        ? in.elided().substring(node.start(), node.end())
        : in.elider(node).fragment(in.text(node));
  }

  /** The place of the whole unit. */
  public Span span() {
    return document.span(unit);
  }

  private String elided() {
    if (elided == null) {
      elided = document.elider(unit).statements(document.sql(unit));
    }
    return elided;
  }

  /** Notes a text that the unit runs, so that the strings which it is made of are code. */
  public void runs(Document embedded) {
    faults(embedded);
  }

  private List<Statement.Invalid> faults(Document in) {
    texts = texts.isEmpty() ? new IdentityHashMap<>(4) : texts;
    return texts.computeIfAbsent(in, key -> new ArrayList<>(0));
  }

  /**
   * Notes a stretch that could not be parsed, and gives its message without any data that it
   * quotes.
   */
  public String unparsed(Document in, Statement.Invalid invalid) {
    String message = invalid.message();
    if (!in.elider().elides()) {
      return message;
    }
    if (in == document || texts.containsKey(in)) {
      faults(in).add(invalid);
    }
    int close = message.lastIndexOf('\'');
    int fault = Math.max(0, invalid.offset() - invalid.start());
    String sql = in.text(invalid);
    for (int open = message.indexOf('\'');
        0 <= open && open < close;
        open = message.indexOf('\'', open + 1)) {
      for (int end = message.indexOf('\'', open + 2);
          end > 0;
          end = message.indexOf('\'', end + 1)) {
        if (sql.startsWith(message.substring(open + 1, end), fault)) {
          String shown =
              in.elider(invalid).unparsed(sql, fault).substring(fault, fault + end - open - 1);
          return message.substring(0, open + 1) + shown + message.substring(end);
        }
      }
    }
    return message;
  }

  /** The whole unit, in which the {@code defined} routines stand as in their own entries. */
  public String whole(List<RoutineLineage> defined) {
    String shown = withoutData(defined);
    return document.isRendered() ? RenderedText.display(shown) : shown;
  }

  private String withoutData(List<RoutineLineage> defined) {
    if (!document.elider().elides()) {
      return elided();
    }
    if (document.isEmbedded()) {
      runs(document);
    }
    if (unit instanceof Statement.Ignored ignored && ignored.kind().equals("SET")) {
      return withoutValue(elided());
    }
    if (unit instanceof Statement.Ignored ignored && UNQUOTED_DATA.contains(ignored.kind())) {
      return document.elider().unparsed(document.sql(unit), 0);
    }
    if (texts.isEmpty() && defined.isEmpty()) {
      return elided();
    }
    char[] shown = elided().toCharArray();
    CodeWords code = new CodeWords();
    texts.forEach(
        (text, faults) -> {
          if (text.isEmbedded()) {
            char[] own = text.elided().toCharArray();
            faults.forEach(fault -> hideUnparsed(text, fault, own, 0));
            code.add(text.text(), own);
          }
        });
    code.show(document.sql(unit), shown);
    if (!document.isEmbedded()) {
      texts
          .getOrDefault(document, List.of())
          .forEach(fault -> hideUnparsed(document, fault, shown, unit.start()));
      defined.forEach(routine -> paste(routine, shown));
    }
    return new String(shown);
  }

  /** A setting's value needs no quotes. In Hive and Spark it is a client variable's too. */
  private String withoutValue(String setting) {
    Matcher sign = Patterns.BEFORE_VALUE.matcher(setting);
    int value = sign.find() ? sign.end() : 0;
    return value == 0
        ? setting
        : setting.substring(0, value)
            + CharMatcher.noneOf("'\" \r\n").replaceFrom(setting.substring(value), '*');
  }

  private static void hideUnparsed(Document in, Statement.Invalid fault, char[] shown, int base) {
    String elided = in.elider(fault).unparsed(in.text(fault), fault.offset() - fault.start());
    for (int i = 0; i < elided.length(); i++) {
      int at = fault.start() + i - base;
      if (elided.charAt(i) == '*' && 0 <= at && at < shown.length) {
        shown[at] = '*';
      }
    }
  }

  private void paste(RoutineLineage routine, char[] shown) {
    int at = document.offset(routine.span().line(), routine.span().column()) - unit.start();
    if (routine.file().equals(document.file())
        && at >= 0
        && at + routine.sql().length() <= shown.length) {
      routine.sql().getChars(0, routine.sql().length(), shown, at);
    }
  }
}
