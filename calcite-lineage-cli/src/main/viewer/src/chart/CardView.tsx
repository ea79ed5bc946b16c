import { createContext, use } from "react";
import type { Node as FlowNode, NodeProps } from "@xyflow/react";
import { count, number } from "../data/words";
import { sideKey } from "../graph/subgraph";
import { DIRECTIONS, portName } from "../graph/model";
import type { Direction } from "../graph/model";
import type { Beyond } from "../graph/path";
import { Glyph, shapeOf } from "../widgets/Icon";
import { change, selecting, showMore, toggle } from "../view";
import { HEAD_HEIGHT, PADDING, ROW_HEIGHT, TITLE_LEFT } from "./cards";
import type { Card, Row } from "./cards";
import { lightClass } from "./highlight";
import type { Highlight, Light } from "./highlight";
import { FONTS, textWidth } from "./text";

export type CardNode = FlowNode<
  { card: Card; hidden: Beyond; isFocus: boolean; isWritten: boolean },
  "card"
>;

/** What is highlighted, and where the highlighted path leaves the chart. */
export const HighlightContext = createContext<{ highlight?: Highlight; beyond?: Beyond }>({});

export function CardView({ data: { card, hidden, isFocus, isWritten } }: NodeProps<CardNode>) {
  const { highlight, beyond } = use(HighlightContext);
  const { node, head, rows, width, height } = card;
  const isDim = highlight && ![head, ...rows].some((row) => highlight.rows.has(row));
  const isSelected = highlight?.selected.includes(head) ?? false;
  const bottom =
    rows.length > 0 ? `V${HEAD_HEIGHT}H0` : `V${HEAD_HEIGHT - 8}q0 8 -8 8H8q-8 0 -8 -8`;
  return (
    <svg
      className={`card ${node.tone}${isDim ? " dim" : ""}${isFocus || isSelected ? " subject" : ""}${isWritten ? " written" : ""}`}
      width={width}
      height={height}
      role="group"
      aria-label={`${node.subject.label} ${node.name}`}
      aria-description={isWritten ? "Written" : card.side}
    >
      <rect className="paper" width={width} height={height} rx="8" />
      <g className="head" {...stop(head, isSelected)} tabIndex={0}>
        <title>{node.name}</title>
        <path className="band" d={`M0 8q0 -8 8 -8H${width - 8}q8 0 8 8${bottom}z`} />
        <Glyph shape={shapeOf(node)} x={PADDING} y={14} />
        <text className="name" x={TITLE_LEFT} y="20" {...FONTS.title}>
          {head.text}
        </text>
        <text className="kind" x={TITLE_LEFT} y="35" {...FONTS.small}>
          {head.aside}
        </text>
      </g>
      <g className="dots" data-menu role="button" aria-label="Menu">
        <rect x={width - 24} y="4" width="20" height="22" rx="4" />
        <Glyph shape="dots" x={width - 22} y={7} />
      </g>
      {rows.map((row, i) => (
        <RowView
          key={row.id}
          row={row}
          light={highlight?.rows.get(row)}
          isSelected={highlight?.selected.includes(row) ?? false}
          startsGroup={i > 0 && group(row) !== group(rows[i - 1])}
        />
      ))}
      <rect className="outline" width={width} height={height} rx="8" />
      {isWritten && <WrittenBadge />}
      {(card.side ? [card.side] : DIRECTIONS).map((direction) => (
        <Hidden
          key={direction}
          card={card}
          direction={direction}
          nodes={hidden[direction].get(node)?.size ?? 0}
          isLit={beyond?.[direction].has(node) ?? false}
        />
      ))}
    </svg>
  );
}

/** Marks a table that the chart's statement or routine writes. */
function WrittenBadge() {
  return (
    <g className="badge" transform={`translate(${PADDING} -10)`}>
      <rect width={textWidth("written", "small") + 28} height="16" rx="4" />
      <Glyph shape="written" x={3} />
      <text x="22" y="12" {...FONTS.small}>
        written
      </text>
    </g>
  );
}

function group(row?: Row) {
  return row?.kind === "collapsed" || row?.kind === "opened" ? "column" : row?.kind;
}

/** Makes a row a stop for the pointer and the keyboard. */
function stop(row: Row, isSelected: boolean) {
  const { port, kind, card } = row;
  const activate = () => {
    if (port) change(selecting(port));
    else if (kind === "nesting") toggle("toggle", card.node.subject.nesting?.key ?? "");
    else if (kind !== "note") toggle("open", card.node.id);
  };
  return {
    "data-row": row.id,
    role: kind === "note" ? "note" : "button",
    "aria-label": port ? portName(port) : row.text,
    "aria-pressed": port && isSelected,
    tabIndex: -1,
    onClick: activate,
  };
}

const SIGNS: Partial<Record<Row["kind"], string>> = {
  collapsed: "M0 -2l3.5 4 3.5 -4",
  opened: "M0 2l3.5 -4 3.5 4",
  nesting: "M0 -4v5h7M4.5 -1.5l2.5 2.5 -2.5 2.5",
  rows: "M-1 -4h9l-3.5 4v4l-2 -1v-3z",
  parameter: "M0 0h7M4 -3l3 3 -3 3",
};

function RowView(props: { row: Row; light?: Light; isSelected: boolean; startsGroup: boolean }) {
  const { row, light, isSelected, startsGroup } = props;
  const { width, node } = row.card;
  const sign = SIGNS[row.kind];
  const lacking = row.port && node.subject.table?.lacking.includes(row.port.name);
  return (
    <g
      className={`row ${row.kind}${light ? ` ${lightClass(light)}` : ""}${isSelected ? " selected" : ""}${lacking ? " lacking" : ""}`}
      transform={`translate(0 ${row.y})`}
      {...stop(row, isSelected)}
    >
      <rect y={-ROW_HEIGHT / 2} width={width} height={ROW_HEIGHT} />
      {startsGroup && <path className="rule" d={`M0 ${-ROW_HEIGHT / 2}h${width}`} />}
      {sign && <path className="sign" d={sign} transform={`translate(${PADDING} 0)`} />}
      <text x={PADDING + (sign ? 13 : 0)} y="4.5" {...FONTS.row}>
        {row.text}
      </text>
      {row.aside && (
        <text className="aside" x={width - PADDING + 2} y="4" textAnchor="end" {...FONTS.small}>
          {row.aside}
        </text>
      )}
    </g>
  );
}

/** Counts the neighbours on one side that are not drawn, and draws them on a click. */
function Hidden({
  card,
  direction,
  nodes,
  isLit,
}: {
  card: Card;
  direction: Direction;
  nodes: number;
  isLit: boolean;
}) {
  if (nodes === 0) return null;
  const text = `+${number(nodes)}`;
  const width = textWidth(text, "small") + 12;
  const x = direction === "upstream" ? 6 - width : card.width - 6;
  const label = `${count(nodes, "hidden node")} ${direction}`;
  return (
    <g
      className={`hidden ${direction}${isLit ? " lit" : ""}`}
      role="button"
      aria-label={label}
      tabIndex={0}
      onClick={() => showMore(sideKey(card.node, direction))}
    >
      <title>{label}</title>
      <rect x={x} y="-7" width={width} height="18" rx="9" />
      <text x={x + width / 2} y="6" textAnchor="middle" {...FONTS.small}>
        {text}
      </text>
    </g>
  );
}
