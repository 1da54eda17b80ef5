import type { ParsedBody } from "../../../shared/preview/body.ts";
import { explainedMissing, type Halt } from "../../../shared/preview/halt.ts";
import type { Input } from "../../../shared/preview/inputs.ts";
import type { DataSource, PreviewResult, Sort } from "../../../shared/preview/result.ts";
import { compilerWarnings, dataWarnings, type Table } from "../../../shared/preview/table.ts";
import type { Run } from "./run.ts";
import type { PreparedBody } from "./tables.ts";

/** Which of a result's rows to fetch. */
export interface Page {
  readonly limit: number;
  readonly sort: Sort | null;
  /** A Parquet file in the cache, to which every row is written too, in order. Its columns are named by position. */
  readonly copyTo?: string | undefined;
}

/** A preview's result, before it is timed. */
export type Outcome = Omit<PreviewResult, "milliseconds">;

/** What every outcome that has rows has in common. */
export const RAN = { message: null, span: null, missing: [] } as const;

/** The result of a preview that has no rows to show. */
export function haltedOutcome(halt: Halt): Outcome {
  const { verdict, message, span } = halt;
  return {
    verdict,
    message,
    span,
    missing: explainedMissing(halt),
    rowCount: null,
    columns: [],
    rows: [],
    warnings: [],
    sources: [],
    asOf: null,
  };
}

/** What a body's rows were made from, and how far they can be trusted. */
export function provenanceOf(
  run: Run,
  body: ParsedBody,
  { compiled, tables }: PreparedBody,
): Pick<Outcome, "warnings" | "sources" | "asOf"> {
  const readsClock = compiled.readsClock || [...tables.values()].some((table) => table.readsClock);
  return {
    warnings: [...compilerWarnings(body, compiled), ...dataWarnings(body, compiled, tables)],
    sources: body.references.flatMap(({ input, name }) => {
      const table = tables.get(input.id);
      return table ? [sourceOf(input, name, table)] : [];
    }),
    asOf: readsClock ? run.settings.asOf : null,
  };
}

/** An input as a result lists it. */
export function sourceOf(input: Input, name: string, table: Table): DataSource {
  const { origin, generated, partial, files, rowCount } = table;
  return { relationId: input.id, name, origin, generated, ...(partial && { partial }), files, rowCount };
}
