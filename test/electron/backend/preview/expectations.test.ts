import { describe, expect, test } from "vitest";
import { compileExpectation } from "../../../../electron/backend/preview/compile-expectation.ts";
import { editorTextOf, EXPECTATION_CASES, savedTextOf, type Dialect } from "../../../support/expectation-cases.ts";
import { LANDING, OPS, previewProject, sqlTable } from "../../../support/preview-project.ts";

const { write, preview, query, previewer, load } = previewProject();
const ITEMS = { tsql: OPS, spark: LANDING };
const pathOf = (dialect: Dialect, name = "Checks.One") => `${ITEMS[dialect]}/assumptions/${name}.sql`;
const draft = (sql: string, spelling: string) => editorTextOf({ name: "Checks.One", sql, spelling });
const compile = async (path: string, text: string) =>
  compileExpectation(await previewer.startRun(await load()), path, text);

test.each(EXPECTATION_CASES)("$dialect $spelling of $sql", async (each) => {
  const { dialect, name, sql, passes } = each;
  const [path, saved] = [pathOf(dialect, name), savedTextOf(each)];
  expect(await compile(path, editorTextOf(each))).toBe(saved);

  const plain = await query(ITEMS[dialect], saved.replace("selvedge:expect", ""));
  expect(plain).toMatchObject({ message: null, rowCount: passes ? 0 : 1 });

  const { rowCount, columns } = await query(ITEMS[dialect], sql);
  const options = { limit: 0, sort: { column: 0, descending: true } };
  for (const text of [saved, editorTextOf(each)]) {
    const result = await preview({ kind: "document", path, text }, options);
    expect(result).toMatchObject({ message: null, verdict: passes ? "passed" : "failed", rowCount, columns });
  }
});

describe.each(["tsql", "spark"] as const)("in %s", (dialect) => {
  const path = pathOf(dialect);
  const run = (text: string) => preview({ kind: "document", path, text });
  const TWO = "select 5 as V union all select 5;";

  test("a result has the author's rows, the value in words, and a warning where no row is the first", async () => {
    const result = await run(await compile(path, draft(TWO, "value:v:gte:6")));
    expect(result).toMatchObject({
      verdict: "failed",
      rows: [["5"], ["5"]],
      expectation: { spelling: "value:V:gte:6", actual: "5", summary: "V is 5; passes when V is at least 6" },
      warnings: [{ code: "value-unordered" }],
    });
  });

  test("unset passes with a warning", async () => {
    expect(await run(draft(TWO, "unset"))).toMatchObject({ verdict: "passed", warnings: [{ code: "can-never-fail" }] });
  });

  test("an error is placed in either form", async () => {
    const text = draft("select 1 as V from (select 1 as N) as t where Nope = 1;", "value:V:eq:1");
    for (const form of [text, await compile(path, text)]) {
      const { verdict, span } = await run(form);
      expect([verdict, form.slice(span?.from, span?.to)]).toEqual(["error", "Nope"]);
    }
  });

  test("a missing column is an error that keeps the rows", async () => {
    const saved = (await compile(path, draft(TWO, "value:V:eq:5"))).replace("5 as V", "5 as W");
    for (const text of [draft(TWO, "value:Total:eq:5"), saved]) {
      expect(await run(text)).toMatchObject({ verdict: "error", rowCount: 2 });
    }
  });

  test("a hand-edited file is plain SQL, with a warning", async () => {
    const edited = (await compile(path, draft(TWO, "rows:1.."))).replace("count(*) < 1", "count(*) < 9");
    const result = await run(edited);
    expect(result).toMatchObject({ verdict: "failed", rowCount: 1, warnings: [{ code: "expectation-edited" }] });
    expect(result.expectation).toBeUndefined();
  });

  test("the editor's line means nothing in a file, as to Weaver", async () => {
    write({ [path]: draft(TWO, "unset") });
    expect((await run(draft(TWO, "unset"))).verdict).toBe("failed");
  });

  test("a literal takes its type from a table that has no data, and the dependencies stay", async () => {
    const table = `${ITEMS[dialect]}/${dialect === "spark" ? "Tables/" : ""}Parcel.Event.sql`;
    write({ [table]: sqlTable("Parcel.Event", { schema: { Code: "varchar(9)" } }) });
    const saved = await compile(path, draft("select e.Code from Parcel.Event e", "value:Code:eq:12"));
    expect(saved).toContain("= '12'");
    expect((await load()).inspect(path, saved)).toMatchObject({
      document: { dependencies: ["Parcel.Event"] },
      problems: [],
    });
  });
});
