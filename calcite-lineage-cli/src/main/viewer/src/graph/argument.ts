import { at } from "../data/collections";
import type { Call, Column } from "../data/types";
import { units } from "../data/workspace";
import type { Port } from "./model";

/** A string, a number or a keyword, elided or not, with any sign, prefix or cast. */
const LITERAL = /^[-+]?(\w*\s*'([^']|'')*'|\d[\w.]*|[*.]+|null|true|false)(::[\w ]+)?$/i;

/** What stands for the edges of an argument that has none, such as `5` or `now()`. */
export type Sourceless = "constant" | "no source";

export function sourceless(call: Call, argument: Column): Sourceless | undefined {
  const { name, expression, sources, immediate = sources } = argument;
  const inputs = call.routine === undefined ? undefined : at(units, call.routine).routine;
  const isOutput = inputs?.parameters.every((parameter) => parameter.name !== name);
  if (expression === undefined || sources.length + immediate.length > 0) return undefined;
  return LITERAL.test(expression) ? "constant" : isOutput ? undefined : "no source";
}

/** The same for the argument that a parameter's row takes. */
export function sourcelessAt({ node, kind, name }: Port): Sourceless | undefined {
  const { call } = node.subject;
  const argument = kind === "parameter" && call?.arguments.find((each) => each.name === name);
  return call && argument ? sourceless(call, argument) : undefined;
}
