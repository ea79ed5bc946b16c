import { at } from "../data/collections";
import type { NodeName, Place } from "../data/topics";
import { routineKeys, shortFile, tableKeys, units } from "../data/workspace";
import { href, routineView, tableView, unitView } from "../view";
import type { View } from "../view";
import { Name } from "../widgets/details";

/** A column that is gone leads to its table, and a table that is gone nowhere. */
function viewOf({ column, ...owner }: NodeName): View | undefined {
  const table = owner.table === undefined ? undefined : tableKeys.find(owner.table);
  if (table)
    return tableView(
      table,
      table.columns.find((each) => each === column),
    );
  const routine = owner.routine === undefined ? undefined : routineKeys.find(owner.routine);
  const isReturned = routine?.routine?.result.columns.some(({ name }) => name === column);
  return routine && routineView(routine, isReturned ? column : undefined);
}

export function NameLink({ name }: { name: NodeName }) {
  const view = viewOf(name);
  const label = <Name>{name.label}</Name>;
  return view ? <a href={href(view)}>{label}</a> : <span>{label}</span>;
}

/** Leads to a statement or routine, with that line of its SQL marked. */
export function PlaceLink({ place: { file, line, unit } }: { place: Place }) {
  const label = <Name>{`${shortFile(file)}:${line}`}</Name>;
  return unit === undefined ? (
    <span title="This page has no statement there">{label}</span>
  ) : (
    <a href={href({ ...unitView(at(units, unit)), show: "chart", line: String(line) })}>{label}</a>
  );
}
