import { Fragment, useState } from "react";
import type { ReactNode } from "react";
import type { Problem, Source, Status, Unit } from "../data/types";
import { number, ROLES, routineKind, STATUSES } from "../data/words";
import { place, title } from "../data/workspace";
import { portName } from "../graph/model";
import type { Edge } from "../graph/model";
import { href, unitView } from "../view";

/** The start of an edge, with the field of a struct. */
export function sourceName({ from, source }: Edge): string {
  return source.path ? `${portName(from)}.${source.path}` : portName(from);
}

/** A name that wraps after its dots, and inside a word only if it must. */
export function Name({ children }: { children: string }) {
  return children.split(/(?<=[./])/).map((part, i) => (
    <Fragment key={i}>
      {i > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}

export function RoleTag({ source: { role, assumed } }: { source: Source }) {
  return (
    <span className={`tag ${role}`} title={ROLES[role]}>
      {role}
      {assumed && ", assumed"}
    </span>
  );
}

export function StatusTag({ status }: { status: Status }) {
  return <span className={`tag ${status}`}>{STATUSES[status]}</span>;
}

export function ProblemNote({ problem: { label, cause, candidates, cure } }: { problem: Problem }) {
  return (
    <dl className="problem-note">
      <dt>{label}</dt>
      <dd>{cause}</dd>
      {candidates.length > 0 && <dt>Candidates</dt>}
      {candidates.map((candidate, i) => (
        <dd key={i}>
          <code>{candidate}</code>
        </dd>
      ))}
      <dt>Cure</dt>
      <dd>{cure}</dd>
    </dl>
  );
}

interface ListProps<T> {
  heading: string;
  items: readonly T[];
  /** How many items the list shows at first. */
  size?: number;
  /** What it says in place of no items; without that, an empty list is left out. */
  empty?: string;
  children: (item: T) => ReactNode;
}

/** A counted list that grows on demand. */
export function List<T>({ size = 20, ...list }: ListProps<T>) {
  const [shown, setShown] = useState(size);
  return <SizedList {...list} shown={shown} grow={setShown} />;
}

/** The same, for an owner that keeps how many items are shown. */
export function SizedList<T>({
  heading,
  items,
  empty,
  children,
  shown,
  grow,
}: Omit<ListProps<T>, "size"> & { shown: number; grow: (shown: number) => void }) {
  if (items.length === 0 && !empty) return null;
  return (
    <section className="list" aria-label={heading}>
      <h3>
        {heading} <span className="quiet">{number(items.length)}</span>
      </h3>
      <ul>
        {items.slice(0, shown).map((item, i) => (
          <li key={i}>{children(item)}</li>
        ))}
        {items.length === 0 && <li className="quiet">{empty}</li>}
        {items.length > shown && (
          <li>
            <button className="link" onClick={() => grow(shown * 4)}>
              Show more ({number(items.length - shown)} left)
            </button>
          </li>
        )}
      </ul>
    </section>
  );
}

export function UnitLink({ unit }: { unit: Unit }) {
  return (
    <a className="entry" href={href(unitView(unit))}>
      <span>
        <Name>{title(unit)}</Name>
        <small>
          {unit.routine && `${routineKind(unit.kind)} · `}
          {place(unit)}
        </small>
      </span>
      <StatusTag status={unit.status} />
    </a>
  );
}

export function Heading({
  kind,
  name,
  children,
}: {
  kind: string;
  name: string;
  children?: ReactNode;
}) {
  return (
    <header>
      <p className="quiet">{kind}</p>
      <h2>
        <Name>{name}</Name>
      </h2>
      {children}
    </header>
  );
}
