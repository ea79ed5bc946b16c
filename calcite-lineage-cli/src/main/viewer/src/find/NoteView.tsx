import { Fragment, useState } from "react";
import type { ReactNode } from "react";
import type { Note } from "../data/topics";
import { number } from "../data/words";
import { NameLink, PlaceLink } from "./links";

interface SeriesProps<T> {
  items: readonly T[];
  /** How many are shown until the rest is asked for. */
  size: number;
  separator?: string;
  children: (item: T) => ReactNode;
}

function Series<T>({ items, size, separator = ", ", children }: SeriesProps<T>) {
  const [shown, setShown] = useState(size);
  return (
    <>
      {items.slice(0, shown).map((item, i) => (
        <Fragment key={i}>
          {i > 0 && separator}
          {children(item)}
        </Fragment>
      ))}
      {items.length > shown && (
        <button className="link" onClick={() => setShown(shown * 20)}>
          and {number(items.length - shown)} more
        </button>
      )}
    </>
  );
}

/** One item of a tag's or a change's lists. All its names and places are links. */
export function NoteView({ note }: { note: Note }) {
  const { subject, path = [], text, names = [], places = [], details = [] } = note;
  return (
    <div className="note">
      <p>
        {subject && (
          <b>
            <NameLink name={subject} />
          </b>
        )}
        {path.length > 0 && " ← "}
        <Series items={path} size={8} separator=" ← ">
          {(name) => <NameLink name={name} />}
        </Series>{" "}
        {text && <span className={subject && "remark"}>{text} </span>}
        <span className={subject && names.length > 0 ? "remark" : undefined}>
          <Series items={names} size={8}>
            {(name) => <NameLink name={name} />}
          </Series>
        </span>{" "}
        {places.length > 0 && (
          <small>
            <Series items={places} size={3}>
              {(place) => <PlaceLink place={place} />}
            </Series>
          </small>
        )}
      </p>
      <Series items={details} size={10} separator="">
        {(detail) => <NoteView note={detail} />}
      </Series>
    </div>
  );
}
