import { mkdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import type { NewItem } from "../../../shared/api/backend.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure } from "../files/file-errors.ts";

/** Narrower than what Weaver takes, so that Fabric and every file system take the name too. */
const ITEM_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[a-z]\w{0,122}$/i;

/** Makes a folder a Weaver project, which takes no more than one item's folder. Gives its real path. */
export async function startProject(folder: string, { type, name }: NewItem): Promise<string> {
  if (!ITEM_NAME.test(name)) {
    throw new Refusal(
      "invalid-item-name",
      `"${name}" cannot name an item. Start with a letter, go on with letters, digits or _, and avoid Windows' device names such as AUX.`,
    );
  }
  return explainingFailure(`start a project in ${folder}`, async () => {
    const root = await realpath(folder);
    await mkdir(join(root, type, name, "assumptions"), { recursive: true });
    return root;
  });
}
