import { answersTo, answerTo, choice, type SampleChoice } from "../../../../shared/preview/question.ts";
import type { Cell } from "../../../../shared/preview/result.ts";
import { unreadable, type Conversion } from "../conversion.ts";
import { ownersOf } from "../match-columns.ts";
import { nullChoices } from "../respell.ts";
import { cellText } from "./cell-text.ts";
import { cellName, type SheetCell } from "./sheet.ts";

/** Turns the cells below a header into text, and keeps what that shows of each column. */
export interface CellReader {
  read(cell: SheetCell | undefined, index: number, line: number): Cell;
  readonly stringColumns: ReadonlySet<number>;
  readonly numberColumns: ReadonlySet<number>;
  notes(): string[];
}

/** `names` is the header, with an empty name for each gap in it. */
export function createCellReader(
  names: readonly string[],
  sheetPlace: string,
  from1904: boolean,
  conversion: Conversion,
): CellReader {
  const { label, declared, answers } = conversion;
  const owners = ownersOf(names, conversion);
  const [stringColumns, numberColumns] = [new Set<number>(), new Set<number>()];
  const changes = new Map<string, { count: number; first: string }>();

  function read(cell: SheetCell | undefined, index: number, line: number): Cell {
    if (!cell) return null;
    const owner = owners[index];
    const column = owner?.name ?? names[index];
    const note = (change: string): void => {
      const { count, first } = changes.get(change) ?? { count: 0, first: cellName(index, line) };
      changes.set(change, { count: count + 1, first });
    };
    const refuse = (problem: string, choices: SampleChoice[] = []): Error =>
      unreadable(
        label,
        `${sheetPlace}, cell ${cellName(index, line)}${column ? `, column ${column}` : ""}`,
        problem,
        choices,
      );

    if (!column && cell.text.trim() !== "") {
      if (!declared) throw refuse("this value has no name above it. Name its column, or delete it.");
      note("have no name above them, and are not read");
    }
    if (!column || (declared && !owner)) return null;

    if (
      cell.kind === "uncalculated" ||
      (cell.kind === "error" && !answersTo(answers, "null_values", column).includes(cell.text))
    ) {
      if (answerTo(answers, "misfits", column)) {
        note("hold a formula that has no value, and are read as NULL");
        return null;
      }
      if (cell.kind === "error")
        throw refuse(
          `this is the error ${cell.text}, which is no value. Correct its formula.`,
          nullChoices(cell.text, column),
        );
      throw refuse(
        "this formula has never been calculated. Open the workbook in Excel, and save it.",
        nullChoices("", column).slice(-1),
      );
    }
    const { text, change, isCutShort } = cellText(cell, from1904, owner?.type.kind === "float");
    if (change) note(change);
    if (isCutShort) {
      if (!answerTo(answers, "scientific_notation", column)) {
        throw refuse(
          `Excel keeps 15 digits, so ${text} may have lost its last ones. Enter it again, in a cell formatted as text.`,
          [choice(`Read it as ${text}`, "scientific_notation", "accept", column)],
        );
      }
      note("have more than the 15 digits that Excel keeps, so their last may have been lost");
    }
    if (cell.kind === "text" && text !== "") stringColumns.add(index);
    else if (cell.kind === "number") numberColumns.add(index);
    return text;
  }

  const notes = (): string[] =>
    [...changes].map(([change, { count, first }]) => `${count} cell(s), such as ${first}, ${change}.`);
  return { read, stringColumns, numberColumns, notes };
}
