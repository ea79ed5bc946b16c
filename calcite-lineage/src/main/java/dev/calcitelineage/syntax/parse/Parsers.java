package dev.calcitelineage.syntax.parse;

import dev.calcitelineage.syntax.lex.Source;
import dev.calcitelineage.syntax.lex.Tokens;

/** The parsers of all areas over one cursor, and the little that they share. */
public final class Parsers {
  final Tokens tokens;
  final Nesting nesting;
  final Names names;
  final Types types;
  final Expressions expressions;
  final Primaries primaries;
  final Constructors constructors;
  final Calls calls;
  final Windows windows;
  final SelectItems items;
  final Queries queries;
  final Selects selects;
  final QueryTails tails;
  final Joins joins;
  final Tables tables;
  final TableFunctions tableFunctions;
  final Statements statements;

  /** Whether the statement being read is part of a procedural body. */
  boolean inBody;

  public Parsers(Tokens tokens) {
    this.tokens = tokens;
    nesting = new Nesting(tokens);
    names = new Names(this);
    types = new Types(this);
    expressions = new Expressions(this);
    primaries = new Primaries(this);
    constructors = new Constructors(this);
    calls = new Calls(this);
    windows = new Windows(this);
    items = new SelectItems(this);
    queries = new Queries(this);
    selects = new Selects(this);
    tails = new QueryTails(this);
    joins = new Joins(this);
    tables = new Tables(this);
    tableFunctions = new TableFunctions(this);
    statements = new Statements(this);
  }

  void restart(Source source, int offset) {
    tokens.restart(source, offset);
    inBody = false;
    unwind(0);
  }

  /** Forgets what an abandoned statement left behind. */
  void unwind(int depth) {
    nesting.unwind(depth);
    tails.takeInto();
    selects.forgetGenerators();
    primaries.collectNames(null);
  }

  /** Parsers for text within this one, which is as deeply nested as its place. */
  Parsers over(Tokens inner) {
    Parsers parsers = new Parsers(inner);
    parsers.nesting.continueFrom(nesting);
    return parsers;
  }
}
