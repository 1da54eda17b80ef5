import { mkdirSync, realpathSync } from "node:fs";
import type { PreviewSubject, SampleUpload } from "../../../shared/api/backend.ts";
import type { TableInfo } from "../../../shared/authoring/template.ts";
import { Halt, namingEngine } from "../../../shared/preview/halt.ts";
import { inputById, sampleSlotOf } from "../../../shared/preview/inputs.ts";
import type { PreviewResult, Sort } from "../../../shared/preview/result.ts";
import { parseSettings, type Settings } from "../../../shared/preview/settings.ts";
import type { Project } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { SpawnEngine } from "../engines/engine-process.ts";
import { ENGINE_STOPPED, superviseEngine } from "../engines/engine.ts";
import { explainingFailure } from "../files/file-errors.ts";
import { isCacheEmpty, sweepCache } from "../samples/cache.ts";
import { hasSamples } from "../samples/sample-files.ts";
import { createSampleStore, type SamplePlaces } from "../samples/sample-store.ts";
import { describeTable } from "./describe-table.ts";
import { haltedOutcome, type Outcome, type Page } from "./outcome.ts";
import { previewSubject } from "./preview-subject.ts";
import { createSettingsReader, type ReadSettings } from "./read-settings.ts";
import { CACHE_UNAVAILABLE, type Run } from "./run.ts";
import { createShapes } from "./shapes.ts";

export interface PreviewerOptions {
  /** The project's folder. */
  readonly root: string;
  /** A folder of this project's own, outside it. Created on demand. */
  readonly cacheFolder: string;
  readonly spawnEngine: SpawnEngine;
}

export interface PreviewOptions {
  readonly limit: number;
  readonly sort?: Sort | null;
  readonly signal?: AbortSignal;
}

/** Runs one project's SQL on its samples. */
export interface Previewer {
  /** Starts the engines, side by side, ahead of the first preview. Never fails: that preview reports what is wrong. */
  warmUp(): void;
  /** Null where it was aborted, or the previewer closed. */
  preview(project: Project, subject: PreviewSubject, options: PreviewOptions): Promise<PreviewResult | null>;
  describeTable(project: Project, relationId: string): Promise<TableInfo>;
  /** Gives the sample's path in the project. */
  addSample(project: Project, upload: SampleUpload): Promise<string>;
  close(): void;
}

/** How often a preview starts again because another has replaced a cached table that it was about to read. */
const RESTARTS = 3;

/** Starts no engine until one is needed. */
export function createPreviewer({ root, cacheFolder, spawnEngine }: PreviewerOptions): Previewer {
  const engine = superviseEngine(spawnEngine);
  const samples = createSampleStore(spawnEngine);
  const readSettings = createSettingsReader();
  let closed = false;

  /** A table's columns do not hang on the settings, so a mistake there need not stop the wizard. */
  const settingsOrDefaults: ReadSettings = (folder) => readSettings(folder).catch(() => parseSettings("", undefined));

  /** Asked on every keystroke, so it does not go through the thread pool. */
  async function locate(read: ReadSettings): Promise<{ places: SamplePlaces; settings: Settings }> {
    const realRoot = await explainingFailure(`open ${root}`, async () => realpathSync.native(root));
    const settings = await read(realRoot);
    const realCache = await explainingFailure(`make the cache in ${cacheFolder}`, async () => {
      mkdirSync(cacheFolder, { recursive: true });
      return realpathSync.native(cacheFolder);
    });
    return {
      settings,
      places: { root: realRoot, cacheFolder: realCache, memoryMegabytes: settings.memoryLimitMegabytes },
    };
  }

  async function startRun(project: Project, read = readSettings, signal = new AbortController().signal): Promise<Run> {
    const { places, settings } = await locate(read);
    const now = settings.asOf ?? new Date().toISOString().slice(0, 23).replace("T", " ");
    return { project, places, settings, now, signal, engine, samples, heldTables: [] };
  }

  async function outcomeOf(
    project: Project,
    subject: PreviewSubject,
    page: Page,
    signal?: AbortSignal,
  ): Promise<Outcome> {
    for (let restarts = 0; ; restarts++) {
      try {
        return await previewSubject(await startRun(project, readSettings, signal), subject, page);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code === CACHE_UNAVAILABLE && restarts < RESTARTS) continue;
        if (error.code === ENGINE_STOPPED) return haltedOutcome(new Halt("unsupported", namingEngine(error.message)));
        return haltedOutcome(new Halt("blocked", error.message));
      }
    }
  }

  return {
    warmUp() {
      const prepared = locate(readSettings).then(({ places }) =>
        Promise.all([
          engine.call((remote) => remote.prepare(places)),
          isCacheEmpty(cacheFolder) && hasSamples(places.root) && samples.warmUp(places),
        ]),
      );
      void Promise.allSettled([prepared, sweepCache(cacheFolder)]);
    },

    async preview(project, subject, { limit, sort = null, signal }) {
      const started = performance.now();
      try {
        const outcome = await outcomeOf(project, subject, { limit, sort }, signal);
        return signal?.aborted || closed ? null : { ...outcome, milliseconds: Math.round(performance.now() - started) };
      } catch (error) {
        if (signal?.aborted) return null;
        throw error;
      }
    },

    describeTable: async (project, relationId) =>
      describeTable(await startRun(project, settingsOrDefaults), relationId),

    async addSample(project, { relationId, fileName, base64 }) {
      const input = inputById(project, relationId);
      if (!input)
        throw new Refusal("unknown-relation", `${relationId} cannot have a sample. Choose a table, view or shortcut.`);
      const run = await startRun(project);
      const reading = await createShapes(run)
        .readingOf(input)
        .catch((error: unknown) => {
          throw error instanceof Halt ? new Refusal("unknown-type", error.message) : error;
        });
      const { samplePath } = sampleSlotOf(input);
      return samples.add(run.places, { samplePath, fileName, content: Buffer.from(base64, "base64") }, reading);
    },

    close() {
      closed = true;
      engine.close();
      samples.close();
    },
  };
}
