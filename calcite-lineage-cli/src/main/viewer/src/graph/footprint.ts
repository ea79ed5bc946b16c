import { at, groupBy, obtain } from "../data/collections";
import type { Call, Table, Unit } from "../data/types";
import { tables, withCallees, writingUnits } from "../data/workspace";

/** A table that is read or written. */
export interface TableUse {
  table: Table;
  /** The columns that are written, or whose values or conditions reach what is written or returned. */
  columns: Set<string>;
}

/** What some statements or routines read, write and call, found without drawing them. */
export interface Footprint {
  reads: TableUse[];
  writes: TableUse[];
  /** Their own calls, those of one routine together. */
  calls: Call[][];
  /** About how many nodes their chart has. */
  nodes: number;
}

export function footprintOf(drawn: readonly Unit[]): Footprint {
  const reads = new Map<Table, Set<string>>();
  const writes = new Map<Table, Set<string>>();
  const columnsOf = (uses: typeof reads, table: number) =>
    obtain(uses, at(tables, table), () => new Set());

  for (const unit of withCallees(drawn)) for (const table of unit.reads) columnsOf(reads, table);
  const outputs = [...new Set(drawn.flatMap(writingUnits))].flatMap((unit) => unit.outputs);
  for (const { table, columns } of outputs) {
    if (table === undefined) continue;
    const written = columnsOf(writes, table);
    for (const { name } of columns) written.add(name);
  }
  const calls = drawn.flatMap((unit) => unit.calls);
  const ends = [...outputs, ...drawn.flatMap((unit) => unit.routine?.result ?? [])]
    .flatMap((output) => [...output.columns, output.rows])
    .concat(calls.flatMap((call) => call.arguments));
  for (const { table, column } of ends.flatMap((end) => end.sources)) {
    if (table !== undefined && column !== undefined) columnsOf(reads, table).add(column);
  }

  const byName = (uses: typeof reads) =>
    [...uses]
      .map(([table, columns]) => ({ table, columns }))
      .sort((a, b) => a.table.name.localeCompare(b.table.name));
  const results = drawn.flatMap((unit) => unit.outputs).filter(({ table }) => table === undefined);
  return {
    reads: byName(reads),
    writes: byName(writes),
    calls: [...groupBy(calls, (call) => call.name).values()],
    nodes: new Set([...reads.keys(), ...writes.keys()]).size + calls.length + results.length,
  };
}
