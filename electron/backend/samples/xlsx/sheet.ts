import { GENERAL, type NumberFormat } from "./number-formats.ts";
import { isOn, textGatherer, type Sheet, type Workbook } from "./workbook.ts";

/** A cell as it is stored. An `uncalculated` one has a formula and no result. */
export type SheetCell =
  | { readonly kind: "text" | "boolean" | "date" | "error" | "uncalculated"; readonly text: string }
  | { readonly kind: "number"; readonly text: string; readonly format: NumberFormat };

export interface SheetRow {
  /** From 1, as Excel shows it. */
  readonly line: number;
  /** By column, from 0. An empty cell is a hole. */
  readonly cells: (SheetCell | undefined)[];
  readonly isHidden: boolean;
}

/** Merged cells. Its bounds are inclusive. */
export interface Merge {
  readonly name: string;
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;

/** Gives `take` each row that the sheet stores, until `isDone`. The merges come last in the file. */
export async function scanSheet(
  workbook: Workbook,
  sheet: Sheet,
  take: (row: SheetRow) => void,
  isDone = (): boolean => false,
): Promise<Merge[]> {
  const gatherer = textGatherer();
  const merges: Merge[] = [];
  let row: SheetRow = { line: 0, cells: [], isHidden: false };
  let cell = { column: -1, type: "n", style: 0, hasFormula: false };
  await workbook.archive.read(sheet.part, {
    isDone,
    text: gatherer.text,
    open(name, attributes) {
      gatherer.open(name, attributes);
      if (name === "c") {
        const column = attributes.r ? positionOf(attributes.r).column : cell.column + 1;
        if (column >= MOST_COLUMNS) throw new Error(`a row has over ${MOST_COLUMNS} cells`);
        cell = { column, type: attributes.t ?? "n", style: Number(attributes.s ?? 0), hasFormula: false };
      } else if (name === "f") cell.hasFormula = true;
      else if (name === "row") {
        const line = Number(attributes.r ?? row.line + 1);
        if (!Number.isInteger(line) || line <= row.line || line > MOST_ROWS)
          throw new Error(`row ${attributes.r} is out of place`);
        row = { line, cells: [], isHidden: isOn(attributes.hidden) };
        cell.column = -1;
      } else if (name === "mergeCell") merges.push(mergeOf(attributes.ref ?? ""));
    },
    close(name) {
      gatherer.close(name);
      if (name === "row") take(row);
      if (name !== "c") return;
      const value = cellOf(workbook, cell, gatherer.take());
      if (value) row.cells[cell.column] = value;
    },
  });
  return merges;
}

/** Such as `AB12`. */
export function cellName(column: number, line: number): string {
  let letters = "";
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26)) {
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  }
  return letters + line;
}

function positionOf(name: string): { column: number; line: number } {
  const [, letters, line] = /^([A-Z]{1,3})(\d{1,7})$/.exec(name) ?? [];
  if (!letters) throw new Error(`${JSON.stringify(name.slice(0, 20))} is not a cell`);
  return {
    column: letters.split("").reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    line: Number(line),
  };
}

function mergeOf(name: string): Merge {
  const [from = "", to = from] = name.split(":");
  const [first, last] = [positionOf(from), positionOf(to)];
  return {
    name,
    top: first.line,
    bottom: last.line,
    left: first.column,
    right: Math.min(last.column, MOST_COLUMNS - 1),
  };
}

function cellOf(
  { strings, formats }: Workbook,
  { type, style, hasFormula }: { type: string; style: number; hasFormula: boolean },
  text: string,
): SheetCell | null {
  if (type === "str") return { kind: "text", text };
  if (text === "" && hasFormula) return { kind: "uncalculated", text };
  if (type === "inlineStr") return { kind: "text", text };
  if (text === "") return null;
  if (type === "b") return { kind: "boolean", text: String(isOn(text.trim())) };
  if (type === "e") return { kind: "error", text };
  if (type === "d") return { kind: "date", text: text.replace("T", " ") };
  if (type !== "s") return { kind: "number", text: text.trim(), format: formats[style] ?? GENERAL };
  const shared = strings[Number(text)];
  if (shared === undefined) throw new Error("a cell refers to text that is not there");
  return { kind: "text", text: shared };
}
