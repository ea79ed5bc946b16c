package dev.calcitelineage.proof.program;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.calcitelineage.model.Output;
import dev.calcitelineage.model.Source;
import dev.calcitelineage.model.StatementLineage;
import dev.calcitelineage.model.Status;
import dev.calcitelineage.workspace.Analyzer;
import dev.calcitelineage.workspace.Input;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The verdict on one engine's worlds, with the figures that say how much it is worth. */
final class ProgramProof {
  /** A program that ran, with its lineage and that of the views and triggers by their tables. */
  record Evidence(
      Trial trial,
      List<StatementLineage> statements,
      ListMultimap<String, StatementLineage> attached) {
    Set<String> misses(Predicate<Source> kept) {
      boolean counts = COUNT.matcher(trial.program().script()).find();
      return new Explanation(attached::get, kept).follow(statements, counts).misses(trial);
    }
  }

  /** The two ways in which a count of rows comes into a variable. */
  private static final Pattern COUNT =
      Pattern.compile("count\\(\\*\\) AS \\w+\\) INTO|\\bROW_COUNT\\b");

  private static final int SAMPLE = 500;

  /** Each with the SQL that shows it. */
  final List<String> misses = new ArrayList<>();

  final List<String> refused = new ArrayList<>();

  /** The first programs with no miss. */
  final List<Evidence> sample = new ArrayList<>();

  /** Those of the programs that reacted to a change. */
  final Set<String> spellings = new HashSet<>();

  int programs;
  int sensitive;
  private int runs;
  private long effects;
  private final Engine engine;

  ProgramProof(Engine engine) {
    this.engine = engine;
  }

  void add(ProgramWorld world) throws SQLException {
    ListMultimap<String, StatementLineage> files = analyze(world);
    ListMultimap<String, StatementLineage> attached = ArrayListMultimap.create();
    for (StatementLineage statement : files.values()) {
      statement.outputs().stream()
          .filter(output -> output.kind() == Output.Kind.VIEW)
          .forEach(view -> attached.put(Explanation.bare(view.target()), statement));
    }
    for (ProgramWorld.Trigger trigger : world.triggers()) {
      List<StatementLineage> statements = files.get("trigger" + world.triggers().indexOf(trigger));
      attached.put(trigger.table(), statements.get(statements.size() - 1));
    }
    List<Trial> trials = Trial.of(engine, world);
    for (int i = 0; i < trials.size(); i++) {
      judge(world, new Evidence(trials.get(i), files.get("program" + i), attached));
    }
  }

  /** Each program is a file of its own, as it is a session of its own. */
  private ListMultimap<String, StatementLineage> analyze(ProgramWorld world) {
    List<Input> inputs = new ArrayList<>();
    world.tables().forEach(table -> inputs.add(Input.sql(table.name(), table.definition())));
    for (int i = 0; i < world.triggers().size(); i++) {
      inputs.add(Input.sql("trigger" + i, world.triggers().get(i).program().script()));
    }
    for (int i = 0; i < world.programs().size(); i++) {
      Program program = world.programs().get(i);
      inputs.add(Input.sql("definitions" + i, String.join(";\n", program.definitions())));
      inputs.add(Input.sql("program" + i, program.sql()));
    }
    return Multimaps.index(
        Analyzer.of(engine.dialect).analyze(inputs).statements(), StatementLineage::file);
  }

  private void judge(ProgramWorld world, Evidence evidence) {
    Trial trial = evidence.trial();
    String shown =
        "\n-- " + engine + ", world " + world.seed() + "\n" + world.script(trial.program());
    if (!trial.failure().isEmpty()) {
      refused.add("-- " + trial.failure() + shown);
      return;
    }
    Set<String> missed = evidence.misses(source -> true);
    List<StatementLineage> relied = new ArrayList<>(evidence.statements());
    evidence.attached().keySet().stream()
        .filter(name -> ProgramWorld.spells(shown, name))
        .forEach(name -> relied.addAll(evidence.attached().get(name)));
    relied.stream()
        .filter(one -> one.status() != Status.ANALYZED && one.status() != Status.IGNORED)
        .forEach(one -> missed.add(one.status() + " " + one.diagnostics()));
    if (!missed.isEmpty()) {
      misses.add("-- " + missed + shown);
    } else if (sample.size() < SAMPLE) {
      sample.add(evidence);
    }
    long seen = Explanation.effects(trial);
    programs++;
    runs += trial.altered().size();
    effects += seen;
    if (seen > 0) {
      sensitive++;
      world.involved(trial.program()).forEach(part -> spellings.addAll(part.spellings()));
    }
  }

  @Override
  public String toString() {
    return "%s: %d programs ran, %d reacted, %d refused; %d runs after a change, %d with an effect; %d programs with a miss"
        .formatted(engine, programs, sensitive, refused.size(), runs, effects, misses.size());
  }
}
