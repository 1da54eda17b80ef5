import { expect, test } from "vitest";
import { rowsTable } from "../../../../electron/cli/output/rows-table.ts";

test("columns line up, and NULL is told from text that looks like it", () => {
  const columns = [
    { name: "Town", type: "string", family: "text" },
    { name: "Id", type: "int", family: "number" },
  ] as const;
  const towns = [null, "NULL", "", "a\nb", "東京"];
  expect(
    rowsTable(
      columns,
      towns.map((town, index) => [town, String(index * 5)]),
    ),
  ).toEqual([
    "Town     Id",
    "string  int",
    "──────  ───",
    "NULL      0",
    '"NULL"    5',
    '""       10',
    "a\\nb     15",
    "東京     20",
  ]);
});
