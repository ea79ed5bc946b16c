package dev.calcitelineage.proof;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What generated SQL may name at one place.
 *
 * @param levels the columns of each enclosing query, the innermost last
 * @param values further bigint expressions: parameters, variables, aggregates
 * @param nests whether a subquery may stand here
 */
record Scope(
    List<List<Column>> levels, List<String> values, List<Relation> relations, boolean nests) {
  /**
   * A column of a FROM clause.
   *
   * @param alias empty for the key of JOIN ... USING
   * @param bare whether its name alone finds it, which USING ends for the columns that it merges
   */
  record Column(String alias, String name, boolean bare) {
    String qualified() {
      return alias.isEmpty() ? name : alias + "." + name;
    }
  }

  static Scope of(List<Relation> relations) {
    return new Scope(List.of(), List.of(), relations, true);
  }

  Scope enter(List<Column> columns) {
    return new Scope(Dice.concat(levels, List.of(columns)), values, relations, nests);
  }

  Scope with(List<String> more) {
    return new Scope(levels, Dice.concat(values, more), relations, nests);
  }

  /** Adds a relation, which hides one of the same name. New ones are the likelier to be picked. */
  Scope with(Relation relation) {
    List<Relation> others =
        relations.stream().filter(old -> !old.name().equals(relation.name())).toList();
    return new Scope(levels, values, Dice.concat(others, Collections.nCopies(5, relation)), nests);
  }

  /** Without outer columns: an aggregate of those alone would belong to the outer query. */
  Scope innermost() {
    return new Scope(List.of(levels.get(levels.size() - 1)), values, relations, nests);
  }

  Scope withoutColumns() {
    return new Scope(List.of(), values, relations, nests);
  }

  /** Only these values, as after GROUP BY. */
  static Scope only(List<String> values) {
    return new Scope(List.of(), values, List.of(), false);
  }

  /** A column whose name fits, mostly of the innermost query, and often without its alias. */
  Optional<String> column(Predicate<String> fits, Dice dice) {
    if (levels.isEmpty()) {
      return Optional.empty();
    }
    List<Column> level = dice.oneIn(3) ? dice.pick(levels) : levels.get(levels.size() - 1);
    List<Column> choices =
        level.stream()
            .filter(one -> fits.test(one.name()) && (!one.alias().isEmpty() || isFoundBare(one)))
            .toList();
    if (choices.isEmpty()) {
      return Optional.empty();
    }
    Column column = dice.pick(choices);
    return Optional.of(isFoundBare(column) && dice.oneIn(2) ? column.name() : column.qualified());
  }

  private boolean isFoundBare(Column column) {
    for (List<Column> level : Lists.reverse(levels)) {
      List<Column> found =
          level.stream().filter(one -> one.bare() && one.name().equals(column.name())).toList();
      if (!found.isEmpty()) {
        return found.size() == 1 && found.get(0) == column;
      }
    }
    return false;
  }
}
