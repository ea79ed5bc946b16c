package dev.calcitelineage.workspace;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.calcitelineage.internal.syntax.lex.Whitespace;
import dev.calcitelineage.internal.util.FlywayName;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Knows the scripts of Flyway, golang-migrate, dbmate, goose and Liquibase, by their names or their
 * opening comments.
 */
final class Migration {
  /** How far into a file its tool's comment is looked for. */
  private static final int HEAD = 2000;

  private Migration() {}

  /** They are compiled only once a file may be a migration. */
  private static final class Patterns {
    static final Pattern UP = Pattern.compile("\\d.*\\.up\\.\\w+");
    static final Pattern MARK =
        Pattern.compile(
            "(?im)^--\\s*+(\\+goose\\s++(up|down)|migrate:(up|down)|liquibase formatted sql)\\b");
    static final Pattern IGNORED =
        Pattern.compile(
            "(?im)^--\\s*+ignoreLines:(?:start(?s:.*?)(?:^--\\s*+ignoreLines:end|\\z)|(\\d{1,9}))");
    static final Pattern SECTION =
        Pattern.compile(
            "(?im)^--\\s*+(?:(?:\\+goose\\s++|migrate:)(?:up|(?<down>down))|changeset)\\b(?:.*?endDelimiter:\"?(?<end>[^\\s\"]++))?.*+");
  }

  static boolean isOne(String file, String text) {
    String name = FlywayName.lastPart(file);
    FlywayName flyway = FlywayName.of(name);
    return (flyway != null && !flyway.version().isEmpty())
        || (name.contains(".up.") && Patterns.UP.matcher(name).matches())
        || (hasSections(text) && isOrdered(name, text));
  }

  /**
   * Liquibase's files may be one for each object, in an order that only a changelog of another
   * format gives.
   */
  private static boolean isOrdered(String name, String text) {
    return (CharMatcher.inRange('0', '9').matchesAnyOf(name)
            || Ascii.toLowerCase(name).contains("changelog"))
        && !text.contains("runOnChange:true");
  }

  private static boolean hasSections(String text) {
    int first = Whitespace.ANY.negate().indexIn(text);
    if (!text.startsWith("--", first) && !text.startsWith("/*", first)) {
      return false;
    }
    String head = text.substring(0, Math.min(HEAD, text.length()));
    return (head.contains("+goose") || head.contains("migrate:") || head.contains("iquibase"))
        && Patterns.MARK.matcher(head).find();
  }

  /**
   * What the tool applies, at the same offsets: a section that undoes is blank, and each other ends
   * as a statement does.
   */
  static String applied(String text) {
    if (!hasSections(text)) {
      return text;
    }
    return sectioned(withoutIgnoredLines(text));
  }

  /** Liquibase skips the lines between two marks, or a number of them after one. */
  private static String withoutIgnoredLines(String text) {
    char[] kept = text.toCharArray();
    for (Matcher mark = Patterns.IGNORED.matcher(text); mark.find(); ) {
      int end = mark.end();
      for (int left = mark.group(1) == null ? -1 : Integer.parseInt(mark.group(1));
          left >= 0 && end < text.length();
          end++) {
        left -= text.charAt(end) == '\n' ? 1 : 0;
      }
      blank(kept, mark.start(), end);
    }
    return new String(kept);
  }

  private static String sectioned(String text) {
    char[] applied = text.toCharArray();
    List<MatchResult> sections = Patterns.SECTION.matcher(text).results().toList();
    for (int i = 0; i < sections.size(); i++) {
      MatchResult section = sections.get(i);
      int end = i + 1 < sections.size() ? sections.get(i + 1).start() : text.length();
      blank(applied, section.start(), section.group(1) != null ? end : section.end());
      applied[section.start()] = ';';
      String delimiter = section.group(2);
      if (delimiter != null && !delimiter.replace("\\n", "").isEmpty()) {
        String mark = delimiter.replace("\\n", "");
        // One character, or a word, counts only alone on its line.
        boolean alone = mark.length() == 1 || Character.isLetter(mark.charAt(0));
        Matcher ends =
            Pattern.compile("(?im)" + (alone ? "^" : "") + Pattern.quote(mark) + "[ \\t]*+$")
                .matcher(text)
                .region(section.end(), end);
        while (ends.find()) {
          blank(applied, ends.start(), ends.end());
          applied[ends.start()] = ';';
        }
      }
    }
    return new String(applied);
  }

  private static void blank(char[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      text[i] = text[i] == '\n' || text[i] == '\r' ? text[i] : ' ';
    }
  }
}
