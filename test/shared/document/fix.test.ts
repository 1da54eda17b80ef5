import { expect, test } from "vitest";
import { applyEdits } from "../../../shared/text.ts";
import { compareWithWeaver } from "../../oracle/differential/compare.ts";
import { CHECK_CASES, projectWith, type Files } from "../../support/check-project.ts";
import { tsql } from "../../support/check-scenarios.ts";
import { describeWithWeaver } from "../../support/python.ts";
import { FIX_CASES, type FixCase } from "./fix-cases.ts";

function fixed({ title, path, text }: FixCase): Files {
  const fixes = projectWith({ [path]: text }).problems.flatMap((problem) => problem.fixes ?? []);
  const fix = fixes.find((candidate) => candidate.title === title);
  if (!fix) throw new Error(`No fix is called "${title}": ${JSON.stringify(fixes)}`);
  return fix.kind === "move" ? { [fix.to]: text } : { [path]: applyEdits(text, fix.edits) };
}

test.each(FIX_CASES)("$code goes with $title, and nothing else comes (%#)", (fixCase) => {
  expect(projectWith({ [fixCase.path]: fixCase.text }).problems.map(({ code }) => code)).toEqual([fixCase.code]);
  const files = fixed(fixCase);
  expect(projectWith(files).problems).toEqual([]);
  const pathAndText = Object.entries(files).flat().join(" ");
  expect(pathAndText).toContain(fixCase.result);
  expect(/(?<!\r)\n/.test(pathAndText)).toBe(!fixCase.text.includes("\r"));
});

test.each([
  "select @n = DepotId from Parcel.Depot",
  "select @n = count(*) from Parcel.Depot group by DepotId",
  "select @n = count(*) over () from Parcel.Depot",
  "select @n = 1 where 1 = 0",
  "select @n = 1, @m = 2",
])("SET is not offered for %s, which it would change", (assignment) => {
  const { problems } = projectWith(tsql(`${assignment};\nselect 1 as a;`));
  expect(problems.map(({ code, fixes }) => ({ code, fixes }))).toEqual([{ code: "extra-result-query" }]);
});

describeWithWeaver("fixes against Weaver", () => {
  test("Weaver agrees about each file before its fix, and accepts it after", async () => {
    const trials = FIX_CASES.flatMap((fixCase) => [
      { isFixed: false, files: { ...CHECK_CASES.base, [fixCase.path]: fixCase.text } },
      { isFixed: true, files: { ...CHECK_CASES.base, ...fixed(fixCase) } },
    ]);
    const failures = [];
    for await (const comparison of compareWithWeaver(trials)) {
      if (!comparison.agrees || (comparison.trial.isFixed && comparison.refusal !== null)) failures.push(comparison);
    }
    expect(failures).toEqual([]);
  });
});
