import { useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import type { Cell, Column } from "../../shared/preview/result.ts";
import { hasModifier } from "../ui/keys.ts";
import { Grid } from "./grid.tsx";
import { contains, selectTo, type Place, type Selection } from "./selection.ts";

type Rows = readonly (readonly Cell[])[];

interface Props {
  readonly columns: readonly Column[];
  readonly rows: Rows;
  readonly onChange: (rows: Rows) => void;
  readonly selection: Selection;
  readonly onSelect: (selection: Selection) => void;
}

/** A grid that is edited as a spreadsheet is: type over a cell, Enter to change it, Delete for NULL. */
export function EditableGrid({ columns, rows, onChange, selection, onSelect }: Props): ReactNode {
  const [typing, setTyping] = useState<{ readonly at: Place; readonly start: string } | null>(null);
  const fill = (area: Selection, value: Cell): void =>
    onChange(rows.map((cells, row) => cells.map((cell, column) => (contains(area, { row, column }) ? value : cell))));
  const edit = (at: Place, start = rows[at.row]?.[at.column] ?? ""): void => setTyping({ at, start });

  const onKey = (event: KeyboardEvent, area: Selection): boolean => {
    if (rows.length === 0 || hasModifier(event)) return false;
    if (event.key === "Enter" || event.key === "F2") edit(area.head);
    else if (event.key === "Delete" || event.key === "Backspace") fill(area, null);
    else if (event.key.length === 1) edit(area.head, event.key);
    else return false;
    return true;
  };

  const finish = (at: Place, value: string | undefined, [down, right]: Move): void => {
    setTyping(null);
    // A text area gives every line break as LF, which alone is no edit.
    const before = (rows[at.row]?.[at.column] ?? "").replaceAll(/\r\n?/g, "\n");
    if (value !== undefined && value !== before) fill({ anchor: at, head: at }, value);
    if (down || right) onSelect(selectTo(selection, { row: at.row + down, column: at.column + right }, false));
  };

  const editorAt = ({ row, column }: Place): ReactNode =>
    typing?.at.row === row &&
    typing.at.column === column && (
      <CellInput
        label={`${columns[column]?.name}, row ${row + 1}`}
        start={typing.start}
        onFinish={(value, move) => finish(typing.at, value, move)}
      />
    );

  return <Grid columns={columns} rows={rows} editing={{ selection, onSelect, onKey, onOpen: edit, editorAt }} />;
}

type Move = readonly [down: number, right: number];

/** The keys that end an edit, and where each leads. */
const MOVES = new Map<string, Move>([
  ["Enter", [1, 0]],
  ["Tab", [0, 1]],
  ["Shift+Tab", [0, -1]],
  ["Escape", [0, 0]],
]);

interface CellInputProps {
  readonly label: string;
  readonly start: string;
  /** Undefined where the edit is given up. */
  readonly onFinish: (value: string | undefined, move: Move) => void;
}

function focusAtEnd(input: HTMLTextAreaElement | null): void {
  input?.focus();
  input?.setSelectionRange(input.value.length, input.value.length);
}

/** A text area, since an input would drop a value's line breaks. */
function CellInput({ label, start, onFinish }: CellInputProps): ReactNode {
  const lastKey = useRef("");
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    event.stopPropagation();
    const key = event.shiftKey ? `Shift+${event.key}` : event.key;
    if (!MOVES.has(key)) return;
    event.preventDefault();
    lastKey.current = key;
    event.currentTarget.closest<HTMLElement>("[role=grid]")?.focus();
  };
  return (
    <textarea
      ref={focusAtEnd}
      className="cell-input"
      aria-label={label}
      defaultValue={start}
      spellCheck={false}
      onKeyDown={onKeyDown}
      onBlur={({ currentTarget: { value } }) =>
        onFinish(lastKey.current === "Escape" ? undefined : value, MOVES.get(lastKey.current) ?? [0, 0])
      }
    />
  );
}
