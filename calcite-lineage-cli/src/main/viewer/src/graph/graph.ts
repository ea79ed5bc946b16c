import { groupBy, obtain } from "../data/collections";
import type { Unit } from "../data/types";
import { chartedUnits, readersOf, writersOf } from "../data/workspace";
import { farEnd, isDirect, nearEnd } from "./model";
import type { Direction, Edge, Node, Port, SqlSite } from "./model";
import { definitionKey, UnitGraph } from "./unitGraph";

/** Thousands of calls of a wide function would have more edges than the whole report. */
const hasFewCalls = [...chartedUnits].reduce((sum, unit) => sum + unit.calls.length, 0) <= 500;

/**
 * The edges of some statements and routines, joined at their tables. A unit's graph is made only when a
 * node asks for it, so the cost follows what is looked at and not the size of the workspace.
 */
export class Graph {
  private readonly unitGraphs = new Map<Unit, UnitGraph>();
  private readonly byNode = {
    upstream: new Map<Node, Edge[]>(),
    downstream: new Map<Node, Edge[]>(),
  };
  private readonly outlines = {
    upstream: new Map<Node, Edge[]>(),
    downstream: new Map<Node, Edge[]>(),
  };
  private readonly byPort = new Map<Edge[], Map<Port, Edge[]>>();

  /**
   * @param units what is drawn; absent for the whole workspace
   * @param toggled the keys of the routines that were folded or unfolded
   */
  constructor(
    readonly units: readonly Unit[] | undefined,
    private readonly toggled: readonly string[],
    readonly indirect: boolean,
  ) {}

  unitGraph(unit: Unit): UnitGraph {
    if (!this.units && this.toggled.length === 0 && this !== workspaceGraph)
      return workspaceGraph.unitGraph(unit);
    return obtain(this.unitGraphs, unit, () => {
      // A routine's own chart starts unfolded.
      const open = this.units?.length === 1 && unit.routine ? definitionKey(unit) : undefined;
      return new UnitGraph(unit, {
        isUnfolded: (key) => this.toggled.includes(key) !== (key === open),
        unusedColumns: this.units !== undefined || hasFewCalls,
        calleeWrites: this.units !== undefined,
      });
    });
  }

  /** The edges that lead from a port, or from a whole node, in a direction. */
  edges(port: Port, direction: Direction): Edge[] {
    const { node } = port;
    const all = obtain(this.byNode[direction], node, () =>
      this.piecesAt(node, direction)
        .flatMap((unitGraph) => unitGraph.edges[direction].get(node) ?? [])
        .filter((edge) => this.indirect || isDirect(edge)),
    );
    if (port.kind === "node") return all;
    return (
      obtain(this.byPort, all, () => groupBy(all, (edge) => nearEnd(edge, direction))).get(port) ??
      []
    );
  }

  /**
   * The graph with one edge between two neighbours, a direct one if there is any. A walk from node
   * to node needs no more, and a busy table has a hundred times as many.
   */
  outline(): Pick<Graph, "indirect" | "edges" | "sites"> {
    const edges = ({ node }: Port, direction: Direction) =>
      obtain(this.outlines[direction], node, () => {
        const byNeighbour = new Map<Node, Edge>();
        for (const edge of this.edges(node.whole, direction)) {
          const neighbour = farEnd(edge, direction).node;
          const known = byNeighbour.get(neighbour);
          if (!known || (!isDirect(known) && isDirect(edge))) byNeighbour.set(neighbour, edge);
        }
        return [...byNeighbour.values()];
      });
    return { indirect: this.indirect, edges, sites: (port) => this.sites(port) };
  }

  /** The places that fill a port, those without a source too. */
  sites(port: Port): SqlSite[] {
    return this.piecesAt(port.node, "upstream").flatMap(
      (unitGraph) => unitGraph.sites.get(port) ?? [],
    );
  }

  private piecesAt({ subject: { table, owner } }: Node, direction: Direction): UnitGraph[] {
    if (!table) return owner ? [this.unitGraph(owner)] : [];
    const near = direction === "upstream" ? writersOf(table) : readersOf(table);
    return (this.units ?? near.filter((unit) => chartedUnits.has(unit))).map((unit) =>
      this.unitGraph(unit),
    );
  }
}

/** The workspace with every call folded. Its units' graphs are kept from one chart to the next. */
export const workspaceGraph = new Graph(undefined, [], true);
