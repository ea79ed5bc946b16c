import { obtain } from "../data/collections";

const FAMILY = 'system-ui, "Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif';

/** Nodes are sized by measuring their text, so the fonts are stated here and not in the styles. */
export const FONTS = {
  title: { fontWeight: 600, fontSize: 14, fontFamily: FAMILY },
  row: { fontWeight: 400, fontSize: 13, fontFamily: FAMILY },
  small: { fontWeight: 400, fontSize: 11, fontFamily: FAMILY },
};

type Font = keyof typeof FONTS;

const MAX_WIDTH = 640;
const pen = document.createElement("canvas").getContext("2d");
const widths = new Map<string, number>();
let penFont: Font | undefined;

export function textWidth(text: string, font: Font): number {
  return obtain(widths, `${font} ${text}`, () => {
    if (!pen) return 0;
    if (penFont !== font)
      pen.font = `${FONTS[font].fontWeight} ${FONTS[font].fontSize}px ${FAMILY}`;
    penFont = font;
    return Math.ceil(pen.measureText(text).width);
  });
}

/** One line of text. A name of more than about a hundred characters loses its middle. */
export function fitted(text: string, font: Font): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ");
  const width = textWidth(line, font);
  if (width <= MAX_WIDTH) return line;
  const letters = [...line];
  const half = Math.floor((letters.length * MAX_WIDTH) / width / 2);
  return `${letters.slice(0, half).join("")}…${letters.slice(-half).join("")}`;
}
