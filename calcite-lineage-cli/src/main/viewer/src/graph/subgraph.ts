import { chartedUnits } from "../data/workspace";
import type { Graph } from "./graph";
import { DIRECTIONS, farEnd } from "./model";
import type { Direction, Edge, Node, Port } from "./model";
import { Path } from "./path";
import type { Beyond } from "./path";
import type { Scope } from "./scope";

/** The most nodes that a chart starts with. */
export const MAX_NODES = 250;
/** How many nodes a neighbourhood starts with. */
export const NEIGHBOURHOOD_NODES = 20;
const SMALL = 10;
/** How many hidden neighbours one click adds. */
const MORE_NODES = 10;

/** How much to draw. */
export interface Extent {
  directions: readonly Direction[];
  depth: number;
  limit: number;
  /** The `sideKey` of each side of a node whose hidden neighbours were asked for. */
  more: readonly string[];
}

/** The part of a graph that a chart shows. */
export interface Subgraph {
  /** The nodes to draw, those nearest to the focus first. */
  nodes: ReadonlySet<Node>;
  focus: ReadonlySet<Node>;
  edges: Edge[];
  hidden: Beyond;
  /** In a trace or a neighbourhood, on which side of its start each edge and other node lies. */
  sides: ReadonlyMap<Edge | Node, Direction>;
  /** Whether it has only the edges on one column's path. */
  traced: boolean;
  /** Whether the limit on nodes left any out. */
  cut: boolean;
}

export function sideKey(node: Node, direction: Direction): string {
  return `${direction}:${node.id}`;
}

export function extractSubgraph(graph: Graph, scope: Scope, extent: Extent): Subgraph {
  const { nodes, focus, cut } =
    scope.kind === "around" ? around(graph, scope.start, extent) : whole(graph);
  const traced = scope.kind === "around" && scope.start.kind !== "node";
  const first = new Set(nodes);
  const connect = () => {
    if (scope.kind !== "around") return { ...among(graph, nodes), sides: new Map() };
    if (traced) return along(graph, scope.start, extent.directions, nodes);
    return neighbourhood(graph, scope.start, extent, nodes, first);
  };
  let connected = connect();
  for (const key of extent.more) {
    for (const direction of DIRECTIONS) {
      for (const [node, hidden] of connected.hidden[direction]) {
        if (sideKey(node, direction) === key)
          [...hidden].slice(0, MORE_NODES).forEach((each) => nodes.add(each));
      }
    }
    connected = connect();
  }
  return { nodes, focus, traced, cut, ...connected };
}

/** The most hops, up to three, at which a table's neighbourhood is still small. */
export function comfortableDepth(
  graph: Graph,
  start: Port,
  directions: readonly Direction[],
): number {
  const fits = (depth: number) =>
    !around(graph, start, { directions, depth, limit: SMALL, more: [] }).cut;
  return [3, 2].find(fits) ?? 1;
}

/** A column's path through the given nodes. */
export function pathWithin(
  graph: Graph,
  start: Port,
  directions: readonly Direction[],
  nodes: ReadonlySet<Node>,
): Path {
  return new Path(graph).follow(start, directions, (node) => nodes.has(node));
}

function whole(graph: Graph) {
  const all = new Set<Node>();
  const focus = new Set<Node>();
  for (const unit of graph.units ?? chartedUnits) {
    if (all.size > MAX_NODES) break;
    const unitGraph = graph.unitGraph(unit);
    if (graph.units) unitGraph.results.forEach((node) => focus.add(node));
    // In the workspace, a table that is only defined would be a node without edges.
    if (
      graph.units ||
      unit.routine ||
      unitGraph.nodes.size > 1 ||
      !unitGraph.results[0]?.subject.table
    ) {
      for (const node of [...unitGraph.results, ...unitGraph.nodes]) all.add(node);
    }
  }
  return { nodes: new Set([...all].slice(0, MAX_NODES)), focus, cut: all.size > MAX_NODES };
}

function around(graph: Graph, start: Port, { directions, depth, limit }: Extent) {
  const nodes = new Set([start.node]);
  let cut = false;
  const grow = (direction: Direction, size: number) =>
    new Path(graph).follow(start, [direction], (node, hops) => {
      if (hops <= depth && !nodes.has(node)) {
        if (nodes.size < size) nodes.add(node);
        else cut ||= size === limit;
      }
      return hops <= depth && nodes.has(node);
    });
  // Each direction gets half of the limit on nodes, and also what the other does not use.
  if (directions.length > 1) grow("upstream", limit / 2);
  for (const direction of directions.toReversed()) grow(direction, limit);
  return { nodes, focus: new Set([start.node]), cut };
}

function along(graph: Graph, start: Port, directions: readonly Direction[], nodes: Set<Node>) {
  const path = pathWithin(graph, start, directions, nodes);
  return { edges: [...path.edges.keys()], hidden: path.beyond, sides: path.sides };
}

/** The edges within the depth, and those of the nodes that were asked for after the `first`. */
function neighbourhood(
  graph: Graph,
  start: Port,
  { directions, depth }: Extent,
  nodes: Set<Node>,
  first: ReadonlySet<Node>,
) {
  const path = new Path(graph).follow(
    start,
    directions,
    (node, hops) => hops <= depth && first.has(node),
  );
  const { edges, hidden } = among(graph, nodes);
  const isAdded = ({ from, to }: Edge) => !first.has(from.node) || !first.has(to.node);
  return {
    edges: edges.filter((edge) => path.edges.has(edge) || isAdded(edge)),
    hidden,
    sides: nodes.size > first.size ? pathWithin(graph, start, directions, nodes).sides : path.sides,
  };
}

function among(graph: Graph, nodes: Set<Node>) {
  const edges = [...nodes].flatMap((node) =>
    graph.edges(node.whole, "upstream").filter((edge) => nodes.has(edge.from.node)),
  );
  const outside = (direction: Direction) => {
    const hidden = new Map<Node, Set<Node>>();
    for (const node of nodes) {
      const neighbours = graph
        .edges(node.whole, direction)
        .map((edge) => farEnd(edge, direction).node);
      hidden.set(node, new Set(neighbours.filter((each) => !nodes.has(each))));
    }
    return hidden;
  };
  return { edges, hidden: { upstream: outside("upstream"), downstream: outside("downstream") } };
}
