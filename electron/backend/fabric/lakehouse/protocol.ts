import { z } from "zod";
import type { FabricItem } from "../fabric.ts";

/** A Python check. This file mirrors resources/runner/selvedge_livy/protocol.py. */
export interface Program {
  readonly itemId: string;
  readonly lakehouse: FabricItem;
  /** The check's own file, from the item's folder. */
  readonly path: string;
  /** The files that take the place of deployed ones, by such paths. */
  readonly texts: Readonly<Record<string, string>>;
}

/** One check, or one read, which is run as an Assumption is. */
export interface Job {
  readonly kind: "Assumption" | "Test";
  readonly primaryKey: readonly string[];
  readonly program: Program | null;
  readonly statements: readonly { readonly sql: string; readonly isResult: boolean }[];
  readonly filter: string | null;
  readonly limit: number;
}

const COMMON = { output: z.string(), isAnsi: z.boolean() };
const COLUMNS = z.array(z.object({ name: z.string(), type: z.string() }));
const ROWS = { rowCount: z.int(), rows: z.array(z.array(z.string().nullable())) };

/** What a job gives. */
export const ANSWER = z.discriminatedUnion("kind", [
  z.object({ ...COMMON, kind: z.literal("rows"), columns: COLUMNS, ...ROWS }),
  z.object({
    ...COMMON,
    kind: z.literal("differences"),
    columns: COLUMNS,
    missing: z.object(ROWS),
    unexpected: z.object(ROWS),
  }),
  z.object({ ...COMMON, kind: z.literal("no-weaver"), message: z.string() }),
  z.object({
    ...COMMON,
    kind: z.literal("failure"),
    message: z.string(),
    traceback: z.string().default(""),
    line: z.int().nullish(),
    statement: z.int().optional(),
    place: z.object({ from: z.int(), to: z.int() }).nullish(),
  }),
]);

export type Answer = z.infer<typeof ANSWER>;
