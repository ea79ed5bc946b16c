package dev.calcitelineage.workspace;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small scripts that define, change, drop and use the same few names. */
final class RandomScripts {
  private final Random random;

  RandomScripts(Random random) {
    this.random = random;
  }

  String script() {
    return IntStream.range(0, 1 + random.nextInt(4))
        .mapToObj(i -> statement() + ";\n")
        .collect(Collectors.joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String table() {
    return pick("t", "u", "s.t", "v", "scratch");
  }

  private String function() {
    return pick("fetch_a", "fetch_b", "s.fetch_a", "other");
  }

  private String query(String argument) {
    String from = random.nextInt(3) == 0 ? table() : function() + "(" + argument + ")";
    return "SELECT "
        + pick("*", "a", "a, b", argument + " AS a")
        + " FROM "
        + from
        + " x"
        + pick("", " WHERE b > 0");
  }

  private String statement() {
    String create = pick("CREATE ", "CREATE OR REPLACE ");
    return switch (random.nextInt(16)) {
      case 0, 1 -> "CREATE TABLE " + table() + " (a int" + pick("", ", b int", ", c date") + ")";
      case 2 -> create + "VIEW v AS " + query("1");
      case 3 -> "CREATE TABLE " + table() + " AS " + query("1");
      case 4, 5, 6 ->
          create
              + "FUNCTION "
              + function()
              + "(p "
              + pick("int", "int", "date")
              + ") RETURNS "
              + pick("TABLE (a int, b int)", "SETOF t")
              + " LANGUAGE sql AS $$ "
              + query("p")
              + " $$";
      case 7 ->
          "ALTER TABLE " + table() + pick(" ADD COLUMN b int", " DROP COLUMN a", " RENAME TO u");
      case 8 -> pick("DROP TABLE " + table(), "DROP FUNCTION " + function());
      case 9 -> "CREATE TEMP TABLE scratch AS " + query("1");
      case 10 -> pick("SET search_path = s, public", "\\i f" + random.nextInt(6) + ".sql\n");
      case 11 ->
          create
              + "PROCEDURE load(p int) LANGUAGE sql AS $$ INSERT INTO "
              + table()
              + " (a) "
              + query("p")
              + " $$";
      case 12 -> "CALL load(1)";
      default -> pick("", "INSERT INTO " + table() + " ") + query("(SELECT max(a) FROM u)");
    };
  }
}
