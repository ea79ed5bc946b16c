package dev.calcitelineage.internal.bind.query;

import com.google.common.collect.Lists;
import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.syntax.tree.ColumnDefinition;
import dev.calcitelineage.internal.syntax.tree.Expr;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Filling;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Diagnostic;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/**
 * Pairs two lists of columns by position, where a {@code *} on either side hides some positions.
 */
public final class ColumnAlignment {
  private static final int MAX_NAME = 64;

  private ColumnAlignment() {}

  /**
   * A value for each column of {@code target}. Columns pair up from both ends as far as a {@code
   * *}; each in between may come from any that is left.
   */
  public static List<RexNode> fit(Shape source, List<RexNode> values, Shape target) {
    int count = source.size();
    int width = target.size();
    int left = Math.min(knownAtStart(source), knownAtStart(target));
    boolean open = source.isOpen() || target.isOpen();
    int right =
        open
            ? Math.min(
                Math.min(knownAtEnd(source), knownAtEnd(target)), Math.min(count, width) - left)
            : 0;
    List<RexNode> fitted = new ArrayList<>(values.subList(0, left));
    RexNode any = open ? anyOf(values.subList(left, count - right)) : RexFactory.NONE;
    boolean parallel = open && count == width && sameStars(source, target);
    boolean namesakes = source.isOpen() && isUnordered(target);
    for (int i = left; i < width - right; i++) {
      if (parallel) {
        fitted.add(values.get(i));
      } else if (!target.isStar(i)) {
        fitted.add(namesakes ? namesake(target.name(i), source, values) : any);
      } else {
        fitted.add(
            byName(source, values, left, count - right, any, namesakes ? target : Shape.EMPTY));
      }
    }
    fitted.addAll(values.subList(count - right, count));
    return fitted;
  }

  /** Whether the columns pair one by one, as those in no known order do only if they are alike. */
  private static boolean sameStars(Shape a, Shape b) {
    for (int i = 0; i < a.size(); i++) {
      if (a.isStar(i) != b.isStar(i)) {
        return false;
      }
    }
    return !(isUnordered(a) || isUnordered(b)) || a.names().equals(b.names());
  }

  static int knownAtStart(Shape shape) {
    return shape.isOpen() ? shape.firstStar() : shape.size();
  }

  static int knownAtEnd(Shape shape) {
    int count = 0;
    while (count < shape.size() && !shape.isStar(shape.size() - 1 - count)) {
      count++;
    }
    return count < shape.size()
            && shape.type(shape.size() - 1 - count).filling() == Filling.UNLISTED
        ? 0
        : count;
  }

  /** Whether some columns stand in another order than the table has. */
  private static boolean isUnordered(Shape shape) {
    return shape.isOpen() && !shape.filledAs(Filling.UNLISTED).isEmpty();
  }

  /** The column that is assumed to pair with one of that name, where places are not known. */
  private static RexNode namesake(Identifier name, Shape source, List<RexNode> values) {
    int at = source.indexOf(name);
    List<RexNode> stars =
        IntStream.range(0, source.size()).filter(source::isStar).mapToObj(values::get).toList();
    return RexFactory.assumed(
        at >= 0 ? values.get(at) : RexFactory.columnOfAny(stars, name.name()));
  }

  /** A copy of one of the values. A {@code *} stays one, since the position tells no name. */
  private static RexNode anyOf(List<RexNode> values) {
    RexNode any = RexFactory.computed(Role.IDENTITY, List.copyOf(values), DataType.UNKNOWN);
    return RexFactory.shared(values.size() > 1 ? RexFactory.assumed(any) : any);
  }

  /**
   * A {@code *} of these columns, in which one that is asked for is assumed to have its name. It
   * leaves out those that {@code taken} lists.
   */
  private static RexNode byName(
      Shape source, List<RexNode> values, int from, int to, RexNode any, Shape taken) {
    Projection columns = new Projection();
    boolean star = false;
    for (int i = from; i < to; i++) {
      star |= source.isStar(i);
      if (!source.isStar(i) && taken.indexOf(source.name(i)) >= 0) {
        continue;
      }
      columns.add(
          source.name(i), source.isStar(i) ? values.get(i) : RexFactory.assumed(values.get(i)));
    }
    if (!star) {
      columns.add(Shape.STAR, RexFactory.assumed(any));
    }
    return RexFactory.typed(columns.struct(), DataType.UNKNOWN);
  }

  /**
   * The plan's rows, with the columns of {@code target}. Types that it leaves open are the plan's.
   */
  public static BoundQuery fit(BoundQuery plan, Shape target) {
    Shape source = plan.shape();
    if (source.size() == target.size() && sameStars(source, target) && source.depth() == 0) {
      return plan.withShape(target);
    }
    List<RexNode> values = fit(source, plan.columns(), target);
    Projection columns = new Projection();
    boolean inPlace = !source.isOpen() && !target.isOpen();
    for (int i = 0; i < values.size(); i++) {
      DataType type = target.type(i);
      RexNode value = StructCoercion.to(values.get(i), type);
      boolean keepsType =
          !type.isKnown()
              || (type.innerFields() == null && RexFactory.type(value).innerFields() != null);
      columns.add(
          target.name(i),
          keepsType ? value : RexFactory.typed(value, type),
          inPlace ? plan.written(i) : null);
    }
    return columns.over(plan);
  }

  /** The plan with its first columns renamed, as an alias's column list does. */
  public static BoundQuery rename(BoundQuery plan, List<Identifier> names) {
    Shape shape = plan.shape();
    if (names.isEmpty() || names.size() <= knownAtStart(shape)) {
      return names.isEmpty() ? plan : plan.withShape(shape.renamed(names));
    }
    return fit(plan, named(names, shape));
  }

  /**
   * Columns of those names, with the types of as many of {@code types} as surely pair with them.
   */
  public static Shape named(List<Identifier> names, Shape types) {
    Shape.Builder shape = new Shape.Builder();
    for (int i = 0; i < names.size(); i++) {
      shape.add(names.get(i), i < knownAtStart(types) ? types.type(i) : DataType.UNKNOWN);
    }
    return shape.build();
  }

  public static List<Identifier> names(List<ColumnDefinition> columns) {
    return columns.isEmpty()
        ? List.of()
        : List.copyOf(Lists.transform(columns, ColumnDefinition::name));
  }

  /** The plan's columns, after those of {@code declared} that it lacks, which have no source. */
  public static BoundQuery extend(BoundQuery plan, Shape declared) {
    Projection all = new Projection();
    for (int i = 0; i < declared.size(); i++) {
      if (plan.shape().indexOf(declared.name(i)) < 0) {
        all.add(declared.name(i), RexFactory.typed(RexFactory.NONE, declared.type(i)));
      }
    }
    return all.addAll(plan).over(plan);
  }

  /**
   * The plan's columns of those names, in that order. One that it lacks may be under its {@code *}.
   */
  public static BoundQuery reorder(BoundQuery plan, Shape names) {
    Projection columns = new Projection();
    Shape shape = plan.shape();
    for (int i = 0; i < names.size(); i++) {
      Identifier name = names.name(i);
      int at = shape.indexOf(name);
      if (at >= 0) {
        columns.add(name, plan.column(at), plan.written(at));
      } else {
        columns.add(
            name,
            shape.isOpen()
                ? RexFactory.field(plan.column(shape.firstStar()), name.name(), DataType.UNKNOWN)
                : RexFactory.NONE);
      }
    }
    return columns.over(plan);
  }

  /** The plan with a number from 0 up after each name that an earlier column has. */
  public static BoundQuery numberRepeats(BoundQuery plan, boolean fromOne) {
    Shape shape = plan.shape();
    Set<String> taken = new HashSet<>();
    List<Identifier> names = new ArrayList<>(shape.size());
    for (int i = 0; i < shape.size(); i++) {
      Identifier own = shape.name(i);
      Identifier name = own;
      for (int number = 0;
          !shape.isStar(i) && !taken.add(fromOne ? name.lower() : name.name());
          number++) {
        String suffix = fromOne ? "_" + (number + 1) : Integer.toString(number);
        name = new Identifier(own.name() + suffix, own.lower() + suffix, own.exact(), own.quoted());
      }
      names.add(name);
    }
    return plan.withShape(shape.renamed(names));
  }

  /** Reports each name that several columns of a new table have, since a report lists it once. */
  public static void checkRepeats(BindContext context, Shape shape, SyntaxNode at) {
    for (int i = 1; i < shape.size(); i++) {
      int first = shape.isStar(i) ? i : shape.indexOf(shape.name(i));
      if (first >= 0 && first < i) {
        context.report(
            Diagnostic.Code.COLUMN_MISMATCH,
            "several columns are named '"
                + shape.name(i)
                + "', and are listed as one; give each its own name",
            at);
      }
    }
  }

  /** The plan with MySQL's stand-in for each name that is too long for a column. */
  public static BoundQuery numberLongNames(BoundQuery plan) {
    Shape shape = plan.shape();
    List<Identifier> names = new ArrayList<>(shape.size());
    boolean changed = false;
    // Past a star whose width is not known, no column's number is.
    for (int i = 0; i < knownAtStart(shape); i++) {
      String name = shape.name(i).name();
      boolean tooLong = name.codePointCount(0, name.length()) > MAX_NAME;
      names.add(tooLong ? Identifier.loose("Name_exp_" + (i + 1)) : shape.name(i));
      changed |= tooLong;
    }
    return changed ? rename(plan, names) : plan;
  }

  /** Reports two lists that are known not to pair up, where the database may not mind. */
  public static void check(
      BindContext context, Shape source, int width, String target, SyntaxNode at) {
    check(context, source, width, target, at, () -> false);
  }

  /**
   * Reports two lists that are known not to pair up. {@code refused} says if the database minds.
   */
  static void check(
      BindContext context,
      Shape source,
      int width,
      String target,
      SyntaxNode at,
      BooleanSupplier refused) {
    if (!source.isOpen() && source.size() != width) {
      String message =
          DiagnosticWording.count(source.size(), "value")
              + " for the "
              + DiagnosticWording.count(width, "column")
              + " of "
              + target
              + "; they were paired from the left";
      Certainty certainty = new Certainty(context);
      certainty.report(
          Diagnostic.Code.COLUMN_MISMATCH,
          message,
          at,
          refused.getAsBoolean()
              && !Certainty.isVariable(context.document().text(at))
              && certainty.hasWidthAsSeen(at));
    }
  }

  /**
   * Reports a row of VALUES that has not as many cells as the first, unless a cell may be several.
   */
  static void checkRow(BindContext context, List<Expr> row, List<Expr> first) {
    if (!row.isEmpty()
        && !first.isEmpty()
        && Stream.concat(row.stream(), first.stream())
            .noneMatch(
                cell ->
                    cell instanceof Expr.Star
                        || Certainty.isVariable(context.document().text(cell)))) {
      String message =
          DiagnosticWording.count(row.size(), "value")
              + " in a row of VALUES, whose first row has "
              + first.size();
      new Certainty(context).report(Diagnostic.Code.COLUMN_MISMATCH, message, row.get(0), true);
    }
  }
}
