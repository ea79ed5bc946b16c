import { useState } from "react";
import type { ReactNode } from "react";
import { splitName } from "./chart/cards";
import { at } from "./data/collections";
import type { Call, Unit } from "./data/types";
import { count, routineKind, TABLE_KINDS } from "./data/words";
import { title, units } from "./data/workspace";
import type { Footprint, TableUse } from "./graph/footprint";
import { tableNode } from "./graph/model";
import { Sql } from "./panel/Sql";
import type { Spot } from "./panel/Sql";
import { UnitDetails } from "./panel/UnitDetails";
import { href, selecting, unitView } from "./view";
import { List } from "./widgets/details";
import { Icon, shapeOf } from "./widgets/Icon";
import type { Shape } from "./widgets/Icon";

const FIRST_ITEMS = 100;

/** What a statement or routine reads, calls and writes, where its chart is too large to take in. */
export function SummaryPage({ unit, footprint }: { unit: Unit; footprint: Footprint }) {
  const { reads, calls, writes } = footprint;
  const [spot, show] = useState<Spot>({ unit });
  const chart = { ...unitView(unit), show: "chart" };

  const tableList = (heading: string, uses: TableUse[], others: TableUse[], also: string) => (
    <List heading={heading} items={uses} size={FIRST_ITEMS} empty="No table">
      {({ table, columns }) => {
        const node = tableNode(table);
        const notes = [
          table.problem?.label ?? TABLE_KINDS[table.kind],
          columns.size > 0 && count(columns.size, "column"),
          others.some((other) => other.table === table) && also,
        ];
        return (
          <a
            className={`entry ${node.tone}`}
            href={href({ ...chart, ...selecting(node.whole) })}
            title={[table.name, ...columns].join("\n  ")}
          >
            <Item shape={uses === writes ? "written" : shapeOf(node)} name={table.name}>
              {notes.filter(Boolean).join(" · ")}
            </Item>
          </a>
        );
      }}
    </List>
  );

  return (
    <main className="chart-page">
      <section className="stage summary-page">
        <div className="toolbar">
          <div className="heading">
            <h1>{title(unit)}</h1>
            <p role="status" className="quiet">
              Reads {count(reads.length, "table")}, calls {count(calls.length, "routine")} and
              writes {count(writes.length, "table")}. Choose a table to see it in the chart.
            </p>
          </div>
          <a className="button" href={href(chart)}>
            Draw the chart
          </a>
        </div>
        <div className="lists">
          {tableList("Reads", reads, writes, "also written")}
          <List heading="Calls" items={calls} size={FIRST_ITEMS} empty="No routine">
            {(same) => <CallLink calls={same} />}
          </List>
          {tableList("Writes", writes, reads, "also read")}
        </div>
      </section>
      <aside aria-label="Details">
        <div className="details">
          <UnitDetails unit={unit} show={show} isSummarised />
        </div>
        <Sql spot={spot} />
      </aside>
    </main>
  );
}

/** The calls of one routine. */
function CallLink({ calls }: { calls: Call[] }) {
  const { name, kind, routine, problem } = at(calls, 0);
  const tone = problem ? "problem" : "routine";
  return (
    <a
      className={`entry ${tone}`}
      href={routine === undefined ? undefined : href(unitView(at(units, routine)))}
      title={problem?.cause ?? name}
    >
      <Item shape={tone} name={name}>
        {problem?.label ?? routineKind(kind)}
        {calls.length > 1 && ` · ${count(calls.length, "call")}`}
      </Item>
    </a>
  );
}

function Item({ shape, name, children }: { shape: Shape; name: string; children: ReactNode }) {
  const [last, rest] = splitName(name);
  return (
    <>
      <Icon shape={shape} />
      <span>
        {last}
        <small>
          {rest && `${rest} · `}
          {children}
        </small>
      </span>
    </>
  );
}
