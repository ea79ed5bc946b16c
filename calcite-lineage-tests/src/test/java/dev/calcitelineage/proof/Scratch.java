package dev.calcitelineage.proof;

import java.util.List;
import java.util.function.Supplier;

/** A function's temporary table, and the statements that write to it. */
final class Scratch {
  private static final List<String> COLUMNS = List.of("k", "m", "n");

  private final Writer writer;
  private final Dice dice;
  private final Statements statements;
  private final String name;
  private boolean exists;
  private boolean rebuilt;

  Scratch(Writer writer, Statements statements) {
    this.writer = writer;
    this.statements = statements;
    dice = writer.dice;
    name = dice.name("scratch");
  }

  boolean exists() {
    return exists;
  }

  /** To create a table at each call is slow, so such a function is called seldom. */
  int weight() {
    return rebuilt ? 5 : 0;
  }

  Relation table() {
    return new Relation(name, COLUMNS, false);
  }

  /** Leaves nothing of an earlier call. */
  String create(Scope scope) {
    exists = true;
    writer.fuel = 1;
    rebuilt = dice.oneIn(6);
    if (rebuilt) {
      return "DROP TABLE IF EXISTS %s; CREATE TEMP TABLE %1$s AS %s;\n"
          .formatted(name, writer.queries.query(scope, COLUMNS));
    }
    return "CREATE TEMP TABLE IF NOT EXISTS %s (k bigint, m bigint, n bigint); DELETE FROM %1$s;\nINSERT INTO %1$s %s;\n"
        .formatted(name, writer.queries.query(scope, COLUMNS));
  }

  String write(Scope outer) {
    Scope row =
        outer.enter(
            COLUMNS.stream().map(column -> new Scope.Column("target", column, true)).toList());
    List<String> columns = dice.shuffled(COLUMNS).subList(0, 2);
    String target = name + " AS target";
    Supplier<String> where = () -> " WHERE " + writer.expressions.condition(row);
    String sql =
        switch (dice.below(7)) {
          case 0 ->
              "INSERT INTO %s (%s) %s LIMIT 3"
                  .formatted(
                      name, Dice.list(columns), writer.selects.ordered(outer, writer.names(2)));
          case 1 ->
              "INSERT INTO %s VALUES (%s) RETURNING %s INTO %s"
                  .formatted(
                      name,
                      Dice.list(3, () -> writer.expressions.number(outer)),
                      columns.get(0),
                      statements.variable());
          case 2 -> "DELETE FROM " + target + where.get() + " AND target.k = 1";
          case 3 ->
              "UPDATE %s SET (%s) = (%s)"
                  .formatted(target, Dice.list(columns), writer.selects.oneRow(row, 2));
          case 4 ->
              "UPDATE %s SET %s = other.a FROM t%d other WHERE other.id = target.%s"
                  .formatted(target, columns.get(0), dice.below(World.TABLES), columns.get(1));
          case 5 ->
              ("MERGE INTO %s USING t%d other ON other.id = target.%s WHEN MATCHED AND other.k > 0 THEN UPDATE SET %s = other.a"
                      + " WHEN NOT MATCHED THEN INSERT (%3$s) VALUES (other.b)")
                  .formatted(target, dice.below(World.TABLES), columns.get(0), columns.get(1));
          default ->
              "UPDATE %s SET %s = %s%s"
                  .formatted(target, columns.get(0), writer.expressions.number(row), where.get());
        };
    return sql + ";\n" + dice.sometimes(4, statements::afterQuery);
  }
}
