import { posix } from "node:path";
import { nameInStem } from "../../../../shared/document/identity.ts";
import { ITEM_FOLDERS, placeOf } from "../../../../shared/project/layout.ts";
import type { Selection, TestRun } from "../../../../shared/workspace/model.ts";
import { selector } from "../../../../shared/workspace/selection.ts";
import { listFiles } from "../../../backend/project/list-files.ts";

/** The selected Assumptions and Tests that are saved and did not run. It reads no file, so as not to slow a Test. */
export function findUnbuilt(
  root: string,
  selection: Selection,
  runs: readonly TestRun[],
): Pick<TestRun, "id" | "path">[] {
  const ran = new Set(runs.map(({ id }) => id));
  const isSelected = selector(selection);
  return [...listFiles(root, ITEM_FOLDERS)].flatMap(({ kind, path }) => {
    const place = placeOf(path, kind === "folder");
    if (place.role !== "document" || !place.owner || (place.kind !== "Assumption" && place.kind !== "Test")) return [];
    const name = nameInStem(posix.parse(path).name, place.language);
    if (name === null || !isSelected({ itemId: place.owner.id, name })) return [];
    const id = `${place.owner.id}/${name}`;
    return ran.has(id) ? [] : [{ id, path }];
  });
}
