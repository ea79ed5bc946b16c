package dev.calcitelineage.bind.query;

import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Plan;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Scope;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.catalog.Shape;
import dev.calcitelineage.metadata.BoundSetOp;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.Identifier;
import dev.calcitelineage.syntax.tree.Node;
import dev.calcitelineage.syntax.tree.Query;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds UNION, INTERSECT and EXCEPT, by position or by name. */
final class SetOperations {
  private final Binder binder;
  private final Binding binding;

  SetOperations(Binder binder) {
    this.binder = binder;
    this.binding = binder.binding;
  }

  Plan bind(Query.SetOperation set, @Nullable Scope outer) {
    List<Plan> branches = new ArrayList<>(set.inputs().size());
    for (Query input : set.inputs()) {
      branches.add(binder.queries.bind(input, outer));
    }
    return combine(set.kind(), set.byName(), branches, set);
  }

  Plan combine(
      Query.SetOperation.Kind kind,
      Query.SetOperation.@Nullable ByName kept,
      List<Plan> branches,
      Node at) {
    boolean byName = kept != null;
    Shape shape = kept != null ? names(kept, branches) : commonTypes(branches);
    List<RelNode> inputs = new ArrayList<>(branches.size());
    for (Plan branch : branches) {
      if (!byName && !shape.isOpen()) {
        Alignment.check(binding, branch.shape(), shape.size(), "the first branch of " + kind, at);
      }
      inputs.add((byName ? pick(branch, shape) : Alignment.fit(branch, shape)).rel());
    }
    RelNode rel = new BoundSetOp(inputs, shape.size(), kind == Query.SetOperation.Kind.EXCEPT);
    Plan first = branches.get(0);
    return new Plan(rel, shape, first.written(), first.valueTable());
  }

  /** The first branch's columns. One whose type it leaves open takes the fields of a later one. */
  private static Shape commonTypes(List<Plan> branches) {
    Shape first = branches.get(0).shape();
    Shape.Builder shape = new Shape.Builder();
    for (int i = 0; i < first.size(); i++) {
      DataType type = first.type(i);
      for (int j = 1; !type.isKnown() && j < branches.size(); j++) {
        Shape other = branches.get(j).shape();
        boolean pairs = other.size() == first.size() && !first.isStar(i);
        type = pairs && other.type(i).innerFields() != null ? other.type(i) : type;
      }
      shape.add(first.name(i), type);
    }
    return shape.build();
  }

  private static Shape names(Query.SetOperation.ByName kept, List<Plan> branches) {
    Projection all = new Projection();
    for (Plan branch :
        kept == Query.SetOperation.ByName.FIRST_BRANCH ? branches.subList(0, 1) : branches) {
      for (int i = 0; i < branch.width(); i++) {
        Identifier name = branch.shape().name(i);
        if (all.indexOf(name) < 0
            && (kept != Query.SetOperation.ByName.COMMON
                || branches.stream()
                    .map(Plan::shape)
                    .allMatch(other -> other.isOpen() || other.indexOf(name) >= 0))) {
          all.add(name, branch.column(i));
        }
      }
    }
    return all.shape();
  }

  /** The plan's columns of those names. One that it lacks has no source. */
  static Plan pick(Plan plan, Shape names) {
    Shape own = plan.shape();
    List<RexNode> stars = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      if (own.isStar(i)) {
        stars.add(plan.column(i));
      }
    }
    Projection columns = new Projection();
    for (int i = 0; i < names.size(); i++) {
      int index = own.indexOf(names.name(i));
      RexNode value =
          names.isStar(i)
              ? Coercions.anyOf(Role.IDENTITY, stars)
              : index >= 0
                  ? plan.column(index)
                  : stars.isEmpty() ? Rex.NONE : Rex.columnOfAny(stars, names.name(i).name());
      columns.add(names.name(i), value, index < 0 ? null : plan.written(index));
    }
    return columns.over(plan);
  }
}
