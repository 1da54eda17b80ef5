import { findDataFolder, foldersOf } from "../backend/data-folder.ts";
import { createPreviewer, type Previewer } from "../backend/preview/previewer.ts";
import { forkEngine } from "./fork-engine.ts";

/** Lends a previewer that shares the window's cache, and stops its engine afterwards. */
export async function withPreviewer<Result>(
  root: string,
  task: (previewer: Previewer) => Promise<Result>,
): Promise<Result> {
  const cacheFolder = foldersOf(findDataFolder(), root).cache;
  const previewer = createPreviewer({ root, cacheFolder, spawnEngine: forkEngine });
  try {
    return await task(previewer);
  } finally {
    previewer.close();
  }
}
