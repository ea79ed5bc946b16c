import { STAR } from "./lineage";
import type { Direction, End, Lineage, Link } from "./lineage";

/** A struct that is copied into a field of itself would give ever longer paths. */
const MAX_PATH = 8;

/** A link as a walk takes it, from its `origin`, at so many hops from the start. */
export interface Step {
  readonly link: Link;
  readonly origin: End;
  readonly depth: number;
}

/** A set of links by their numbers, which is much faster than one that hashes them. */
class LinkSet {
  private members = new Uint8Array(1024);

  has({ number }: Link): boolean {
    return number < this.members.length && this.members[number] === 1;
  }

  add({ number }: Link) {
    if (number >= this.members.length) {
      const larger = new Uint8Array(2 * number);
      larger.set(this.members);
      this.members = larger;
    }
    this.members[number] = 1;
  }

  delete({ number }: Link) {
    this.members[number] = 0;
  }
}

/**
 * A breadth-first walk in one direction. It follows `Traversal` rule by rule, and
 * test/sameAnswer.spec.js holds the two equal.
 */
export class Walk {
  /** Each step once, nearest first. */
  readonly steps: Step[] = [];
  /** For each end that a step led to, the first such step. */
  readonly arrivals = new Map<End, Step>();
  /** How many hops away each end is that the walk came to or started at. */
  readonly depths = new Map<End, number>();
  readonly taken = new LinkSet();
  /** Whether there is more beyond the depth. */
  readonly cut: boolean;
  private readonly upstream: boolean;

  constructor(
    private readonly lineage: Lineage,
    readonly direction: Direction,
    private readonly directOnly: boolean,
    start: readonly End[],
    readonly maxDepth: number,
  ) {
    this.upstream = direction === "upstream";
    const { steps } = this;
    let level: End[] = [];
    for (const end of start) this.reach(end, 0, level);
    for (let depth = 1; depth <= maxDepth && level.length > 0; depth++) {
      const first = steps.length;
      for (const end of level) this.takeSteps(end, depth);
      level = [];
      for (const step of steps.slice(first)) {
        const far = this.far(step);
        if (this.reach(far, depth, level)) this.arrivals.set(far, step);
      }
    }
    // One more level is tried, to see whether there is any.
    const within = steps.length;
    this.cut = level.some((end) => {
      this.takeSteps(end, maxDepth);
      return steps.length > within;
    });
    for (const { link } of steps.splice(within)) this.taken.delete(link);
  }

  /** The end of a step that the walk came to. */
  far({ link }: Step): End {
    return this.upstream ? link.from : link.to;
  }

  /** Says whether the end is new. Upstream, a column leads to what decides its table's rows. */
  private reach(end: End, depth: number, level: End[]): boolean {
    if (this.depths.has(end) || end.kind === "RESULT") return false;
    this.depths.set(end, depth);
    level.push(end);
    if (this.upstream && !this.directOnly)
      this.reach(this.lineage.with(end, undefined), depth, level);
    return true;
  }

  /** Downstream, the rows lead to all that their table's columns feed. */
  private takeSteps(end: End, depth: number) {
    const { entry, column } = end;
    const isWholeTable =
      column === STAR || (column === undefined && !this.upstream && !this.directOnly);
    const star = column === undefined ? undefined : entry.siblings.get(STAR);
    for (const each of isWholeTable ? entry.siblings.values() : star ? [entry, star] : [entry]) {
      for (const link of each[this.direction]) {
        if (this.directOnly && !link.isDirect) continue;
        const near = this.upstream ? link.to : link.from;
        if (near !== end && !sameTable(end, near)) continue;
        if (isWholeTable) this.take(link, end, depth);
        else if (near.column === STAR) this.followStar(link, end, depth);
        else if (near === end || sameColumn(end, near)) this.followFields(link, end, depth);
      }
    }
  }

  private take(link: Link, origin: End, depth: number) {
    if (this.taken.has(link)) return;
    this.taken.add(link);
    this.steps.push({ link, origin, depth });
  }

  private followStar(link: Link, end: End, depth: number) {
    const { column = "", path } = end;
    if (link.manner.explicitColumns.includes(column.toLowerCase())) return;
    const isCopy = link.from.column === STAR && link.to.column === STAR;
    const narrowed = (star: End) => (isCopy ? this.lineage.with(star, column, path) : star);
    this.take(this.lineage.narrow(link, narrowed(link.from), narrowed(link.to)), end, depth);
  }

  /** A copy of a struct keeps its fields apart; anything else may mix them. */
  private followFields(link: Link, end: End, depth: number) {
    if (end.path.length === 0) return this.take(link, end, depth);
    const { lineage } = this;
    const { from, to } = link;
    if (!this.upstream && !overlap(end.path, from.path)) return;
    const rest = end.path.slice(this.upstream ? 0 : from.path.length);
    const longer = [...from.path, ...rest];
    if (rest.length === 0 || link.manner.role !== "IDENTITY" || longer.length > MAX_PATH)
      return this.take(link, end, depth);
    const source = lineage.with(from, from.column, longer);
    this.take(lineage.narrow(link, source, lineage.with(to, to.column, rest)), end, depth);
  }
}

/** Whether one field is, or holds, the other. */
function overlap(path: readonly string[], other: readonly string[]): boolean {
  return path.every((field, i) => field.toLowerCase() === (other[i] ?? field).toLowerCase());
}

/** Names that differ only in case are different tables if both are resolved. */
function sameTable(a: End, b: End): boolean {
  return a.kind === b.kind && (a.unresolved || b.unresolved || a.table === b.table);
}

function sameColumn(a: End, b: End): boolean {
  return a.unresolved || b.unresolved || a.column === b.column;
}
