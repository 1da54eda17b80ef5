import { existsSync } from "node:fs";
import { join } from "node:path";
import { Halt, InputHalt } from "../../../../shared/preview/halt.ts";
import { inputById, inputKey, sampleSlotOf, type Input } from "../../../../shared/preview/inputs.ts";
import type { MissingSample } from "../../../../shared/preview/result.ts";
import type { LoadedData } from "../../preview/loaded-data.ts";
import type { Run } from "../../preview/run.ts";
import { referencesOf } from "../../preview/versions.ts";
import { findPulledFile } from "../../samples/pulled-files.ts";
import { listSampleFiles } from "../../samples/sample-files.ts";
import { loadedFolder, loadedTable, type LoadedRecord } from "./loaded-record.ts";

const LOAD = 'Load ("selvedge load")';

/** Whether an input reads other tables whenever it has no rows of its own. */
export function readsThrough(input: Input): boolean {
  return input.kind === "View" || (input.kind === "Shortcut" && input.logical);
}

/** The data that `records` name, as they stand when asked. They are by `inputKey`, or a Folder's id. */
export function createLoadedData(run: Run, folder: string, records: ReadonlyMap<string, LoadedRecord>): LoadedData {
  const lacks = new Map<string, readonly MissingSample[]>();

  function recordOf(key: string): LoadedRecord | null {
    const record = records.get(key);
    return record && existsSync(join(folder, record.file)) ? record : null;
  }

  /** The inputs, at or behind this one, that have no data for a Load to start from. */
  async function lacksOf(input: Input): Promise<readonly MissingSample[]> {
    const key = inputKey(input);
    if (!lacks.has(key)) {
      // What is reached again on the way is part of a cycle, and finds this.
      lacks.set(key, []);
      if (!recordOf(key)) lacks.set(key, await findLacks(input));
    }
    return lacks.get(key) ?? [];
  }

  async function findLacks(input: Input): Promise<MissingSample[]> {
    const slot = sampleSlotOf(input);
    if ((await listSampleFiles(run.places.root, slot.samplePath)).length > 0) return [];
    if ((await findPulledFile(run.home, input)) !== null) return [];
    const sources = sourcesOf(run, input);
    if (!sources) return [slot];
    const found: MissingSample[] = [];
    for (const source of sources) found.push(...(await lacksOf(source)));
    return [...new Map(found.map((lack) => [lack.relationId, lack])).values()];
  }

  return {
    async tableOf(input) {
      const record = recordOf(inputKey(input));
      if (record) return loadedTable(folder, record);
      if (input.kind === "Shortcut" && input.logical && !inputById(run.project, input.target)) {
        throw new InputHalt(
          [new Halt("blocked", `${input.target} is not installed. Build it, and then run ${LOAD}.`)],
          null,
        );
      }
      if (readsThrough(input)) return null;
      throw notLoaded(input.name, await lacksOf(input));
    },
    async folderOf({ id, name }) {
      const record = recordOf(id);
      if (record) return loadedFolder(folder, record);
      throw notLoaded(name, []);
    },
  };
}

/** What an input's rows are made from where it has no sample. Null where only a sample or Python can give it any. */
function sourcesOf(run: Run, input: Input): Input[] | null {
  if (input.kind === "External") return null;
  if (input.kind === "Shortcut") {
    const target = input.logical ? inputById(run.project, input.target) : null;
    return target && [target];
  }
  const { language, declaration, bodyFault } = input.document;
  if (language === "python" || bodyFault) return null;
  if (input.kind === "Table" && declaration?.hasLoadProcedure === false) return null;
  return referencesOf(run, input.document).map((reference) => reference.input);
}

function notLoaded(name: string, lacks: readonly MissingSample[]): InputHalt {
  const ways = lacks.map(({ name: lacking, samplePath, canRunLocally }) => {
    const python = canRunLocally ? ", or trust the project so that its Python can run" : "";
    return `${lacking} has no sample: pull one from Fabric or add one, such as ${samplePath}.csv${python}.`;
  });
  const message = [`${name} has not loaded.`, ...ways, `${ways.length > 0 ? "Then run" : "Run"} ${LOAD}.`].join(" ");
  return new InputHalt([new Halt("blocked", message, null, lacks)], null);
}
