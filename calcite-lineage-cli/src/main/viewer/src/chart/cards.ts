import { count } from "../data/words";
import { place, title, usualDatabase } from "../data/workspace";
import { sourcelessAt } from "../graph/argument";
import type { Direction, Node, Nesting, Port } from "../graph/model";
import { portKey } from "../graph/model";
import { MAX_NESTING } from "../graph/unitGraph";
import { fitted, textWidth } from "./text";

export const HEAD_HEIGHT = 44;
export const ROW_HEIGHT = 22;
export const PADDING = 12;
export const TITLE_LEFT = 36;

/** A node as it is drawn. The layout places it, and may widen it. */
export interface Card {
  node: Node;
  /** Its side of the traced node, in a trace. */
  side?: Direction;
  head: Row;
  rows: Row[];
  x: number;
  y: number;
  width: number;
  height: number;
  /** Where a port's edges end: at its own row, or at the one that stands for the collapsed ones. */
  rowOf(port: Port): Row;
}

export interface Row {
  card: Card;
  /** Unique in the chart, and the same in every drawing of it. */
  id: string;
  kind: Port["kind"] | "collapsed" | "opened" | "nesting" | "note";
  port?: Port;
  text: string;
  aside: string;
  /** The distance from the top of the card to the row's middle. */
  y: number;
}

/** How far down the chart a row's middle is. */
export function level(row: Row): number {
  return row.card.y + row.y;
}

export function rowElement({ id }: Row): SVGElement | null {
  return document.querySelector(`[data-row="${CSS.escape(id)}"]`);
}

export interface CardOptions {
  /** The id of its head. A node that is drawn twice needs two. */
  id: string;
  side?: Direction;
  isShown(port: Port): boolean;
  isOpen: boolean;
  /** A sign for how a column is computed. */
  sign(port: Port): string;
}

export function makeCard(node: Node, { id, side, isShown, isOpen, sign }: CardOptions): Card {
  const card = { node, side, rows: [], x: 0, y: 0 } as unknown as Card;
  const byPort = new Map<Port, Row>();
  const add = (kind: Row["kind"], text: string, aside = "", port?: Port) => {
    const y = HEAD_HEIGHT + 3 + (card.rows.length + 0.5) * ROW_HEIGHT;
    const row = {
      card,
      id: `${id}#${port ? portKey(port) : kind}`,
      kind,
      port,
      text: fitted(text, "row"),
      aside: fitted(aside, "small"),
      y,
    };
    card.rows.push(row);
    if (port) byPort.set(port, row);
    return row;
  };

  const ports = node.ports();
  const { table, routine, nesting } = node.subject;
  const rest = ports.filter((port) => !isShown(port)).length;
  for (const port of isOpen ? ports : ports.filter(isShown)) {
    const type = routine?.routine?.parameters.find(({ name }) => name === port.name)?.type ?? "";
    const lacking = table?.lacking.includes(port.name);
    add(
      port.kind,
      port.name,
      port.kind === "parameter"
        ? (sourcelessAt(port) ?? type)
        : lacking
          ? "not defined"
          : sign(port),
      port,
    );
  }
  let collapsed: Row | undefined;
  if (rest > 0 && isOpen) add("opened", "Show fewer");
  else if (rest > 0) {
    const noun = ports.some((port) => port.kind === "column" && !isShown(port))
      ? "column"
      : "parameter";
    const columns = ports.filter((port) => port.kind === noun && !isShown(port)).length;
    collapsed = add("collapsed", count(columns, rest === ports.length ? noun : `more ${noun}`));
  }
  if (isShown(node.rows)) add("rows", "which rows", "", node.rows);
  // A closed node keeps to one row; its menu still unfolds it.
  const isClosed =
    card.rows[0] === collapsed && collapsed !== undefined && nesting?.state === "folded";
  if (nesting && !isClosed)
    add(nesting.state.endsWith("folded") ? "nesting" : "note", nestingText(nesting));

  const [text, aside] = heading(node);
  card.head = {
    card,
    id,
    kind: "node",
    port: node.whole,
    text,
    aside,
    y: HEAD_HEIGHT / 2,
  };
  const star = node.columns.get("*");
  card.rowOf = (port) =>
    port.kind === "node"
      ? card.head
      : (byPort.get(port) ?? collapsed ?? (star && byPort.get(star)) ?? card.head);
  card.height = HEAD_HEIGHT + card.rows.length * ROW_HEIGHT + (card.rows.length > 0 ? 7 : 0);
  card.width = card.rows.reduce(
    (widest, row) =>
      Math.max(
        widest,
        2 * PADDING + 18 + textWidth(row.text, "row") + textWidth(row.aside, "small"),
      ),
    Math.max(
      TITLE_LEFT + textWidth(text, "title") + 30,
      TITLE_LEFT + textWidth(aside, "small") + PADDING,
    ),
  );
  return card;
}

/** The last part of the name, and under it the kind and where it belongs. */
function heading({
  name,
  subject: { label, table, call, routine, writtenIn, owner },
}: Node): [string, string] {
  let [last, rest] = [name, ""];
  if (table?.kind === "FILE") [last, rest] = split(name, /[/\\](?=[^/\\]+$)/);
  else if ((table && !name.includes(" or ")) || call || routine || owner?.name === name) {
    [last, rest] = splitName(name);
  } else if (writtenIn) rest = writtenIn.name ?? place(writtenIn).replace(/.*[/\\]/, "");
  if (writtenIn?.routine) rest = `in ${title(writtenIn).replace(/.*\./, "")}`;
  return [fitted(last, "title"), fitted(rest ? `${label} · ${rest}` : label, "small")];
}

/** The last part of a qualified name, and the parts before it without the usual database. */
export function splitName(name: string): [last: string, rest: string] {
  const [last, rest] = split(name, /\.(?=[^.]+$)/);
  return [last, rest.startsWith(`${usualDatabase}.`) ? rest.slice(rest.indexOf(".") + 1) : rest];
}

function split(name: string, separator: RegExp): [last: string, rest: string] {
  const at = name.search(separator);
  return [name.slice(at + 1), name.slice(0, Math.max(at, 0))];
}

export function nestingText({ state, calls }: Nesting): string {
  switch (state) {
    case "folded":
      return `Unfold ${count(calls, "nested call")}`;
    case "unfolded":
      return `Fold ${count(calls, "nested call")}`;
    case "cycle":
      return "Recursive: stops here, edges complete";
    case "limit":
      return `Limit of ${MAX_NESTING} levels: edges complete`;
  }
}
