import { at } from "./collections";
import type { Mark, Unit } from "./types";
import { units } from "./workspace";

/** One assignment or branch that fills a column, as `PageWrite` describes it. */
export interface Write {
  step: number;
  sources?: number[];
  immediate?: number[];
}

/** One step in the computing of a value, as `PageStep` describes it. */
export interface Step {
  label: string;
  mark?: Mark;
  text?: string;
  unknown?: boolean;
  steps?: number[];
  earlier?: { unit: number; step: number }[];
  sources?: string[];
  calls?: string[];
  cut?: boolean;
}

/** A step, with the statement or routine whose SQL has it. */
export interface PlacedStep {
  unit: Unit;
  step: Step;
}

export function stepOf(unit: Unit, position: number): PlacedStep {
  return { unit, step: at(unit.steps, position) };
}

/** The SQL of a step, if it is known. */
export function formula({ unit, step: { text, mark, unknown } }: PlacedStep): string | undefined {
  return unknown ? undefined : (text ?? (mark && unit.sql.slice(mark.start, mark.end)));
}

/** A step in the list of those behind a write. */
export interface ListedStep extends PlacedStep {
  depth: number;
  /** What its value is copied through under the same name, nearest the write first. */
  via: string[];
}

/** Every step behind one, each once and right after the first that reads it. */
export function stepsBehind(start: PlacedStep): ListedStep[] {
  const seen = new Set<Step>();
  const listed: ListedStep[] = [];
  const pending: ListedStep[] = [{ ...start, depth: -1, via: [] }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { unit, step, depth, via } = next;
    if (seen.has(step)) continue;
    seen.add(step);
    const read = [
      ...(step.earlier ?? []).map((other) => stepOf(at(units, other.unit), other.step)),
      ...(step.steps ?? []).map((position) => stepOf(unit, position)),
    ];
    const [only, ...others] = read;
    const copier = depth >= 0 && others.length === 0 && copierOf(next);
    if (copier && only && !seen.has(only.step)) {
      via.push(copier);
      pending.push({ ...only, depth, via });
    } else {
      listed.push(next);
      for (const each of read.reverse()) pending.push({ ...each, depth: depth + 1, via: [] });
    }
  }
  return listed.slice(1);
}

/** The CTE or table of a step that only repeats a column's name, and would bury the formulas. */
function copierOf(placed: PlacedStep): string | undefined {
  const { label, sources, calls, cut } = placed.step;
  const [, owner, column] = /^(.+)\.(\w+)$/.exec(label) ?? [];
  const [, copied] = /^(?:\w+\.)?(\w+)$/.exec(formula(placed) ?? "") ?? [];
  const isCopy = !sources && !calls && !cut && copied?.toLowerCase() === column?.toLowerCase();
  return isCopy ? owner : undefined;
}
