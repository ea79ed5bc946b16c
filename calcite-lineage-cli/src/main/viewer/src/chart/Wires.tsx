import { memo, useState } from "react";
import type { MouseEvent } from "react";
import { createPortal } from "react-dom";
import { groupBy } from "../data/collections";
import { excerpt, number } from "../data/words";
import { isDirect, portName } from "../graph/model";
import type { Edge } from "../graph/model";
import { sitesOf } from "../graph/sites";
import { RoleTag, sourceName } from "../widgets/details";
import { change } from "../view";
import type { Row } from "./cards";
import { lightClass } from "./highlight";
import type { Highlight } from "./highlight";
import type { Wire } from "./scene";

const LARGE_FAN = 10;

interface Hover {
  wire: Wire;
  x: number;
  y: number;
}

/** All wires are one drawing: a React Flow edge for each would be too slow for wide tables. */
export function Wires({ wires, highlight }: { wires: Wire[]; highlight?: Highlight }) {
  const [pointed, setPointed] = useState<Hover>();
  const hover = pointed && wires.includes(pointed.wire) ? pointed : undefined;
  const wireAt = ({ target }: MouseEvent) => wires[Number((target as SVGElement).dataset.wire)];
  const lit = [...(highlight?.wires ?? [])].sort(([, a], [, b]) => b.reach.localeCompare(a.reach));
  return (
    <svg
      className="wires"
      onMouseMove={(event) => {
        const wire = wireAt(event);
        setPointed(wire && { wire, x: event.clientX, y: event.clientY });
      }}
      onMouseLeave={() => setPointed(undefined)}
      onClick={(event) => change({ edge: wireAt(event)?.id })}
    >
      <g className={highlight ? "unlit dim" : "unlit"}>
        <AllWires wires={wires} />
      </g>
      {highlight?.chosen && <path className="halo" d={highlight.chosen.line} />}
      {lit.map(([wire, light]) => (
        <Line
          key={wire.id}
          wire={wire}
          solid={light.edges.some(isDirect)}
          className={lightClass(light)}
        />
      ))}
      {hover && (
        <Line wire={hover.wire} solid={hover.wire.edges.some(isDirect)} className="hovered" />
      )}
      {hover && createPortal(<Tip {...hover} />, document.body)}
    </svg>
  );
}

const AllWires = memo(function AllWires({ wires }: { wires: Wire[] }) {
  const ending = groupBy(wires, (wire) => wire.to);
  return (
    <>
      {wires.map((wire, i) => (
        <g key={wire.id} aria-label={`${rowName(wire, "from")} → ${rowName(wire, "to")}`}>
          <path
            className={`line${wire.edges.some(isDirect) ? "" : " dashed"}${isSummary(wire, ending) ? " summary" : ""}`}
            d={wire.line}
          />
          <path className="reach" d={wire.line} data-wire={i} />
        </g>
      ))}
      <path className="tip" d={[...new Set(wires.map((wire) => wire.tip))].join("")} />
    </>
  );
});

function rowName(wire: Wire, end: "from" | "to"): string {
  const { port, card } = wire[end];
  return port ? portName(port) : card.node.name;
}

/**
 * Many wires that meet at one row are drawn faint: at a card's collapsed columns, or at its rows.
 */
function isSummary({ from, to }: Wire, ending: Map<Row, Wire[]>): boolean {
  if (to.kind === "rows" && (ending.get(to)?.length ?? 0) > LARGE_FAN) return true;
  return (from.kind === "collapsed") !== (to.kind === "collapsed");
}

function Line({ wire, solid, className }: { wire: Wire; solid: boolean; className: string }) {
  return (
    <g className={className}>
      <path className={solid ? "line" : "line dashed"} d={wire.line} />
      <path className="tip" d={wire.tip} />
    </g>
  );
}

/** The expressions of the first few writes or branches that have the edge. */
function expressions(edge: Edge): string[] {
  return [...new Set(sitesOf(edge).flatMap(({ column }) => column.expression ?? []))].slice(0, 3);
}

function Tip({ wire: { edges }, x, y }: Hover) {
  const shown = edges.slice(0, 4);
  const side = x > innerWidth / 2 ? { right: innerWidth - x + 14 } : { left: x + 14 };
  const level = y > innerHeight / 2 ? { bottom: innerHeight - y + 14 } : { top: y + 14 };
  return (
    <div className="tooltip floating" role="tooltip" style={{ ...side, ...level }}>
      {shown.map((edge, i) => (
        <div key={i}>
          <RoleTag source={edge.source} /> {sourceName(edge)} → {portName(edge.to)}
          {expressions(edge).map((sql) => (
            <code key={sql}>{excerpt(sql, 240)}</code>
          ))}
        </div>
      ))}
      {edges.length > shown.length && (
        <div className="quiet">and {number(edges.length - shown.length)} more</div>
      )}
    </div>
  );
}
