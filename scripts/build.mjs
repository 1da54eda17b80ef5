import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, runTool, say, Stop, TO_STDERR } from "./commands.mjs";
import { unlessDone } from "./stamp.mjs";

/** The built command line, which also opens the window. */
export const SELVEDGE = join(ROOT, "out", "main", "selvedge.js");

const STAMP = join(ROOT, "out", ".stamp");
const SOURCE_FOLDERS = ["shared", "electron", "renderer", "resources"];
const SOURCE_FILES = ["electron.vite.config.ts", "package.json", "package-lock.json", "tsconfig.base.json"];

/**
 * Builds out/, unless no source has changed since the last build.
 * @param {{ always?: boolean }} [options]
 * @returns {Promise<void>}
 */
export async function build({ always = false } = {}) {
  if (always || !existsSync(SELVEDGE)) rmSync(STAMP, { force: true });
  await unlessDone(STAMP, sourceFingerprint(), async () => {
    say("Building.");
    const code = await runTool("electron-vite/bin/electron-vite.js", ["build", "--logLevel", "warn"], TO_STDERR);
    if (code !== 0) throw new Stop("The build failed.");
  });
}

function sourceFingerprint() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  const hash = createHash("sha256");
  for (const path of [...SOURCE_FILES, ...inFolders].toSorted()) {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    if (stats?.isFile()) hash.update(`${path} ${stats.size} ${stats.mtimeMs}\n`);
  }
  return hash.digest("hex");
}
