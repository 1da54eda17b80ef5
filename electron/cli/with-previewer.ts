import { findDataFolder, foldersOf } from "../backend/data-folder.ts";
import { createPreviewer, type Previewer } from "../backend/preview/previewer.ts";
import { createSparkAccess } from "../backend/python/spark-access.ts";
import type { Work } from "../backend/work.ts";
import { forkEngine } from "./fork-engine.ts";
import { withWork } from "./with-work.ts";

/** Lends a previewer that shares the window's cache and trust, and stops its engines afterwards. */
export async function withPreviewer<Result>(
  { root, trust }: { readonly root: string; readonly trust?: boolean | undefined },
  task: (previewer: Previewer, work: Work) => Promise<Result>,
): Promise<Result> {
  const dataFolder = findDataFolder();
  const previewer = createPreviewer({
    root,
    cacheFolder: foldersOf(dataFolder, root).cache,
    spawnEngine: forkEngine,
    sparkAccess: createSparkAccess({ dataFolder, root, trust }),
  });
  try {
    return await withWork((work) => {
      // Not every request watches the signal, and all end with their engine.
      work.signal.addEventListener("abort", () => previewer.close());
      return task(previewer, work);
    });
  } finally {
    previewer.close();
  }
}
