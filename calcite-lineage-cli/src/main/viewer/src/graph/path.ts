import { obtain } from "../data/collections";
import type { Graph } from "./graph";
import { farEnd, isDirect } from "./model";
import type { Direction, Edge, Node, Port } from "./model";

/** Whether the value flows the whole way from the start, or some step only bears on it. */
export type Reach = "direct" | "indirect";

/** For each node, its neighbours that are left out. */
export type Beyond = Record<Direction, Map<Node, Set<Node>>>;

interface Step {
  edge?: Edge;
  port: Port;
}

/** Whether to enter a node that lies so many tables away; calls do not count. */
export type Admission = (node: Node, hops: number) => boolean;

/** The drawn edges that lead from a port or to it. */
export class Path {
  readonly ports = new Map<Port, Reach>();
  readonly edges = new Map<Edge, Reach>();
  /** On which side of the start each edge and each other node lies; the first to reach it decides. */
  readonly sides = new Map<Edge | Node, Direction>();
  readonly beyond: Beyond = { upstream: new Map(), downstream: new Map() };

  constructor(private readonly graph: Graph) {}

  /**
   * Walks breadth first, and along direct edges before any other, so that a limit cuts off what
   * matters least.
   */
  follow(start: Port, directions: readonly Direction[], admit: Admission): this {
    this.ports.set(start, "direct");
    for (const direction of directions) this.walk(start, direction, "direct", admit);
    if (this.graph.indirect)
      for (const direction of directions) this.walk(start, direction, "indirect", admit);
    this.sides.delete(start.node);
    return this;
  }

  private walk(start: Port, direction: Direction, reach: Reach, admit: Admission) {
    const seen = new Set([start]);
    for (let level = [start], hops = 1; level.length > 0; hops++) {
      const next: Port[] = [];
      for (const near of level) {
        for (const { edge, port } of this.steps(near, direction, reach)) {
          if (edge && reach === "direct" && !isDirect(edge)) continue;
          if (!admit(port.node, hops)) {
            obtain(this.beyond[direction], near.node, () => new Set()).add(port.node);
            continue;
          }
          if (edge && !this.edges.has(edge)) {
            this.edges.set(edge, reach);
            this.sides.set(edge, direction);
            if (!this.sides.has(port.node)) this.sides.set(port.node, direction);
            for (const end of [edge.from, edge.to])
              if (!this.ports.has(end)) this.ports.set(end, reach);
          }
          if (seen.has(port)) continue;
          seen.add(port);
          (edge && port.node.subject.table ? next : level).push(port);
        }
      }
      level = next;
    }
  }

  private steps(port: Port, direction: Direction, reach: Reach): Step[] {
    const { node, kind, name } = port;
    const edgesOf = (near: Port) => this.graph.edges(near, direction);
    const along = (edge: Edge) => ({ edge, port: farEnd(edge, direction) });
    if (kind === "node") {
      return edgesOf(port).map((edge) => ({ edge, port: farEnd(edge, direction).node.whole }));
    }
    // What decides the rows of a node bears on each of its columns.
    if (kind === "rows" && direction === "downstream") {
      return edgesOf(node.whole)
        .filter((edge) => edge.from.kind !== "parameter")
        .map(along);
    }
    const steps: Step[] = edgesOf(port).map(along);
    if (kind !== "column") return steps;
    if (direction === "upstream" && reach === "indirect") steps.push({ port: node.rows });

    const star = node.columns.get("*");
    if (!star || star === port) return steps;
    for (const edge of edgesOf(star)) {
      const far = farEnd(edge, direction);
      const namedBeside = this.graph
        .sites(edge.to.node.columnOrPartOfStar(name))
        .some((site) => site.unit === edge.site.unit);
      if (!namedBeside)
        steps.push({ edge, port: far.name === "*" ? far.node.columnOrPartOfStar(name) : far });
    }
    return steps;
  }
}
