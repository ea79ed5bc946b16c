package dev.calcitelineage.internal.syntax.lex;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.calcitelineage.internal.dialect.Grammar;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The session's settings that change how text is cut into tokens. They are kept among a script's
 * {@link ClientVariables}, and so pass to the files that it includes.
 */
public final class TextMode {
  /** The variable that holds MySQL's list of modes. */
  public static final String SQL_MODE = "@@sql_mode";

  /** The variable that holds T-SQL's ON or OFF. */
  public static final String QUOTED_IDENTIFIER = "@@quoted_identifier";

  public static final TextMode DEFAULT = new TextMode(Map.of());

  private final Map<String, String> settings;
  private final boolean ansiQuotes;
  private final boolean pipesConcatenate;
  private final boolean plainBackslashes;
  private final boolean quotedStrings;

  private TextMode(Map<String, String> settings) {
    this.settings = settings;
    String listed = settings.get(SQL_MODE);
    List<String> modes =
        listed == null
            ? List.of()
            : Splitter.on(',').trimResults(Whitespace.ANY).splitToList(Ascii.toUpperCase(listed));
    // These stand for several modes. All but the first are MariaDB's and old MySQL's.
    boolean combined =
        !modes.isEmpty()
            && !Collections.disjoint(
                modes, Set.of("ANSI", "DB2", "MAXDB", "MSSQL", "ORACLE", "POSTGRESQL"));
    ansiQuotes = combined || modes.contains("ANSI_QUOTES");
    pipesConcatenate = combined || modes.contains("PIPES_AS_CONCAT");
    plainBackslashes = modes.contains("NO_BACKSLASH_ESCAPES");
    quotedStrings = "OFF".equalsIgnoreCase(settings.get(QUOTED_IDENTIFIER));
  }

  static TextMode of(Map<String, String> variables) {
    String modes = variables.get(SQL_MODE);
    String quoted = variables.get(QUOTED_IDENTIFIER);
    if (modes == null && quoted == null) {
      return DEFAULT;
    }
    TextMode mode =
        new TextMode(
            Map.of(
                SQL_MODE,
                modes == null ? "" : modes,
                QUOTED_IDENTIFIER,
                quoted == null ? "" : quoted));
    return mode.ansiQuotes || mode.pipesConcatenate || mode.plainBackslashes || mode.quotedStrings
        ? mode
        : DEFAULT;
  }

  /** The variables that give this mode. */
  public Map<String, String> settings() {
    return settings;
  }

  /** Whether both modes give the same tokens. */
  public boolean cutsAs(TextMode other) {
    return ansiQuotes == other.ansiQuotes
        && pipesConcatenate == other.pipesConcatenate
        && plainBackslashes == other.plainBackslashes
        && quotedStrings == other.quotedStrings;
  }

  /** A dialect's grammar as it is in this mode. */
  public Grammar applyTo(Grammar grammar) {
    if (this == DEFAULT) {
      return grammar;
    }
    if (grammar.has(Feature.SQL_MODES)) {
      return grammar
          .switching(Feature.DOUBLE_QUOTED_STRINGS, !ansiQuotes)
          .switching(Feature.PIPES_ARE_OR, !pipesConcatenate)
          .switching(Feature.BACKSLASH_ESCAPES, !plainBackslashes);
    }
    return grammar.has(Feature.QUOTED_IDENTIFIER_SETTING)
        ? grammar.switching(Feature.DOUBLE_QUOTED_STRINGS, quotedStrings)
        : grammar;
  }
}
