package dev.calcitelineage.internal.syntax.parse;

import com.google.common.base.Ascii;
import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.syntax.Limits;
import dev.calcitelineage.internal.syntax.lex.Keywords;
import dev.calcitelineage.internal.syntax.lex.ScriptText;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Dml;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lines that a client runs itself. Those that set variables or the delimiter take effect; includes
 * are statements.
 */
public final class ClientCommandParser extends AbstractParser {
  private static final Set<String> SQL_PLUS =
      Keywords.setOf(
          """
      ACC ACCEPT ARCHIVE ATTRIBUTE BRE BREAK BTI BTITLE CL CLE CLEAR COL COLUMN COMP COMPUTE CONN CONNECT DEF DEFINE
      DESC DESCRIBE DISC DISCONNECT EXEC EXECUTE EXIT HO HOST PASSWORD PAU PAUSE PRI PRINT PRO PROMPT QUIT REM REMARK
      REPFOOTER REPHEADER SET SHO SHOW SHUTDOWN SPO SPOOL STA START STARTUP STORE TIMING TTI TTITLE UNDEF UNDEFINE VAR VARIABLE WHENEVER""");

  private final ScriptText source;

  public ClientCommandParser(ParserContext context) {
    super(context);
    source = in.source();
  }

  /** Whether the line here, where a statement could start, is the client's. */
  public boolean atLine() {
    return at(Token.COMMAND)
        || (has(Feature.WORD_COMMANDS) && atSqlPlus())
        || (has(Feature.DELIMITER_COMMAND) && at("DELIMITER"))
        || (has(Feature.SOURCE_COMMAND) && (at("SOURCE") || atSystem()))
        || (has(Feature.BANG_COMMANDS) && at("!"))
        || (has(Feature.COLON_COMMANDS) && at("!", "!"))
        || (has(Feature.DOT_COMMANDS) && at("."))
        || (has(Feature.NOTEBOOKS) && at("%"));
  }

  /** MySQL's shell command, and not a label or a variable of that name. */
  private boolean atSystem() {
    return at("SYSTEM") && !atAny(1, ":", ":=", "=", "(");
  }

  private boolean atSqlPlus() {
    if (at("SET")) {
      return !atAny(1, "TRANSACTION", "ROLE", "CONSTRAINT", "CONSTRAINTS");
    }
    return SQL_PLUS.contains(key())
        || at("!")
        || source.text().startsWith("$ ", start())
        || source.text().startsWith("@", start());
  }

  /** Where the command ends. SQL*Plus continues a line that ends in a dash. */
  public int endOfLine() {
    // A cell in another language is one command.
    if (at(Token.COMMAND) && source.text().startsWith("%", start())) {
      return in.tokenEnd();
    }
    String text = source.text();
    int end = source.lineEnd(start());
    while (has(Feature.WORD_COMMANDS) && text.startsWith(" -", end - 2) && end < text.length()) {
      end = source.lineEnd(text.startsWith("\r\n", end) ? end + 2 : end + 1);
    }
    return end;
  }

  /** A command in the middle of a block. */
  public @Nullable Statement inBody() {
    Statement statement = run(endOfLine());
    next();
    return statement;
  }

  /** Runs the command that ends at an offset, and gives the statement that it is, if any. */
  public @Nullable Statement run(int end) {
    int start = start();
    String text = source.text();
    int word = start + 1;
    while (word < end
        && (text.charAt(start) == '@'
            ? text.charAt(word) == '@'
            : Character.isLetter(text.charAt(word))
                || text.charAt(word) == '_'
                || (word == start + 1 && text.charAt(word) == '.'))) {
      word++;
    }
    String command = Ascii.toLowerCase(text.substring(start, word));
    String rest = text.substring(word, end).strip();
    switch (command) {
      case "\\i",
          "\\ir",
          "\\include",
          "\\include_relative",
          "\\.",
          ":r",
          "!source",
          "!load",
          "!run",
          "source",
          "@",
          "@@",
          "start",
          "sta",
          ".read",
          "%run" -> {
        return new Statement.Include(firstArgument(expand(withoutSemicolon(rest))), start, end);
      }
      case "\\copy", "exec", "execute" -> {
        return embedded(command.equals("\\copy") ? start + 1 : word, start, end);
      }
      case "\\c", "\\connect" -> {
        return connect(expand(withoutSemicolon(rest)), start, end);
      }
      case "conn", "connect", ":connect", "!connect", ".open" -> {
        return new Statement.Unread("the change of connection", start, end);
      }
      case "\\gexec" -> {
        return new Statement.Unread("the SQL that \\gexec runs", start, end);
      }
      case "\\gset" -> {
        return new Statement.Unread("what \\gset puts into variables", start, end);
      }
      case "\\if" -> {
        if (setsVariable(text, end)) {
          return new Statement.Unread(
              "the choice that \\if makes among a variable's values", start, end);
        }
      }
      case "col", "column" -> {
        if (Ascii.toLowerCase(rest).matches("(?s).*\\s(new|old)_v(al(ue)?)?\\s.*")) {
          return new Statement.Unread("what COLUMN puts into a variable", start, end);
        }
      }
      case "set" -> {
        String setting = Ascii.toLowerCase(rest);
        if (setting.startsWith("def") || setting.startsWith("scan")) {
          source.setAmpersands(!setting.contains("off"));
        }
      }
      case "delimiter" -> source.setDelimiter(firstArgument(rest));
      case ":setvar", "\\set", "!define", "define", "def" -> define(rest, command.equals("\\set"));
      case "\\unset", "undefine", "undef" ->
          source.setVariables(source.variables().without(withoutSemicolon(rest)));
      default -> {
        if (command.startsWith("%") && at(Token.COMMAND)) {
          return new Statement.Unread("this cell in another language", start, word);
        }
      }
    }
    return null;
  }

  /**
   * The query as one that fills the variables named after its columns, if psql's {@code \gset}
   * follows it. Null if that does not, or if a column's name is not written out.
   */
  public @Nullable Statement captured(Statement statement) {
    if (!source.text().startsWith("\\gset", start())
        || !(statement instanceof Statement.Select select)) {
      return null;
    }
    Query query = select.query();
    while (query instanceof Query.With with) {
      query = with.body();
    }
    if (!(query instanceof Query.Select block)) {
      return null;
    }
    String prefix =
        firstArgument(source.text().substring(start() + "\\gset".length(), endOfLine()).strip());
    List<Name> targets = new ArrayList<>();
    for (Item item : block.items()) {
      Identifier column =
          item.alias() == null && item.value() instanceof Name name ? name.last() : item.alias();
      if (column == null) {
        return null;
      }
      String variable = prefix + column.name();
      source.setVariables(source.variables().without(variable));
      targets.add(NodeFactory.name(Identifier.loose(":" + variable), start(), endOfLine()));
    }
    return new Dml.SelectInto(
        select.query(), targets, false, false, false, select.start(), select.end());
  }

  /** Whether a {@code \set} stands between an offset and the {@code \endif} of the open block. */
  private static boolean setsVariable(String text, int from) {
    // psql's own settings, such as ON_ERROR_STOP, are in upper case and name no table.
    Matcher command =
        Pattern.compile("\\\\(?:(if)\\b|(endif)\\b|set\\s+\\w*[a-z])")
            .matcher(text)
            .region(from, text.length());
    for (int depth = 1; depth > 0 && command.find(); ) {
      if (command.group(1) == null && command.group(2) == null) {
        return true;
      }
      depth += command.group(1) != null ? 1 : -1;
    }
    return false;
  }

  /** psql opens a new session, in the same database if it names none. */
  private Statement connect(String arguments, int start, int end) {
    String name = firstArgument(arguments.replaceFirst("^-reuse-previous=\\S+\\s*", ""));
    if (name.contains("=") || name.contains(":")) {
      return new Statement.Unread("the change of connection", start, end);
    }
    Identifier database =
        name.isEmpty() || name.equals("-") ? null : Identifier.of(name, true, in.dialect());
    return new Ddl.Several(
        List.of(
            new Statement.Use(database, null, Statement.Use.Kind.RESET, start, end),
            NodeFactory.ignored(Statement.Ignored.DISCARD_TEMP, start, end)),
        start,
        end);
  }

  /** SQL that stands in a command: psql's copy, or what SQL*Plus wraps in a block. */
  private Statement embedded(int from, int start, int end) {
    ParserContext inner = context.over(in.over(source.until(end), from));
    return NodeFactory.sequence(inner.procedural.statementsToEnd(from > start + 1), start, end);
  }

  private void define(String definition, boolean concatenates) {
    int end = 0;
    while (end < definition.length()
        && definition.charAt(end) > ' '
        && definition.charAt(end) != '=') {
      end++;
    }
    String value = definition.substring(end).strip();
    value = value.startsWith("=") ? value.substring(1).strip() : value;
    if (end > 0 && !value.isEmpty()) {
      value =
          concatenates
              ? psqlValue(value)
              : isQuoted(value) ? firstArgument(value) : withoutSemicolon(value);
      source.setVariables(
          source.variables().with(Map.of(definition.substring(0, end), expand(value))));
    }
  }

  /** psql joins all arguments, each unquoted or taken from a variable. */
  private String psqlValue(String arguments) {
    StringBuilder value = new StringBuilder();
    String rest = arguments;
    while (!rest.isEmpty() && value.length() < Limits.EXPANSION) {
      // A control character ends an argument without being white space.
      int end = Math.max(1, argumentEnd(rest));
      String argument = rest.substring(0, end);
      String known =
          argument.startsWith(":") ? source.variables().get(argument.substring(1)) : null;
      value.append(
          known != null
              ? known
              : argument.startsWith("'") ? firstArgument(argument).replace("\\'", "'") : argument);
      rest = rest.substring(end).stripLeading();
    }
    return value.toString();
  }

  private String expand(String text) {
    return source.variables().expand(text, in.grammar());
  }

  private static String withoutSemicolon(String text) {
    return text.endsWith(";") ? text.substring(0, text.length() - 1).strip() : text;
  }

  private static boolean isQuoted(String text) {
    return text.startsWith("'") || text.startsWith("\"");
  }

  private static int argumentEnd(String text) {
    boolean quoted = isQuoted(text);
    for (int i = quoted ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!quoted && c <= ' ') {
        return i;
      }
      if (quoted
          && c == text.charAt(0)
          && text.charAt(i - 1) != '\\'
          && (++i == text.length() || text.charAt(i) != c)) {
        return i;
      }
    }
    return text.length();
  }

  private static String firstArgument(String text) {
    String argument = text.substring(0, argumentEnd(text));
    if (!isQuoted(argument) || argument.length() < 2) {
      return argument;
    }
    String quote = argument.substring(0, 1);
    return argument
        .substring(1, argument.length() - (argument.endsWith(quote) ? 1 : 0))
        .replace(quote.repeat(2), quote);
  }
}
