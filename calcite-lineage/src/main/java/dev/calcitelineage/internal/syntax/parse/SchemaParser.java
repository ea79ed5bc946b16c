package dev.calcitelineage.internal.syntax.parse;

import dev.calcitelineage.internal.dialect.Grammar.Feature;
import dev.calcitelineage.internal.dialect.Semantics;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.lex.Token;
import dev.calcitelineage.internal.syntax.tree.Ddl;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what CREATE and ALTER of a schema or a database do to the meaning of names. */
final class SchemaParser extends AbstractParser {
  SchemaParser(ParserContext context) {
    super(context);
  }

  /** Whether a CREATE of what stands here makes it the current schema or database. */
  boolean atCreateThatEnters() {
    return has(Feature.CREATE_ENTERS_SCHEMA)
        && atAny("SCHEMA", "DATABASE")
        && !(at("DATABASE", "ROLE") && in.is(2, Token.WORD));
  }

  /** Reads such a CREATE, from the kind of object on. */
  Statement create(int start) {
    String kind = String.join("_", "CREATE", key());
    boolean database = atDatabase();
    next();
    eat("IF", "NOT", "EXISTS");
    Name name = objectName();
    Name source = eat("CLONE") ? objectName() : null;
    if (at("AS", "REPLICA") || (at("FROM") && at(2, "SET"))) {
      in.markUnread("the clause " + key() + " " + peek(1));
    }
    Statement rest = new Skipper(context).rest(kind, start);
    Statement made =
        source == null
            ? rest
            : new Ddl.CopySchema(kind, source, name, database, false, start, end());
    return new Ddl.Several(
        List.of(made, SettingParser.use(name.parts(), database, start, end())), start, end());
  }

  /** Reads an ALTER that renames or swaps; null, with nothing read, for any other. */
  @Nullable Statement alter(int start) {
    if (!atAny("SCHEMA", "DATABASE") || !in.is(1, Token.NAME)) {
      return null;
    }
    int mark = in.mark();
    String kind = String.join("_", "ALTER", key());
    boolean database = atDatabase();
    next();
    eat("IF", "EXISTS");
    Name name = objectName();
    boolean swaps = eat("SWAP", "WITH");
    if (!swaps && !eat("RENAME", "TO")) {
      in.reset(mark);
      return null;
    }
    Name other = objectName();
    // A schema that is renamed stays in its database.
    Name to = other.isSimple() && !swaps ? NodeFactory.sibling(name, other.last()) : other;
    return new Ddl.CopySchema(kind, name, to, database, swaps, start, end());
  }

  /** The schemas or databases that a DROP or a CREATE names here, if any. Nothing is read. */
  List<Statement.ContainerName> namesAhead() {
    if (!atAny("SCHEMA", "DATABASE")
        || (atAny(1, "ROLE", "LINK", "AUDIT")
            && in.is(2, Token.NAME)
            && !atAny(2, "CASCADE", "RESTRICT"))) {
      return List.of();
    }
    int mark = in.mark();
    boolean database = atDatabase();
    next();
    eat("IF", "EXISTS");
    List<Statement.ContainerName> names = new ArrayList<>(1);
    while (atName() && (names.isEmpty() || at(-1, ","))) {
      names.add(new Statement.ContainerName(objectName(), database));
      eat(",");
    }
    in.reset(mark);
    return names;
  }

  /** What drops the tables of those schemas or databases, in the place of a statement. */
  static Statement emptying(String kind, List<Statement.ContainerName> names, Statement at) {
    return new Statement.Ignored(
        kind, List.of(), null, List.of(), names, null, at.start(), at.end());
  }

  private boolean atDatabase() {
    return at("DATABASE")
        && !has(Feature.DATABASE_IS_SCHEMA)
        && !Semantics.of(in.dialect()).has(Trait.DATABASE_IS_SCHEMA);
  }
}
