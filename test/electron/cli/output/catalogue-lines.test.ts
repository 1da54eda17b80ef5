import { expect, test } from "vitest";
import { catalogueLines } from "../../../../electron/cli/output/catalogue-lines.ts";

const SIGNATURE = "f".repeat(64);
const page = {
  columns: [
    { name: "Signature", type: "", family: "text" },
    { name: "Message", type: "", family: "text" },
  ],
  rows: [
    [SIGNATURE, null],
    ["0", "a\u001B[2Jb"],
  ],
  hasMore: true,
} as const;

test("a table that fits keeps its cells whole", () => {
  expect(catalogueLines("Log", page, 80)[2]).toBe(`${SIGNATURE}  NULL`);
});

test("a table that would wrap becomes a block for each row", () => {
  expect(catalogueLines("Log", page, 70)).toEqual([
    `Signature  ${SIGNATURE}`,
    "Message    NULL",
    "",
    "Signature  0",
    "Message    a\\u001b[2Jb",
    "",
    "_.Log: 2 rows; --limit shows more",
  ]);
});
