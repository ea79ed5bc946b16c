import type { ReactNode } from "react";
import type { NodeName, Note, Topic } from "../data/topics";
import { TextFilter } from "./filter";
import { KeptList } from "./KeptList";
import { ListPage } from "./ListPage";
import { NoteView } from "./NoteView";
import { Pane } from "./Pane";

function wordsOf({
  subject,
  path = [],
  text,
  names = [],
  places = [],
  details = [],
}: Note): string {
  const label = (name: NodeName) => name.label;
  return [subject?.label, ...path.map(label), text, ...names.map(label)]
    .concat(places.map(({ file }) => file))
    .concat(details.map(wordsOf))
    .join("\n");
}
const noteFilter = new TextFilter(wordsOf);

interface TopicPageProps {
  heading: string;
  topic: Topic;
  filter?: string;
  notice?: string;
  /** What stands to the left of the lists. */
  children?: ReactNode;
}

/** Where a tag goes, or what a change does, in the order of the command line's text. */
export function TopicPage({ heading, topic, filter, notice, children }: TopicPageProps) {
  const id = JSON.stringify([heading, filter]);
  const groups = topic.groups
    .map((group) => ({ ...group, notes: noteFilter.apply(group.notes, filter) }))
    .filter(({ notes }) => notes.length > 0);
  const summary = (
    <>
      {topic.fault && <strong className="fault ERROR">{topic.fault} </strong>}
      {topic.summary.join(" ")}
    </>
  );
  return (
    <ListPage heading={heading} summary={summary} filter={filter} notice={notice}>
      <div className="lists topic">
        {children}
        <Pane id={id}>
          {groups.map((group) => (
            <div key={id + group.heading} className={group.faulty ? "faulty ERROR" : undefined}>
              <KeptList
                id={id + group.heading}
                heading={group.heading}
                items={group.notes}
                size={15}
              >
                {(note) => <NoteView note={note} />}
              </KeptList>
            </div>
          ))}
          {groups.length === 0 && <p className="nothing quiet">Nothing to list.</p>}
        </Pane>
      </div>
    </ListPage>
  );
}
