import { groupBy } from "../data/collections";
import type { Subgraph } from "../graph/subgraph";
import { isDirect } from "../graph/model";
import type { Edge, Node, Port } from "../graph/model";
import type { Path } from "../graph/path";

/** With no more nodes than this, a node with no more columns also shows those without an edge. */
const NARROW = 8;
/** How many columns a node shows at most, and how many parameters. */
const MOST_ROWS = 16;

/** How many rows the other nodes share. If that leaves each too few, they all start closed. */
const SHARED_ROWS = 120;
const FEWEST_ROWS = 7;
/** In a chart with more nodes than this, only those next to the subject start open. */
const CROWD = 10;
/** If such a chart of a table has more edges than this, its neighbours start closed too. */
const TANGLE = 100;
/** A selected port with more neighbours than this gives rows only to those that its value reaches. */
const MOST_NEIGHBOURS = 16;

/**
 * A trace's path, if it has so many edges that only those along which the value flows can each be
 * drawn from row to row.
 */
export function crowdedPath({ traced, path, edges }: Subgraph): Path | undefined {
  return traced && edges.length > TANGLE ? path : undefined;
}

/** The ports that get a row while no node is opened and nothing is highlighted. */
export function shownPorts(subgraph: Subgraph): Set<Port> {
  const { nodes, focus, edges, traced } = subgraph;
  const crowded = crowdedPath(subgraph);
  if (crowded) return firstRows(flowOf(crowded));
  const shown = new Set<Port>();
  const into = groupBy(edges, (edge) => edge.to);
  const outOf = groupBy(edges, (edge) => edge.from);
  const edgesAt = (port: Port) => [...(into.get(port) ?? []), ...(outOf.get(port) ?? [])];
  const weight = (edge: Edge) =>
    (isDirect(edge) ? 2 : 1) + (shown.has(edge.from) || shown.has(edge.to) ? 2 : 0);
  const worth = (port: Port) =>
    edgesAt(port).reduce((most, edge) => Math.max(most, weight(edge)), 0);

  const isFocus = (node: Node) => focus.has(node) && focus.size <= 4;
  const open = nodes.size > CROWD && focus.size === 1 && !traced ? nextTo(focus, edges) : nodes;
  const isHub =
    !traced &&
    nodes.size > CROWD &&
    edges.length > TANGLE &&
    [...focus].some((node) => node.subject.table);
  const share = traced ? MOST_ROWS : Math.min(MOST_ROWS, Math.floor(SHARED_ROWS / open.size));

  // Nodes nearer the subject choose first, and the others show what connects to their choice.
  for (const node of nearestFirst(nodes, focus, edges)) {
    if (!isFocus(node) && (isHub || !open.has(node) || share < FEWEST_ROWS)) continue;
    const ports = traced ? node.ports() : [...node.columns.values()];
    if (!traced)
      [...node.parameters.values()].slice(0, MOST_ROWS).forEach((port) => shown.add(port));
    const room = isFocus(node) ? MOST_ROWS : share;
    const unconnectedToo =
      !traced && (isFocus(node) || (ports.length <= NARROW && nodes.size <= NARROW));
    const ranked = ports
      .map((port) => ({ port, worth: worth(port) }))
      .filter((each) => each.worth > 0 || unconnectedToo)
      .sort((a, b) => b.worth - a.worth);
    for (const { port } of ranked.slice(0, room)) shown.add(port);
    // A row that says "1 more column" might as well be that column.
    const [left, ...others] = ports.filter((port) => !shown.has(port));
    if (left && others.length === 0 && !traced) shown.add(left);
    if (edgesAt(node.rows).length > 0) shown.add(node.rows);
  }
  return shown;
}

/** The further ports that get a row: where a selected value flows, and what is next to it. */
export function litPorts(selected: Port, path: Path, shown: ReadonlySet<Port>): Port[] {
  const next = new Set<Port>();
  for (const { from, to } of path.edges.keys()) {
    if (from === selected) next.add(to);
    else if (to === selected) next.add(from);
  }
  const lit = new Set([...flowOf(path), ...(next.size <= MOST_NEIGHBOURS ? next : [])]);
  return [...firstRows([...lit].filter((port) => !shown.has(port)))];
}

/** The ports through which the value flows. */
function flowOf({ ports }: Path): Port[] {
  return [...ports].flatMap(([port, reach]) => (reach === "direct" ? port : []));
}

/** As many of each node's ports as it has room for. */
function firstRows(ports: Port[]): Set<Port> {
  const byNode = groupBy(ports, (port) => port.node);
  return new Set([...byNode.values()].flatMap((each) => each.slice(0, MOST_ROWS)));
}

/** The nodes at most one table away. */
function nextTo(focus: ReadonlySet<Node>, edges: Edge[]): Set<Node> {
  const ends = edges.flatMap(
    ({ from, to }) =>
      [
        [from.node, to.node],
        [to.node, from.node],
      ] as const,
  );
  const neighbours = groupBy(ends, ([near]) => near);
  const found = new Set(focus);
  for (const node of found) {
    if (focus.has(node) || !node.subject.table)
      neighbours.get(node)?.forEach(([, far]) => found.add(far));
  }
  return found;
}

function nearestFirst(
  nodes: ReadonlySet<Node>,
  focus: ReadonlySet<Node>,
  edges: Edge[],
): Set<Node> {
  const into = groupBy(edges, (edge) => edge.to.node);
  const ordered = new Set([...focus].filter((node) => nodes.has(node)));
  for (const node of ordered) into.get(node)?.forEach((edge) => ordered.add(edge.from.node));
  return new Set([...ordered, ...nodes]);
}
