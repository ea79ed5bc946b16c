package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.syntax.tree.From;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.SyntaxNode;
import dev.calcitelineage.internal.type.DataType;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.model.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds one join: its condition, and the merged keys of USING and NATURAL. */
final class JoinBinder {
  private final Binder binder;
  private final BindContext context;
  private final Scope scope;

  JoinBinder(Binder binder, Scope scope) {
    this.binder = binder;
    this.context = binder.context;
    this.scope = scope;
  }

  /** Joins the right side to the scope's relations from {@code start} on. */
  void join(int start, From.JoinStep step) {
    List<Relation> relations = scope.relations();
    int middle = relations.size();
    new FromBinder(binder, scope).bind(step.right());
    binder.expressions.influence(Role.JOIN, step.on(), scope.inJoin(start));
    Relation keys = null;
    if (step.natural() || !step.using().isEmpty()) {
      List<Relation> left = relations.subList(start, middle);
      List<Relation> right = relations.subList(middle, relations.size());
      List<Name> names = step.natural() ? common(left, right, step.right()) : step.using();
      if (names.size() > 1 && context.has(Trait.KEYS_IN_TABLE_ORDER)) {
        Projection leading = visible(step.kind() == From.JoinStep.Kind.RIGHT ? right : left);
        names =
            names.stream()
                .sorted(Comparator.comparingInt(name -> leading.indexOf(name.last())))
                .toList();
      }
      keys = keys(names, step.kind(), left, right);
    }
    if (step.kind() == From.JoinStep.Kind.LEFT_ONLY) {
      relations.subList(middle, relations.size()).clear();
    } else if (step.kind() == From.JoinStep.Kind.RIGHT_ONLY) {
      relations.subList(start, middle).clear();
    } else if (keys != null
        && step.kind() == From.JoinStep.Kind.RIGHT
        && context.has(Trait.RIGHT_SIDE_LEADS)) {
      Collections.rotate(relations.subList(start, relations.size()), start - middle);
    }
    if (keys != null) {
      relations.add(start, keys);
      if (step.usingAlias() != null) {
        relations.add(keys.alsoAs(step.usingAlias()));
      }
    }
  }

  private Relation keys(
      List<Name> names, From.JoinStep.Kind kind, List<Relation> left, List<Relation> right) {
    Projection keys = new Projection();
    List<RexNode> compared = new ArrayList<>();
    List<@Nullable Relation> owners = new ArrayList<>();
    for (Name name : names) {
      owners.add(owner(left, name.last()));
      RexNode a = take(left, name);
      RexNode b = take(right, name);
      RexFactory.addTo(compared, a);
      RexFactory.addTo(compared, b);
      RexNode key =
          switch (kind) {
            case RIGHT, RIGHT_ONLY -> b;
            case FULL -> StructCoercion.anyOf(Role.TRANSFORMATION, List.of(a, b));
            default -> a;
          };
      keys.add(name.last(), underCommonType(key, RexFactory.type(a), RexFactory.type(b)));
    }
    scope.influence(Role.JOIN, compared);
    BoundQuery plan = context.row(keys);
    // The lineage is worked out now, so that a long chain of joins costs no stack later.
    context.lineage(plan);
    Relation joined = Relation.of(plan, null);
    for (int i = 0; i < names.size() && context.has(Trait.KEYS_STAY_IN_PLACE); i++) {
      Relation owner = owners.get(i);
      if (owner != null) {
        owner.mergeInto(owner.shape().indexOf(names.get(i).last()), joined, i);
      }
    }
    return joined;
  }

  /** Whichever side gives a key its value, both decide its type. */
  private RexNode underCommonType(RexNode key, DataType left, DataType right) {
    return RexFactory.type(key).mayHaveFields()
            || left.claimsSame(right)
            || !binder.expressions.infersTypes()
        ? key
        : RexFactory.retyped(key, binder.expressions.typer().system().common(List.of(left, right)));
  }

  /** The first relation in which a bare name reaches the column. */
  static @Nullable Relation owner(List<Relation> side, Identifier column) {
    for (Relation relation : side) {
      int index = relation.shape().indexOf(column);
      if (index >= 0 && relation.isVisible(index)) {
        return relation;
      }
    }
    return null;
  }

  /** One side's key, which from now on only a qualified name reaches. */
  private RexNode take(List<Relation> side, Name name) {
    Relation owner = owner(side, name.last());
    if (owner != null) {
      int index = owner.shape().indexOf(name.last());
      owner.shadow(index);
      return owner.column(index);
    }
    List<Relation> open = new ArrayList<>(side);
    open.removeIf(relation -> !relation.shape().isOpen() || !relation.isVisible());
    if (open.stream().anyMatch(relation -> !relation.isWeaklyOpen())) {
      open.removeIf(Relation::isWeaklyOpen);
    }
    UnknownNameBinder unknown = new UnknownNameBinder(binder, scope);
    return open.isEmpty()
        ? unknown.unresolved(side, name.last(), name)
        : unknown.ofAny(open, name.last(), name);
  }

  /** The names that both sides have. Where one is not known, any column may be a key. */
  private List<Name> common(List<Relation> left, List<Relation> right, SyntaxNode at) {
    Projection a = visible(left);
    Projection b = visible(right);
    List<Name> names = new ArrayList<>();
    List<RexNode> possible = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      if (a.name(i) != Shape.STAR && b.indexOf(a.name(i)) >= 0) {
        names.add(new Name(List.of(a.name(i)), at.start(), at.end()));
      }
    }
    addPossible(a, b, possible);
    addPossible(b, a, possible);
    scope.influence(Role.JOIN, possible);
    return names;
  }

  private static void addPossible(Projection side, Projection other, List<RexNode> possible) {
    boolean otherOpen = other.indexOf(Shape.STAR) >= 0;
    for (int i = 0; i < side.size(); i++) {
      if (otherOpen || side.name(i) == Shape.STAR) {
        possible.add(RexFactory.assumed(side.value(i)));
      }
    }
  }

  private static Projection visible(List<Relation> side) {
    Projection columns = new Projection();
    for (Relation relation : side) {
      for (int i = 0; i < relation.shape().size(); i++) {
        RexNode column =
            !relation.isStarred(i)
                ? null
                : relation.isVisible(i) ? relation.plan().column(i) : relation.mergedKey(i);
        if (column != null) {
          columns.add(relation.shape().name(i), column);
        }
      }
    }
    return columns;
  }
}
