import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { generateSamples } from "../../../../electron/backend/tables/generate-samples.ts";
import { profileTable } from "../../../../electron/backend/tables/profile-table.ts";
import { LANDING, OPS, previewProject, pythonTable, sqlTable } from "../../../support/preview-project.ts";
import { declarations, TYPES, type Declared } from "../../../support/random-declarations.ts";

const project = previewProject();
const startRun = async () => project.previewer.startRun(await project.load());
const generate = async (relationIds: string[], rowCount = 50, seed = 1) =>
  generateSamples(await startRun(), { relationIds, rowCount, seed });
const profile = async (id: string) => profileTable(await startRun(), id);

/** Declares `S.<name>`, and gives its id. */
function declare(name: string, schema: Record<string, string>, header = "", item = OPS): string {
  if (item === OPS) project.write({ [`${OPS}/S.${name}.sql`]: sqlTable(`S.${name}`, { schema, header }) });
  else project.write({ [`${LANDING}/Tables/S__${name}.py`]: pythonTable(`S.${name}`, schema, header) });
  return item === OPS ? `${OPS}/S.${name}` : `${LANDING}/Tables/S.${name}`;
}

async function rowsOf(sql: string, item = OPS) {
  const { rows, message } = await project.query(item, sql);
  expect(message).toBeNull();
  return rows;
}

describe("values", () => {
  test.each([OPS, LANDING] as const)("fit every type of %s, as a key and as a plain column", async (item) => {
    const types = TYPES[item];
    const schema = Object.fromEntries(types.map((type, index) => [`c${index}`, type]));
    const keyed = types.flatMap((type, index) => (/^(bit|boolean)$/.test(type) ? [] : [`  - k${index}\n`]));
    const keys = Object.fromEntries(types.map((type, index) => [`k${index}`, type]));
    const id = declare("All", { ...schema, ...keys }, `Unique keys:\n${keyed.join("")}`, item);
    await generate([id], 19);
    const { rowCount, columns, drift } = await profile(id);
    expect({ rowCount, drift }).toEqual({ rowCount: 19, drift: [] });
    expect(columns.filter(({ distinctCount }) => distinctCount < 2)).toEqual([]);
    expect(columns.some(({ nullCount }) => nullCount > 0)).toBe(true);
  });

  test("suit their names, end at the as-of time, and are marked as generated", async () => {
    project.write({ "selvedge/settings.yml": "as_of: 2024-06-01 12:00:00\n" });
    const schema = { Id: "int", Email: "varchar(60)", Status: "varchar(9)", Price: "money", CreatedAt: "datetime2(0)" };
    const id = declare("Order", { ...schema, ShippedOn: "date" }, "Primary key: Id\n");
    await generate([id], 200);
    const wrong = `select Id from S.[Order] where Email not like '%_@example.com' or Price <= 0 or ShippedOn < CreatedAt
      or Status not in ('Active', 'Pending', 'Complete', 'Cancelled') or ShippedOn > getdate()
      or CreatedAt < dateadd(day, -31, getdate())`;
    expect(await project.query(OPS, wrong)).toMatchObject({ rowCount: 0, sources: [{ generated: true }] });
  });

  test("are the same for a seed, in whatever order tables are named", async () => {
    project.write({ "selvedge/settings.yml": "as_of: 2024-06-01\n" });
    const ids = ["A", "B"].map((name) => declare(name, { Name: "varchar(30)", At: "datetime", Amount: "float" }));
    const bytes = async (order: string[], seed: number) => {
      await generate(order, 20, seed);
      return readFileSync(join(project.root, `selvedge/samples/${OPS}/S.A.parquet`));
    };
    expect(await bytes(ids, 7)).toEqual(await bytes(ids.toReversed(), 7));
    const rows = await rowsOf("select Name, At, Amount from S.A");
    expect(rows[0]).toMatchInlineSnapshot(`
      [
        "Femi Diaz",
        "2024-05-27 21:07:53",
        "360.11",
      ]
    `);
    await bytes(ids, 8);
    expect(await rowsOf("select Name, At, Amount from S.A")).not.toEqual(rows);
  });

  test("of one name overlap, with no foreign key to say so", async () => {
    const parcel = declare("Parcel", { ParcelId: "varchar(6)" }, "Primary key: ParcelId\n");
    await generate([parcel, declare("Event", { parcel_id: "varchar(40)" }, "Not null:\n  - parcel_id\n")]);
    expect(await rowsOf("select count(*) from S.Event join S.Parcel on ParcelId = parcel_id")).toEqual([["50"]]);
  });
});

describe("keys", () => {
  const linked = (...keys: string[]) => `Foreign keys:\n${keys.map((key) => `  - ${key}\n`).join("")}`;
  const [ints, texts] = [
    { Id: "int", X: "int", Y: "int" },
    { Id: "varchar(20)", X: "varchar(20)", Y: "varchar(20)" },
  ];
  const [byId, required] = ["Primary key: Id\n", "Not null:\n  - X\n"];

  test.each<[string, Record<string, string>, string, string, number]>([
    ["a small key space", { X: "bit", Y: "char(1)" }, "Primary key: X, Y\n", "", 72],
    ["every tinyint", { Id: "tinyint" }, byId, "", 256],
    ["a decimal key", { Id: "decimal(2,1)" }, byId, "", 199],
    ["overlapping keys", ints, "Primary key: Id, X\nUnique keys:\n  - X, Y\n  - Id, Y\n", "", 300],
    ["a parent with no data", texts, required + linked("X: S.B[Id]"), byId, 300],
    ["a key that is a foreign key", texts, "Primary key: X\n" + linked("X: S.B[Id]"), byId, 300],
    ["a bridge", ints, "Primary key: X, Y\n" + linked("X: S.B[Id]", "Y: S.B[Id]"), byId, 300],
    ["a composite foreign key", texts, linked("X, Y: S.B[Id, X]"), "Primary key: Id, X\n", 300],
    ["shared columns", ints, "Primary key: Id, X\n" + linked("Id, X: S.B[Id, X]", "Id, Y: S.B[Id, X]"), "", 300],
    ["an Identity", ints, required + linked("X: S.B[Sk]"), "Identity: Sk\n", 300],
    ["a hierarchy", texts, byId + required + linked("X: S.A[Id]"), "", 300],
    ["a hierarchy in each tenant", texts, "Primary key: Y, Id\n" + required + linked("Y, X: S.A[Y, Id]"), "", 300],
    ["a chain", texts, `${byId}Unique keys:\n  - X\n${linked("X: S.A[Id]")}`, "", 300],
    ["a cycle", texts, byId + required + linked("X: S.B[Id]"), byId + required + linked("X: S.A[Id]"), 300],
    ["a cycle of keys", texts, byId + linked("Id: S.B[Y]"), "Primary key: Y\n" + linked("Y: S.A[Id]"), 300],
    ["a padded key", { Name: "char(20)" }, "Primary key: Name\n" + linked("Name: S.A[Name]"), "", 300],
    ["a mixed cycle", texts, byId + linked("X: S.B[Y]"), "Primary key: Y\n" + linked("Y: S.A[Id]"), 300],
  ])("hold with %s", async (_, schema, header, parentHeader, rowCount) => {
    declare("B", schema, parentHeader);
    const samples = await generate([declare("A", schema, header)], 300);
    expect(samples).toHaveLength(header.includes("S.B") ? 2 : 1);
    for (const sample of samples) {
      const { drift, columns, ...counted } = await profile(sample.relationId);
      expect([drift, counted.rowCount, sample.rowCount]).toEqual([[], rowCount, rowCount]);
      expect(columns.filter(({ nullCount }) => nullCount > rowCount / 4)).toEqual([]);
    }
  });

  test("draw from a parent's real rows, in another item or through a shortcut", async () => {
    declare("Depot", { Code: "string" }, "", LANDING);
    project.write({
      [`${OPS}/shortcuts.yml`]: `logical:\n  ${OPS}/S.Near: ${LANDING}/Tables/S.Depot\n`,
      [`selvedge/samples/${LANDING}/S.Depot.csv`]: "Code\no'k\nSYD\nfar too long\n",
    });
    const header = "Primary key: X, Y\n" + linked("X: S.Near[Code]", `Y: ${LANDING}/Tables/S.Depot[Code]`);
    expect(await generate([declare("A", { X: "varchar(3)", Y: "nvarchar(20)" }, header)])).toMatchObject([
      { rowCount: 6 },
    ]);
    expect(await rowsOf("select distinct X from S.A order by X")).toEqual([["SYD"], ["o'k"]]);
  });

  test("hold for random declarations", { timeout: 120_000 }, async () => {
    const property = fc.asyncProperty(declarations, fc.nat(), async ({ item, tables }, seed) => {
      const run = `R${seed}`;
      const ids = tables.map((table: Declared) =>
        declare(run + table.name, table.schema, table.header.replaceAll("S.", `S.${run}`), item),
      );
      for (const { relationId, rowCount } of await generate(ids, 40, seed)) {
        expect(await profile(relationId)).toMatchObject({ rowCount, drift: [] });
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 8, endOnFailure: true });
  });
});

describe("files", () => {
  const samples = () => join(project.root, "selvedge/samples", OPS);

  test("a sample that is replaced is shelved", async () => {
    project.write({ [`selvedge/samples/${OPS}/S.A.csv`]: "Id\nunreadable\n" });
    await generate([declare("A", { Id: "int" })]);
    expect(readdirSync(samples())).toEqual(["S.A.parquet"]);
    const shelved = readdirSync(join(project.home, "replaced-samples"), { recursive: true, encoding: "utf8" });
    expect(shelved.filter((path) => path.endsWith("S.A.csv"))).toHaveLength(1);
  });

  test.each([
    ["External/Far.dbo.Away", 10, /Nothing gives the columns of Far.dbo.Away.*Add a sample/],
    [`${OPS}/S.Vague`, 10, /Nothing gives the columns of S.Vague.*Give it a Schema/],
    [`${OPS}/S.Child`, 10, /No row could be made .* S.Child/],
    [`${OPS}/S.A`, 100_001, /1 to 100,000 rows/],
    [`${OPS}/S.Wide`, 100_000, /Ask for 50,000 rows or fewer/],
  ])("none is written where %s cannot have %i rows", async (id, rowCount, message) => {
    declare("Vague", {});
    declare("Wide", Object.fromEntries(Array.from({ length: 99 }, (_, index) => [`c${index}`, "int"])));
    declare("Child", { Day: "date" }, "Primary key: Day\nForeign keys:\n  - Day: S.A[Id]\n");
    await expect(generate([declare("A", { Id: "int" }), id], rowCount)).rejects.toThrow(message);
    expect(existsSync(samples())).toBe(false);
  });

  test("a parent's unreadable sample is reported, and kept", async () => {
    declare("B", { Id: "int" });
    project.write({ [`selvedge/samples/${OPS}/S.B.csv`]: "Id\nx\n" });
    const id = declare("A", { X: "int" }, "Foreign keys:\n  - X: S.B[Id]\n");
    await expect(generate([id])).rejects.toThrow(/S\.B\.csv, line 2/);
    expect(readdirSync(samples())).toEqual(["S.B.csv"]);
  });
});
