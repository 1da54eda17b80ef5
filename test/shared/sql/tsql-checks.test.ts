import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { outcome } from "./run.ts";

/** Sixty ordinary data-quality checks, one a line. They measure coverage; the rules' own tests judge the rows. */
const checks = readFileSync(new URL("../../fixtures/tsql-checks.sql", import.meta.url), "utf8")
  .trim()
  .split("\n");

test("nine in ten ordinary checks run, and none is called an error", async () => {
  const refused: string[] = [];
  for (const check of checks) {
    const result = await outcome(check, "tsql");
    if (/^(error|unsupported): /.test(result)) refused.push(`${result} in ${check}`);
  }
  expect(refused.filter((result) => result.startsWith("error"))).toEqual([]);
  expect(refused.slice(checks.length / 10)).toEqual([]);
}, 60_000);
