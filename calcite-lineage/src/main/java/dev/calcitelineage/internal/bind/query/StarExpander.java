package dev.calcitelineage.internal.bind.query;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.Dataset;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Expands {@code *} and applies its modifiers. */
final class StarExpander {
  private final Binder binder;
  private final BindContext context;
  private final Scope scope;

  StarExpander(Binder binder, Scope scope) {
    this.binder = binder;
    this.context = binder.context;
    this.scope = scope;
  }

  /** The whole row of a relation. */
  static RexNode row(Relation relation) {
    if (relation.valueColumn() >= 0) {
      return relation.column(relation.valueColumn());
    }
    Projection columns = new Projection();
    add(relation, true, null, columns);
    return columns.struct();
  }

  /** The columns that a bare {@code *} gives in a scope. */
  static Projection all(Scope scope) {
    Projection columns = new Projection();
    for (Relation relation : scope.relations()) {
      add(relation, false, null, columns);
    }
    return columns;
  }

  private static void add(
      Relation relation, boolean qualified, @Nullable SyntaxNode star, Projection into) {

    Shape shape = relation.shape();
    for (int i = 0; i < shape.size(); i++) {
      if (relation.isStarred(i) && (qualified || relation.isVisible(i))) {
        into.add(shape.name(i), relation.column(i), star);
      } else if (!qualified && relation.isStarred(i)) {
        RexNode key = relation.mergedKey(i);
        if (key != null) {
          into.add(shape.name(i), key, star);
        }
      }
    }
  }

  void expand(Expr.Star star, Projection into) {
    boolean plain =
        star.except().isEmpty()
            && star.replace().isEmpty()
            && star.rename().isEmpty()
            && star.pattern() == null;
    Projection columns = plain ? into : new Projection();
    Expr qualifier = star.qualifier();
    if (qualifier == null) {
      for (Relation relation : scope.relations()) {
        check(relation, star);
        add(relation, false, star, columns);
      }
    } else {
      Relation relation = qualifier instanceof Name name ? scope.relation(name.parts()) : null;
      if (relation != null
          && (relation.valueColumn() < 0
              || !relation.shape().isOpen()
              || !context.has(Trait.VALUE_TABLES))) {
        check(relation, star);
        add(relation, true, star, columns);
      } else {
        columns.addFields(
            relation != null ? row(relation) : binder.expressions.bind(qualifier, scope), star);
      }
    }
    if (!plain) {
      modify(star, columns, into);
    }
  }

  private void check(Relation relation, Expr.Star star) {
    Dataset table = relation.dataset();
    if (table != null) {
      ColumnOrderCheck.check(context, table, List.of(), star);
      UnknownNameBinder.reportUnlisted(context, relation, star);
      if (table.use() != null) {
        table.use().markStar();
      }
    }
    if (relation.holdsOnlyKeys()) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "the * of '"
              + relation.label()
              + "' stands for a primary key, whose columns are not known; name them",
          star);
    }
  }

  /**
   * The {@code t.*} of {@code t.* EXCEPT (...) REPLACE (...)}. It is all the SQL of a column that
   * passes unchanged; the whole, repeated for each, would make a report's size quadratic.
   */
  private Expr withoutModifiers(Expr.Star star) {
    Expr qualifier = star.qualifier();
    int from = qualifier == null ? 0 : Math.max(0, qualifier.end() - star.start());
    String text = context.document().text(star);
    int at = CharMatcher.anyOf(". \t\r\n").negate().indexIn(text, Math.min(from, text.length()));
    return at >= 0 && text.charAt(at) == '*' && star.pattern() == null
        ? new Expr.Star(
            qualifier, List.of(), List.of(), List.of(), null, star.start(), star.start() + at + 1)
        : star;
  }

  private void modify(Expr.Star star, Projection columns, Projection into) {
    Predicate<String> wanted = wanted(star);
    List<Item> replace = new ArrayList<>(star.replace());
    List<Item> rename = new ArrayList<>(star.rename());
    boolean open = columns.indexOf(Shape.STAR) >= 0;
    if (open
        && context.inRoutine()
        && context.lineage(columns.value(columns.indexOf(Shape.STAR))).hasSlots()) {
      context.report(
          Diagnostic.Code.UNSUPPORTED,
          "the columns of this * come from the caller, and those that it drops, replaces or renames stay among them; declare the table's columns",
          star);
    }
    Expr bare = withoutModifiers(star);
    List<Exclusion> exclusions = new ArrayList<>();
    star.except().forEach(excepted -> exclusions.add(exclusion(star, excepted)));
    for (int i = 0; i < columns.size(); i++) {
      Identifier name = columns.name(i);
      RexNode value = columns.value(i);
      List<List<Identifier>> exceptedPaths = new ArrayList<>();
      for (Exclusion exclusion : exclusions) {
        if (exclusion.path().get(0).matches(name)
            && (exclusion.column() == null || value.equals(exclusion.column()))) {
          exceptedPaths.add(exclusion.path());
        }
      }
      if (name != Shape.STAR
          && (!wanted.test(name.name())
              || exceptedPaths.stream().anyMatch(path -> path.size() == 1)
              || isExceptedByValue(star, name, value))) {
        continue;
      }
      Item replacement = take(replace, item -> name.matches(Objects.requireNonNull(item.alias())));
      Item renaming =
          take(rename, item -> item.value() instanceof Name old && old.last().matches(name));
      into.add(
          renaming == null ? name : Objects.requireNonNull(renaming.alias()),
          replacement == null
              ? name == Shape.STAR
                  ? lessened(value, star)
                  : withoutFields(value, below(name, exceptedPaths))
              : binder.expressions.bind(replacement.value(), scope),
          replacement != null ? replacement.value() : renaming == null ? bare : star);
    }
    // What is left names columns that a * hides.
    for (Item item : Iterables.concat(replace, rename)) {
      into.add(
          Objects.requireNonNull(item.alias()),
          binder.expressions.bind(item.value(), scope),
          item.value());
    }
    for (Name excepted : star.except()) {
      if (!open && excepted.isSimple() && columns.indexOf(excepted.last()) < 0) {
        UnknownNameBinder.reportLacking(
            context,
            "the columns of *",
            columns.shape().names(),
            excepted.toString(),
            excepted,
            new Certainty(context).allSettled(shape -> true));
      }
    }
  }

  /**
   * What a name in EXCEPT leaves out.
   *
   * @param column the one column that its qualifier allows; null if it has no qualifier
   * @param path the column's name, and the fields below it
   */
  private record Exclusion(@Nullable RexNode column, List<Identifier> path) {}

  private Exclusion exclusion(Expr.Star star, Name excepted) {
    List<Identifier> parts = excepted.parts();
    List<Relation> relations = scope.relations();
    for (int i = 0; i < relations.size() && !excepted.isSimple(); i++) {
      Relation relation = relations.get(i);
      int length = relation.matchQualifier(parts, parts.size() - 1);
      int index = length == 0 ? -1 : relation.shape().indexOf(parts.get(length));
      if (index >= 0) {
        boolean merged =
            star.qualifier() == null
                && !relation.isVisible(index)
                && !context.has(Trait.KEYS_STAY_IN_PLACE);
        // The merged key of USING stands before the sides of its join.
        Relation keys =
            merged
                ? JoinBinder.owner(Lists.reverse(relations.subList(0, i)), parts.get(length))
                : null;
        return new Exclusion(
            keys == null
                ? relation.column(index)
                : keys.column(keys.shape().indexOf(parts.get(length))),
            parts.subList(length, parts.size()));
      }
    }
    return new Exclusion(null, parts);
  }

  /** The columns that are not known, less those that the star leaves out. */
  private static RexNode lessened(RexNode unknown, Expr.Star star) {
    Projection columns = new Projection().add(Shape.STAR, unknown);
    for (Name excepted : star.except()) {
      if (excepted.isSimple()) {
        columns.add(excepted.last(), RexFactory.NONE);
      }
    }
    return columns.size() == 1 ? unknown : RexFactory.typed(columns.struct(), DataType.UNKNOWN);
  }

  /** What follows the name in each path that leads through it. */
  private static List<List<Identifier>> below(Identifier name, List<List<Identifier>> paths) {
    return paths.stream()
        .filter(path -> path.size() > 1 && path.get(0).matches(name))
        .map(path -> path.subList(1, path.size()))
        .toList();
  }

  /** Spark's EXCEPT can take fields out of a struct. */
  private static RexNode withoutFields(RexNode value, List<List<Identifier>> paths) {
    if (paths.isEmpty() || RexFactory.type(value).fields() == null) {
      return value;
    }
    Projection fields = new Projection().addFields(value, null);
    Projection kept = new Projection();
    for (int i = 0; i < fields.size(); i++) {
      Identifier name = fields.name(i);
      if (paths.stream().noneMatch(path -> path.size() == 1 && path.get(0).matches(name))) {
        kept.add(name, withoutFields(fields.value(i), below(name, paths)));
      }
    }
    return kept.struct();
  }

  /**
   * Whether a longer name reaches the column in another way, as {@code s.x} does in {@code s.*}.
   */
  private boolean isExceptedByValue(Expr.Star star, Identifier name, RexNode value) {
    for (Name excepted : star.except()) {
      if (excepted.last().matches(name) && value.equals(binder.names.known(excepted, scope))) {
        return true;
      }
    }
    return false;
  }

  private Predicate<String> wanted(Expr.Star star) {
    Pattern pattern = compile(star);
    if (pattern == null && star.pattern() != null) {
      context.report(
          Diagnostic.Code.UNKNOWN_COLUMN,
          "the pattern of columns is no regular expression, so all were taken",
          star);
    }
    return name -> pattern == null || pattern.matcher(new StepLimitedName(name)).find();
  }

  /** The star's pattern; null if it has none, or one that cannot be read. */
  static @Nullable Pattern compile(Expr.Star star) {
    try {
      return star.pattern() == null ? null : Pattern.compile(star.pattern());
    } catch (PatternSyntaxException e) {
      return null;
    }
  }

  private static @Nullable Item take(List<Item> items, Predicate<Item> test) {
    int index = Iterables.indexOf(items, test::test);
    return index < 0 ? null : items.remove(index);
  }
}
