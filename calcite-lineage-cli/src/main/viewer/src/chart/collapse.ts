import { groupBy } from "../data/collections";
import type { Extract } from "../graph/extract";
import { isDirect } from "../graph/model";
import type { Edge, Node, Port } from "../graph/model";
import type { Path } from "../graph/path";

/** A node with no more ports than this also shows those without an edge. */
const NARROW = 8;
/** How many rows a node shows at most: the chart's subject, and any other. */
const FOCUS_ROWS = 24;
const OTHER_ROWS = 12;
/** How many more rows a wide node shows for the path that is lit. */
const LIT_ROWS = 16;
/** How many rows the other nodes share. If that leaves each too few, they all start closed. */
const SHARED_ROWS = 120;
const FEWEST_ROWS = 6;
/** In a chart with more nodes than this, only those next to the subject start open. */
const CROWD = 10;

/** The ports that get a row while no node is opened and nothing is lit. */
export function shownPorts({ nodes, focus, edges, traced }: Extract): Set<Port> {
  const shown = new Set<Port>();
  const into = groupBy(edges, (edge) => edge.to);
  const outOf = groupBy(edges, (edge) => edge.from);
  const edgesAt = (port: Port) => [...(into.get(port) ?? []), ...(outOf.get(port) ?? [])];
  const weight = (edge: Edge) =>
    (isDirect(edge) ? 2 : 1) + (shown.has(edge.from) || shown.has(edge.to) ? 2 : 0);
  const worth = (port: Port) =>
    port.kind === "parameter" && !traced
      ? 5
      : edgesAt(port).reduce((most, edge) => Math.max(most, weight(edge)), 0);

  const isFocus = (node: Node) => focus.has(node) && focus.size <= 4;
  const open = nodes.size > CROWD && focus.size === 1 && !traced ? nextTo(focus, edges) : nodes;
  const share = traced ? OTHER_ROWS : Math.min(OTHER_ROWS, Math.floor(SHARED_ROWS / open.size));

  // Nodes nearer the subject choose first, and the others show what connects to their choice.
  for (const node of nearestFirst(nodes, focus, edges)) {
    if (!isFocus(node) && (!open.has(node) || share < FEWEST_ROWS)) continue;
    const ports = node.ports();
    const room = isFocus(node) ? FOCUS_ROWS : share;
    const unconnectedToo = !traced && (isFocus(node) || ports.length <= NARROW);
    const ranked = ports
      .map((port) => ({ port, worth: worth(port) }))
      .filter((each) => each.worth > 0 || unconnectedToo)
      .sort((a, b) => b.worth - a.worth);
    for (const { port } of ranked.slice(0, ranked.length === room + 1 ? room + 1 : room))
      shown.add(port);
    if (edgesAt(node.rows).length > 0) shown.add(node.rows);
  }
  return shown;
}

/** The further ports that get a row because they are on a path. */
export function litPorts(path: Path, shown: ReadonlySet<Port>): Port[] {
  const direct = [...path.ports].filter(([port, reach]) => reach === "direct" && !shown.has(port));
  return [...groupBy(direct, ([port]) => port.node).values()].flatMap((lit) =>
    lit.slice(0, LIT_ROWS).map(([port]) => port),
  );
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
