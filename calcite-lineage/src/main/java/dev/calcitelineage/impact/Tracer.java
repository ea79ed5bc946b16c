package dev.calcitelineage.impact;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Answers one question. */
final class Tracer {
  private final LineageGraph graph;
  private final Question question;
  private final List<Node> start;
  private final List<Trace.Hop> hops = new ArrayList<>();
  private final List<Trace.Branch> branches = new ArrayList<>();
  private final List<Trace.Hop> influences = new ArrayList<>();
  private final List<Use> uses = new ArrayList<>();
  private final List<Trace.Dependent> dependents = new ArrayList<>();
  private boolean cut;

  Tracer(LineageGraph graph, Question question) {
    this.graph = graph;
    this.question = question;
    this.start = graph.names().find(question.name());
  }

  Trace trace() {
    String target = question.target();
    if (target == null) {
      question.directions().forEach(this::walk);
    } else {
      List<Node> targets = graph.names().find(target);
      walkTo(targets, true);
      if (hops.isEmpty() && !question.directOnly()) {
        walkTo(targets, false);
      }
    }
    return new Trace(
        question,
        start,
        hops,
        uses,
        exits(),
        cut,
        branches,
        target == null && question.directions().contains(Direction.UPSTREAM)
            ? writers(graph, start)
            : List.of(),
        influences,
        dependents,
        gaps());
  }

  private void walk(Direction direction) {
    Traversal direct = traverse(direction, true);
    Traversal all = question.directOnly() ? direct : traverse(direction, false);
    for (Traversal.FollowedEdge step : all.steps()) {
      hops.add(new Trace.Hop(direction, step.depth(), step.edge(), direct.hasTaken(step)));
    }
    all.arrivals()
        .forEach(
            (node, step) -> {
              if (node.equals(all.far(step)) && !direct.hasSeen(node)) {
                influences.add(new Trace.Hop(direction, step.depth(), step.edge(), false));
              }
            });
    addBranches(direction, direct, direct.steps(), direct::isArrival);
    uses.addAll(all.uses());
    cut |= all.isCut();
    if (direction == Direction.DOWNSTREAM && !question.directOnly()) {
      dependents.addAll(new DependentFinder(graph).find(start, question.depth()));
    }
  }

  private void walkTo(List<Node> targets, boolean direct) {
    for (Direction direction : question.directions()) {
      Traversal traversal = traverse(direction, direct);
      List<Traversal.FollowedEdge> steps = traversal.stepsTo(targets);
      steps.forEach(step -> hops.add(new Trace.Hop(direction, step.depth(), step.edge(), direct)));
      addBranches(direction, traversal, steps, step -> true);
      cut |= traversal.isCut();
    }
    cut &= hops.isEmpty();
  }

  private Traversal traverse(Direction direction, boolean directOnly) {
    return new Traversal(graph.columnIndex(), direction, directOnly, start, question.depth());
  }

  /** Steps between the same two nodes make one branch, if the first of them is {@code wanted}. */
  private void addBranches(
      Direction direction,
      Traversal traversal,
      List<Traversal.FollowedEdge> steps,
      Predicate<Traversal.FollowedEdge> wanted) {
    Map<List<Node>, List<Traversal.FollowedEdge>> links = new LinkedHashMap<>();
    for (Traversal.FollowedEdge step : steps) {
      links
          .computeIfAbsent(List.of(step.origin(), traversal.far(step)), key -> new ArrayList<>(1))
          .add(step);
    }
    for (List<Traversal.FollowedEdge> parallel : links.values()) {
      Traversal.FollowedEdge first = parallel.get(0);
      if (wanted.test(first)) {
        // A certain edge says more than a likely one, and so does one with an expression.
        Traversal.FollowedEdge shown =
            Collections.min(
                parallel,
                Comparator.comparing(
                        (Traversal.FollowedEdge step) -> step.graphEdge().key.assumed())
                    .thenComparing(step -> !step.graphEdge().formula().isTelling()));
        List<Place> places =
            Place.distinct(
                parallel.stream().flatMap(step -> step.graphEdge().places.stream()).toList());
        branches.add(
            new Trace.Branch(
                direction,
                first.depth(),
                first.origin(),
                traversal.far(first),
                shown.edge(),
                shown.graphEdge().formula(),
                places.size() - 1));
      }
    }
  }

  private List<Use> exits() {
    Map<Node, List<Place>> exits = new LinkedHashMap<>();
    for (Trace.Hop hop : hops) {
      if (hop.direct() && hop.direction() == Direction.DOWNSTREAM && graph.isExit(hop.far())) {
        exits.computeIfAbsent(hop.far(), key -> new ArrayList<>()).addAll(hop.edge().places());
      }
    }
    return exits.entrySet().stream()
        .map(exit -> new Use(exit.getKey(), Place.distinct(exit.getValue())))
        .toList();
  }

  private List<Gap> gaps() {
    Set<List<Object>> handling = new HashSet<>();
    for (Trace.Hop hop : hops) {
      if (hop.direct()) {
        hop.edge().places().forEach(place -> handling.add(place.start()));
      }
    }
    dependents.stream()
        .filter(each -> each.through() == null)
        .forEach(each -> handling.add(each.place().start()));
    return graph.gaps().stream()
        .filter(gap -> gap.hidesText() && handling.contains(gap.place().start()))
        .toList();
  }

  /** A caller lists what it adds to its callee's write too, but does not name the column. */
  static List<Formula> writers(LineageGraph graph, List<Node> start) {
    Map<List<Object>, Formula> byPlace = new LinkedHashMap<>();
    for (Node node : start) {
      Set<List<Object>> naming =
          graph.namedBy(node).stream().map(Place::start).collect(Collectors.toSet());
      for (Formula formula : graph.formulas(node)) {
        Place place = formula.place();
        if (formula.expression() != null || naming.contains(place.start())) {
          byPlace.merge(
              place.start(),
              formula,
              (first, next) -> first.place().isRoutine() || !place.isRoutine() ? first : next);
        }
      }
    }
    return List.copyOf(byPlace.values());
  }
}
