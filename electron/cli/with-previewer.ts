import { findDataFolder, foldersOf } from "../backend/data-folder.ts";
import { createPreviewer, type Previewer } from "../backend/preview/previewer.ts";
import { createSparkAccess } from "../backend/python/spark-access.ts";
import type { Work } from "../backend/work.ts";
import { forkEngine } from "./fork-engine.ts";
import { withWork } from "./with-work.ts";

interface Scope {
  readonly root: string;
  readonly trust?: boolean | undefined;
}

/** A previewer that shares the window's cache and trust. Cancelling the work closes it. */
export function openPreviewer({ root, trust }: Scope, { signal }: Work): Previewer {
  signal.throwIfAborted();
  const dataFolder = findDataFolder();
  const previewer = createPreviewer({
    root,
    cacheFolder: foldersOf(dataFolder, root).cache,
    spawnEngine: forkEngine,
    sparkAccess: createSparkAccess({ dataFolder, root, trust }),
  });
  // Not every request watches the signal, and all end with their engine.
  signal.addEventListener("abort", () => previewer.close());
  return previewer;
}

/** Lends a previewer, and stops its engines afterwards. */
export function withPreviewer<Result>(
  scope: Scope,
  task: (previewer: Previewer, work: Work) => Promise<Result>,
): Promise<Result> {
  return withWork(async (work) => {
    const previewer = openPreviewer(scope, work);
    try {
      return await task(previewer, work);
    } finally {
      previewer.close();
    }
  });
}
