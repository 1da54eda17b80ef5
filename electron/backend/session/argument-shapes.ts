import { z } from "zod";

/** A shape for the arguments of each request. */
export type ArgumentShapes<Requests> = {
  readonly [Name in keyof Requests]: Requests[Name] extends (...given: infer Given) => unknown
    ? z.ZodType<Given>
    : never;
};

export const text = z.string();
export const count = z.int().nonnegative();

export const SUBJECT = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("document"), path: text, text }),
  z.object({ kind: z.literal("query"), itemId: text, sql: text }),
  z.object({ kind: z.literal("relation"), relationId: text }),
]);
