import { describe, expect, test } from "vitest";
import { disagreements } from "../../oracle/differential/compare.ts";
import { FIX_CASES, withFix, type FixCase } from "../../support/check-fixes.ts";
import { CHECK_CASES, projectWith, type Files } from "../../support/check-project.ts";
import { sql } from "../../support/check-scenarios.ts";
import { describeWithWeaver } from "../../support/python.ts";

function fixed([, files, code, title]: FixCase): Files {
  const { problems } = projectWith(files);
  expect(problems.map((problem) => problem.code)).toEqual([code]);
  const { path, fixes = [] } = problems[0]!;
  expect(fixes.map((fix) => fix.title)).toContain(title);
  return withFix(
    files,
    path,
    fixes.find((fix) => fix.title === title)!,
  );
}

describe("quick fixes", () => {
  test.each(FIX_CASES)("%s", (...fixCase) => {
    expect(projectWith(fixed(fixCase)).problems).toEqual([]);
  });

  test("a move onto another file is not offered", () => {
    const { problems } = projectWith({ "Lakehouse/Land/Parcel.Event.sql": sql("Table ID: Parcel.Event") });
    expect(problems).toMatchObject([{ code: "misplaced-file", fixes: [{ title: "Move into _ignore/" }] }]);
  });

  test("a corrected import takes its uses with it", () => {
    const files = fixed(FIX_CASES.find(([name]) => name === "an import's case")!);
    expect(
      Object.values(files)
        .join("")
        .match(/Parcel__scan/gi),
    ).toEqual(["Parcel__Scan", "Parcel__Scan", "Parcel__Scan"]);
  });
});

describeWithWeaver("quick fixes, judged by Weaver", () => {
  test("it refuses each project before its fix, and accepts it after", { timeout: 300_000 }, async () => {
    const overlays = FIX_CASES.flatMap((fixCase) => [fixCase[1], fixed(fixCase)]);
    expect(await disagreements(overlays.map((files) => ({ files: { ...CHECK_CASES.base, ...files } })))).toEqual([]);
  });
});
