import { saveFile } from "../widgets/saveFile";
import { rowElement } from "./cards";
import type { Scene } from "./scene";

const SVG = "http://www.w3.org/2000/svg";
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-opacity",
  "opacity",
  "font-style",
];
const MARGIN = 20;
const LEGEND_GAP = 16;
/** Browsers refuse larger canvases. */
const MAX_SIDE = 16_000;
const MAX_PIXELS = 64e6;

/** Saves the whole chart as it is highlighted and coloured now, with its legend. */
export async function savePicture(scene: Scene, format: "svg" | "png") {
  const picture = draw(scene);
  const text = new XMLSerializer().serializeToString(picture);
  const file =
    format === "svg" ? new Blob([text], { type: "image/svg+xml" }) : await rasterise(text);
  if (file) saveFile(`lineage.${format}`, file);
}

function draw({ cards, bounds }: Scene): SVGElement {
  const picture = element("svg", {});
  const paper = element("rect", {
    width: "100%",
    height: "100%",
    fill: getComputedStyle(document.body).backgroundColor,
  });
  picture.append(paper);
  const place = (drawing: Element | null, x: number, y: number) => {
    const group = element("g", { transform: `translate(${x} ${y})` });
    if (drawing) picture.append(painted(drawing, group));
  };
  const [left, top] = [-bounds.x, MARGIN - bounds.y];
  place(document.querySelector(".wires"), left, top);
  for (const { head, x, y } of cards) {
    place(rowElement(head)?.closest(".card") ?? null, left + x, top + y);
  }
  let legendEnd = MARGIN;
  for (const entry of document.querySelectorAll(".legend > svg")) {
    place(entry, legendEnd, bounds.height + 2 * MARGIN);
    legendEnd += entry.clientWidth + LEGEND_GAP;
  }
  const [width, height] = [Math.max(bounds.width, legendEnd), bounds.height + 4 * MARGIN].map(
    Math.ceil,
  );
  return assign(picture, { width, height, viewBox: `0 0 ${width} ${height}` });
}

/** Copies a drawing with its styles as attributes, which every program understands. */
function painted(original: Element, copy: Element): Element {
  const style = getComputedStyle(original);
  assign(copy, Object.fromEntries(PAINT.map((name) => [name, style.getPropertyValue(name)])));
  for (const name of ["class", "role", "tabindex", "data-row", "aria-label", "aria-pressed"])
    copy.removeAttribute(name);
  for (const child of original.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (!child.matches(".reach, .dots, .hovered, title"))
      copy.append(painted(child, child.cloneNode() as Element));
  }
  return copy;
}

async function rasterise(svg: string): Promise<Blob | null> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    2,
    MAX_SIDE / Math.max(width, height),
    Math.sqrt(MAX_PIXELS / (width * height)),
  );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

function element(name: string, attributes: object): SVGElement {
  return assign(document.createElementNS(SVG, name), attributes);
}

function assign<T extends Element>(target: T, attributes: object): T {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}
