import { requiredSection, section } from "./sections";

/** What `Supplement` writes into the page. The Java records of like names describe the fields. */
interface Contents {
  tags: number;
  causes: number;
  change: boolean;
  openTag?: string;
}

export interface Alias {
  name: string;
  kind: string;
  unit: number;
  table?: string;
}

export interface Cause {
  code: string;
  message: string;
  cure?: string;
  place: Place;
  statements: number[];
}

/** A tag or a change. */
export interface Topic {
  name: string;
  fault?: string;
  summary: string[];
  groups: Group[];
}

export interface Group {
  heading: string;
  faulty: boolean;
  notes: Note[];
}

export interface Note {
  subject?: NodeName;
  path?: NodeName[];
  text?: string;
  names?: NodeName[];
  places?: Place[];
  details?: Note[];
}

export interface NodeName {
  label: string;
  table?: string;
  routine?: string;
  column?: string;
}

export interface Place {
  file: string;
  line: number;
  unit?: number;
}

export const contents = requiredSection<Contents>("contents")();
export const aliases = requiredSection<Alias[]>("aliases");
export const rootCauses = requiredSection<Cause[]>("causes");
export const tagTopics = requiredSection<Topic[]>("tags");
export const changeTopic = section<Topic>("change");
