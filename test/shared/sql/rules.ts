import { describe, expect, test } from "vitest";
import type { DialectName } from "../../../shared/sql/types.ts";
import { outcome } from "./run.ts";

type Rule = { dialect: DialectName; line: string; sql: string; expected: string };

let collected: Rule[] | undefined;

/** The rules that `load` declares, which are then not made into tests. */
export async function collectRules(load: () => Promise<unknown>) {
  const rules: Rule[] = [];
  collected = rules;
  await load().finally(() => (collected = undefined));
  return rules;
}

function parseRule(dialect: DialectName, written: string): Rule {
  const [line = "", expected = ""] = written.split(/ ==> ?/);
  const sql = /^(select|with|create|declare|set|drop|if)\s/i.test(line) ? line : `select ${line}`;
  return { dialect, line, sql, expected };
}

/**
 * Makes a test of each line of the form `SQL ==> outcome`, under the `# subject` above it. SQL that is not a statement
 * is a select list. An outcome is the rows in order, or a verdict and any words that its message must hold.
 */
export function testRules(dialect: DialectName, lines: string) {
  const subjects = lines
    .split(/^# /m)
    .slice(1)
    .map((block) => block.trim().split("\n"))
    .map(([subject = "", ...rules]) => ({ subject, rules: rules.map((rule) => parseRule(dialect, rule)) }));
  if (collected) {
    collected.push(...subjects.flatMap(({ rules }) => rules));
    return;
  }
  describe.each(subjects)("$subject", ({ rules }) => {
    test.each(rules.map(({ line, sql, expected }) => [line, sql, expected]))("%s", async (_, sql, expected) => {
      const actual = await outcome(sql, dialect);
      const [, verdict, words = ""] = /^(error|unsupported)(?:: (.*))?$/.exec(expected) ?? [];
      const matched = verdict !== undefined && actual.startsWith(`${verdict}: `) && actual.includes(words);
      expect(matched ? expected : actual).toBe(expected);
    });
  });
}
