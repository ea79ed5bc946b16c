import { requiredSection } from "../data/sections";
import { trace } from "./answer";
import type { Answer, Question } from "./answer";
import { Lineage } from "./lineage";
import type { PageLineage } from "./types";

const readLineage = requiredSection<PageLineage>("lineage");
let lineage: Lineage | undefined;

/** This page's graph. It is made on first use, so that opening the page does not wait for it. */
export function workspaceLineage(): Lineage {
  return (lineage ??= new Lineage(readLineage()));
}

export function answerTo(question: Question): Answer {
  return trace(workspaceLineage(), question);
}
