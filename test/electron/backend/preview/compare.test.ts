import { describe, expect, test } from "vitest";
import type { PreviewOptions } from "../../../../electron/backend/preview/previewer.ts";
import type { PreviewResult } from "../../../../shared/preview/result.ts";
import { LANDING, OPS, previewProject } from "../../../support/preview-project.ts";
import { SPARK_COMPARISONS, TSQL_COMPARISONS } from "../../../support/test-comparisons.ts";

const project = previewProject();

function fileOf(body: string, key = "") {
  return `/*\nTest ID: Parcel.Same\nDescription: A test.\n${key && `Primary key: ${key}\n`}*/\n${body}\n`;
}

const preview = (item: string, text: string, options?: Partial<PreviewOptions>) =>
  project.preview({ kind: "document", path: `${item}/tests/Parcel.Same.sql`, text }, options);

function summary({ verdict, message, rows }: PreviewResult) {
  if (message !== null) return `${verdict}: ${message}`;
  return (
    rows
      .map(([side, ...cells]) => (side === "missing" ? "-" : "+") + cells.map((cell) => cell ?? "NULL").join())
      .join(" ") || verdict
  );
}

describe.each([
  [LANDING, SPARK_COMPARISONS],
  [OPS, TSQL_COMPARISONS],
])("a Test in %s", (item, comparisons) => {
  test.each(comparisons)("$rule", async ({ expected, actual, key, answer }) => {
    const isHalt = /^(error|unsupported)/.test(answer);
    const said = summary(await preview(item, fileOf(`${expected};\n${actual};`, key)));
    expect(isHalt ? said.slice(0, answer.length) : said).toBe(answer);
  });
});

describe("the two sides", () => {
  const text = fileOf(
    `select * into #e from (values ('z', 1), ('y', 2), ('x', 3), ('w', 4)) v (Status, Id);
select Status, Id from #e;
select Status, Id from (values ('c', 3), ('a', 1), ('w', 4)) v (Status, Id);`,
    "Id",
  );

  test("are each in the key's order, limited and counted", async () => {
    expect(await preview(OPS, text, { limit: 2 })).toMatchObject({
      verdict: "failed",
      rowCount: 5,
      columns: [{ name: "Side" }, { name: "Status" }, { name: "Id" }],
      comparison: {
        columns: [
          { name: "Status", type: "varchar(1)" },
          { name: "Id", type: "int" },
        ],
        missing: {
          rowCount: 3,
          rows: [
            ["z", "1"],
            ["y", "2"],
          ],
        },
        unexpected: {
          rowCount: 2,
          rows: [
            ["a", "1"],
            ["c", "3"],
          ],
        },
      },
    });
    expect((await preview(OPS, text, { limit: 0 })).comparison?.missing).toEqual({ rowCount: 3, rows: [] });
  });

  test("are sorted together, before the limit", async () => {
    expect(summary(await preview(OPS, text, { limit: 1, sort: { column: 1, descending: true } }))).toBe("-x,3 +c,3");
  });
});

test.each([
  ["select 1 as Id union all select 1;\nselect 1 as Id;", "Id"],
  ["select 1 as Id;\nselect 'one' as Id;", "select 'one' as Id"],
  ["select cast('x' as int) as Id;\nselect 1 as Id;", "'x'"],
])("the failure of %j is at %s", async (body, place) => {
  const text = fileOf(body, "Id");
  const { verdict, span } = await preview(OPS, text);
  expect(verdict).toBe("error");
  expect(text.slice(span?.from, span?.to)).toContain(place);
});

test("a Warehouse Test warns of columns in another order", async () => {
  const { warnings } = await preview(OPS, fileOf("select 1 as a, 2 as b;\nselect 2 as b, 1 as a;"));
  expect(warnings).toMatchObject([{ code: "column-order" }]);
});
