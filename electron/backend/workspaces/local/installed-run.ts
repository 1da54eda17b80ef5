import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Database } from "better-sqlite3";
import type { Project } from "../../../../shared/project/model.ts";
import { createProject } from "../../../../shared/project/project.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { InstalledObject } from "../../../../shared/workspace/objects.ts";
import { unlessAborted } from "../../engines/engine.ts";
import { scratchPath } from "../../engines/scratch.ts";
import type { Spark } from "../../engines/spark/spark.ts";
import { explainingFailure } from "../../files/file-errors.ts";
import type { LoadedData } from "../../preview/loaded-data.ts";
import type { Run } from "../../preview/run.ts";
import { needOf } from "../../preview/spark/need.ts";
import { loadPythonParser } from "../../project/python-parser.ts";
import type { Work } from "../../work.ts";
import type { WorkspaceContext } from "../workspace.ts";
import { readBuild, readFiles, readObjects, type InstalledFile } from "./installed.ts";
import { createLoadedData } from "./loaded-data.ts";
import { recordsOf, type LoadedRecord } from "./loaded-record.ts";
import { newKey, readLoaded, type LoadedTable } from "./records.ts";
import type { Store } from "./store.ts";
import { holdTableFiles, isWhole } from "./table-files.ts";

/** The workspace as it was when a Load or a Test began. No file of it goes while that lasts. */
export interface InstalledRun {
  readonly store: Store;
  readonly workflowId: string;
  /** Has the installed project, and reads the loaded tables. */
  readonly run: Run & { readonly loaded: LoadedData };
  /** Has the installed project, and reads the samples. */
  readonly onSamples: Run;
  readonly objects: ReadonlyMap<string, InstalledObject>;
  readonly tablesFolder: string;
  /** What `run` reads. A Load changes it as it goes. */
  readonly records: Map<string, LoadedRecord>;
  /** The catalogue's loaded tables, at the start. */
  readonly seen: ReadonlyMap<string, LoadedTable>;
}

interface Installation {
  readonly generation: number;
  readonly files: readonly InstalledFile[];
  readonly objects: ReadonlyMap<string, InstalledObject>;
}

/** Spares the window a Check for each Load and Test that follow one Build. */
const lastChecked = new WeakMap<Store, Installation & { readonly project: Project }>();

const HIDDEN = "It failed on the data. The error's text can quote a value, so it is not kept: run it again to read it.";

/** Lends `task` the installed project and the loaded tables. Refuses where nothing has been built. */
export async function withInstalledRun<Result>(
  store: Store,
  context: WorkspaceContext,
  work: Work,
  task: (installed: InstalledRun) => Promise<Result>,
): Promise<Result> {
  if (!(await store.read(readBuild))) throw notBuilt();
  const held = await holdTableFiles(store.folder, work.signal);
  let scratch: string | null = null;
  try {
    const state = await store.read((database) => readState(store, database));
    if (!state) throw notBuilt();
    const { installation, seen } = state;
    const records = recordsOf(new Map([...seen].filter(([, { file }]) => isWhole(held.folder, file))));
    const base = await startRun(store, context, installation, held.folder, work);
    const resultsFolder = (scratch = await scratchPath(base.places.cacheFolder));
    let written: Promise<string> | undefined;
    const codeRoot = (): Promise<string> => (written ??= writeCode(store, installation, join(resultsFolder, "code")));
    const onSamples = { ...base, codeRoot };
    const run = {
      ...onSamples,
      spark: refusingOnce(base.spark),
      loaded: createLoadedData(onSamples, held.folder, records),
      resultsFolder,
      runsTables: true,
    };
    const { objects } = installation;
    return await task({
      store,
      workflowId: newKey(),
      run,
      onSamples,
      objects,
      tablesFolder: held.folder,
      records,
      seen,
    });
  } finally {
    await Promise.allSettled([
      scratch && rm(scratch, { recursive: true, force: true }),
      held.release(() => store.read((database) => [...readLoaded(database).values()].map(({ file }) => file))),
    ]);
  }
}

/** A message as the catalogue may keep it: with nothing that an engine said of a value. */
export function keepable({ revealing }: Run, message: string): string {
  return [...revealing].some((said) => message.includes(said)) ? HIDDEN : message;
}

/** Why an installed file cannot run, where a Build of part of the project left out what it needs. Otherwise null. */
export function notInstalledWhole({ project }: Run, path: string): string | null {
  const problem = project.problems.find((candidate) => candidate.path === path);
  return problem ? `What it needs is not all installed. Build the whole project. (${problem.message})` : null;
}

/** The engine starts while the installed project is checked, and is up before anything is timed. */
async function startRun(
  store: Store,
  context: WorkspaceContext,
  installation: Installation,
  tablesFolder: string,
  work: Work,
): Promise<Run> {
  const [previewer, pythonParser] = await Promise.all([context.previewer(), loadPythonParser()]);
  const run = await previewer.startRun(createProject([], { pythonParser }), work);
  const places = { ...run.places, tablesFolder };
  const prepared = run.engine.call((remote) => remote.prepare(places));
  const [project] = await Promise.all([projectOf(store, installation), unlessAborted(prepared, work.signal)]);
  return { ...run, places, project };
}

function notBuilt(): Refusal {
  return new Refusal("not-built", 'Nothing is installed in the local workspace. Build first ("selvedge build").');
}

function readState(store: Store, database: Database) {
  const build = readBuild(database);
  if (!build) return null;
  const { generation } = build;
  const known = lastChecked.get(store);
  const installation: Installation =
    known?.generation === generation
      ? known
      : { generation, files: readFiles(database), objects: readObjects(database) };
  return { installation, seen: readLoaded(database) };
}

async function projectOf(store: Store, installation: Installation): Promise<Project> {
  const known = lastChecked.get(store);
  if (known?.generation === installation.generation) return known.project;
  const entries = installation.files.map(({ entry }) => entry);
  const checked = createProject(entries, { pythonParser: await loadPythonParser() });
  // Each query looks through the problems for its errors, and there can be a warning for every file.
  const project = { ...checked, problems: checked.problems.filter(({ severity }) => severity === "error") };
  lastChecked.set(store, { ...installation, project });
  return project;
}

/** Python imports from a folder, so it is given a copy of the Lakehouses' installed files. */
function writeCode({ contentFolder }: Store, { files }: Installation, folder: string): Promise<string> {
  return explainingFailure(`copy the installed files to ${folder}`, async () => {
    for (const { entry, address } of files) {
      const isCode = entry.path.endsWith(".py") || entry.path.split("/")[2] === "lib";
      if (!isCode || (entry.kind !== "text" && address === null)) continue;
      const file = join(folder, entry.path);
      await mkdir(dirname(file), { recursive: true });
      if (entry.kind === "text") await writeFile(file, entry.text);
      else if (address !== null) await copyFile(join(contentFolder, address), file);
    }
    return folder;
  });
}

/** A Spark that cannot be had is not looked for, or waited for, again with each job. */
function refusingOnce(spark: Spark): Spark {
  let refusal: Refusal | null = null;
  return {
    ...spark,
    async run(job, options) {
      if (refusal) throw refusal;
      return spark.run(job, options).catch((error: unknown) => {
        if (error instanceof Refusal && needOf(error)) refusal = error;
        throw error;
      });
    },
  };
}
