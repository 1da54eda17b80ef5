import { expect, test } from "vitest";
import { junitLines } from "../../../../electron/cli/output/junit.ts";
import type { PreviewResult } from "../../../../shared/preview/result.ts";
import type { TestRun } from "../../../../shared/workspace/model.ts";
import { parseXml } from "../../../support/xml.ts";

const AWKWARD = ']]><a b="c">&amp;\'\u0000\u001B[31m\u0085\uFFFF\uD800😀\r\n';
const SHOWN = ']]><a b="c">&amp;\'\\u0000\\u001b[31m\\u0085\\uffff\\ud800😀\\r\\n';

function runOf(id: string, result: Partial<PreviewResult>): TestRun {
  const empty = { columns: [], rows: [], warnings: [], sources: [], missing: [] };
  const unset = { rowCount: null, message: null, span: null, asOf: null };
  return {
    id,
    path: `${id}.sql`,
    text: "",
    result: { verdict: "passed", milliseconds: 250, ...empty, ...unset, ...result },
  };
}

const report = (...runs: TestRun[]) => junitLines(runs, new Date("2026-03-04T05:06:07.891Z")).join("\n");

test("each item is a suite, and what could not be judged is an error", () => {
  const { attributes, children: suites } = parseXml(
    report(
      runOf("Warehouse/Ops/A.Passed", {}),
      runOf("Lakehouse/Landing/A.Blocked", { verdict: "blocked", message: "Load it." }),
      runOf("Warehouse/Ops/A.Failed", { verdict: "failed", rowCount: 1200, milliseconds: 1.4 }),
      runOf("Warehouse/Ops/A.Error", { verdict: "error", message: "No such column." }),
      runOf("Lakehouse/Landing/A.Unsupported", { verdict: "unsupported", message: "Not here." }),
    ),
  );
  expect(attributes).toMatchObject({ tests: "5", failures: "1", errors: "3", time: "1.001" });
  expect(suites.map((suite) => suite.attributes)).toMatchObject([
    { name: "Warehouse/Ops", tests: "3", failures: "1", errors: "1", time: "0.501", timestamp: "2026-03-04T05:06:07" },
    { name: "Lakehouse/Landing", tests: "2", failures: "0", errors: "2" },
  ]);
  expect(suites[0]!.children[1]!.attributes).toEqual({
    name: "A.Failed",
    classname: "Warehouse/Ops",
    file: "Warehouse/Ops/A.Failed.sql",
    time: "0.001",
  });
  const findings = suites.flatMap((suite) => suite.children).flatMap((testCase) => testCase.children);
  expect(findings.map(({ name, attributes: { type, message } }) => [name, type, message])).toEqual([
    ["failure", "failed", "failed, 1,200 rows"],
    ["error", "error", "No such column."],
    ["error", "blocked", "Load it."],
    ["error", "unsupported", "Not here."],
  ]);
});

test("any name, cell, message or output stays text, in characters that XML allows", () => {
  const columns = [{ name: AWKWARD, type: "string", family: "text" }] as const;
  const xml = report(
    runOf(`Warehouse/${AWKWARD}/A.${AWKWARD}`, {
      verdict: "failed",
      rowCount: 1,
      columns,
      rows: [["]]>\u0000\uFFFE"]],
    }),
    runOf("Warehouse/Ops/A.B", { verdict: "error", message: AWKWARD, output: AWKWARD }),
    runOf("Warehouse/Ops/A.C", { warnings: [{ code: "odd", message: AWKWARD, span: null }] }),
  );
  // The parser lets these by, which XML 1.0 does not.
  expect(xml).toMatch(/^[\n -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]*$/u);
  expect(xml).not.toContain("]]>");
  const [failed, raised, warned] = parseXml(xml).children.flatMap((suite) => suite.children);
  expect(failed).toMatchObject({
    attributes: { name: `A.${SHOWN}`, classname: `Warehouse/${SHOWN}` },
    children: [{ children: [], text: expect.stringContaining("]]>\\u0000\\ufffe") }],
  });
  expect(raised!.children).toMatchObject([{ attributes: { message: SHOWN }, children: [] }]);
  expect(warned!.children).toMatchObject([{ name: "system-out", text: expect.stringContaining(SHOWN) }]);
});
