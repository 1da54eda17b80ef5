import type { Connection } from "tedious";
import type { WireValue } from "../../../../shared/fabric/tsql/exact-text.ts";
import type { Column } from "../../../../shared/preview/result.ts";
import { columnOf } from "./column-types.ts";
import { batchFault, type ServerMessage } from "./faults.ts";

/** The last result of a batch. A batch with none has no columns. */
export interface Answer {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly WireValue[])[];
}

export interface Batch {
  readonly sql: string;
  /** Rows past this many are let go as they arrive. */
  readonly mostRows: number;
  readonly warehouse: string;
}

/** Runs one batch to its end, as only that settles the outcome. An abort sends the server an attention. */
export async function runBatch(connection: Connection, batch: Batch, signal: AbortSignal): Promise<Answer> {
  const { Request } = await import("tedious");
  signal.throwIfAborted();
  let answer: { columns: Column[]; rows: WireValue[][] } = { columns: [], rows: [] };
  const messages: ServerMessage[] = [];
  const hear = (message: ServerMessage): number => messages.push(message);
  const cancel = (): boolean => connection.cancel();
  connection.on("errorMessage", hear);
  signal.addEventListener("abort", cancel);
  const cause = await new Promise<Error | null | undefined>((resolve) => {
    const request = new Request(batch.sql, resolve);
    request.on("columnMetadata", (columns) => {
      answer = { columns: Object.values(columns).map(columnOf), rows: [] };
    });
    request.on("row", (cells: readonly { value: WireValue }[]) => {
      if (answer.rows.length < batch.mostRows) answer.rows.push(cells.map(({ value }) => value));
    });
    // Unlike execSql, this does not wrap the text in a procedure, whose temporary tables would end with it.
    connection.execSqlBatch(request);
  });
  signal.removeEventListener("abort", cancel);
  connection.removeListener("errorMessage", hear);
  signal.throwIfAborted();
  if (cause) throw batchFault(batch.warehouse, messages, cause);
  return answer;
}
