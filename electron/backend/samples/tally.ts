import { BIGINT, DuckDBScalarFunction, INTEGER, VARCHAR, type DuckDBConnection } from "@duckdb/node-api";
import { respell } from "./respell.ts";
import { misfit, quoted, settled, type Conventions, type Doubt, type Respelling } from "./respelling.ts";

/** A value that stops the reading. */
export interface Obstacle extends Doubt {
  readonly conventions: Conventions;
  readonly place: number;
  readonly original: string;
}

/** What has become of the values that were not in their plain spelling. */
export interface Tally {
  /** The first in the file. */
  readonly obstacle: Obstacle | null;
  notes(): string[];
}

/** SQL functions of a column's index, a row's place and a value's text. This one gives the plain spelling. */
export const RESPELL = "selvedge_respell";
/** Records a value that is outside its type's range, and gives NULL. */
export const REJECT = "selvedge_reject";

const MOST_RECALLED = 5000;
const LONGEST_RECALLED = 40;

/** Gives a connection those functions, and keeps count of what they do. */
export function startTally(connection: DuckDBConnection, columns: readonly Conventions[]): Tally {
  const changes = new Map(columns.map((column) => [column, new Map<string, { count: number; example: string }>()]));
  const recalled = new Map(columns.map((column) => [column, new Map<string, Respelling>()]));
  const tally = {
    obstacle: null as Obstacle | null,
    notes: () =>
      [...changes].flatMap(([{ column }, made]) =>
        [...made]
          .map(
            ([change, { count, example }]) => `${count} value(s) of ${column}, such as ${quoted(example)}, ${change}.`,
          )
          .toSorted(),
      ),
  };

  function note(conventions: Conventions, change: string, original: string): void {
    const made = changes.get(conventions);
    const { count, example } = made?.get(change) ?? { count: 0, example: original };
    // Rows come in no set order, and the same file should give the same note.
    made?.set(change, { count: count + 1, example: original < example ? original : example });
  }

  /** Dates and booleans repeat a great deal. */
  function recall(original: string, conventions: Conventions): Respelling {
    const known = recalled.get(conventions);
    const read = known?.get(original) ?? respell(original, conventions);
    if (known && known.size < MOST_RECALLED && original.length < LONGEST_RECALLED) known.set(original, read);
    return read;
  }

  function stop(conventions: Conventions, place: number, original: string, doubt: Doubt): null {
    const { obstacle } = tally;
    if (doubt.problem === null && settled(conventions, "misfits")) {
      note(conventions, "do not fit the column's type, and are read as NULL", original);
    } else if (
      !obstacle ||
      (place - obstacle.place || columns.indexOf(conventions) - columns.indexOf(obstacle.conventions)) < 0
    ) {
      tally.obstacle = { ...doubt, conventions, place, original };
    }
    return null;
  }

  register(connection, REJECT, columns, (conventions, place, original) => stop(conventions, place, original, misfit()));
  register(connection, RESPELL, columns, (conventions, place, original) => {
    if (tally.obstacle && place > tally.obstacle.place) return null;
    const read = recall(original, conventions);
    if ("choices" in read) return stop(conventions, place, original, read);
    for (const change of read.changes) note(conventions, change, original);
    return read.text;
  });
  return tally;
}

function register(
  connection: DuckDBConnection,
  name: string,
  columns: readonly Conventions[],
  read: (conventions: Conventions, place: number, original: string) => string | null,
): void {
  connection.registerScalarFunction(
    DuckDBScalarFunction.create({
      name,
      parameterTypes: [INTEGER, BIGINT, VARCHAR],
      returnType: VARCHAR,
      volatile: true,
      mainFunction(_, input, output) {
        const [indexes, places, texts] = [input.getColumnVector(0), input.getColumnVector(1), input.getColumnVector(2)];
        for (let row = 0, rows = input.rowCount; row < rows; row++) {
          const [conventions, text] = [columns[Number(indexes.getItem(row))], texts.getItem(row)];
          const isValue = conventions && typeof text === "string";
          output.setItem(row, isValue ? read(conventions, Number(places.getItem(row)), text) : null);
        }
        output.flush();
      },
    }),
  );
}
