package dev.calcitelineage.bind.script;

import dev.calcitelineage.bind.flow.Condition;
import dev.calcitelineage.bind.flow.Program;
import dev.calcitelineage.bind.flow.Target;
import dev.calcitelineage.bind.query.Assignments;
import dev.calcitelineage.bind.query.Binder;
import dev.calcitelineage.bind.query.Texts;
import dev.calcitelineage.bind.query.VariableNames;
import dev.calcitelineage.bind.scope.Binding;
import dev.calcitelineage.bind.scope.Projection;
import dev.calcitelineage.bind.scope.Rex;
import dev.calcitelineage.bind.scope.Text;
import dev.calcitelineage.bind.scope.Variable;
import dev.calcitelineage.catalog.DataType;
import dev.calcitelineage.dialect.Family;
import dev.calcitelineage.metadata.Value;
import dev.calcitelineage.model.Role;
import dev.calcitelineage.syntax.tree.Expr;
import dev.calcitelineage.syntax.tree.Name;
import dev.calcitelineage.syntax.tree.Procedural;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Lowers the loops that are not over a query: LOOP, WHILE, REPEAT, FOR over a range, FOREACH. */
final class Loops {
  private final Lowering lowering;
  private final Controls controls;
  private final Binder binder;
  private final Binding binding;
  private final Program program;

  Loops(Lowering lowering) {
    this.lowering = lowering;
    this.controls = lowering.controls;
    this.binder = lowering.binder;
    this.binding = lowering.binding;
    this.program = binding.program();
  }

  void loop(Procedural.Loop loop) {
    Expr test = loop.condition();
    Runnable body = () -> lowering.lower(loop.body());
    controls.repeat(
        loop.label(),
        null,
        loop,
        exit -> {
          if (test != null && !loop.testedAfter()) {
            whileTrue(controls.condition(List.of(test)), body, exit);
          } else {
            body.run();
            if (test != null) {
              controls.branch(List.of(test), List.of(() -> program.jump(exit)));
            }
          }
        });
  }

  private void whileTrue(Condition condition, Runnable body, Target exit) {
    program.branch(
        List.of(condition),
        List.of(program.record(body), program.record(() -> program.jump(exit))),
        true);
  }

  void forRange(Procedural.ForRange range) {
    binding.within(
        binding.variables().block(range.label()),
        () -> {
          if (range.elements() && !range.bounds().isEmpty()) {
            forEach(range, range.bounds().get(0));
          } else {
            count(range);
          }
        });
  }

  /** A counter comes from its bounds, which are also the loop's condition. */
  private void count(Procedural.ForRange range) {
    Condition bounds = controls.condition(range.bounds());
    Value each = Value.of(bounds.tested().as(Role.TRANSFORMATION));
    for (Name name : range.variables()) {
      program.bind(controls.newVariable(name.last(), DataType.of(Family.NUMBER)).slot(), each);
    }
    controls.repeat(
        range.label(),
        null,
        range,
        exit -> whileTrue(bounds, () -> lowering.lower(range.body()), exit));
  }

  /**
   * Like a FOR over the array's UNNEST, it has no condition, but what chose the elements counts.
   */
  private void forEach(Procedural.ForRange range, Expr array) {
    RexNode all = binder.expression(array);
    RexNode each = Rex.kept(Role.TRANSFORMATION, all, Rex.type(all).elementType());
    Text text = new Texts(binder).elements(array);
    List<Name> names = range.variables();
    controls.repeat(
        range.label(),
        Condition.decidersOf(binding.lineage(all)),
        range,
        exit -> {
          Assignments assignments = Assignments.ofLoop(binder);
          if (names.size() == 1) {
            assignments.assign(names.get(0), each, null);
            Variable element = new VariableNames(binder).findOrGlobal(names.get(0)).variable();
            binding.variables().setText(element, text);
          } else {
            assignments.into(names, binding.row(new Projection().addFields(each, null)), range);
          }
          lowering.lower(range.body());
        });
  }
}
