import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/**
 * Does slow work unless it was last finished for the same inputs. Work that fails or is interrupted is done again.
 * @param {string} stampFile Inside what the work makes, so that deleting that deletes the stamp.
 * @param {string} inputs
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function unlessDone(stampFile, inputs, work) {
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === inputs) return;
  rmSync(stampFile, { force: true });
  await work();
  writeFileSync(stampFile, inputs);
}
