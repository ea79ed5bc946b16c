package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.syntax.lex.ScriptText;
import dev.calcitelineage.internal.syntax.lex.TextMode;
import dev.calcitelineage.internal.syntax.lex.TokenCursor;
import dev.calcitelineage.internal.syntax.tree.Name;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One token cursor, the parsers that read from it and call one another, and where in a statement
 * they are.
 */
public final class ParserContext {
  public final TokenCursor tokens;
  public final NestingGuard nesting;
  public final NameParser names;
  final TypeParser types;
  final ExpressionParser expressions;
  final InfixParser infixes;
  public final PrimaryParser primaries;
  final ConstructorParser constructors;
  public final CallParser calls;
  final WindowParser windows;
  final SelectItemParser items;
  public final QueryParser queries;
  public final SelectParser selects;
  final QueryTailParser tails;
  final JoinParser joins;
  final TableReferenceParser tables;
  public final TableFunctionParser tableFunctions;
  public final StatementParser statements;
  public final ProceduralParser procedural;
  private final Function<ParserContext, ProceduralParser> languages;

  /** Whether the statement being read is part of a procedural body. Whoever sets it restores it. */
  public boolean inBody;

  /** Whether a routine or trigger has begun. In T-SQL it runs to the end of its batch. */
  public boolean inModule;

  /** The modes that start inside the statement being read, by their offsets. */
  public final Map<Integer, TextMode> innerModes = new TreeMap<>();

  /** The collector of the innermost statement being read, which puts it here while it reads. */
  public IntoCollector into = new IntoCollector();

  /** Watches what the innermost statement passes; null in a plain query. */
  @Nullable PassedText passed;

  /** The table that SELF names here, if it names one. */
  @Nullable Name self;

  /** Is told each name that is read as a value, if anything wants to know. */
  final @Nullable Consumer<Name> nameListener;

  /** Parsers over a cursor, with a function that makes the parser of their procedural language. */
  public ParserContext(TokenCursor tokens, Function<ParserContext, ProceduralParser> languages) {
    this(tokens, languages, new NestingGuard(tokens), null);
  }

  private ParserContext(
      TokenCursor tokens,
      Function<ParserContext, ProceduralParser> languages,
      NestingGuard nesting,
      @Nullable Consumer<Name> nameListener) {
    this.languages = languages;
    this.tokens = tokens;
    this.nesting = nesting;
    this.nameListener = nameListener;
    names = new NameParser(this);
    types = new TypeParser(this);
    expressions = new ExpressionParser(this);
    infixes = new InfixParser(this);
    primaries = new PrimaryParser(this);
    constructors = new ConstructorParser(this);
    calls = new CallParser(this);
    windows = new WindowParser(this);
    items = new SelectItemParser(this);
    queries = new QueryParser(this);
    selects = new SelectParser(this);
    tails = new QueryTailParser(this);
    joins = new JoinParser(this);
    tables = new TableReferenceParser(this);
    tableFunctions = new TableFunctionParser(this);
    statements = new StatementParser(this);
    procedural = languages.apply(this);
  }

  public void restart(ScriptText source, int offset) {
    tokens.restart(source, offset);
    inBody = false;
    inModule = false;
    innerModes.clear();
    into = new IntoCollector();
    nesting.unwind(0);
  }

  /** Parsers for text within this one, which is as deeply nested as its place. */
  public ParserContext over(TokenCursor inner) {
    ParserContext context = new ParserContext(inner, languages);
    context.nesting.continueFrom(nesting);
    return context;
  }

  /** Parsers over the same tokens that report each name that they read as a value. */
  ParserContext listening(Consumer<Name> listener) {
    ParserContext context = new ParserContext(tokens, languages, nesting, listener);
    context.into = into;
    return context;
  }
}
