import { at } from "../data/collections";
import type { Routine, Unit } from "../data/types";
import { excerpt, routineKind } from "../data/words";
import { callees, title, units } from "../data/workspace";
import { footprintOf } from "../graph/footprint";
import { href, routineView, tableView } from "../view";
import { Heading, List, ProblemNote, StatusTag, UnitLink } from "../widgets/details";
import { lineMark } from "./Sql";
import type { Spot } from "./Sql";

interface Props {
  unit: Unit;
  show: (spot: Spot) => void;
  /** Whether the page already lists what it reads, calls and writes. */
  isSummarised?: boolean;
}

/** A statement or a routine. */
export function UnitDetails({ unit, show, isSummarised }: Props) {
  const { routine } = unit;
  return (
    <>
      <Heading kind={routine ? routineKind(unit.kind) : "Statement"} name={title(unit)}>
        <StatusTag status={unit.status} />
      </Heading>
      {routine?.problem && <ProblemNote problem={routine.problem} />}
      <List heading="Diagnostics" items={unit.diagnostics} size={5}>
        {({ code, message, line }) => (
          <button className="entry" onClick={() => show({ unit, marks: lineMark(unit, line) })}>
            <span>
              {message}
              <small>
                {code} · line {line}
              </small>
            </span>
          </button>
        )}
      </List>
      {routine && <Signature unit={unit} routine={routine} />}
      <List heading="Defines" items={unit.defines}>
        {(defined) => <UnitLink unit={at(units, defined)} />}
      </List>
      {!isSummarised && <Uses unit={unit} />}
    </>
  );
}

function Uses({ unit }: { unit: Unit }) {
  const { reads, writes } = footprintOf([unit]);
  return (
    <>
      <List heading="Calls" items={[...new Set(callees(unit))]}>
        {(callee) => <UnitLink unit={callee} />}
      </List>
      {Object.entries({ Writes: writes, Reads: reads }).map(([heading, items]) => (
        <List key={heading} heading={heading} items={items}>
          {({ table }) => (
            <a className="entry" href={href(tableView(table))}>
              {table.name}
            </a>
          )}
        </List>
      ))}
    </>
  );
}

export function Signature({ unit, routine }: { unit: Unit; routine: Routine }) {
  return (
    <>
      <List heading="Parameters" items={routine.parameters} empty="None">
        {({ name, type, optional }) => (
          <span className="entry">
            {name}
            <code className="quiet">{optional ? `${type}, optional` : type}</code>
          </span>
        )}
      </List>
      <List heading="Output columns" items={routine.result.columns} size={8}>
        {({ name, expression = "" }) => (
          <a className="entry" href={href(routineView(unit, name))}>
            {name}
            <code className="quiet">{expression !== name && excerpt(expression, 32)}</code>
          </a>
        )}
      </List>
      <List heading="Callers" items={routine.callers} empty="Nothing in the workspace calls it.">
        {(caller) => <UnitLink unit={at(units, caller)} />}
      </List>
    </>
  );
}
