import { append, at, groupBy, Keys } from "./collections";
import { resolve } from "./references";
import { requiredSection } from "./sections";
import type { PageData, Table, Unit } from "./types";
import { excerpt } from "./words";

/** The page's data, and the indexes into it. */
const data = resolve(requiredSection<PageData>("workspace")());

export const { tables, units, focus } = data;
export const statements = units.filter((unit) => !unit.routine);
export const routines = units.filter((unit) => unit.routine);

/** The folder that all inputs are in, which the page leaves out of their names. */
const folder = units.reduce(
  (common, { file }) => {
    while (!file.startsWith(common)) common = common.replace(/[^/\\]*.$/s, "");
    return common;
  },
  units[0]?.file.replace(/[^/\\]*$/, "") ?? "",
);

export const tableKeys = new Keys(tables, (table) => table.name);
export const statementKeys = new Keys(statements, (unit) => unit.name ?? place(unit));
export const routineKeys = new Keys(routines, title);

export function shortFile(file: string): string {
  return file.startsWith(folder) ? file.slice(folder.length) : file;
}

export function place(unit: Unit): string {
  return `${shortFile(unit.file)}:${unit.line}`;
}

/** The database of most names that have one, which a node's caption leaves out. */
export const usualDatabase = (() => {
  const names = [...tables, ...routines]
    .map(({ name = "" }) => name.split("."))
    .filter((parts) => parts.length === 3);
  return [...groupBy(names, (parts) => parts[0])].sort(
    ([, a], [, b]) => b.length - a.length,
  )[0]?.[0];
})();

export function title(unit: Unit): string {
  if (unit.name !== undefined) return unit.name;
  const [routine] = unit.defines;
  // A call, a block or a trigger is known by its own first words, not by what it happens to write.
  const isPlain =
    unit.outputs.length === 1 && /INSERT|UPDATE|DELETE|MERGE|LOAD|TABLE|VIEW/.test(unit.kind);
  const table = isPlain ? unit.outputs[0]?.table : undefined;
  const subject =
    routine !== undefined ? units[routine] : table !== undefined ? tables[table] : null;
  return subject
    ? `${unit.kind.replaceAll("_", " ")} ${subject.name}`
    : excerpt(unit.sql, 80) || unit.kind;
}

export function callees(unit: Unit): Unit[] {
  return unit.calls.flatMap((call) => (call.routine === undefined ? [] : at(units, call.routine)));
}

/** Some statements or routines, and all routines that they call at any depth. */
export function withCallees(start: readonly Unit[]): Set<Unit> {
  const reached = new Set(start);
  for (const unit of reached) for (const callee of callees(unit)) reached.add(callee);
  return reached;
}

/** The statements and routines that list what a unit writes: a routine leaves part to its callees. */
export function writingUnits(unit: Unit): Unit[] {
  return unit.routine ? [...withCallees([unit])] : [unit];
}

/**
 * What the workspace's chart is made of. A function that a statement reaches is drawn where it is
 * called, and any other that has a body once, for itself.
 */
export const chartedUnits: ReadonlySet<Unit> = (() => {
  const reached = withCallees(statements);
  return new Set(
    units.filter((unit) =>
      unit.routine
        ? unit.outputs.length > 0 || !(reached.has(unit) || unit.routine.problem)
        : unit.outputs.length + unit.calls.length > 0,
    ),
  );
})();

/** For each unit, the tables that it reads and those at which its own edges start. */
const sourceTables = requiredSection<number[][]>("sourceTables")();

const writers = new Map<Table, Unit[]>();
const readers = new Map<Table, Unit[]>();
units.forEach((unit, position) => {
  for (const table of new Set(unit.outputs.map((output) => output.table))) {
    if (table !== undefined) append(writers, at(tables, table), unit);
  }
  if (unit.defines.length > 0) return;
  const reading = [position, ...unit.calls.flatMap((call) => call.routine ?? [])];
  for (const table of new Set(reading.flatMap((each) => at(sourceTables, each)))) {
    append(readers, at(tables, table), unit);
  }
});

export function writersOf(table: Table): Unit[] {
  return writers.get(table) ?? [];
}

/** The statements and routines that read a table, directly or inside a routine. */
export function readersOf(table: Table): Unit[] {
  return readers.get(table) ?? [];
}

const uses = (table: Table) => readersOf(table).length + writersOf(table).length;
export const busiestTables = tables.toSorted((a, b) => uses(b) - uses(a));
