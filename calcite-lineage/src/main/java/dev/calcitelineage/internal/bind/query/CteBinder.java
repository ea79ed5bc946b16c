package dev.calcitelineage.internal.bind.query;

import dev.calcitelineage.internal.bind.scope.BindContext;
import dev.calcitelineage.internal.bind.scope.BoundQuery;
import dev.calcitelineage.internal.bind.scope.DerivationRecorder;
import dev.calcitelineage.internal.bind.scope.Projection;
import dev.calcitelineage.internal.bind.scope.Relation;
import dev.calcitelineage.internal.bind.scope.RexFactory;
import dev.calcitelineage.internal.bind.scope.Scope;
import dev.calcitelineage.internal.dialect.Trait;
import dev.calcitelineage.internal.plan.BoundRecursion;
import dev.calcitelineage.internal.syntax.tree.Identifier;
import dev.calcitelineage.internal.syntax.tree.Item;
import dev.calcitelineage.internal.syntax.tree.Name;
import dev.calcitelineage.internal.syntax.tree.Query;
import dev.calcitelineage.internal.type.Shape;
import dev.calcitelineage.internal.util.LimitExceeded;
import dev.calcitelineage.metadata.RelLineage;
import dev.calcitelineage.metadata.Slot;
import dev.calcitelineage.metadata.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the CTEs of a WITH. Each is bound once, and its plan is shared among its uses. */
final class CteBinder {
  /** How many CTEs may wait for later ones at a time. */
  private static final int MAX_FORWARD_DEPTH = 32;

  private final Binder binder;
  private final BindContext context;
  private int forwardDepth;

  CteBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  /** A scope in which the CTEs are visible. */
  Scope define(List<Query.Cte> ctes, boolean recursive, @Nullable Scope outer) {
    Scope scope = new Scope(outer);
    List<Definition> definitions = new ArrayList<>(ctes.size());
    for (Query.Cte cte : ctes) {
      Definition definition = new Definition(cte, recursive, scope);
      definitions.add(definition);
      scope.define(cte.name(), definition);
    }
    for (Definition definition : definitions) {
      definition.bind();
    }
    return scope;
  }

  private final class Definition implements Scope.Cte {
    private final Query.Cte cte;
    private final boolean recursive;
    private final Scope scope;
    private boolean started;
    private boolean anchorUsesName;
    private @Nullable BoundQuery plan;

    /** What the CTE's own name means inside it, once its first branch has given it columns. */
    private @Nullable Shape ownShape;

    private @Nullable List<Slot> slots;

    Definition(Query.Cte cte, boolean recursive, Scope scope) {
      this.cte = cte;
      this.recursive = recursive;
      this.scope = scope;
    }

    @Override
    public @Nullable BoundQuery plan(Identifier name) {
      if (!name.matches(cte.name())
          || (name.isOtherCaseOf(cte.name())
              && new DatasetResolver(context)
                  .meansAnother(new Name(List.of(name), 0, 0), cte.name()))) {
        return null;
      }
      if (!started && recursive) {
        if (++forwardDepth > MAX_FORWARD_DEPTH) {
          throw new LimitExceeded(
              "more than "
                  + MAX_FORWARD_DEPTH
                  + " CTEs in a row each use a later one, which is the limit");
        }
        bind();
        forwardDepth--;
      }
      if (plan != null || ownShape == null) {
        anchorUsesName |= started && plan == null;
        return plan;
      }
      slots = slots != null ? slots : BoundRecursion.slots(ownShape.size());
      return context.scan(ownShape, BoundRecursion.soFar(slots));
    }

    void bind() {
      if (started) {
        return;
      }
      started = true;
      int mark = context.program().mark();
      BoundQuery body = named(body(cte.query(), scope));
      List<Slot> own = slots;
      if (own != null && ownShape != null) {
        BoundQuery step = ColumnAlignment.fit(body, ownShape);
        body =
            new BoundQuery(
                new BoundRecursion(step.rel(), own),
                body.shape().size() == own.size() ? body.shape() : ownShape,
                step.written(),
                BoundQuery.ValueTable.NONE);
        RelLineage solved = context.lineage(body);
        Map<Slot, Value> values = new IdentityHashMap<>();
        for (int i = 0; i < own.size(); i++) {
          values.put(own.get(i), solved.field(i));
        }
        context.program().substituteSince(mark, values::get);
      }
      // The lineage is worked out now, so that a long chain of CTEs in subqueries costs no
      // stack later.
      context.lineage(body);
      DerivationRecorder derivations = context.derivations();
      if (derivations != null) {
        derivations.label(body, cte.name());
      }
      plan = body;
    }

    private BoundQuery body(Query query, Scope outer) {
      if (query instanceof Query.With with) {
        return body(
            with.body(), new CteBinder(binder).define(with.ctes(), with.recursive(), outer));
      }
      if (query instanceof Query.Ordered ordered) {
        return binder.queries.ordered(body(ordered.input(), outer), ordered, outer);
      }
      if (!(query instanceof Query.SetOperation set)
          || !(recursive || context.has(Trait.IMPLICIT_RECURSION))) {
        return binder.queries.bind(query, outer);
      }
      List<BoundQuery> branches = new ArrayList<>(set.inputs().size());
      for (Query input : set.inputs()) {
        branches.add(branches.isEmpty() ? body(input, outer) : binder.queries.bind(input, outer));
        // Where the anchor reads a table of the CTE's name, so does an unmarked later branch.
        if (ownShape == null && (recursive || !anchorUsesName)) {
          ownShape = named(branches.get(0)).shape();
        }
      }
      return new SetOperationBinder(binder)
          .combine(set.kind(), set.all(), set.byName(), branches, set);
    }

    private BoundQuery named(BoundQuery body) {
      BoundQuery renamed = ColumnAlignment.rename(body, cte.columns());
      if (cte.added().isEmpty()) {
        return renamed;
      }
      Scope own = new Scope(null);
      own.join(Relation.of(renamed, cte.name()));
      Projection columns = new Projection().addAll(renamed);
      for (Item added : cte.added()) {
        if (added.alias() != null && renamed.shape().indexOf(added.alias()) < 0) {
          columns.add(
              added.alias(), RexFactory.transformed(binder.expressions.bind(added.value(), own)));
        }
      }
      return own.project(columns);
    }
  }
}
