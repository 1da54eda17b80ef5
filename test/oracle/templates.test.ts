import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { FilledTemplate, TableInfo } from "../../shared/authoring/template.ts";
import { fillTemplate } from "../../shared/authoring/templates.ts";
import type { Language } from "../../shared/document/kinds.ts";
import { splitStatements } from "../../shared/document/scan/statements.ts";
import { writeAssumption } from "../../shared/document/write.ts";
import type { Cell, PreviewResult } from "../../shared/preview/result.ts";
import { EXPECTATION_CASES, savedTextOf } from "../support/expectation-cases.ts";
import { describeWithSpark, describeWithWeaver, runPython, weaverCheck } from "../support/python.ts";
import { CASE_TABLES, tableInfos, TEMPLATE_CASES } from "../support/template-cases.ts";

type Case = (typeof TEMPLATE_CASES)[number];

const SELVEDGE = join(import.meta.dirname, "../../electron/cli/selvedge.ts");
const ITEMS = { tsql: "Warehouse/Ops", spark: "Lakehouse/Lake", python: "Lakehouse/Lake" } as const;
const scratch = mkdtempSync(join(tmpdir(), "selvedge-templates-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function fill({ template, values }: Case, language: Language): FilledTemplate {
  return fillTemplate(template, language, values, tableInfos(language === "tsql" ? "tsql" : "spark"));
}

function fileText({ body, suggestedDescription: text }: FilledTemplate, language: Language, name: string): string {
  return writeAssumption({
    language,
    name,
    body,
    fields: { description: { kind: "prose", text }, dependencies: { kind: "inferred" }, notes: "", revisionNotes: [] },
  });
}

function put(root: string, path: string, text: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

function putAssumption(root: string, language: keyof typeof ITEMS, filled: FilledTemplate, name: string): void {
  const file = language === "python" ? `${name.replace(".", "__")}.py` : `${name}.sql`;
  put(root, `${ITEMS[language]}/assumptions/${file}`, fileText(filled, language, name));
}

/** A project of the case tables, with their samples. */
function makeProject(): string {
  const root = mkdtempSync(join(scratch, "project-"));
  for (const dialect of ["tsql", "spark"] as const) {
    for (const [index, { id, name, columns }] of tableInfos(dialect).entries()) {
      const schema = JSON.stringify(Object.fromEntries(columns.map((column) => [column.name, column.type])));
      const header = `Table ID: ${name}\nDescription: Cases.\nLineage: Typed in.\nDependencies: []\nSchema: ${schema}`;
      put(root, `${id}.sql`, `/*\n${header}\n*/\nselect 1 as Id;\n`);
      const lines = CASE_TABLES[index]!.rows.map((row) =>
        row.map((cell) => (cell === null ? "" : `"${cell.replaceAll('"', '""')}"`)).join(","),
      );
      const sample = [columns.map((column) => column.name).join(","), ...lines, ""].join("\n");
      put(root, `selvedge/samples/${ITEMS[dialect]}/${name}.csv`, sample);
    }
  }
  return root;
}

function firstCells(rows: readonly (readonly Cell[])[]): Cell[] {
  return rows.map(([cell]) => cell ?? null).toSorted((a, b) => String(a).localeCompare(String(b)));
}

describe.each(["tsql", "spark"] as const)("%s templates, previewed on DuckDB", (language) => {
  let results: (PreviewResult & { id: string })[];

  beforeAll(() => {
    const root = makeProject();
    for (const each of TEMPLATE_CASES) putAssumption(root, language, fill(each, language), each.name);
    const args = [SELVEDGE, "preview", `${ITEMS[language]}/assumptions`, "--json"];
    const env = { ...process.env, SELVEDGE_HOME: join(scratch, "home") };
    const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, env, encoding: "utf8" });
    if (!stdout.includes('"results"')) throw new Error(stdout + stderr);
    results = JSON.parse(stdout).results;
  });

  test.each(TEMPLATE_CASES)("$template $values", ({ name, finds }) => {
    const { message, rows, columns } = results.find(({ id }) => id.endsWith(`/${name}`))!;
    expect(message).toBeNull();
    expect(firstCells(rows)).toEqual(finds);
    expect(new Set(columns.map((column) => column.name.toLowerCase())).size).toBe(columns.length);
  });
});

describeWithSpark("Spark SQL and Python templates, and compiled expectations, on Spark", () => {
  const expectations = EXPECTATION_CASES.filter(({ dialect }) => dialect === "spark");
  let results: Record<string, Record<"sql" | "python", { error?: string; rows: Cell[][] }>>;

  beforeAll(async () => {
    const tables = tableInfos("spark").map((table, index) => ({ ...table, rows: CASE_TABLES[index]!.rows }));
    const cases = TEMPLATE_CASES.map((each) => ({
      name: each.name,
      sql: fill(each, "spark").body.code,
      python: fileText(fill(each, "python"), "python", each.name),
    }));
    const programs = Object.fromEntries(
      expectations.map((each) => {
        const saved = savedTextOf(each);
        return [each.name, splitStatements(saved, "spark").map(({ from, to }) => saved.slice(from, to))];
      }),
    );
    const script = join(import.meta.dirname, "run-templates.py");
    results = JSON.parse(await runPython(script, [], JSON.stringify({ tables, cases, programs })));
  }, 600_000);

  test.each(TEMPLATE_CASES)("$template $values", ({ name, finds }) => {
    const { sql, python } = results[name]!;
    expect(sql.error).toBeUndefined();
    expect(firstCells(sql.rows)).toEqual(finds);
    expect(python).toEqual(sql);
  });

  test.each(expectations)("$spelling of $sql", ({ name, passes }) => {
    const { error, rows } = results[name]!.sql;
    expect(error).toBeUndefined();
    expect(rows).toHaveLength(passes ? 0 : 1);
  });
});

describeWithWeaver("weaver check", () => {
  const ACCEPTED = { ok: true, message: null };

  test.each(["tsql", "spark", "python"] as const)("accepts every %s case under its proposed name", async (language) => {
    const root = makeProject();
    for (const [index, each] of TEMPLATE_CASES.entries()) {
      const filled = fill(each, language);
      putAssumption(root, language, filled, filled.suggestedName + index);
    }
    expect(await weaverCheck(root)).toEqual(ACCEPTED);
  });

  test("accepts every compiled expectation", async () => {
    const root = makeProject();
    for (const each of EXPECTATION_CASES)
      put(root, `${ITEMS[each.dialect]}/assumptions/${each.name}.sql`, savedTextOf(each));
    expect(await weaverCheck(root)).toEqual(ACCEPTED);
  });

  test("accepts the DAX forms", async () => {
    const root = makeProject();
    const table: TableInfo = { ...tableInfos("tsql")[0]!, kind: "ModelTable", name: "Driver's log" };
    put(root, "PowerBI/Reports/Model.tmdl", "table 'Driver''s log'\n\tcolumn Weight\n\t\tdataType: int64\n");
    const forms = [
      fillTemplate("blank", "dax", {}, []),
      fillTemplate("blank", "dax", { table: table.name }, [table]),
      fillTemplate("custom", "dax", { table: table.name, rule: "[Weight] > 0", filter: "[Id] > 1" }, [table]),
    ];
    for (const filled of forms) {
      const name = filled.suggestedName;
      put(root, `PowerBI/Reports/assumptions/Model/${name}.dax`, fileText(filled, "dax", name));
    }
    expect(await weaverCheck(root)).toEqual(ACCEPTED);
  });

  test.each(["tsql", "spark", "python"] as const)("accepts %s that reads a physical shortcut", async (language) => {
    const root = makeProject();
    put(root, "Warehouse/Ops/shortcuts.yml", "physical:\n  Warehouse/Ops/Far.Depot: Warehouse/Other/Ref.Depot\n");
    const declaration = 'Far__Depot = Shortcut("table", "physical", "Lakehouse/Other/Tables/Ref.Depot")';
    put(root, "Lakehouse/Lake/shortcuts.py", `from weaver import Shortcut\n\n${declaration}\n`);
    const tables = tableInfos(language === "tsql" ? "tsql" : "spark");
    tables.push({ ...tables[1]!, name: "Far.Depot", kind: "Shortcut", python: "shortcut", physical: true });
    const link = { table: "Parcel.Parcel", columns: ["DepotId"], parent: "Far.Depot", parentColumns: ["DepotId"] };
    putAssumption(root, language, fillTemplate("relationship", language, link, tables), "Checks.Link");
    putAssumption(root, language, fillTemplate("blank", language, { table: "Far.Depot" }, tables), "Checks.Alone");
    expect(await weaverCheck(root)).toEqual(ACCEPTED);
  });
});
