import { describe, expect, test } from "vitest";
import type { DialectName } from "../../../shared/sql/types.ts";
import { outcome } from "./run.ts";

/**
 * Makes a test of each line of the form `SQL ==> outcome`, under the `# subject` above it. SQL that is not a statement
 * is a select list. An outcome is the rows in order, or a verdict and any words that its message must hold.
 */
export function testRules(dialect: DialectName, lines: string) {
  const subjects = lines
    .split(/^# /m)
    .slice(1)
    .map((block) => block.trim().split("\n"));
  describe.each(subjects.map(([subject = "", ...rules]) => ({ subject, rules })))("$subject", ({ rules }) => {
    test.each(rules.map((rule) => rule.split(/ ==> ?/)))("%s", async (sql = "", expected = "") => {
      const actual = await outcome(
        /^(select|with|create|declare|set|drop|if)\s/i.test(sql) ? sql : `select ${sql}`,
        dialect,
      );
      const [, verdict, words = ""] = /^(error|unsupported)(?:: (.*))?$/.exec(expected) ?? [];
      const matched = verdict !== undefined && actual.startsWith(`${verdict}: `) && actual.includes(words);
      expect(matched ? expected : actual).toBe(expected);
    });
  });
}
