import type { ReactNode } from "react";
import { groupBy } from "../data/collections";
import type { Status, Table, Unit } from "../data/types";
import { count, number, STATUSES, TABLE_KINDS } from "../data/words";
import {
  place,
  readersOf,
  routines,
  statements,
  tables,
  title,
  units,
  busiestTables,
} from "../data/workspace";
import { UnitLink } from "../widgets/details";
import { change, href, tableView } from "../view";
import { TextFilter } from "./filter";
import { KeptList } from "./KeptList";
import { Pane } from "./Pane";

const byStatus = groupBy(units, (unit) => unit.status);
const missing = tables.filter((table) => table.problem);
const MISSING = "MISSING";
const tableFilter = new TextFilter((table: Table) => table.name);
const unitFilter = new TextFilter((unit: Unit) => `${title(unit)} ${place(unit)}`);

/**
 * Statements with faults come first, then those that transform data, then those that only load it.
 */
function rank({ status, reads, outputs, defines }: Unit): number {
  if (status === "IGNORED") return 4;
  if (status !== "ANALYZED" && defines.length === 0) return 0;
  if (outputs.length === 0 || reads.length === 0) return 3;
  return reads.some((table) => tables[table]?.kind !== "FILE") ? 1 : 2;
}
const orderedStatements = statements.toSorted((a, b) => rank(a) - rank(b));

/** A title may need the statement's SQL, which the page has not parsed at its start. */
export function prepareFilter() {
  unitFilter.prepare(units);
}

/** The statements and routines of one status or of all, and on the overview the tables too. */
export function Lists({
  status,
  text = "",
  withTables,
}: {
  status?: string;
  text?: string;
  withTables?: boolean;
}) {
  const list = <T,>(heading: string, items: readonly T[], link: (item: T) => ReactNode) => {
    const id = JSON.stringify([heading, status, text, withTables]);
    return (
      <Pane key={heading} id={id}>
        <KeptList id={id} heading={heading} items={items} empty="None">
          {link}
        </KeptList>
      </Pane>
    );
  };
  const ofStatus = (all: Unit[]) => (status ? all.filter((unit) => unit.status === status) : all);
  const chip = (value: string | undefined, label: string, size?: number) => (
    <button
      key={label}
      className="chip"
      aria-pressed={status === value}
      onClick={() => change({ status: value })}
    >
      {label} {size !== undefined && <span className="quiet">{number(size)}</span>}
    </button>
  );
  return (
    <>
      <div className="chips" role="group" aria-label="Status">
        {chip(undefined, "All")}
        {(Object.keys(STATUSES) as Status[])
          .filter((each) => byStatus.has(each))
          .map((each) => chip(each, STATUSES[each], byStatus.get(each)?.length))}
        {withTables && missing.length > 0 && chip(MISSING, "Missing tables", missing.length)}
      </div>
      <div className="lists">
        {withTables &&
          (!status || status === MISSING) &&
          list("Tables", tableFilter.apply(status ? missing : busiestTables, text), (table) => (
            <TableLink table={table} />
          ))}
        {status !== MISSING &&
          Object.entries({ Statements: orderedStatements, Routines: routines }).map(
            ([heading, all]) =>
              list(heading, unitFilter.apply(ofStatus(all), text), (unit) => (
                <UnitLink unit={unit} />
              )),
          )}
      </div>
    </>
  );
}

function TableLink({ table }: { table: Table }) {
  return (
    <a className="entry" href={href(tableView(table))}>
      <span>
        {table.name}
        <small>
          {count(table.columns.length, "column")} · read by {number(readersOf(table).length)}
        </small>
      </span>
      <span className={`tag ${table.problem ? "problem" : "table"}`}>
        {table.problem?.label ?? TABLE_KINDS[table.kind]}
      </span>
    </a>
  );
}
