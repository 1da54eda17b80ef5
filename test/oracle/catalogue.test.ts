import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CATALOGUE_TABLES } from "../../shared/workspace/model.ts";
import { DECLARED_TABLES } from "../../shared/workspace/objects.ts";
import { catalogueOf, pythonAssumption } from "../support/catalogue-project.ts";
import { pythonTable, sqlTable } from "../support/preview-project.ts";
import { assumptionText, scratchFolder, writeFiles } from "../support/project-on-disk.ts";
import { describeWithWeaver, runPython } from "../support/python.ts";

type Row = Record<string, string | null>;

interface Answer {
  columns: Record<string, string[]>;
  rows: Record<string, Row[]>;
  rebuilds: { rebuilt: string[]; prohibited: string[]; pending: string[] }[];
}

const [OPS, LANDING] = ["Warehouse/Ops", "Lakehouse/Landing"];

/** What the example lacks. */
const ADDITIONS = {
  [`${LANDING}/shortcuts.py`]: `from weaver import Shortcut
Far__Table = Shortcut("table", "physical", "Lakehouse/Far/Tables/dbo.Away", workspace="Other")
Far__Folder = Shortcut("folder", "physical", "Lakehouse/Far/Files/in/box")
Whole = Shortcut("schema", "physical", "Lakehouse/Far/dbo")
Near__Town = Shortcut("table", "logical", "Lakehouse/Reference/Tables/Place.Town")
`,
  "Warehouse/Mart/shortcuts.yml": "physical:\n  Warehouse/Mart/Far.View: Warehouse/Far/dbo.Away\n",
  "Lakehouse/Reference/Tables/Place__Town.py": pythonTable("Place.Town", { Name: "string" }),
  [`${LANDING}/lib/rules.py`]: "from .rules_extra import a\r\nfrom .rules.deep import b\r\n",
  [`${LANDING}/lib/rules_extra.py`]: "\uFEFFa = 'é'\n",
  [`${LANDING}/lib/rules-old.py`]: Buffer.from([0x23, 0xe9, 0x0a]),
  [`${LANDING}/lib/rules/deep.py`]: "import lib.rules\nb = 2\n",
  // The line end lies across two reads of the file.
  [`${LANDING}/lib/big.bin`]: Buffer.from(`\xEF\xBB\xBF${"\xFF\r\n".repeat(1_500_000)}\r`, "latin1"),
  [`${LANDING}/assumptions/Parcel__Imports.py`]: pythonAssumption(
    "Parcel.Imports",
    `import lib.rules\nimport Tables.Parcel__Scan\nfrom Tables import Parcel__Claim\nfrom .Tables import Parcel__Depot
from Files.Parcel__Drop import Parcel__Drop\nfrom shortcuts import Far__Table, Near__Town, Whole`,
  ),
  [`${LANDING}/Tables/Parcel__Relative.py`]: pythonTable("Parcel.Relative", { Id: "int" }).replace(
    "from weaver",
    "from . import Parcel__Scan\nfrom .Parcel__Claim import a\nfrom ..Files import Parcel__Drop\nfrom ..lib import rules\nfrom weaver",
  ),
  [`${LANDING}/Tables/Parcel.Recent.sql`]: sqlTable("Parcel.Recent", {
    kind: "View",
    header: "Dependencies:\n  - Parcel.Event\n",
    sql: "select * from Parcel.Event",
  }),
  [`${LANDING}/tests/Parcel.Same.sql`]:
    "/*\nTest ID: Parcel.Same\nDescription: $Parcel.Event\nPrimary key: B, A\n*/\nselect 1 A, 2 B from Near.Town;\nselect 1 A, 2 B from Parcel.Event;\n",
  [`${OPS}/Parcel.Kept.sql`]: sqlTable("Parcel.Kept", {
    header: "Prohibit rebuild: true\n",
    sql: "select * from Parcel.Parcel;",
  }),
  [`${OPS}/Parcel.Below.sql`]: sqlTable("Parcel.Below", { sql: "select * from Parcel.Kept;" }),
  [`${OPS}/Parcel.Manual.sql`]: sqlTable("Parcel.Manual", { header: "Has load procedure: false\n" }),
  [`${OPS}/programmables/Parcel.Tidy.sql`]: "create or alter procedure Parcel.Tidy as select 1;\n",
  [`${OPS}/assumptions/Parcel.Outside.sql`]: `\uFEFF${assumptionText(
    "Parcel.Outside",
    "select 1 a from [Far].[dbo].[Away] join [_].[Log] on 1 = 1 join Source.Event on 1 = 1 join [Source].[Event] e on 1 = 1;",
  )}`
    .replace("A rule.", `$${LANDING}/Tables/Parcel.Event`)
    .replaceAll("\n", "\r\n"),
  [`${OPS}/assumptions/Parcel.Listed.sql`]: assumptionText("Parcel.Listed", "select 1 a from Far.dbo.Away;").replace(
    "A rule.",
    () => "|\n  Costs $$5,\n  or less.\nDependencies:\n  - Parcel.Depot",
  ),
  "PowerBI/Operations/tests/Deliveries/Service.Agrees.dax": `/*\nTest ID: Service.Agrees\nDescription: Alike.
Expected source: ${OPS}\nExpected SQL: select 1 as N from Parcel.Parcel join Source.Depot on 1 = 1;\n*/\nEVALUATE ROW("N", 1)\n`,
};

function extendedExample(): string {
  const root = scratchFolder();
  cpSync(join(import.meta.dirname, "../../resources/example"), root, { recursive: true });
  writeFiles(root, ADDITIONS);
  return root;
}

async function askWeaver(...folders: string[]): Promise<Answer> {
  return JSON.parse(await runPython(join(import.meta.dirname, "project-catalogue.py"), folders));
}

/** The rows for Weaver's own machinery, which the local workspace does not have. */
function isMachinery(row: Row): boolean {
  const [schema, object] = [row["Schema name"] ?? row["Referencing schema name"] ?? "", row["Object name"] ?? ""];
  if (row["Item name"] === "_weaver" || object === "shortcuts.py") return true;
  return /^(?:Tables\/|Files\/)?_$/.test(schema) && !object.includes(" ");
}

/** Times are left out, as Weaver adds them when it publishes. */
function comparable(rows: readonly Row[]): string[] {
  const linesOf = (row: Row) => Object.entries(row).filter(([column]) => !column.endsWith("datetime"));
  return rows.map((row) => JSON.stringify(linesOf(row))).toSorted();
}

describeWithWeaver("the local catalogue", () => {
  test("has the columns and the rows that Weaver projects", { timeout: 60_000 }, async () => {
    const root = extendedExample();
    const [local, weaver] = await Promise.all([catalogueOf(root), askWeaver(root)]);
    await local.changes();
    for (const table of CATALOGUE_TABLES) {
      const { columns } = await local.workspace.catalogue({ table, filter: "", limit: 1 });
      expect(columns.map(({ name }) => name)).toEqual(weaver.columns[table]);
    }
    for (const table of DECLARED_TABLES) {
      const expected = weaver.rows[table]!.filter((row) => !isMachinery(row));
      expect(expected.length).toBeGreaterThan(10);
      expect(comparable(await local.rows(table))).toEqual(comparable(expected));
    }
  });

  test("rebuilds what Weaver would, and resets the same statuses", { timeout: 60_000 }, async () => {
    const [before, root] = [extendedExample(), extendedExample()];
    const local = await catalogueOf(root);
    await local.changes();
    for (const { id } of (await local.workspace.health()).statuses) await local.recordRuns(id, {});
    for (const path of [`${LANDING}/Tables/Parcel__Booking.py`, `${OPS}/assumptions/Parcel.UniqueId.sql`]) {
      local.write({ [path]: `${readFileSync(join(root, path), "utf8")}\n` });
    }

    const changes = Object.entries(await local.changes());
    const pending = (await local.workspace.health()).statuses.flatMap(({ id, outcome }) =>
      outcome === "Pending" ? id : [],
    );
    const idsOf = (wanted: string) => changes.flatMap(([id, outcome]) => (outcome === wanted ? id : []));
    const ours = {
      rebuilt: idsOf("rebuilt").filter((id) => !pending.includes(id)),
      prohibited: idsOf("skipped"),
      pending,
    };
    expect(ours).toEqual((await askWeaver(before, root)).rebuilds[0]);
    expect(ours).toMatchObject({ prohibited: [`${OPS}/Parcel.Kept`], pending: [`${OPS}/Parcel.UniqueId`] });
  });
});
