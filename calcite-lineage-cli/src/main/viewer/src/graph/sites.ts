import { at } from "../data/collections";
import { formula, stepOf } from "../data/steps";
import type { Write } from "../data/steps";
import type { Call, Column, Unit } from "../data/types";
import { units, withCallees } from "../data/workspace";
import type { Edge, SqlSite } from "./model";

/** A site, with the positions of the column's sources that it has; absent for all of them. */
export interface Share {
  site: SqlSite;
  sources?: ReadonlySet<number>;
}

/**
 * The sites that fill a column: one for each write, and one without an expression for the sources
 * that no write has, such as those which a callee adds.
 */
export function shares(
  unit: Unit,
  column: Column,
  view: "sources" | "immediate",
  table?: number,
): Share[] {
  const { name, writes } = column;
  if (!writes) return [{ site: { unit, column, table } }];
  const found: Share[] = writes.map((write) => ({
    site: writeSite(unit, column, write),
    sources: write[view] && new Set(write[view]),
  }));
  const left = [...(column[view] ?? []).keys()].filter((i) =>
    found.every(({ sources }) => sources && !sources.has(i)),
  );
  const rest = { unit, column: { name, sources: column.sources }, table };
  return left.length > 0 ? [...found, { site: rest, sources: new Set(left) }] : found;
}

/** Its fields are getters, so that a unit's steps and SQL are parsed only if they are shown. */
function writeSite(unit: Unit, { name, sources }: Column, { step }: Write): SqlSite {
  return {
    unit,
    step,
    column: {
      name,
      sources,
      get expression() {
        return formula(stepOf(unit, step));
      },
      get mark() {
        return stepOf(unit, step).step.mark;
      },
    },
  };
}

/** Every write that has the edge. */
export function sitesOf({ site, otherSites = [] }: Edge): SqlSite[] {
  return [site, ...otherSites];
}

/** For a table's column that has no place of its own, the calls whose routines write it. */
export function writingCalls({ unit, column, table }: SqlSite): Call[] {
  if (table === undefined || column.mark) return [];
  const writes = ({ outputs }: Unit) =>
    outputs.some(
      (output) => output.table === table && output.columns.some(({ name }) => name === column.name),
    );
  return unit.calls.filter(
    ({ routine }) => routine !== undefined && [...withCallees([at(units, routine)])].some(writes),
  );
}
