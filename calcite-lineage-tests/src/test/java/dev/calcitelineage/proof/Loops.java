package dev.calcitelineage.proof;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** PL/pgSQL's loops and cursors, each in a block that declares what it needs. */
final class Loops {
  private final Writer writer;
  private final Dice dice;
  private final Statements statements;

  Loops(Writer writer, Statements statements) {
    this.writer = writer;
    this.statements = statements;
    dice = writer.dice;
  }

  String loop(Statements.Place place) {
    String label = dice.name("again");
    String it = dice.name("it");
    List<String> names = writer.names(2);
    List<String> fields = names.stream().map(name -> it + "." + name).toList();
    Function<List<String>, String> body = values -> statements.block(place.inLoop(label, values));
    Supplier<String> query = () -> writer.selects.ordered(place.scope(), names) + " LIMIT 4";
    // %1$s is the loop's variable and %2$s its label.
    String sql =
        switch (dice.below(9)) {
          case 0 ->
              "BEGIN <<%2$s>> FOR %1$s IN 0..%3$s LOOP%4$sEND LOOP;"
                  .formatted(
                      it,
                      label,
                      Expressions.small(statements.number(place)),
                      body.apply(List.of(it + "::bigint")));
          case 1 ->
              "DECLARE %1$s bigint := 0; BEGIN <<%2$s>> WHILE %1$s < 3 AND %3$s LOOP %1$s := %1$s + 1;%4$sEND LOOP;"
                  .formatted(it, label, statements.condition(place), body.apply(List.of(it)));
          case 2 ->
              "DECLARE %1$s bigint := 0; BEGIN <<%2$s>> LOOP %1$s := %1$s + 1; EXIT WHEN %1$s > 3;%3$sEND LOOP;"
                  .formatted(it, label, body.apply(List.of(it)));
          case 3 ->
              "DECLARE %1$s bigint; BEGIN <<%2$s>> FOREACH %1$s IN ARRAY coalesce(%3$s, '{}') LOOP%4$sEND LOOP;"
                  .formatted(
                      it,
                      label,
                      writer.expressions.array(place.scope(), 1),
                      body.apply(List.of(it)));
          case 4 ->
              ("DECLARE %1$s record; %1$s_rows refcursor; BEGIN OPEN %1$s_rows FOR %3$s;\n"
                      + "<<%2$s>> LOOP FETCH %1$s_rows INTO %1$s; EXIT WHEN NOT FOUND;%4$sEND LOOP; CLOSE %1$s_rows;")
                  .formatted(it, label, query.get(), body.apply(fields));
          case 5 ->
              "DECLARE %1$s_rows CURSOR (given bigint) FOR %3$s;\nBEGIN <<%2$s>> FOR %1$s IN %1$s_rows(%4$s) LOOP%5$sEND LOOP;"
                  .formatted(
                      it,
                      label,
                      cursorQuery(place, names),
                      statements.variable(),
                      body.apply(fields));
          case 6 ->
              "DECLARE %1$s CURSOR (given bigint) FOR %2$s;\nBEGIN OPEN %1$s(%3$s); FETCH %1$s INTO %4$s; CLOSE %1$s;"
                  .formatted(
                      it,
                      cursorQuery(place, names),
                      statements.variable(),
                      statements.variables(2));
          default ->
              "DECLARE %1$s record; BEGIN <<%2$s>> FOR %1$s IN %3$s LOOP%4$sEND LOOP;"
                  .formatted(it, label, query.get(), body.apply(fields));
        };
    return sql + " END;\n";
  }

  private String cursorQuery(Statements.Place place, List<String> names) {
    return writer.selects.ordered(place.scope().with(Collections.nCopies(4, "given")), names)
        + " LIMIT 4";
  }
}
