import type { Database } from "better-sqlite3";
import { Halt, InputHalt } from "../../../../shared/preview/halt.ts";
import { inputKey, sampleSlotOf } from "../../../../shared/preview/inputs.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { positionAt } from "../../../../shared/text.ts";
import type { ObjectReport } from "../../../../shared/workspace/model.ts";
import type { LoadedData } from "../../preview/loaded-data.ts";
import { CACHE_UNAVAILABLE } from "../../preview/run.ts";
import { needOf } from "../../preview/spark/need.ts";
import { keepable, notInstalledWhole, type InstalledRun } from "./installed-run.ts";
import { sourceFinder, type Loadable, type Written } from "./load-sources.ts";
import { readsThrough } from "./loaded-data.ts";
import { emptyTable, failLoad, switchTable, type Attempt } from "./records.ts";

export interface LoadOptions {
  /** Any other Table or Folder is read as it stands. */
  readonly chosen: readonly Loadable[];
  readonly onlyStale: boolean;
  /** Whether each was asked for by name, and so is owed an answer even where there is nothing to do. */
  readonly isNamed: boolean;
  /** Runs in the transaction that gives an object its new rows. A Folder has none. */
  readonly onSwitch?: (database: Database, object: Loadable, rowCount: number) => void;
}

/** Loads objects one at a time, each once. */
export interface Loader {
  /** Loads an object, after whatever chosen objects it turns out to read. Only a cancel or the catalogue stops it. */
  settle(object: Loadable): Promise<void>;
  /** In the order in which they ended. */
  readonly reports: readonly ObjectReport[];
}

interface Ending extends Pick<ObjectReport, "outcome" | "message" | "rowCount"> {
  /** Set where the trouble began further upstream. */
  readonly cause?: InputHalt;
}

const LOGGED = { failed: "Error", blocked: "Blocked" } as const;
const REBUILT = "A Build changed it while it was loading. Load it again.";

/** Remembers what it has done, so it is for one Load. */
export function createLoader(installed: InstalledRun, options: LoadOptions): Loader {
  const { chosen, onlyStale, isNamed, onSwitch } = options;
  const { store, objects, records, seen, tablesFolder, onSamples, workflowId } = installed;
  const chosenKeys = new Set(chosen.map(keyOf));
  const begun = new Set<string>();
  /** Null for what went well. Otherwise what stops all that reads it. */
  const ended = new Map<string, InputHalt | null>();
  const reports: ObjectReport[] = [];
  const loaded: LoadedData = {
    tableOf: (input) => ready(input).then(() => installed.run.loaded.tableOf(input)),
    folderOf: (document) =>
      ready({ ...document, kind: "Folder", document }).then(() => installed.run.loaded.folderOf(document)),
  };
  const run = { ...installed.run, loaded };
  const findSource = sourceFinder(run, onSamples, tablesFolder);

  /** What stands in for a source outside the project is copied whenever a chosen object reads it. */
  async function ready(object: Loadable): Promise<void> {
    const key = keyOf(object);
    if (!chosenKeys.has(key) && (object.kind === "Table" || object.kind === "Folder")) return;
    await settle(object);
    if (!ended.has(key))
      throw new Halt("blocked", `${object.name} reads itself, in a cycle. Break it, or give it a sample.`);
    const halt = ended.get(key);
    if (halt) throw halt;
  }

  async function settle(object: Loadable): Promise<void> {
    const key = keyOf(object);
    if (begun.has(key)) return;
    begun.add(key);
    const startedAt = new Date().toISOString();
    const outside = object.kind === "External" && { outsideName: object.name };
    const start = { id: key, ...outside, generation: objects.get(key)?.generation ?? null, workflowId, startedAt };
    const attempt = (message: string | null): Attempt => ({ ...start, completedAt: new Date().toISOString(), message });
    const result = await fill(object);
    const ending = result && "record" in result ? await commit(object, result, attempt(result.message)) : result;
    const outcome = ending?.outcome;
    const hasFailed = outcome === "failed" || outcome === "blocked";
    if (outcome === "removed") {
      await store.transaction((database) => emptyTable(database, attempt(ending?.message ?? null)));
      records.delete(key);
    }
    if (hasFailed) {
      const kept = attempt(keepable(run, ending?.message ?? ""));
      await store.transaction((database) => failLoad(database, kept, LOGGED[outcome]));
    }
    const stopsReaders = hasFailed || (outcome === "skipped" && object.kind === "Folder");
    ended.set(key, ending && stopsReaders ? haltOfReaders(object, ending) : null);
    if (!ending) return;
    const { cause: _, ...told } = ending;
    reports.push({ id: object.id, path: objects.get(object.id)?.path ?? null, ...told });
  }

  /** Null where there is nothing to do or to say. It tries again where a preview has just replaced a cached sample. */
  async function fill(object: Loadable, retries = 2): Promise<Written | Ending | null> {
    const record = records.get(keyOf(object));
    try {
      const source = await findSource(object).catch(markRevealing);
      if (!source) return withoutSource(object, seen.has(keyOf(object)), isNamed && chosenKeys.has(keyOf(object)));
      const mayHold = onlyStale && record && !seen.get(keyOf(object))?.isLeftOver;
      if (mayHold && (await source.holds(record.basis))) return { outcome: "unchanged", message: null };
      return await source.write();
    } catch (error) {
      run.signal.throwIfAborted();
      if (error instanceof Refusal && error.code === CACHE_UNAVAILABLE && retries > 0) return fill(object, retries - 1);
      if (!(error instanceof Halt || error instanceof Refusal)) throw error;
      return endingOf(object, error);
    }
  }

  /** What is wrong with a sample is told by quoting it. */
  function markRevealing(error: unknown): never {
    if (error instanceof Halt && error.missing.length > 0) run.revealing.add(error.message);
    throw error;
  }

  function endingOf(object: Loadable, error: Halt | Refusal): Ending {
    const standIn =
      object.kind === "Table" ? ` A sample at ${sampleSlotOf(object).samplePath}.csv would stand in for it.` : "";
    if (error instanceof Refusal) {
      if (!needOf(error)) return { outcome: "failed", message: error.message };
      // Samples can stand in for all that a Folder feeds, and what does need it is reported as blocked.
      return {
        outcome: object.kind === "Folder" && !isNamed ? "skipped" : "blocked",
        message: error.message + standIn,
      };
    }
    const document = "document" in object ? object.document : null;
    if (error instanceof InputHalt) return { outcome: "blocked", message: error.message, cause: error };
    if (!document || error.verdict === "blocked") return { outcome: "blocked", message: error.message };
    const partial = error.verdict === "error" && notInstalledWhole(run, document.path);
    if (partial) return { outcome: "blocked", message: partial };
    const line = error.span ? `, line ${positionAt(document.text, error.span.from).line}` : "";
    const message = `${document.path}${line}: ${error.message}`;
    return error.verdict === "error"
      ? { outcome: "failed", message }
      : { outcome: "blocked", message: message + standIn };
  }

  /** The one transaction in which an object gets its new rows. */
  async function commit(object: Loadable, { record, message }: Written, attempt: Attempt): Promise<Ending> {
    const { file, rowCount, basis } = record;
    const details = object.kind === "Folder" ? { files_written: rowCount } : { rows_written: rowCount };
    const content = { file, description: record, fingerprint: basis.code };
    const isSwitched = await store.transaction((database) => {
      if (!switchTable(database, { ...attempt, details }, content)) return false;
      onSwitch?.(database, object, object.kind === "Folder" ? 0 : rowCount);
      return true;
    });
    if (!isSwitched) return { outcome: "blocked", message: REBUILT };
    records.set(keyOf(object), record);
    if (object.kind !== "Folder") return { outcome: "loaded", message, rowCount };
    return { outcome: "loaded", message: message ?? (rowCount === 1 ? "1 file." : `${rowCount} files.`) };
  }

  return { settle, reports };
}

function keyOf(object: Loadable): string {
  return object.kind === "Folder" ? object.id : inputKey(object);
}

/** Names the root of the trouble, and not each table on the way from it. */
function haltOfReaders({ name }: Loadable, { message, cause }: Ending): InputHalt {
  return cause ?? new InputHalt([new Halt("blocked", `${name} did not load. ${message}`)], null);
}

function withoutSource(object: Loadable, hasRows: boolean, isNamed: boolean): Ending | null {
  if (object.kind === "Folder") return null;
  if (hasRows) return { outcome: "removed", message: "Its sample has gone, and so has the copy of it." };
  const sample = `${sampleSlotOf(object).samplePath}.csv`;
  if (object.kind === "Table")
    return { outcome: "skipped", message: `It has no load. A sample at ${sample} would fill it.` };
  if (!isNamed || object.kind === "External") return null;
  const message = readsThrough(object)
    ? "It has no rows of its own, and reads the loaded tables."
    : `It has no sample, such as ${sample}.`;
  return { outcome: "skipped", message };
}
