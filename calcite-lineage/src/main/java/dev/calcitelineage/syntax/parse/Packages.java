package dev.calcitelineage.syntax.parse;

import com.google.common.base.Ascii;
import dev.calcitelineage.syntax.lex.Token;
import dev.calcitelineage.syntax.tree.ColumnDefinition;
import dev.calcitelineage.syntax.tree.Ddl;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Statement;
import dev.calcitelineage.syntax.tree.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Packages and user-defined types. */
final class Packages extends Area {
  Packages(Parsers parsers) {
    super(parsers);
  }

  Statement createPackage(int start) {
    next();
    boolean body = eat("BODY");
    eat("IF", "NOT", "EXISTS");
    Name name = objectName();
    skipTo("AS", "IS");
    next();
    List<Statement> members = new Declarations(p).section();
    if (at("BEGIN")) {
      members.add(new Blocks(p).block(null, List.of(), start()));
    } else {
      expect("END");
      new Blocks(p).skipEndLabel();
    }
    return new Ddl.CreatePackage(name, body, members, start, end());
  }

  Statement createType(int start) {
    if (at(1, "BODY") && in.is(2, Token.NAME)) {
      return createPackage(start);
    }
    next();
    eat("IF", "NOT", "EXISTS");
    Name name = objectName();
    while (!atAny("AS", "IS", "FROM", "UNDER")) {
      if (new Skipper(p).atEnd(false)) {
        return Trees.ignored("CREATE_TYPE", start, end());
      }
      skipOne();
    }
    if (eat("UNDER")) {
      objectName();
    } else {
      next();
    }
    int at = start();
    TypeName type;
    if (eatIf(at("OBJECT", "("), 1) || at("(")) {
      type = new TypeName(TypeName.Form.STRUCT, name, attributes(name), List.of(), at, end());
    } else {
      type =
          atAny("ENUM", "RANGE") && eatIf(true, 1)
              ? Trees.namedType(Ascii.toLowerCase(peek(-1)), at, end())
              : type();
    }
    new Skipper(p).skipRest();
    return new Ddl.CreateType(name, type, start, end());
  }

  /** The attributes of a composite or object type, without its methods. */
  private List<ColumnDefinition> attributes(Name type) {
    expect("(");
    List<ColumnDefinition> attributes = new ArrayList<>();
    while (!at(")")) {
      if (Declarations.atMethod(this) || at("PRAGMA")) {
        skipTo(")", ",");
      } else {
        attributes.add(new Columns(p, type).column());
      }
      if (!eat(",")) {
        break;
      }
    }
    expect(")");
    return attributes;
  }
}
