import { refractor } from "refractor/core";
import sql from "refractor/sql";
import { obtain } from "../data/collections";
import type { Mark, Unit } from "../data/types";

export interface Token extends Mark {
  kind: string;
}

type Part = ReturnType<typeof refractor.highlight>["children"][number];

/** Longer text is shown without colours. */
const MAX_LENGTH = 200_000;

refractor.register(sql);
refractor.languages.sql = {
  ...refractor.languages.sql,
  // The stock grammar is MySQL's, where #orders is a comment and "Orders" a string.
  comment: { pattern: /\/\*[\s\S]*?\*\/|(?:--|# ).*/, greedy: true },
  string: { pattern: /'[^']*'/, greedy: true },
};

const known = new Map<Unit, Token[]>();

/** The stretches of a unit's SQL that get a colour, in order. */
export function tokens(unit: Unit): Token[] {
  return obtain(known, unit, () => {
    if (unit.sql.length > MAX_LENGTH) return [];
    let end = 0;
    return refractor.highlight(unit.sql, "sql").children.flatMap((part) => {
      const start = end;
      end += length(part);
      const kind = part.type === "element" && [part.properties.className].flat().at(-1);
      return typeof kind === "string" && kind !== "punctuation" ? { start, end, kind } : [];
    });
  });
}

function length(part: Part): number {
  if (part.type === "element") return part.children.reduce((sum, child) => sum + length(child), 0);
  return part.type === "text" ? part.value.length : 0;
}
