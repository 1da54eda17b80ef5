import { randomUUID } from "node:crypto";
import type { ProjectChange } from "../../../shared/api/backend.ts";
import type { Project } from "../../../shared/project/model.ts";
import { messageOf } from "../../../shared/refusal.ts";
import { inTurn } from "../in-turn.ts";
import { loadProject, refreshProject } from "../project/load-project.ts";
import { changeBetween } from "./project-change.ts";
import { EVERYTHING, watchFolder } from "./watch-folder.ts";

/** Long enough to see an editor's delete-and-rename, or a small branch switch, as one change. */
const BURST_MILLISECONDS = 60;

/** Longer than the watcher holds an event back. */
const SECOND_LOOK_MILLISECONDS = 600;

const MANY_CHANGES = 10;

/** A project that follows the disk. */
export interface LiveProject {
  current(): Project;
  /** Reads these paths again now, and resolves once the change has been announced. Never fails. */
  refresh(paths: readonly string[]): Promise<void>;
  close(): Promise<void>;
}

/** Loads a project, and from then on tells `onChange` how each state differs from the one before. */
export async function followProject(root: string, onChange: (change: ProjectChange) => void): Promise<LiveProject> {
  const queue = randomUUID();
  const stale = new Set<string>();
  let project: Project;
  let following = false;
  let lastFailure: string | null = null;
  let burst: NodeJS.Timeout | undefined;

  function notice(paths: readonly string[]): void {
    for (const path of paths) stale.add(path);
    if (following) burst ??= setTimeout(() => void inTurn(queue, catchUp), BURST_MILLISECONDS);
  }

  async function catchUp(): Promise<void> {
    clearTimeout(burst);
    burst = undefined;
    const whole = stale.delete(EVERYTHING);
    const paths = [...stale];
    stale.clear();
    if (whole || paths.length > 0) await readAgain(whole ? null : paths, paths);
  }

  /**
   * The watcher says nothing of a file that comes and goes within a moment, though it may have been read meanwhile.
   * It can also lose an event that arrives while it hands over others, so after many changes any file may be stale.
   */
  function lookAgainSoon(changed: readonly string[]): void {
    const paths = changed.length > MANY_CHANGES ? [EVERYTHING] : changed;
    setTimeout(() => void inTurn(queue, () => readAgain(paths, [])), SECOND_LOOK_MILLISECONDS).unref();
  }

  /** Null reads everything. `touched` paths are announced even where the project is no different. */
  async function readAgain(paths: readonly string[] | null, touched: readonly string[]): Promise<void> {
    if (!following) return;
    try {
      const before = project;
      project = paths ? await refreshProject(before, root, paths) : await loadProject(root);
      const change = changeBetween(root, before, project, touched);
      if (!change || !following) return;
      onChange(change);
      lookAgainSoon(change.paths);
    } catch (error) {
      // The window keeps the last good state, and the next change reads everything again.
      stale.add(EVERYTHING);
      if (messageOf(error) !== lastFailure) console.warn(`Selvedge could not read ${root} again: ${messageOf(error)}`);
      lastFailure = messageOf(error);
    }
  }

  // Watching starts first, so that a change made during the load is read again after it.
  const stopWatching = await watchFolder(root, notice);
  try {
    project = await loadProject(root);
  } catch (error) {
    await stopWatching();
    throw error;
  }
  following = true;
  notice([]);

  return {
    current: () => project,
    refresh(paths) {
      notice(paths);
      return inTurn(queue, catchUp);
    },
    close() {
      following = false;
      clearTimeout(burst);
      return stopWatching();
    },
  };
}
