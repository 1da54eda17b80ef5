import { basename, join } from "node:path";
import { bodyOf, parseBody, type Reference } from "../../../shared/preview/body.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { inputById, inputKey, type Input } from "../../../shared/preview/inputs.ts";
import { scanReferences } from "../../../shared/preview/spark-sql.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import { digest } from "../samples/cache.ts";
import { findFolder } from "./spark/item-modules.ts";
import { digestOfContent, readKept, type KeptResult } from "./kept-results.ts";
import type { Run } from "./run.ts";
import type { Shapes } from "./shapes.ts";

/** A document's kept result, or else what has changed since. `change` is null where it has never been run. */
export type Standing = { readonly kept: KeptResult } | { readonly change: string | null };

/** Tells whether a kept result still holds, and runs nothing to find out. Call one function at a time. */
export interface Versions {
  /** Text that changes whenever the rows or files with this id may. Null where there are none. */
  versionOf(id: string): Promise<string | null>;
  inputVersion(input: Input): Promise<string | null>;
  standingOf(document: ProjectDocument): Promise<Standing>;
  /** Forgets what it has worked out, as a run has just changed that. */
  forget(): void;
}

/** A digest of a document's own part in its result. Only SQL goes by the settings' clock and collation. */
export function codeDigest({ settings }: Run, { text, language }: ProjectDocument): string {
  return digest(language === "python" ? text : [text, settings.asOf, settings.collation]);
}

/** The documents in `due` count as out of date. */
export function createVersions(run: Run, shapes: Shapes, due: ReadonlySet<string>): Versions {
  const known = new Map<string, string | null>();

  async function remembered(id: string, workOut: () => Promise<string | null>): Promise<string | null> {
    if (!known.has(id)) {
      // What is reached again on the way is part of a cycle, and finds this.
      known.set(id, null);
      const version = await orHalt(workOut());
      known.set(id, version instanceof Halt ? null : version);
    }
    return known.get(id) ?? null;
  }

  async function versionOf(id: string): Promise<string | null> {
    const input = inputById(run.project, id);
    if (input) return inputVersion(input);
    return remembered(id, async () => {
      const folder = await findFolder(run, id);
      if (!folder) return null;
      return run.loaded ? basename((await run.loaded.folderOf(folder)).file) : keptVersion(folder);
    });
  }

  function inputVersion(input: Input): Promise<string | null> {
    return remembered(inputKey(input), async () => {
      const loaded = await run.loaded?.tableOf(input);
      if (loaded) return basename(loaded.file);
      const sample = await shapes.sampleOf(input);
      if (sample) return digest([basename(sample.stored.file), sample.columns]);
      if (input.kind === "External") return null;
      if (input.kind === "Shortcut") return input.logical ? versionOf(input.target) : null;
      if (input.document.language === "python") return keptVersion(input.document);
      const versions = [];
      for (const reference of referencesOf(run, input.document)) versions.push(await inputVersion(reference.input));
      return digest([codeDigest(run, input.document), versions]);
    });
  }

  async function keptVersion(document: ProjectDocument): Promise<string | null> {
    const standing = await standingOf(document);
    return "kept" in standing ? basename(standing.kept.file) : null;
  }

  async function standingOf(document: ProjectDocument): Promise<Standing> {
    const kept = due.has(document.id) ? null : await readKept(run.resultsFolder, document.id);
    if (!kept) return { change: null };
    if (kept.code !== codeDigest(run, document)) return { change: document.path };
    for (const [path, content] of Object.entries(kept.helpers)) {
      if (content !== (await digestOfContent(join(await run.codeRoot(), path)))) return { change: path };
    }
    for (const [id, version] of Object.entries(kept.inputs)) {
      if (version === null || version !== (await versionOf(id))) return { change: id };
    }
    return { kept };
  }

  return { versionOf, inputVersion, standingOf, forget: () => known.clear() };
}

/** What a SQL document reads, even where it is beyond our parser. */
export function referencesOf({ project, settings }: Run, document: ProjectDocument): readonly Reference[] {
  const body = bodyOf(document, project.problems);
  try {
    return parseBody(project, body, settings).references;
  } catch (error) {
    if (error instanceof Halt) return scanReferences(project, body);
    throw error;
  }
}
