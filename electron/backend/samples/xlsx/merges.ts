import { answerTo, choice } from "../../../../shared/preview/question.ts";
import { unreadable, type Conversion } from "../conversion.ts";
import type { Merge, SheetCell, SheetRow } from "./sheet.ts";

/** A function that, given each row in turn, copies the value of merged cells into all of them. */
export function mergeFiller(merges: readonly Merge[]): (row: SheetRow) => void {
  const waiting = merges.toSorted((one, other) => other.top - one.top);
  let open: { merge: Merge; value: SheetCell | undefined }[] = [];
  return ({ line, cells }) => {
    for (let merge; (merge = waiting.at(-1)) && merge.top <= line; waiting.pop()) {
      open.push({ merge, value: merge.top === line ? cells[merge.left] : undefined });
    }
    open = open.filter(({ merge }) => merge.bottom >= line);
    for (const { merge, value } of open) {
      for (let column = merge.left; value && column <= merge.right; column++) cells[column] = value;
    }
  };
}

/** What became of the merged cells among the rows. Asks where that has not been settled. */
export function mergeNotes(merges: readonly Merge[], sheetPlace: string, { label, answers }: Conversion): string[] {
  const [first] = merges.toSorted((one, other) => one.top - other.top);
  if (!first) return [];
  const answer = answerTo(answers, "merged_cells");
  if (answer === null) {
    throw unreadable(
      label,
      `${sheetPlace}, cells ${first.name}`,
      "these cells are merged, so their value could belong to each of them, or only to the first.",
      [
        choice("Repeat the value in each merged cell", "merged_cells", "repeat"),
        choice("Keep it in the first, and read the others as NULL", "merged_cells", "first-only"),
      ],
    );
  }
  const way =
    answer === "repeat" ? "repeat their value in each" : "have their value in the first, and NULL in the others";
  return [`${merges.length} range(s) of merged cells, such as ${first.name}, ${way}.`];
}
