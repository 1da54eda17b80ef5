import { describe, expect, test } from "vitest";
import { createDaxEngine } from "../../../../../electron/backend/fabric/dax/dax-engine.ts";
import { countingQuery } from "../../../../../electron/backend/fabric/dax/query-text.ts";
import { columnName } from "../../../../../electron/backend/fabric/dax/result-table.ts";
import { desktopProject } from "../../../../support/check-power-bi.ts";
import { projectOf } from "../../../../support/check-project.ts";
import { addModel, badDax, daxRows } from "../../../../support/fabric/dax-double.ts";
import { doubledFabric } from "../../../../support/fabric/doubled-fabric.ts";
import { fabricError, type Reply } from "../../../../support/fabric/rest-double.ts";

const HEADER = "/*\nAssumption ID: Depot.Rule\nDescription: A rule.\n*/\n";
const project = projectOf(desktopProject("PowerBI/P", "M"));
const config = { workspace: "Dev", catalogue: null, environment: null, targets: { "SemanticModel/M": "M dev" } };
const TOO_MANY = { code: "DaxRowCountNotSupported", message: "More than 100000 rows in a query result." };
const ROWS = [{ "Depot[Id]": 1 }, { "Depot[Id]": 2 }];

/** A model that gives these replies in turn. */
async function started(...replies: Reply[]) {
  const { double, fabric, work } = await doubledFabric();
  const model = addModel(double, "Dev", "M dev", () => replies.shift() ?? fabricError(400, "NoMoreReplies"));
  const engine = createDaxEngine(fabric);
  const run = { ...work, root: "", project, config };
  const judgeFile = (path: string, text: string, limit = 100) =>
    engine.judge(run, { document: project.inspect(path, text).document!, helpers: {}, limit, allowWrites: false });
  return {
    double,
    model,
    judgeFile,
    judge: (dax = "EVALUATE Depot", limit = 100) =>
      judgeFile("PowerBI/P/assumptions/M/Depot.Rule.dax", HEADER + dax, limit),
    read: (limit: number, filter: string | null = null) =>
      engine.read(run, { itemId: "SemanticModel/M", parts: ["Bob's depot"], limit, filter }),
  };
}

function withError(level: "answer" | "result" | "table", error: object, rows: object[]): Reply {
  const at = (name: string) => (name === level ? { error } : {});
  return { body: { ...at("answer"), results: [{ ...at("result"), tables: [{ ...at("table"), rows }] }] } };
}

test("the unsaved text goes whole to the target, and its values come back exact", async () => {
  const dax = "DEFINE VAR Least = 1\nEVALUATE FILTER(Depot, [Id] > Least)\nORDER BY [Id] DESC";
  const rows = [
    '{"Depot[Id]":9007199254740993,"[Cost]":922337203685477.5807,"[Open]":true,"[Note]":null,"[Any]":"1"}',
    '{"Depot[Id]":2,"[Cost]":1.50,"[Open]":false,"[Note]":"","[Any]":1}',
    '{"Depot[Id]":1,"[Cost]":null,"[Open]":null,"[Note]":null,"[Any]":null}',
  ];
  const { judge, model } = await started({ text: `\uFEFF{"results":[{"tables":[{"rows":[${rows.join()}]}]}]}` });
  const outcome = await judge(dax, 2);
  expect(model.queries.map((query) => query.trim())).toEqual([dax]);
  expect(outcome).toMatchObject({ verdict: "failed", rowCount: 3, warnings: [] });
  expect(outcome.columns.map(({ name, family }) => `${name} ${family}`).join()).toBe(
    "Id number,Cost number,Open boolean,Note text,Any other",
  );
  expect(outcome.rows).toEqual([
    ["9007199254740993", "922337203685477.5807", "true", null, "1"],
    ["2", "1.50", "false", "", "1"],
  ]);
});

test("no rows pass, and no table does not", async () => {
  const { judge } = await started(daxRows([]), { body: { results: [] } }, { body: {} });
  expect(await judge()).toMatchObject({ verdict: "passed", rowCount: 0, rows: [] });
  await expect(judge()).rejects.toThrow("0 tables");
  await expect(judge()).rejects.toThrow("0 tables");
});

describe.each(["answer", "result", "table"] as const)("an error on the %s of a 200", (level) => {
  test.each([[[]], [ROWS]])("is an error, with the rows %j", async (rows) => {
    const { judge } = await started(withError(level, { code: "Failed", message: "Out of memory." }, rows));
    await expect(judge()).rejects.toMatchObject({ verdict: "error", message: "Out of memory." });
  });

  test("that cuts the rows has them counted", async () => {
    const { judge } = await started(withError(level, TOO_MANY, ROWS), daxRows([{ "[Rows]": 250_000 }]));
    expect(await judge()).toMatchObject({
      verdict: "failed",
      rowCount: 250_000,
      warnings: [{ code: "truncated-answer" }],
    });
  });
});

test.each([
  [900, 1],
  [600, 0],
])("a large answer is counted though nothing says that it was cut: %i rows", async (count, warnings) => {
  const rows = Array.from({ length: 600 }, () => ({ "[Note]": "x".repeat(1000) }));
  const { judge } = await started(daxRows(rows), daxRows([{ "[Rows]": count }]));
  const outcome = await judge();
  expect([outcome.rowCount, outcome.warnings.length]).toEqual([count, warnings]);
});

test.each(["EVALUATE Depot ORDER BY [Id] START AT 1", "EVALUATE Depot"])(
  "a cut %s that cannot be counted has no count",
  async (dax) => {
    const { judge } = await started(withError("table", TOO_MANY, ROWS), daxRows([{ "[Rows]": 2 }]));
    await expect(judge(dax)).rejects.toMatchObject({
      verdict: "unsupported",
      message: expect.stringContaining("2 rows or more"),
    });
  },
);

test("bad DAX is an error in Power BI's words, at the place that it names", async () => {
  const { judge, judgeFile } = await started(badDax("Query (2, 10) Cannot find table '<oii>No such</oii>'."));
  const dax = "// Why\r\nEVALUATE 'No such'";
  const from = HEADER.length + dax.indexOf("'");
  await expect(judge(dax)).rejects.toMatchObject({
    verdict: "error",
    message: "Query (2, 10) Cannot find table 'No such'.",
    span: { from, to: from + 9 },
  });
  await expect(judge("EVALUATE A evaluate B")).rejects.toMatchObject({ span: { from: HEADER.length + 11 } });
  await expect(judgeFile("PowerBI/P/tests/M/Depot.Same.dax", "")).rejects.toMatchObject({ verdict: "unsupported" });
});

test("two columns of one name are an error, as in Weaver", async () => {
  const { judge } = await started(daxRows([{ "Depot[Id]": 1, "Van[Id]": 2 }]));
  await expect(judge()).rejects.toMatchObject({ verdict: "error", message: expect.stringContaining("two named Id") });
});

test("a refusal names the permission and the tenant setting", async () => {
  const { judge } = await started({ status: 403, body: { error: { code: "PowerBINotAuthorizedException" } } });
  await expect(judge()).rejects.toThrow(/Read and Build.*Dataset Execute Queries REST API/);
});

test("a model that was deployed again is found again", async () => {
  const { double, model, judge } = await started(daxRows([]), {
    status: 404,
    body: { error: { code: "ItemNotFound" } },
  });
  await judge();
  double.remove(model.id);
  addModel(double, "Dev", "M dev", () => daxRows(ROWS));
  expect((await judge()).rowCount).toBe(2);
});

test("a table is read up to a limit and counted, and never short", async () => {
  const nine = daxRows([{ "[Rows]": 9 }]);
  const { model, read } = await started(
    daxRows(ROWS),
    nine,
    daxRows(ROWS),
    nine,
    daxRows([]),
    daxRows([{ "[Rows]": null }]),
  );
  expect(await read(2, "[Id] > 0 // note")).toMatchObject({ rows: [["1"], ["2"]], rowCount: 9 });
  expect(model.queries[0]).toBe("EVALUATE TOPN(2, FILTER('Bob''s depot',\n[Id] > 0 // note\n))");
  await expect(read(3)).rejects.toThrow("only 2 rows");
  expect((await read(3)).rowCount).toBe(0);
});

test.each([
  ["EVALUATE T -- last", "EVALUATE", " T -- last"],
  [
    "define measure T[evaluate]] a] = 1 /* EVALUATE */ evaluate T order /**/ by [A]",
    "define measure T[evaluate]] a] = 1 /* EVALUATE */ evaluate",
    " T ",
  ],
  [
    `EVALUATE FILTER('Order by (', [A] = "a "" ) ORDER BY") ORDER BY [A]`,
    "EVALUATE",
    ` FILTER('Order by (', [A] = "a "" ) ORDER BY") `,
  ],
  ["EVALUATE VAR A = {1} RETURN A", "EVALUATE", " VAR A = {1} RETURN A"],
])("%s is counted by its table", (dax, lead, table) => {
  expect(countingQuery(dax)).toBe(`${lead} ROW("Rows", COUNTROWS(${table}\n))`);
});

test.each([
  ["Depot[Id]", "Id"],
  ["[Total cost]", "Total cost"],
  ["Main depot[Id]", "Id"],
  ["'Bob''s [old]'[Id]", "Id"],
  ["T[a]]b]", "a]b"],
  ["T[a[b]", "a[b"],
  ["Bob's[Id]", "Bob's[Id]"],
  ["T[a]b]", "T[a]b]"],
  ["Plain", "Plain"],
])("the label %s is the column %s", (label, name) => expect(columnName(label)).toBe(name));
