import type { Step, Write } from "./steps";

/** What the Java side writes into the page: the records of `PageData`, which describes them. */
export interface PageData {
  tables: Table[];
  units: Unit[];
  focus?: Focus;
}

export interface Focus {
  table: string;
  column?: string;
  upstream: boolean;
  downstream: boolean;
  depth: number;
  directOnly: boolean;
}

export type TableKind =
  "TABLE" | "VIEW" | "FILE" | "TEMPORARY" | "UNRESOLVED_TABLE" | "UNRESOLVED_FUNCTION";

export interface Table {
  name: string;
  kind: TableKind;
  columns: string[];
  lacking: string[];
  problem?: Problem;
}

export interface Problem {
  label: string;
  cause: string;
  candidates: string[];
  cure: string;
}

export type Status = "ANALYZED" | "PARTIALLY_ANALYZED" | "OPAQUE" | "ERROR" | "IGNORED";

/** A statement or a routine. */
export interface Unit {
  kind: string;
  name?: string;
  status: Status;
  file: string;
  line: number;
  sql: string;
  reads: number[];
  outputs: Output[];
  calls: Call[];
  diagnostics: Diagnostic[];
  defines: number[];
  steps: Step[];
  routine?: Routine;
}

export interface Diagnostic {
  code: string;
  message: string;
  line: number;
}

export interface Routine {
  parameters: { name: string; type: string; optional: boolean }[];
  result: Output;
  callers: number[];
  variant: boolean;
  problem?: Problem;
}

export interface Output {
  table?: number;
  columns: Column[];
  rows: Column;
}

export interface Column {
  name: string;
  sources: Source[];
  immediate?: Source[];
  expression?: string;
  mark?: Mark;
  writes?: Write[];
}

export type Role =
  | "IDENTITY"
  | "TRANSFORMATION"
  | "AGGREGATION"
  | "CONDITIONAL"
  | "WINDOW"
  | "FILTER"
  | "JOIN"
  | "GROUP_BY"
  | "SORT";

export interface Source {
  table?: number;
  call?: number;
  column?: string;
  path?: string;
  role: Role;
  assumed?: boolean;
}

export interface Call {
  name: string;
  kind: string;
  routine?: number;
  problem?: Problem;
  arguments: Column[];
  columns: string[];
  assumed: Source[];
  mark?: Mark;
}

export interface Mark {
  start: number;
  end: number;
}
