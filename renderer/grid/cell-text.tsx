import type { ReactNode } from "react";
import type { Cell } from "../../shared/preview/result.ts";

/** No column is wide enough to show more. A copy still takes the whole value. */
export const LONGEST_SHOWN = 300;

/** Blanks at either end, and anything else that would be drawn as nothing. Captured, so `split` keeps them. */
const UNSEEN = /(^ +| +$|[\p{Cc}\p{Cf}\u00A0]+)/u;

const SIGNS: Readonly<Record<string, string>> = { " ": "·", "\u00A0": "°", "\t": "→", "\n": "↵", "\r": "␍" };

/** A value drawn so that NULL, empty text and stray blanks, the usual causes of a violation, cannot be confused. */
export function CellText({ cell }: { readonly cell: Cell }): ReactNode {
  if (cell === null) return <span className="cell-token">NULL</span>;
  if (cell === "") return <span className="cell-token empty">empty</span>;
  const shown = cell.length > LONGEST_SHOWN ? `${cell.slice(0, LONGEST_SHOWN)}…` : cell;
  return shown.split(UNSEEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="cell-unseen">
        {Array.from(part, (character) => SIGNS[character] ?? "¤").join("")}
      </span>
    ),
  );
}
