import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { addSample } from "../../../../electron/backend/samples/add-sample.ts";
import { placeSamples } from "../../../../electron/backend/samples/place-sample.ts";
import type { SampleAnswer } from "../../../../shared/preview/question.ts";
import { OPS, previewProject, sqlTable } from "../../../support/preview-project.ts";

const project = previewProject();
const ID = `${OPS}/S.T`;
const SAMPLE = `selvedge/samples/${ID}`;
const shelf = join(project.home, "replaced-samples");
const file = join(project.home, "upload");

const text = (path: string) => readFileSync(join(project.root, path), "utf8");
const rows = async () => (await project.preview({ kind: "relation", relationId: ID })).rows.map(([cell]) => cell);
const declare = (type: string) => project.write({ [`${ID}.sql`]: sqlTable("S.T", { schema: { V: type } }) });

async function add(fileName: string, content: string, answers: SampleAnswer[] = [], relationId = ID) {
  writeFileSync(file, content);
  return addSample(await project.previewer.startRun(await project.load()), { relationId, fileName, answers, file });
}

beforeEach(() => {
  rmSync(shelf, { recursive: true, force: true });
  declare("int");
  project.write({ [`${SAMPLE}.csv`]: "V\n1\n" });
});

test("a file that does not fit changes nothing", async () => {
  const outcome = await add("mine.csv", "V\nx\n").then(
    (addition) => addition.kind === "question" && addition.question.message,
    (error: Error) => error.message,
  );
  expect(outcome).toContain("mine.csv, line 2, column V");
  await expect(add("mine.exe", "V\n1\n")).rejects.toMatchObject({ code: "unknown-sample-format" });
  await expect(add("mine.csv", "V\n1\n", [], "External/../../x")).rejects.toMatchObject({ code: "unknown-relation" });
  expect(text(`${SAMPLE}.csv`)).toBe("V\n1\n");
});

test("a file replaces the sample, and the old one is kept", async () => {
  expect(await add("a.csv", "V\n2\n")).toEqual({ kind: "added", path: `${SAMPLE}.csv` });
  expect(await add("b.JSONL", '{"V": 3}')).toEqual({ kind: "added", path: `${SAMPLE}.jsonl` });
  expect(await rows()).toEqual(["3"]);
  expect(readdirSync(join(project.root, "selvedge"))).toEqual(["samples"]);
  expect(existsSync(join(project.root, `${SAMPLE}.csv`))).toBe(false);
  const kept = readdirSync(shelf).map((folder) => readFileSync(join(shelf, folder, "S.T.csv"), "utf8"));
  expect(kept.toSorted()).toEqual(["V\n1\n", "V\n2\n"]);
});

test("answers come and go with their file, which is read only once", async () => {
  declare("date");
  const asked = await add("a.csv", "V\n01/02/2024\n");
  const choices = asked.kind === "question" ? asked.question.choices : [];
  const dayFirst = choices.map(({ answer }) => answer).filter(({ value }) => value === "day-first");
  expect(await add("a.csv", "V\n01/02/2024\n", dayFirst.slice(0, 1))).toMatchObject({ kind: "added" });
  const entries = () => readdirSync(join(project.cacheFolder, "tables"));
  const adopted = entries();
  expect(await rows()).toEqual(["2024-02-01"]);
  expect(entries()).toEqual(adopted);

  expect(await add("b.csv", "V\n03/04/2024\n")).toMatchObject({ kind: "question" });
  await add("c.csv", "V\n2024-05-06\n");
  expect(text("selvedge/settings.yml")).not.toContain("day-first");
});

test("several files are placed all or none", async () => {
  project.write({ [`${SAMPLE}2.csv`]: "V\n2\n" });
  chmodSync(join(project.root, `${SAMPLE}2.csv`), 0o444);
  writeFileSync(file, "V\n9\n");
  const samples = [SAMPLE, `${SAMPLE}2`].map((samplePath) => ({ samplePath, extension: ".csv", file }));
  await expect(placeSamples(project, samples)).rejects.toMatchObject({ code: "read-only" });
  expect(text(`${SAMPLE}.csv`)).toBe("V\n1\n");
  expect(readdirSync(join(project.root, "selvedge/samples", OPS))).toEqual(["S.T.csv", "S.T2.csv"]);

  chmodSync(join(project.root, `${SAMPLE}2.csv`), 0o644);
  const unsettled = [{ key: "no_such_key", column: null, value: "x" }];
  const late = samples.map((sample, index) => ({ ...sample, extension: ".tsv", answers: index ? unsettled : [] }));
  await expect(placeSamples(project, late)).rejects.toMatchObject({ code: "invalid-answer" });
  expect(readdirSync(join(project.root, "selvedge/samples", OPS))).toEqual(["S.T.csv", "S.T2.csv"]);

  expect(await placeSamples(project, samples)).toEqual([`${SAMPLE}.csv`, `${SAMPLE}2.csv`]);
  expect([text(`${SAMPLE}.csv`), text(`${SAMPLE}2.csv`)]).toEqual(["V\n9\n", "V\n9\n"]);
});
