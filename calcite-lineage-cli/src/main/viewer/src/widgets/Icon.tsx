import type { Node } from "../graph/model";

/** Strokes on a grid of 16 by 16. */
const SHAPES = {
  table: "M2 3h12v10H2zM2 6.5h12M6.5 6.5V13",
  view: "M1.5 8C3 5.2 5.3 3.8 8 3.8S13 5.2 14.5 8C13 10.8 10.7 12.2 8 12.2S3 10.8 1.5 8zM8 6.2a1.8 1.8 0 100 3.6 1.8 1.8 0 000-3.6",
  file: "M3.5 2h6l3 3v9h-9zM9.5 2v3h3",
  routine: "M12 2.8C9.5 1.8 8.6 3 8.3 5l-.8 6c-.3 2-1.2 3.2-3.5 2.2M5 6.5h6",
  problem: "M8 2l6.5 11.5h-13zM8 6.5v3.2M8 11.5v.1",
  result: "M2.5 4h11M2.5 8h11M2.5 12h7",
  written: "M3 13l.7-3 7-7L13 5.3l-7 7zM9.3 4.4l2.3 2.3",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9M10.3 10.3L14 14",
  theme: "M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7",
  logo: "M1.5 3.5H4c4 0 3 4.5 7 4.5M1.5 12.5H4c4 0 3-4.5 7-4.5M1.5 8h13M12 5.5L14.5 8 12 10.5",
  plus: "M3 8h10M8 3v10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  dots: "M8 3.4v.2M8 7.9v.2M8 12.4v.2",
  keys: "M1.5 4h13v8h-13zM4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1M5 9.5h6",
};

export type Shape = keyof typeof SHAPES;

export function shapeOf({ tone, subject }: Node): Shape {
  const kind = subject.table?.kind;
  return kind === "VIEW" ? "view" : kind === "FILE" ? "file" : tone;
}

/** An icon inside a drawing. */
export function Glyph({ shape, x = 0, y = 0 }: { shape: Shape; x?: number; y?: number }) {
  return (
    <path className={`glyph glyph-${shape}`} d={SHAPES[shape]} transform={`translate(${x} ${y})`} />
  );
}

export function Icon({ shape }: { shape: Shape }) {
  return (
    <svg className="icon" width="16" height="16" aria-hidden>
      <Glyph shape={shape} />
    </svg>
  );
}
