import { describe, expect, test } from "vitest";
import { loadProject } from "../../../electron/backend/project/load-project.ts";
import type { NewAssumption } from "../../../shared/api/backend.ts";
import { planAssumption, planRename } from "../../../shared/authoring/plan.ts";
import type { HeaderFields } from "../../../shared/document/header-fields.ts";
import { makeSmallProject, writeProjectFile } from "../../support/small-project.ts";

const RULE = "Warehouse/Ops/assumptions/Parcel.Rule.sql";
const FIELDS: HeaderFields = {
  description: { kind: "prose", text: "Every event has an id." },
  dependencies: { kind: "inferred" },
  notes: "",
  revisionNotes: [],
};
const body = (code: string, ...imports: string[]) => ({ code, imports, dependencies: null });
const fields = (changed: Partial<HeaderFields>) => ({ fields: { ...FIELDS, ...changed } });
const assumption = (name: string, code = "select 1 as Id") => `/*\nAssumption ID: ${name}\nDescription: D\n*/\n${code}`;
const SPARK = { itemId: "Lakehouse/Landing", language: "spark" } as const;
const PYTHON = { itemId: "Lakehouse/Landing", language: "python", body: body("return None") } as const;

function open(files: Record<string, string> = {}) {
  const root = makeSmallProject();
  const shortcuts =
    'from weaver import Shortcut\n\nOutside = Shortcut("schema", "physical", "Lakehouse/Other/Outside")\n';
  const all = { [RULE]: assumption("Parcel.Rule"), "Lakehouse/Landing/shortcuts.py": shortcuts, ...files };
  for (const [path, text] of Object.entries(all)) writeProjectFile(root, path, text);
  return loadProject(root);
}

async function plan(changes: Partial<NewAssumption>) {
  return planAssumption(await open({ "Warehouse/Ops/schemas/Audit.yml": "Schema ID: Audit\n" }), {
    itemId: "Warehouse/Ops",
    language: "tsql",
    name: "Parcel.New",
    fields: FIELDS,
    body: body("select Id from Parcel.Event"),
    ...changes,
  });
}

describe("a new Assumption", () => {
  test.each<[Partial<NewAssumption>, string, string]>([
    [{}, "Warehouse/Ops/Parcel.New", "Warehouse/Ops/assumptions/Parcel.New.sql"],
    [
      { ...SPARK, name: "Parcel.Event" },
      "Lakehouse/Landing/Parcel.Event",
      "Lakehouse/Landing/assumptions/Parcel.Event.sql",
    ],
    [PYTHON, "Lakehouse/Landing/Parcel.New", "Lakehouse/Landing/assumptions/Parcel__New.py"],
    [
      { itemId: "SemanticModel/Deliveries", language: "dax", body: body("EVALUATE Service") },
      "SemanticModel/Deliveries/Parcel.New",
      "PowerBI/Reports/assumptions/Deliveries/Parcel.New.dax",
    ],
  ])("is ready %#", async (changes, id, path) => {
    expect(await plan(changes)).toMatchObject({ kind: "ready", id, path });
  });

  test.each<[string, Partial<NewAssumption>, string[]]>([
    ["an unknown item", { itemId: "Warehouse/Nope" }, ["item"]],
    ["Python in a Warehouse", { language: "python" }, ["item"]],
    ["a name in use", { name: "Parcel.Rule" }, ["name"]],
    ["a name in use in another case", { name: "Parcel.RULE" }, ["name"]],
    ["a Warehouse Table's name", { name: "Parcel.event" }, ["name"]],
    ["a schema in another case", { name: "parcel.New" }, ["name"]],
    ["a declared schema in another case", { name: "audit.New" }, ["name"]],
    ["a schema shortcut", { ...SPARK, name: "Outside.New" }, ["name"]],
    [
      "a class that hides an import",
      { ...PYTHON, name: "Parcel.Event", body: body("return 1", "from Tables.Parcel__Event import Parcel__Event") },
      ["name"],
    ],
    ["a reference to nothing", fields({ description: { kind: "reference", target: "Parcel.Nope" } }), ["description"]],
    ["an unknown dependency", fields({ dependencies: { kind: "listed", names: ["Parcel.Nope"] } }), ["dependencies"]],
    ["an empty body", { body: body(" \n") }, ["body"]],
    ["two results", { body: body("select 1 as A;\nselect 2 as A;") }, ["body"]],
    [
      "everything at once",
      {
        name: "nul.Rule",
        ...fields({ description: { kind: "prose", text: "" }, revisionNotes: [{ date: "2026-01-02", text: "" }] }),
        body: body("select Id from Parcel.Nope"),
      },
      ["name", "description", "revisionNotes", "body"],
    ],
  ])("is refused for %s", async (_, changes, objected) => {
    expect(await plan(changes)).toMatchObject({ kind: "refused", objections: objected.map((field) => ({ field })) });
  });
});

describe("renaming", () => {
  test.each(["Audit.Other", "Parcel.RULE", "Parcel.Rule"])("to %s", async (name) => {
    expect(planRename(await open(), RULE, name)).toEqual({
      path: `Warehouse/Ops/assumptions/${name}.sql`,
      text: assumption(name),
    });
  });

  test("may change the case of a schema that nothing else uses, and of a file with errors", async () => {
    const path = "Warehouse/Ops/assumptions/solo.Rule.sql";
    const project = await open({ [path]: assumption("solo.Rule", "select 1 from Parcel.Nope") });
    expect(planRename(project, path, "Solo.Rule").path).toBe("Warehouse/Ops/assumptions/Solo.Rule.sql");
  });

  test.each([
    [RULE, "Parcel.EVENT", /already declares Parcel.Event/],
    [RULE, "PARCEL.Rule", /already has the schema Parcel/],
    [RULE, "Parcel.Why?", /Windows/],
    ["Lakehouse/Landing/assumptions/Parcel.Rule.sql", "Outside.Rule", /Outside/],
    ["Warehouse/Ops/Parcel.Event.sql", "Parcel.Other", /is a Table/],
    ["Warehouse/Ops/assumptions/Parcel.Gone.sql", "Parcel.Other", /no document/],
  ])("%s to %s is refused", async (path, name, message) => {
    const project = await open({
      "Lakehouse/Landing/assumptions/Parcel.Rule.sql": assumption("Parcel.Rule", "select 1;"),
    });
    expect(() => planRename(project, path, name)).toThrow(message);
  });
});
