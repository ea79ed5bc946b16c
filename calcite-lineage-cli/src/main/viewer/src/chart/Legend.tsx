import type { ReactNode } from "react";
import { DIRECTIONS } from "../graph/model";
import type { Tone } from "../graph/model";
import { Glyph } from "../widgets/Icon";
import { FONTS, textWidth } from "./text";

const TONES: [Tone, string][] = [
  ["table", "Table or view"],
  ["routine", "Routine"],
  ["problem", "Missing, ambiguous or opaque"],
  ["result", "Result"],
];

const SIDES = { upstream: "Lit upstream", downstream: "Lit downstream" };

/** The legend. It is SVG like the chart, so that an exported picture can carry it. */
export function Legend({ hasWritten, isTangled }: { hasWritten: boolean; isTangled: boolean }) {
  return (
    <div className="legend" role="group" aria-label="Legend">
      {TONES.map(([tone, text]) => (
        <Entry key={tone} text={text} className={tone}>
          <rect className="swatch" x="0.5" y="0.5" width="21" height="19" rx="4" />
          <Glyph shape={tone} x={3} y={2} />
        </Entry>
      ))}
      {hasWritten && (
        <Entry text="Written here" className="table">
          <g className="badge">
            <rect x="0.5" y="0.5" width="21" height="19" rx="4" />
            <Glyph shape="written" x={3} y={2} />
          </g>
        </Entry>
      )}
      <Entry text="Direct: the value flows">
        <path className="line" d="M0 10h22" />
      </Entry>
      <Entry text="Indirect: decides value or rows">
        <path className="line dashed" d="M0 10h22" />
      </Entry>
      <Entry text="ƒ computed, Σ aggregated" />
      {DIRECTIONS.map((side) => (
        <Entry key={side} text={SIDES[side]} className={`lit-direct ${side}`}>
          <path className="line" d="M0 10h14" />
          <path className="tip" d="M21 10l-7 -4v8z" />
        </Entry>
      ))}
      {isTangled && <Entry text="Only lit edges are drawn" />}
    </div>
  );
}

function Entry({
  text,
  className,
  children,
}: {
  text: string;
  className?: string;
  children?: ReactNode;
}) {
  const left = children ? 28 : 0;
  return (
    <svg className={className} width={left + textWidth(text, "small") + 2} height="20">
      {children}
      <text x={left} y="14" {...FONTS.small}>
        {text}
      </text>
    </svg>
  );
}
