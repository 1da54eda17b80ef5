export interface Place {
  readonly row: number;
  readonly column: number;
}

/** A rectangle of cells, from where the selection began to where it now ends. */
export interface Selection {
  readonly anchor: Place;
  readonly head: Place;
}

export interface Size {
  readonly rows: number;
  readonly columns: number;
}

export const FIRST_CELL: Selection = { anchor: { row: 0, column: 0 }, head: { row: 0, column: 0 } };

export function selectAll({ rows, columns }: Size): Selection {
  return { anchor: { row: rows - 1, column: columns - 1 }, head: { row: 0, column: 0 } };
}

export function selectTo(selection: Selection, head: Place, extend: boolean): Selection {
  return { anchor: extend ? selection.anchor : head, head };
}

/** The nearest selection that fits, for when a new result is smaller than the last. */
export function within({ anchor, head }: Selection, size: Size): Selection {
  return { anchor: clamp(anchor, size), head: clamp(head, size) };
}

function clamp({ row, column }: Place, { rows, columns }: Size): Place {
  return { row: Math.max(0, Math.min(row, rows - 1)), column: Math.max(0, Math.min(column, columns - 1)) };
}

const PAGE = 10;

const STEPS: ReadonlyMap<string, readonly [rows: number, columns: number]> = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["PageUp", [-PAGE, 0]],
  ["PageDown", [PAGE, 0]],
  ["Home", [0, -Infinity]],
  ["End", [0, Infinity]],
]);

/** Where a key moves to, or null for a key that does not move. `toEdge` carries it as far as it can go. */
export function placeAfterKey(from: Place, key: string, toEdge: boolean, size: Size): Place | null {
  const step = STEPS.get(key);
  if (!step) return null;
  const reach = toEdge ? size.rows + size.columns : 1;
  return clamp({ row: from.row + step[0] * reach, column: from.column + step[1] * reach }, size);
}

/** The selection's first and last row, or its first and last column. */
export function extent({ anchor, head }: Selection, axis: keyof Place): readonly [first: number, last: number] {
  return [Math.min(anchor[axis], head[axis]), Math.max(anchor[axis], head[axis])];
}

export function contains(selection: Selection, place: Place): boolean {
  return (["row", "column"] as const).every((axis) => {
    const [first, last] = extent(selection, axis);
    return place[axis] >= first && place[axis] <= last;
  });
}
