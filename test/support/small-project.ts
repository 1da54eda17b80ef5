import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

const table = (name: string) =>
  `/*\nTable ID: ${name}\nDescription: A table.\nLineage: Typed in.\nDependencies: []\n*/\nselect 1 as Id;\n`;

/** The Tables that both `Warehouse/Ops` and `Lakehouse/Landing` hold. */
export const TABLES = ["Parcel.Event", "Parcel.Depot"];

/** Writes a file, and the folders above it. */
export function writeProjectFile(root: string, path: string, text: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** A valid project with an item of each type, which lasts as long as the test. Gives its root. */
export function makeSmallProject(): string {
  const root = mkdtempSync(join(tmpdir(), "selvedge-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const name of TABLES) {
    writeProjectFile(root, `Warehouse/Ops/${name}.sql`, table(name));
    writeProjectFile(root, `Lakehouse/Landing/Tables/${name}.sql`, table(name));
  }
  writeProjectFile(root, "PowerBI/Reports/Deliveries.tmdl", "table Service\n\tcolumn Id\n\t\tdataType: int64\n");
  return root;
}
