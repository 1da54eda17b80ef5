import { z } from "zod";
import type { Backend } from "../../../shared/api/backend.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { DRAFT } from "../files/drafts.ts";

const text = z.string();
const place = text.refine((value) => !value.includes("\0"), "A path cannot hold a NUL character");

const HEADER_FIELDS = z.object({
  description: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("prose"), text }),
    z.object({ kind: z.literal("reference"), target: text }),
  ]),
  dependencies: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("inferred") }),
    z.object({ kind: z.literal("none") }),
    z.object({ kind: z.literal("listed"), names: z.array(text) }),
  ]),
  notes: text,
  revisionNotes: z.array(z.object({ date: text, text })),
});

const NEW_ASSUMPTION = z.object({
  itemId: text,
  language: z.enum(["tsql", "spark", "python", "dax"]),
  name: text,
  fields: HEADER_FIELDS,
  body: z.object({ code: text, imports: z.array(text), dependencies: z.array(text).nullable() }),
});

const PREVIEW_REQUEST = z.object({
  channel: text,
  subject: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("document"), path: text, text }),
    z.object({ kind: z.literal("query"), itemId: text, sql: text }),
    z.object({ kind: z.literal("relation"), relationId: text }),
  ]),
  limit: z.int().nonnegative(),
  sort: z.object({ column: z.int().nonnegative(), descending: z.boolean() }).nullable(),
});

/** The type makes a request that is added to `Backend` fail to compile until its arguments are described here. */
const ARGUMENTS: { readonly [Name in keyof Backend]: z.ZodType<Parameters<Backend[Name]>> } = {
  describeApp: z.tuple([]),
  listFolders: z.tuple([place.nullable()]),
  forgetRecent: z.tuple([text]),
  findProjectsBelow: z.tuple([place.min(1)]),
  startProject: z.tuple([place.min(1), z.object({ type: z.enum(["Lakehouse", "Warehouse"]), name: text })]),
  installExample: z.tuple([]),
  openProject: z.tuple([place.min(1)]),
  closeProject: z.tuple([]),
  readFile: z.tuple([text]),
  saveFile: z.tuple([DRAFT]),
  moveFile: z.tuple([text, text]),
  deleteFile: z.tuple([text]),
  restoreFile: z.tuple([text]),
  listDrafts: z.tuple([]),
  keepDraft: z.tuple([DRAFT]),
  discardDraft: z.tuple([text]),
  inspect: z.tuple([text, text]),
  listReferenceTargets: z.tuple([text]),
  listRelations: z.tuple([text]),
  describeTable: z.tuple([text]),
  planAssumption: z.tuple([NEW_ASSUMPTION]),
  createAssumption: z.tuple([NEW_ASSUMPTION]),
  renameAssumption: z.tuple([text, text]),
  preview: z.tuple([PREVIEW_REQUEST]),
  cancelPreview: z.tuple([text]),
  addSample: z.tuple([z.object({ relationId: text, fileName: text, base64: text })]),
};

/** The same handlers, each of which first refuses arguments that are not of its declared types. */
export function validateRequests(handlers: Backend): object {
  const names = Object.keys(ARGUMENTS) as (keyof Backend)[];
  const validated = (name: keyof Backend, given: unknown[]): unknown => {
    const parsed = ARGUMENTS[name].safeParse(given);
    if (!parsed.success) throw new Refusal("bad-request", `Bad arguments to ${name}: ${z.prettifyError(parsed.error)}`);
    return Reflect.apply(handlers[name], handlers, parsed.data);
  };
  return Object.fromEntries(names.map((name) => [name, (...given: unknown[]) => validated(name, given)]));
}
