import { isDirect } from "../graph/model";
import type { Direction } from "../graph/model";
import type { Row } from "./cards";
import type { Highlight } from "./highlight";
import type { Scene, Wire } from "./scene";

const SIDES: Partial<Record<string, Direction>> = {
  ArrowLeft: "upstream",
  ArrowRight: "downstream",
};
const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

/** Moves from row to row by the arrow keys. */
export class RowCursor {
  /** The last step along an edge. Rows are known by their ids, which outlast a drawing. */
  private step?: { from: string; to: string; side: Direction };

  /**
   * The row that a key leads to, which is the same row if it can go no further. Absent for any key
   * but an arrow.
   */
  move(
    scene: Scene,
    lit: Highlight | undefined,
    row: Row,
    { key, shiftKey }: { key: string; shiftKey: boolean },
  ): Row | undefined {
    const last = this.step?.to === row.id ? this.step : undefined;
    const origin = last && scene.rows.get(last.from);
    const side = SIDES[key];
    if (side) {
      const ends = branches(scene, lit, row, side);
      const next = origin && ends.includes(origin) ? origin : ends[0];
      if (next) this.step = { from: row.id, to: next.id, side };
      return next ?? row;
    }
    const step = STEPS[key];
    if (!step) return undefined;
    if (!shiftKey) {
      const rows = [row.card.head, ...row.card.rows];
      return rows[rows.indexOf(row) + step] ?? row;
    }
    if (!last || !origin) return row;
    const ends = branches(scene, lit, origin, last.side);
    const next = ends.at((ends.indexOf(row) + step) % ends.length) ?? row;
    last.to = next.id;
    return next;
  }
}

/** The rows one edge away, the best first. From a lit row, only the lit path counts. */
function branches(scene: Scene, lit: Highlight | undefined, row: Row, side: Direction): Row[] {
  const [near, far] = side === "upstream" ? (["to", "from"] as const) : (["from", "to"] as const);
  const { card } = row;
  const isHead = row === card.head;
  const isOnPath = (isHead ? [row, ...card.rows] : [row]).some((each) => lit?.rows.has(each));
  const wires = (lit && isOnPath ? [...lit.wires.keys()] : scene.wires).filter(
    (wire) => wire[near].card === card,
  );
  const rank = (wire: Wire) => {
    const light = lit?.wires.get(wire);
    return (
      (light?.side === side ? 0 : 4) +
      (light?.reach === "direct" ? 0 : 2) +
      (wire.edges.some(isDirect) ? 0 : 1)
    );
  };
  // A wire of a closed node ends at the head, but its edges still belong to their rows.
  const own = wires.flatMap((wire) =>
    wire.edges
      .filter((edge) => !isOnPath || lit?.wires.get(wire)?.edges.includes(edge))
      .filter((edge) => card.rowOf(edge[near]) === row)
      .map((edge) => ({ wire, end: wire[far].card.rowOf(edge[far]) })),
  );
  // What decides a node's rows bears on all its columns, so a lit path goes on from one to the other.
  const goesOn = (wire: Wire) =>
    isHead ||
    (isOnPath &&
      (side === "upstream"
        ? row.kind === "column" && wire.to.kind === "rows"
        : row.kind === "rows"));
  const shared = wires
    .filter((wire) => wire[far].card !== card && goesOn(wire))
    .map((wire) => ({ wire, end: isHead && !isOnPath ? wire[far].card.head : wire[far] }));
  const ends = [own, shared].flatMap((each) => each.sort((a, b) => rank(a.wire) - rank(b.wire)));
  return [...new Set(ends.map(({ end }) => end))].filter((end) => end !== row);
}
