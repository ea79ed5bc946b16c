import { routineKind, TABLE_KINDS } from "../data/words";
import { routines, tables, title } from "../data/workspace";

import { routineView, tableView } from "../view";
import type { View } from "../view";

export interface Match {
  name: string;
  kind: string;
  tone: string;
  view: View;
}

/** A table or a routine, with its names in lower case. */
interface Owner {
  name: string;
  columns: string[];
  match(column?: number): Match;
}

const MAX_MATCHES = 30;
let index: Owner[] | undefined;

function owner(
  name: string,
  kind: string,
  tone: string,
  columns: string[],
  view: (column?: string) => View,
): Owner {
  return {
    name: name.toLowerCase(),
    columns: columns.map((column) => column.toLowerCase()),
    match(position) {
      const column = columns[position ?? -1];
      return column === undefined
        ? { name, kind, tone, view: view() }
        : { name: `${name}.${column}`, kind: "Column", tone: "", view: view(column) };
    },
  };
}

/** Builds the index, which the first search would otherwise wait for. */
export function prepare(): Owner[] {
  return (index ??= [
    ...tables.map((table) => {
      const { name, kind, problem, columns } = table;
      return owner(
        name,
        problem?.label ?? TABLE_KINDS[kind],
        problem ? "problem" : "table",
        columns,
        (column) => tableView(table, column),
      );
    }),
    ...routines.map((unit) => {
      const columns = unit.routine?.result.columns.map(({ name }) => name) ?? [];
      return owner(
        title(unit),
        routineKind(unit.kind),
        unit.routine?.problem ? "problem" : "routine",
        columns,
        (column) => routineView(unit, column),
      );
    }),
  ]);
}

/**
 * The tables, routines and columns whose full names have every word of a query, in any letter case.
 * The last word names the thing itself: exact matches of it come first, then those that start so.
 */
export function search(query: string): { matches: Match[]; total: number } {
  const words = query
    .toLowerCase()
    .split(/[\s.]+/)
    .map((word) => word.replace(/^["`[]|["`\]]$/g, ""))
    .filter(Boolean);
  const last = words.at(-1);
  const ranks: Match[][] = [[], [], [], [], [], []];
  let total = 0;
  if (last === undefined) return { matches: [], total };
  const note = (each: Owner, name: string, column?: number) => {
    const rank =
      ranks[(name === last ? 0 : name.startsWith(last) ? 2 : 4) + (column === undefined ? 0 : 1)];
    if (rank && rank.length < MAX_MATCHES) rank.push(each.match(column));
    total++;
  };
  for (const each of prepare()) {
    const lacking = words.filter((word) => !each.name.includes(word));
    if (lacking.length === 0) note(each, each.name.slice(each.name.lastIndexOf(".") + 1));
    each.columns.forEach((column, i) => {
      if (column.includes(last) && lacking.every((word) => column.includes(word)))
        note(each, column, i);
    });
  }
  return { matches: ranks.flat().slice(0, MAX_MATCHES), total };
}
