import { randomUUID } from "node:crypto";
import type { ProjectChange } from "../../../shared/api/backend.ts";
import { messageOf, Refusal } from "../../../shared/refusal.ts";
import { requireProjectRoot } from "../app/project-root.ts";
import { rememberRecent } from "../app/recents.ts";
import { foldersOf } from "../data-folder.ts";
import type { SpawnEngine } from "../engines/engine-process.ts";
import { draftsIn, type Drafts } from "../files/drafts.ts";
import { inTurn } from "../in-turn.ts";
import type { Previewer, PreviewerOptions } from "../preview/previewer.ts";
import { followProject, type LiveProject } from "./live-project.ts";

/** What Electron or `serve` gives the backend. */
export interface Host {
  readonly dataFolder: string;
  readonly startRoot: string | null;
  readonly spawnEngine: SpawnEngine;
}

/** A project and all that is held open for it. */
export interface OpenProject {
  readonly root: string;
  readonly live: LiveProject;
  readonly drafts: Drafts;
  readonly binFolder: string;
  /** Arrives late, so that the tree need not wait for the SQL compiler to load. */
  readonly previewer: Promise<Previewer>;
}

/** One connection's state. Each request meets the project that the requests before it left open. */
export interface Session {
  /** Where this fails, the project that was open stays open. */
  open(folder: string): Promise<OpenProject>;
  close(): Promise<void>;
  project(): Promise<OpenProject>;
  /** Runs a task on the project's files or drafts: one at a time across all windows, in the order asked for. */
  withFiles<Result>(task: (open: OpenProject) => Promise<Result>): Promise<Result>;
}

/** A session with no project open. */
export function createSession(host: Host, onChange: (change: ProjectChange) => void): Session {
  const queue = randomUUID();
  let current: OpenProject | null = null;

  function replace(next: OpenProject | null): void {
    current?.previewer.then((previewer) => previewer.close(), warn);
    void current?.live.close();
    current = next;
  }

  const project = (): Promise<OpenProject> =>
    inTurn(queue, async () => {
      if (!current) throw new Refusal("no-project", "No project is open. Open one first.");
      return current;
    });

  return {
    open: (folder) =>
      inTurn(queue, async () => {
        const opened = await openProject(host, folder, onChange);
        replace(opened);
        return opened;
      }),
    close: () => inTurn(queue, async () => replace(null)),
    project,
    withFiles: (task) => project().then((open) => inTurn(`files:${open.root}`, () => task(open))),
  };
}

async function openProject(
  host: Host,
  folder: string,
  onChange: (change: ProjectChange) => void,
): Promise<OpenProject> {
  const root = await requireProjectRoot(folder);
  const folders = foldersOf(host.dataFolder, root);
  const live = await followProject(root, onChange);
  const previewer = startPreviewer({ root, cacheFolder: folders.cache, spawnEngine: host.spawnEngine });
  previewer.catch(warn);
  // Not awaited: a full disk is no reason to keep a project shut, and no change may overtake the snapshot.
  rememberRecent(host.dataFolder, root).catch(warn);
  return { root, live, drafts: draftsIn(folders.drafts), binFolder: folders.bin, previewer };
}

async function startPreviewer(options: PreviewerOptions): Promise<Previewer> {
  const { createPreviewer } = await import("../preview/previewer.ts");
  const previewer = createPreviewer(options);
  previewer.warmUp();
  return previewer;
}

function warn(error: unknown): void {
  console.warn(messageOf(error));
}
