import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";

export const ASSUMPTIONS = "Warehouse/Ops/assumptions";
export const RULE = `${ASSUMPTIONS}/Parcel.HasTown.sql`;

export function assumptionText(name: string, query = "select [Id] from [Parcel].[Parcel] where [Town] is null;") {
  return `/*\nAssumption ID: ${name}\n\nDescription: A rule.\n*/\n\n${query}\n`;
}

export function tableText(name: string) {
  const schema = "Schema:\n  Id: int\n  Town: varchar(50)";
  return `/*\nTable ID: ${name}\n\nDescription: One row a parcel.\n\nLineage: The depot.\n\nDependencies: []\n\n${schema}\n*/\n\nselect 1 as [Id], 'Leeds' as [Town];\n`;
}

/** A folder that lasts for one test. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "selvedge-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function writeFiles(root: string, files: Record<string, string | Uint8Array>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** Every file's text by its path, with null for each folder. */
export function contentsOf(root: string): Record<string, string | null> {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
      const place = join(entry.parentPath, entry.name);
      return [relative(root, place).replaceAll("\\", "/"), entry.isFile() ? readFileSync(place, "utf8") : null];
    }),
  );
}

/** A Warehouse with one failing Assumption, and a Lakehouse with none. */
export function projectOnDisk(files: Record<string, string | Uint8Array> = {}): string {
  const root = join(scratchFolder(), "Parcels");
  writeFiles(root, {
    "Warehouse/Ops/Parcel.Parcel.sql": tableText("Parcel.Parcel"),
    [RULE]: assumptionText("Parcel.HasTown"),
    "Lakehouse/Landing/lib/notes.txt": "",
    "selvedge/samples/Warehouse/Ops/Parcel.Parcel.csv": "Id,Town\n1,Leeds\n2,\n3,York\n",
    ...files,
  });
  return root;
}
