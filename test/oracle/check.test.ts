import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CHECK_CASES, errorsOf, projectWith, type Files } from "../support/check-project.ts";
import { SCENARIOS, spark, tsql } from "../support/check-scenarios.ts";
import { describeWithWeaver, runPython } from "../support/python.ts";

const RUNS = Number(process.env.SELVEDGE_CHECK_RUNS ?? 150);
const TIMEOUT = 1_800_000;

interface Verdict {
  refusal: string | null;
  dependencies: Record<string, string[]>;
}

/** The projects on which the verdict, or the dependencies of a SQL document, differ from Weaver's. */
async function disagreements(overlays: readonly Files[]) {
  const input = JSON.stringify(overlays.map((files) => ({ ...CHECK_CASES.base, ...files })));
  const verdicts: Verdict[] = JSON.parse(await runPython(join(import.meta.dirname, "check_projects.py"), [], input));
  return overlays.flatMap((files, index) => {
    const weaver = verdicts[index]!;
    const project = projectWith(files);
    const errors = errorsOf(project).map((problem) => problem.message);
    const differing = Object.entries(weaver.dependencies).filter(
      ([path, names]) => String(project.documentAt(path)?.dependencies) !== String(names),
    );
    const agrees = errors.length > 0 === (weaver.refusal !== null) && differing.length === 0;
    return agrees ? [] : [{ files, refusal: weaver.refusal, errors, differing }];
  });
}

const STATEMENTS = [
  "select a from Parcel.X",
  "select q.a, q.b from [Parcel].[X] q join Parcel.Y y on 1 = 1",
  "select a into #t from Parcel.X, Parcel.Y",
  "with c as (select a from Parcel.Y) select a from c",
  "select trim('x' from q.a) from `Parcel` . `X` q cross apply Parcel.F(q.a)",
  "select 1 union all select a from (select a from Parcel.Y) z where a in (1, 2)",
  "insert into Parcel.X select 1",
  "declare @n int = 1",
  "if exists (select 1 from Parcel.Y) print 'a;b'",
  "update Parcel.Y set a = 1",
];
const NOISE =
  String.raw`; ( ) , . go end with into union all ' " [ ] 'a\' -- /* */ /*x*/ # from using select( q.set @go $$ lateral`.split(
    " ",
  );

/** Plausible statements, with a little damage and every kind of gap between their words. */
function bodies(tables: readonly [string, string]): fc.Arbitrary<string> {
  const statements = fc.array(fc.tuple(fc.constantFrom(...STATEMENTS), fc.constantFrom(" ; ", " ;\n ", " \n ", " ")), {
    minLength: 1,
    maxLength: 2,
  });
  const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...NOISE, "\n", "\r\n"), fc.constantFrom("", " ")), {
    maxLength: 2,
  });
  return fc.tuple(statements, damage).map(([parts, insertions]) => {
    const words = parts.flat().join("").split(" ");
    for (const [at, noise, gap] of insertions) words[at % words.length] += gap + noise;
    return words.join(" ").replaceAll("X", tables[0]).replaceAll("Y", tables[1]);
  });
}

describeWithWeaver("Check against Weaver", () => {
  test("agrees on the cases and the scenarios", { timeout: TIMEOUT }, async () => {
    const overlays = [...CHECK_CASES.cases.map(({ files }) => files), ...SCENARIOS.map(([, files]) => files)];
    expect(await disagreements(overlays)).toEqual([]);
  });

  test("agrees on seeded random SQL", { timeout: TIMEOUT }, async () => {
    const overlays = fc.oneof(bodies(["Parcel", "Depot"]).map(tsql), bodies(["Event", "Scan"]).map(spark));
    expect(await disagreements(await fc.sample(overlays, { seed: 2, numRuns: RUNS }))).toEqual([]);
  });
});
