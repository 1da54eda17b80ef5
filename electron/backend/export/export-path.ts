import { lstat } from "node:fs/promises";
import { extname, join } from "node:path";
import { FILE_EXISTS } from "../../../shared/api/export.ts";
import { ITEM_FOLDERS } from "../../../shared/project/layout.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { resolveInProject } from "../files/project-path.ts";

/** Where an export goes. */
export interface Destination {
  /** In the project. It ends in `.csv` or `.parquet`, which gives the format. */
  readonly path: string;
  /** Without it, a file that is there is refused as `FILE_EXISTS`. */
  readonly replace: boolean;
}

/** Weaver refuses a project that has a top-level `Report`. */
const RESERVED_FOLDERS = new Set([...ITEM_FOLDERS, "Report", "selvedge"].map((name) => name.toLowerCase()));

const EXAMPLE = "such as exports/rows.csv";

/** The place on disk and the format of a destination. Refuses one that an export may not go to. */
export async function admitDestination(
  root: string,
  { path, replace }: Destination,
): Promise<{ file: string; format: "csv" | "parquet" }> {
  const file = await resolveInProject(root, path);
  const format = extname(path).slice(1).toLowerCase();
  if (format !== "csv" && format !== "parquet") {
    throw refuse(path, `its name must end in .csv or .parquet, ${EXAMPLE}`);
  }
  const parts = path.split("/");
  // Some disks ignore case, and Windows drops a name's trailing dots and spaces.
  const top = parts[0]?.toLowerCase().replace(/[. ]+$/, "") ?? "";
  if (RESERVED_FOLDERS.has(top)) {
    const reader = top === "selvedge" ? "Selvedge" : "Weaver";
    throw refuse(path, `${reader} reads ${parts[0]}/ as part of the project. Choose another folder, ${EXAMPLE}`);
  }
  for (const depth of parts.keys()) {
    const reached = parts.slice(0, depth + 1).join("/");
    const entry = await explainingFailure(`reach ${path}`, () => unlessMissing(lstat(join(root, reached))));
    if (!entry) break;
    if (entry.isSymbolicLink()) throw refuse(path, `${reached} is a link. Choose a path with no link in it`);
    const isLast = reached === path;
    if (isLast ? !entry.isFile() : !entry.isDirectory()) {
      throw refuse(path, `${reached} is not a ${isLast ? "file" : "folder"}. Choose another name`);
    }
    if (isLast && !replace) throw alreadyThere(path);
  }
  return { file, format };
}

/** The refusal that asks whether to replace a file. */
export function alreadyThere(path: string): Refusal {
  return new Refusal(FILE_EXISTS, `${path} already exists. Replace it, or choose another name.`);
}

function refuse(path: string, reason: string): Refusal {
  return new Refusal("export-path", `Cannot export to ${path}: ${reason}.`);
}
