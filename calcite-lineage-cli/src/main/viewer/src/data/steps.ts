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

/** Every step behind one, each once and right after the first that reads it. */
export function stepsBehind(start: PlacedStep): (PlacedStep & { depth: number })[] {
  const found = new Map<Step, PlacedStep & { depth: number }>();
  const pending = [{ ...start, depth: -1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { unit, step, depth } = next;
    if (found.has(step)) continue;
    found.set(step, next);
    const read = [
      ...(step.earlier ?? []).map((other) => stepOf(at(units, other.unit), other.step)),
      ...(step.steps ?? []).map((position) => stepOf(unit, position)),
    ];
    for (const each of read.reverse()) pending.push({ ...each, depth: depth + 1 });
  }
  return [...found.values()].slice(1);
}
