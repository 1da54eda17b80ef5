import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { Draft } from "../../../shared/api/backend.ts";
import { unlessMissing } from "./file-errors.ts";
import { hashOf } from "./file-version.ts";
import { readRecord, writeRecord } from "./record-file.ts";

/** A `Draft`, in a request or on disk. */
export const DRAFT = z.object({ path: z.string(), text: z.string(), baseHash: z.string().nullable() });

const DRAFT_RECORD = z.object({ version: z.literal(1), draft: DRAFT });

/** One project's unsaved edits, a file each. Callers take turns, which keeps the writes in the order asked for. */
export interface Drafts {
  list(): Promise<Draft[]>;
  find(path: string): Promise<Draft | null>;
  keep(draft: Draft): Promise<void>;
  discard(path: string): Promise<void>;
}

/** The drafts kept in a folder. */
export function draftsIn(folder: string): Drafts {
  const fileOf = (path: string): string => join(folder, `${hashOf(path).slice(0, 32)}.json`);
  const read = async (file: string): Promise<Draft | null> => (await readRecord(file, DRAFT_RECORD))?.draft ?? null;

  return {
    async list() {
      const drafts: Draft[] = [];
      for (const name of (await unlessMissing(readdir(folder))) ?? []) {
        const draft = name.endsWith(".json") ? await read(join(folder, name)) : null;
        if (draft) drafts.push(draft);
      }
      return drafts.sort((a, b) => a.path.localeCompare(b.path));
    },
    find: (path) => read(fileOf(path)),
    async keep(draft) {
      // Reading first sets a damaged file aside, here and in `discard`.
      await read(fileOf(draft.path));
      await writeRecord(fileOf(draft.path), { version: 1, draft });
    },
    async discard(path) {
      if (await read(fileOf(path))) await rm(fileOf(path), { force: true });
    },
  };
}
