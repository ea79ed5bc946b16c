import type { Role, Status, TableKind } from "./types";

export const STATUSES: Record<Status, string> = {
  ANALYZED: "Analysed",
  PARTIALLY_ANALYZED: "Partly analysed",
  OPAQUE: "Opaque",
  ERROR: "Error",
  IGNORED: "Ignored",
};

export const TABLE_KINDS: Record<TableKind, string> = {
  TABLE: "Table",
  VIEW: "View",
  FILE: "File",
  TEMPORARY: "Temporary table",
  UNRESOLVED_TABLE: "Missing table",
  UNRESOLVED_FUNCTION: "Missing routine",
};

export const ROLES: Record<Role, string> = {
  IDENTITY: "The value is copied",
  TRANSFORMATION: "The value passes through an operator, a function or a cast",
  AGGREGATION: "The value is aggregated",
  CONDITIONAL: "It decides which value is taken",
  WINDOW: "It partitions or orders a window",
  FILTER: "It decides which rows are kept",
  JOIN: "It decides which rows are matched",
  GROUP_BY: "It decides which rows form a group",
  SORT: "It decides the order",
};

export function routineKind(kind: string): string {
  return kind === "PROCEDURE"
    ? "Procedure"
    : kind === "SCALAR"
      ? "Scalar function"
      : "Table function";
}

const digits = new Intl.NumberFormat("en");

export function number(n: number): string {
  return digits.format(n);
}

/** `3 tables`, `1 table`. */
export function count(n: number, noun: string): string {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const line = text.slice(0, length * 4).replace(/\s+/g, " ");
  return line.length > length || text.length > length * 4 ? `${line.slice(0, length)}…` : line;
}
