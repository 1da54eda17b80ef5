import { existsSync, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { requireProjectPath } from "../files/project-path.ts";
import type { SampleFormat } from "./conversion.ts";

const FORMATS = new Map<string, SampleFormat>([
  [".csv", "csv"],
  [".tsv", "tsv"],
  [".parquet", "parquet"],
  [".jsonl", "json"],
  [".ndjson", "json"],
  [".json", "json"],
  [".xlsx", "xlsx"],
]);

/** Found so that it can be refused by name, since passing over it would preview other rows than its owner expects. */
const OLD_WORKBOOK = ".xls";

/** Refuses a file that no reader takes. */
export function formatOf(fileName: string): SampleFormat {
  const format = FORMATS.get(extname(fileName).toLowerCase());
  if (format) return format;
  const advice =
    extname(fileName).toLowerCase() === OLD_WORKBOOK
      ? "It is in Excel's old format. Save it as an Excel Workbook (.xlsx)."
      : `Save it as one of ${[...FORMATS.keys()].join(", ")}.`;
  throw new Refusal("unknown-sample-format", `${fileName} cannot be read as a sample. ${advice}`);
}

/** Whether the project has a folder of samples at all. */
export function hasSamples(root: string): boolean {
  return existsSync(join(root, "selvedge", "samples"));
}

/** The project paths of the files that claim `samplePath`, which has no extension. Case does not matter. */
export async function listSampleFiles(root: string, samplePath: string): Promise<string[]> {
  const slash = samplePath.lastIndexOf("/");
  const [folder, stem] = [samplePath.slice(0, slash), samplePath.slice(slash + 1)];
  requireProjectPath(folder);
  // Listed on every keystroke, so not through the thread pool. Links are judged when a file is read.
  const list = async (): Promise<string[]> => readdirSync(join(root, folder));
  const names = (await explainingFailure(`list ${folder}`, () => unlessMissing(list()))) ?? [];
  const claims = new Set([...FORMATS.keys(), OLD_WORKBOOK].map((extension) => comparable(stem + extension)));
  return names
    .filter((name) => claims.has(comparable(name)))
    .toSorted()
    .map((name) => `${folder}/${name}`);
}

/** The one file that claims `samplePath`, if any does. */
export async function findSampleFile(root: string, samplePath: string): Promise<string | null> {
  const paths = await listSampleFiles(root, samplePath);
  if (paths.length <= 1) return paths[0] ?? null;
  throw new Refusal("several-samples", `${paths.join(" and ")} are samples of the same table. Keep one of them.`);
}

function comparable(name: string): string {
  return name.normalize().toLowerCase();
}
