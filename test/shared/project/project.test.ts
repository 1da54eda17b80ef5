import { describe, expect, test } from "vitest";
import { CHECK_CASES, entriesOf, errorsOf, projectWith, withFolders } from "../../support/check-project.ts";
import { SCENARIOS, sql, tsql } from "../../support/check-scenarios.ts";

const RULE = "Warehouse/Ops/assumptions/Parcel.Rule.sql";
const EVENT = "Lakehouse/Land/Tables/Parcel.Event.sql";
const SHORTCUTS = {
  "Warehouse/Ops/shortcuts.yml": "logical:\n  Warehouse/Ops/Land.Event: Lakehouse/Land/Tables/Parcel.Event\n",
};

describe("Check", () => {
  test.each(CHECK_CASES.cases)("$name", ({ files, valid, dependencies }) => {
    const project = projectWith(files);
    expect(errorsOf(project).length === 0).toBe(valid);
    const assumption = project.documents.find((document) => document.kind === "Assumption");
    expect(dependencies && assumption?.dependencies).toEqual(dependencies);
  });

  test.each(SCENARIOS)("%s", (_name, files, ...expected) => {
    const found = errorsOf(projectWith(files)).map(({ code, path, span }) => {
      const text = files[path]?.slice(span.from, span.to);
      return text ? `${code} ${text}` : code;
    });
    expect(found).toEqual(expected);
  });

  test("offers the nearest name, at its line and column in a file with a byte order mark and CRLF", () => {
    const text = `\uFEFF${tsql("select a\n  from Parcel.Depto")[RULE]!.replaceAll("\n", "\r\n")}`;
    expect(projectWith({ [RULE]: text }).problems).toMatchObject([
      { line: 6, column: 8, message: expect.stringContaining("Did you mean Parcel.Depot?") },
    ]);
  });

  test("checks the body under a header that is not YAML", () => {
    const project = projectWith({ [RULE]: sql("Assumption ID: Parcel.Rule", "Description: a: b", "") });
    expect(project.problems.map((problem) => problem.code)).toEqual(["yaml-syntax", "missing-result-query"]);
  });

  test("does not blame the readers of a shortcut for its broken file", () => {
    const broken = { "Warehouse/Ops/shortcuts.yml": "logical: [\n  Warehouse/Ops/Land.Event: x" };
    const project = projectWith({ ...broken, ...tsql("select a from Land.Event") });
    expect(project.problems.map((problem) => problem.path)).toEqual(Object.keys(broken));
  });
});

describe("the model", () => {
  test("keeps a broken document, known by its place and name", () => {
    expect(projectWith({ [RULE]: "?" }).documentAt(RULE)).toMatchObject({
      id: "Warehouse/Ops/Parcel.Rule",
      kind: "Assumption",
      language: "tsql",
      description: null,
      bodyOffset: null,
    });
  });

  test("gives a Table's declaration", () => {
    const keys =
      "Description: A.\nLineage: B.\nSchema:\n  A: int\n  B c: varchar(2)\nPrimary key: A\nUnique keys:\n  - B c, A\nNot null: [B c]\nIdentity: Id\nForeign keys:\n  - A: Parcel.Depot[DepotId]";
    const project = projectWith({ "Warehouse/Ops/Parcel.New.sql": sql("Table ID: Parcel.New", keys) });
    expect(project.documentAt("Warehouse/Ops/Parcel.New.sql")?.declaration).toEqual({
      schema: [
        { name: "A", type: "int" },
        { name: "B c", type: "varchar(2)" },
      ],
      primaryKey: ["A"],
      uniqueKeys: [["B c", "A"]],
      notNull: ["B c"],
      foreignKeys: [{ columns: ["A"], parent: "Parcel.Depot", parentColumns: ["DepotId"] }],
      identity: "Id",
      hasLoadProcedure: true,
    });
  });

  test("lists Tables and shortcuts as relations", () => {
    const project = projectWith(SHORTCUTS);
    expect(project.relationsOf("Warehouse/Ops").map(({ name }) => name)).toEqual([
      "Land.Event",
      "Parcel.Depot",
      "Parcel.Parcel",
    ]);
    expect(project.relationById("Warehouse/Ops/Land.Event")).toMatchObject({
      logical: true,
      target: "Lakehouse/Land/Tables/Parcel.Event",
    });
  });

  test("every reference that it offers is accepted, and resolves to the text shown", () => {
    const project = projectWith(SHORTCUTS);
    const targets = project.referenceTargetsOf("Warehouse/Ops");
    expect(targets).toHaveLength(5);
    for (const { target, text } of targets) {
      const inspection = project.inspect(RULE, sql("Assumption ID: Parcel.Rule", `Description: $${target}`));
      expect(inspection).toMatchObject({ problems: [], document: { description: text } });
    }
  });

  test("joins a model's tables across its files", () => {
    const project = projectWith({
      "PowerBI/P/M.SemanticModel/definition/tables/a.tmdl":
        "table 'Bob''s depot'\r\n\tmeasure Total = ```\r\ncolumn Fake\r\n\t\t```\r\n\tcolumn 'Depot id'\r\n\t\tdataType: int64\r\n",
      "PowerBI/P/M.tmdl": "ref table 'Bob''s depot'\n    column 'Depot id'\n        isHidden\n    measure Mean = 1\n",
      "SemanticModel/Alone/Alone.tmdl": "",
    });
    expect(project.items.filter(({ type }) => type === "SemanticModel").map((item) => item.assumptionsFolder)).toEqual([
      "SemanticModel/Alone/assumptions",
      "PowerBI/P/assumptions/M",
    ]);
    expect(project.relationsOf("SemanticModel/M")).toMatchObject([
      { name: "Bob's depot", columns: [{ name: "Depot id", type: "int64" }], measures: ["Total", "Mean"] },
    ]);
  });
});

describe("changes", () => {
  test.each(SCENARIOS)("laying on and taking off %s equals a fresh check", (_name, files) => {
    const base = projectWith({});
    const changed = base.update(entriesOf(files), []);
    expect([changed.problems, changed.documents]).toEqual([projectWith(files).problems, projectWith(files).documents]);
    const restored = changed.update(entriesOf(CHECK_CASES.base), Object.keys(withFolders(files)));
    expect([restored.problems, restored.documents, restored.items]).toEqual([[], base.documents, base.items]);
  });

  test("removing a folder re-checks the items that reached into it, and leaves the old project alone", () => {
    const before = projectWith(SHORTCUTS);
    expect(before.update([], ["Lakehouse"]).problems).toMatchObject([{ code: "unknown-shortcut-target" }]);
    expect(before.update([], ["Lakehouse/Lan"]).problems).toEqual([]);
    expect(before.documentAt(EVENT)).toBeDefined();
  });

  test("an edit leaves the documents of other items as they were", () => {
    const before = projectWith({});
    expect(before.update(entriesOf(tsql("select 1 as a")), []).documentAt(EVENT)).toBe(before.documentAt(EVENT));
  });

  test("inspecting a draft finds its collisions, and a saved file does not collide with itself", () => {
    const project = projectWith(tsql("select 1 as a"));
    const draft = project.inspect("Warehouse/Ops/assumptions/Parcel.RULE.sql", sql("Assumption ID: Parcel.RULE"));
    expect(draft.problems).toMatchObject([{ code: "name-collision" }]);
    expect(project.inspect(RULE, sql("Assumption ID: Parcel.Rule")).problems).toEqual([]);
    expect(project.inspect("README.md", "")).toEqual({ document: null, problems: [] });
  });
});
