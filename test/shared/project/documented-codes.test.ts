import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FIX_CASES } from "../../support/check-fixes.ts";
import { FIX_CASES as DOCUMENT_FIX_CASES } from "../document/fix-cases.ts";

const ROOT = join(import.meta.dirname, "../../..");
const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
const captured = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]!);

const SOURCE = globSync(["shared/{document,pipeline,project}/**/*.ts", "electron/backend/project/*.ts"], { cwd: ROOT })
  .map(read)
  .join("\n");
const RAISED =
  /(?:\b(?:error|warning|stray|refuse|misspelling|report|unreadable|fail|failure|fault|Fault)\(\s*(?:\w+,\s*)?|\bcode: )"([a-z\d]+(?:-[a-z\d]+)+)"/g;

/** Each code in the manual's tables, with what its row says of quick fixes. */
const DOCUMENTED = new Map(
  [...read("docs/problems.md").matchAll(/^\| (`[a-z][^|]+)\|[^|]+\|([^|]+)\|$/gm)].flatMap(([, codes, fix]) =>
    captured(codes!, /`([^`]+)`/g).map((code) => [code, fix!.trim()] as const),
  ),
);

test("the manual has every code that Check raises", () => {
  const raised = new Set(captured(SOURCE, RAISED));
  expect(raised.size).toBeGreaterThan(60);
  expect([...raised].filter((code) => !DOCUMENTED.has(code))).toEqual([]);
});

test("the manual has no code that the source lacks", () => {
  expect([...DOCUMENTED.keys()].filter((code) => !SOURCE.includes(`"${code}"`))).toEqual([]);
});

test("the manual names a quick fix for each problem that has one", () => {
  const codes = [...FIX_CASES.map(([, , code]) => code), ...DOCUMENT_FIX_CASES.map(({ code }) => code)];
  expect(codes.filter((code) => !DOCUMENTED.get(code))).toEqual([]);
});
