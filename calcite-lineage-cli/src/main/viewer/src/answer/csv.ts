import type { Part } from "./parts";

/** Where lists are separated by semicolons, a spreadsheet starts a cell after each. */
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

/** A row for each item, by RFC 4180. As in `CsvOutput`, a spreadsheet finds no formula in it. */
export function csvOf(parts: readonly Part[]): string {
  const rows = parts.flatMap(({ heading, items }) =>
    items.map(({ group, name, detail, place, line }) => [
      heading,
      group,
      name,
      detail,
      place?.file,
      line,
    ]),
  );
  return [["part", "group", "name", "detail", "file", "line"], ...rows]
    .map((row) => `${row.map(cell).join(",")}\r\n`)
    .join("");
}

function cell(value: string | number = ""): string {
  const text = String(value)
    .replace(/\p{Cc}/gu, " ")
    .replace(FORMULA, "$1'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
