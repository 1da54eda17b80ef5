import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { ITEM_FOLDERS } from "../../../../shared/project/layout.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { explainingFailure } from "../../files/file-errors.ts";
import { listFiles } from "../../project/list-files.ts";
import type { Work } from "../../work.ts";

/** Copies the items' folders, through any links, so that no later save can change what a plan stands for. */
export async function takeSnapshot(root: string, snapshot: string, { signal, report }: Work): Promise<void> {
  report({ label: "Copying the project", fraction: null });
  await mkdir(snapshot);
  for (const entry of listFiles(root, ITEM_FOLDERS)) {
    signal.throwIfAborted();
    // To leave a file out would be to tell Weaver to drop what it declares.
    if (entry.kind === "unreadable")
      throw new Refusal(entry.code, `Nothing was built. ${entry.path}: ${entry.message}`);
    const copy = join(snapshot, entry.path);
    await explainingFailure(`copy ${entry.path} for the Build`, () =>
      entry.kind === "folder" ? mkdir(copy) : copyFile(join(root, entry.path), copy),
    );
  }
}
