import { append } from "../data/collections";
import { contents, tagTopics } from "../data/topics";
import type { NodeName, Note } from "../data/topics";
import type { Port } from "../graph/model";
import { href, TAGS } from "../view";
import { List } from "../widgets/details";
import { NoteView } from "./NoteView";

interface Bearing {
  tag: string;
  forbidden: boolean;
  note: Note;
}

let byColumn: Map<string, Bearing[]> | undefined;

function keyOf({ table, routine, column }: Omit<NodeName, "label">): string {
  return JSON.stringify([table, routine, column]);
}

function indexTags(): Map<string, Bearing[]> {
  const index = new Map<string, Bearing[]>();
  for (const { name: tag, groups } of tagTopics()) {
    for (const { faulty: forbidden, notes } of groups) {
      for (const note of notes) {
        if (note.subject) append(index, keyOf(note.subject), { tag, forbidden, note });
      }
    }
  }
  return index;
}

/** The tags that a column bears, each with the path by which it got there. */
export function TagNote({ port: { node, kind, name } }: { port: Port }) {
  const table = node.subject.table?.name;
  const routine = node.subject.routine?.name;
  if (contents.tags === 0 || kind !== "column" || (table ?? routine) === undefined) return null;
  return (
    <List heading="Tags" items={bearings(keyOf({ table, routine, column: name }))}>
      {({ tag, forbidden, note }) => (
        <div className="bearing">
          <a className={`tag ${forbidden ? "ERROR" : "table"}`} href={href({ ...TAGS, tag })}>
            {tag}
            {forbidden && ", outside allowed_in"}
          </a>
          {note.path && <NoteView note={{ ...note, subject: undefined }} />}
        </div>
      )}
    </List>
  );
}

function bearings(key: string): Bearing[] {
  return (byColumn ??= indexTags()).get(key) ?? [];
}
