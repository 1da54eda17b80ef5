import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import {
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from "react";
import type { Cell, Column, Sort } from "../../shared/preview/result.ts";
import { hasModifier } from "../ui/keys.ts";
import { attempt } from "../ui/toasts.tsx";
import { CellText, LONGEST_SHOWN } from "./cell-text.tsx";
import { copyRows } from "./clipboard.ts";
import {
  contains,
  extent,
  FIRST_CELL,
  placeAfterKey,
  selectAll,
  selectTo,
  within,
  type Place,
  type Selection,
} from "./selection.ts";
import "./grid.css";

const ROW_HEIGHT = 26;
const HEADER_HEIGHT = 30;
/** In characters. */
const WIDEST_COLUMN = 60;

interface Props {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  readonly sort?: Sort | null;
  readonly onSort?: (sort: Sort | null) => void;
  readonly editing?: Editing;
}

/** What an editor adds to the grid. It holds the selection, since its commands act on that. */
interface Editing {
  readonly selection: Selection;
  readonly onSelect: (selection: Selection) => void;
  /** Whether it has dealt with the key. */
  readonly onKey: (event: KeyboardEvent, selection: Selection) => boolean;
  readonly onOpen: (place: Place) => void;
  readonly editorAt: (place: Place) => ReactNode;
}

/** Ascending, then descending, then as the query gave them. */
function nextSort(sort: Sort | null, column: number): Sort | null {
  if (sort?.column !== column) return { column, descending: false };
  return sort.descending ? null : { column, descending: true };
}

/** Cells are in a fixed-width font, so their widths follow from their lengths with no measuring. */
function columnTemplate(columns: Props["columns"], rows: Props["rows"]): string {
  const widths = columns.map(({ name, type }, index) => {
    // Headings are in a narrower font, and leave room for the sort arrow.
    const heading = Math.ceil((name.length + type.length) * 0.85) + 2;
    const longest = rows.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), heading);
    return `calc(${Math.min(longest, WIDEST_COLUMN)}ch + 26px)`;
  });
  return `calc(${String(rows.length).length}ch + 28px) ${widths.join(" ")}`;
}

/** Rows come and go as it scrolls, so the grid itself holds the focus and names its current cell. */
export function Grid({ columns, rows, sort = null, onSort, editing }: Props): ReactNode {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const size = { rows: rows.length, columns: columns.length };
  const own = useState(FIRST_CELL);
  const [chosen, setSelection] = editing ? [editing.selection, editing.onSelect] : own;
  const selection = within(chosen, size);
  const gridTemplateColumns = useMemo(() => columnTemplate(columns, rows), [columns, rows]);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 6,
  });
  const chosenRow = editing ? selection.head.row : null;
  useEffect(() => {
    if (chosenRow !== null) virtualizer.scrollToIndex(chosenRow);
  }, [chosenRow, virtualizer]);
  const cellId = ({ row, column }: Place): string => `${id}-${row}-${column}`;

  const copy = (): void => {
    const [[top, bottom], [left, right]] = [extent(selection, "row"), extent(selection, "column")];
    const cells = rows.slice(top, bottom + 1).map((row) => row.slice(left, right + 1));
    attempt(copyRows(cells, columns.slice(left, right + 1)));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const isCommand = hasModifier(event);
    const place = placeAfterKey(selection.head, event.key, isCommand, size);
    if (place) {
      setSelection(selectTo(selection, place, event.shiftKey));
      document
        .getElementById(cellId({ ...selection.head, column: place.column }))
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
      virtualizer.scrollToIndex(place.row);
    } else if (isCommand && event.key === "c") copy();
    else if (isCommand && event.key === "a") setSelection(selectAll(size));
    else if (event.key === "Enter" && onSort) onSort(nextSort(sort, selection.head.column));
    else if (!editing?.onKey(event, selection)) return;
    event.preventDefault();
  };

  const selectUnder = ({ target }: MouseEvent, extend: boolean): void => {
    const cell = target instanceof Element ? target.closest<HTMLElement>("[data-row]") : null;
    if (!cell) return;
    setSelection(
      selectTo(selection, { row: Number(cell.dataset["row"]), column: Number(cell.dataset["column"]) }, extend),
    );
  };

  return (
    <div
      ref={scroller}
      className="grid code grow scroll"
      role="grid"
      aria-label="Rows"
      aria-rowcount={rows.length + 1}
      aria-multiselectable
      aria-activedescendant={rows.length > 0 ? cellId(selection.head) : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => selectUnder(event, event.shiftKey)}
      onDoubleClick={({ target }) =>
        target instanceof Element && target.closest("[data-row]") && editing?.onOpen(selection.head)
      }
      onMouseMove={(event) => event.buttons === 1 && selectUnder(event, true)}
    >
      <div className="grid-canvas" style={{ height: virtualizer.getTotalSize() }}>
        <div
          className="grid-header"
          role="row"
          aria-rowindex={1}
          style={{ gridTemplateColumns, height: HEADER_HEIGHT }}
        >
          <div role="columnheader" className="grid-number">
            <span className="visually-hidden">Row</span>
          </div>
          {columns.map((column, index) => (
            <HeaderCell
              key={index}
              column={column}
              sort={sort?.column === index ? sort : null}
              onPress={() => onSort?.(nextSort(sort, index))}
            />
          ))}
        </div>
        {virtualizer.getVirtualItems().map(({ index: row, start }) => (
          <div
            key={row}
            className="grid-row"
            role="row"
            aria-rowindex={row + 2}
            style={{ gridTemplateColumns, top: start, height: ROW_HEIGHT }}
          >
            <div role="rowheader" className="grid-number">
              {row + 1}
            </div>
            {rows[row]?.map((cell, column) => (
              <div
                key={column}
                id={cellId({ row, column })}
                className="grid-cell"
                role="gridcell"
                aria-selected={contains(selection, { row, column })}
                data-row={row}
                data-column={column}
                data-family={columns[column]?.family}
                data-current={(row === selection.head.row && column === selection.head.column) || undefined}
                title={cell !== null && cell.length > WIDEST_COLUMN ? cell.slice(0, LONGEST_SHOWN) : undefined}
              >
                {editing?.editorAt({ row, column }) || <CellText cell={cell} />}
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

interface HeaderCellProps {
  readonly column: Column;
  readonly sort: Sort | null;
  readonly onPress: () => void;
}

function HeaderCell({ column, sort, onPress }: HeaderCellProps): ReactNode {
  return (
    <div role="columnheader" aria-sort={sort ? (sort.descending ? "descending" : "ascending") : undefined}>
      <button type="button" className="grid-heading row" data-family={column.family} tabIndex={-1} onClick={onPress}>
        <span className="grid-column-name truncate">{column.name || "(no name)"}</span>
        <span className="muted truncate">{column.type}</span>
        {sort && (sort.descending ? <ArrowDown /> : <ArrowUp />)}
      </button>
    </div>
  );
}
