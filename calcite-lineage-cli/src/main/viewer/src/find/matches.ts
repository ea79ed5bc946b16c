import { at } from "../data/collections";
import { aliases } from "../data/topics";
import type { Alias } from "../data/topics";
import type { Table, Unit } from "../data/types";
import { routineKind, TABLE_KINDS } from "../data/words";
import { place, routines, tableKeys, tables, title, units } from "../data/workspace";
import { routineView, tableView, unitView } from "../view";
import type { View } from "../view";

export interface Match {
  name: string;
  kind: string;
  tone: string;
  /** What tells it from its namesakes, or what it stands for. */
  note?: string;
  /** It is made on demand, since it may need the SQL's edges. */
  view(): View;
}

/** A table, a routine or another name, with its names in normal form. */
interface Owner {
  name: string;
  columns: string[];
  match(column?: number): Match;
}

const MAX_MATCHES = 30;
let index: Owner[] | undefined;

/** A name in lower case and without quotes, with a dot between its words. */
function normal(name: string): string {
  return name
    .toLowerCase()
    .replace(/["`[\]]|\(\)/g, "")
    .trim()
    .replace(/[\s.]{2,}|\s/g, ".")
    .replace(/^\.|\.$/g, "");
}

function owner(
  label: Omit<Match, "view">,
  columns: string[],
  view: (column?: string) => View,
): Owner {
  return {
    name: normal(label.name),
    columns: columns.map((column) =>
      /^\w+$/.test(column) ? column.toLowerCase() : normal(column),
    ),
    match(position) {
      const column = columns[position ?? -1];
      return column === undefined
        ? { ...label, view: () => view() }
        : { name: `${label.name}.${column}`, kind: "Column", tone: "", view: () => view(column) };
    },
  };
}

function ofTable(table: Table): Owner {
  const { name, kind, problem, columns } = table;
  return owner(
    { name, kind: problem?.label ?? TABLE_KINDS[kind], tone: problem ? "problem" : "table" },
    columns,
    (column) => tableView(table, column),
  );
}

function ofRoutine(unit: Unit): Owner {
  const tone = unit.routine?.problem ? "problem" : "routine";
  return owner(
    { name: title(unit), kind: routineKind(unit.kind), tone },
    unit.routine?.result.columns.map(({ name }) => name) ?? [],
    (column) => routineView(unit, column),
  );
}

function ofAlias({ name, kind, ...target }: Alias): Owner {
  const unit = at(units, target.unit);
  const table = target.table === undefined ? undefined : tableKeys.find(target.table);
  return table
    ? owner({ name, kind, tone: "table", note: `defines ${table.name}` }, [], () =>
        tableView(table),
      )
    : owner({ name, kind, tone: "", note: place(unit) }, [], () => unitView(unit));
}

/**
 * Builds the index, which the first search would otherwise wait for. Among equal matches, what the
 * workspace defines for good comes first.
 */
export function prepare(): Owner[] {
  const isLasting = (table: Table) => !table.problem && table.kind !== "TEMPORARY";
  return (index ??= [
    ...tables.filter(isLasting).map(ofTable),
    ...routines.filter((unit) => !unit.routine?.variant).map(ofRoutine),
    ...aliases().map(ofAlias),
    ...tables.filter((table) => !isLasting(table)).map(ofTable),
    ...routines.filter((unit) => unit.routine?.variant).map(ofRoutine),
  ]);
}

/** How well a full name fits, from 0 for the best. */
function closeness(name: string, query: string, last: string): number {
  if (name === query) return 0;
  if (name.endsWith(`.${query}`)) return 1;
  const own = name.slice(name.lastIndexOf(".") + 1);
  return own === last ? 2 : own.startsWith(last) ? 3 : 4;
}

/**
 * The tables, routines, triggers, models and columns whose full names have every word of a query,
 * in any letter case. A whole name comes first, with or without its schema; then the names whose
 * last part is the last word, and those where it starts so. Columns follow their equals.
 */
export function search(text: string): { matches: Match[]; total: number } {
  const query = normal(text);
  if (query === "") return { matches: [], total: 0 };
  const words = query.split(".");
  const last = at(words, words.length - 1);
  const ranks = Array.from({ length: 10 }, (): Match[] => []);
  let total = 0;
  const note = (each: Owner, name: string, column?: number) => {
    const rank = at(ranks, 2 * closeness(name, query, last) + (column === undefined ? 0 : 1));
    if (rank.length < MAX_MATCHES) rank.push(each.match(column));
    total++;
  };
  for (const each of prepare()) {
    const lacking = words.filter((word) => !each.name.includes(word));
    if (lacking.length === 0) note(each, each.name);
    each.columns.forEach((column, i) => {
      if (column.includes(last) && lacking.every((word) => column.includes(word)))
        note(each, `${each.name}.${column}`, i);
    });
  }
  return { matches: ranks.flat().slice(0, MAX_MATCHES), total };
}
