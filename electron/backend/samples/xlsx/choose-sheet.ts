import { answerTo, choice } from "../../../../shared/preview/question.ts";
import { unreadable, type Conversion } from "../conversion.ts";
import { scanSheet, type SheetRow } from "./sheet.ts";
import type { Sheet, Workbook } from "./workbook.ts";

/** The sheet that has been settled, or the only one in sight that holds anything. Asks where there are several. */
export async function chooseSheet(
  workbook: Workbook,
  { label, answers }: Conversion,
): Promise<{ sheet: Sheet; notes: string[] }> {
  const filled: Sheet[] = [];
  for (const sheet of workbook.sheets) if (await holdsAnything(workbook, sheet)) filled.push(sheet);
  if (filled.length === 0) throw unreadable(label, null, "every sheet is empty. A row must name the columns.");

  const answer = answerTo(answers, "sheet");
  const [sheet, rival] = filled.filter(({ name, isHidden }) =>
    answer === null ? !isHidden : name.toLowerCase() === answer.toLowerCase(),
  );
  if (!sheet || rival) {
    const problem =
      answer === null
        ? "it is not clear which sheet holds the rows."
        : `it has no sheet ${JSON.stringify(answer)} with anything in it.`;
    const choices = filled.map(({ name, isHidden }) =>
      choice(`Read the ${isHidden ? "hidden " : ""}sheet ${name}`, "sheet", name),
    );
    throw unreadable(label, null, problem, choices);
  }
  const others = filled.filter((other) => other !== sheet).map(({ name }) => JSON.stringify(name));
  const note = `only the sheet ${JSON.stringify(sheet.name)} is read, and not ${others.join(", ")}.`;
  return { sheet, notes: others.length > 0 ? [note] : [] };
}

/** Whether a row shows anything. Formulas are often filled down far past the data, and give empty text there. */
export function isFilled({ cells }: SheetRow): boolean {
  return cells.some((cell) => cell && (cell.text !== "" || cell.kind === "uncalculated"));
}

async function holdsAnything(workbook: Workbook, sheet: Sheet): Promise<boolean> {
  let isFound = false;
  await scanSheet(
    workbook,
    sheet,
    (row) => (isFound ||= isFilled(row)),
    () => isFound,
  );
  return isFound;
}
