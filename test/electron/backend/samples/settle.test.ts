import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, test } from "vitest";
import { replaceAnswers, settleSample } from "../../../../electron/backend/samples/settle.ts";
import { answersFor, parseSettings } from "../../../../shared/preview/settings.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "selvedge-settle-")));
const file = join(root, "selvedge", "settings.yml");
const SAMPLE = "selvedge/samples/Warehouse/Ops/S.T";
const SHEET = { key: "sheet", column: null, value: "2024" };
const token = (value: string) => ({ key: "null_values", column: "Sent On", value });
const remembered = () => answersFor(parseSettings(readFileSync(file, "utf8"), undefined), SAMPLE.toLowerCase());

beforeEach(() => {
  rmSync(file, { force: true });
  mkdirSync(join(root, "selvedge"), { recursive: true });
});
afterAll(() => rmSync(root, { recursive: true }));

test("keeps comments, order and line ends", async () => {
  const before = "# Ours\r\ntime_limit_seconds: 5 # short\r\n\r\ndate_order: day-first\r\nas_of:\r\n";
  writeFileSync(file, before);
  await settleSample(root, SAMPLE, [SHEET, token("N/A"), token("NULL"), token("N/A")]);
  const added =
    "samples:\n  Warehouse/Ops/S.T:\n    sheet: 2024\n    columns:\n      Sent On:\n        null_values: [N/A, NULL]\n";
  expect(readFileSync(file, "utf8")).toBe(before + added.replaceAll("\n", "\r\n"));
});

test.each(["# Only a comment\n", "samples: # Only a comment\n", "---\n# Only a comment\n"])(
  "starts from %j",
  async (before) => {
    writeFileSync(file, before);
    await settleSample(root, SAMPLE, [SHEET]);
    expect([remembered(), readFileSync(file, "utf8")]).toEqual([[SHEET], expect.stringContaining("# Only a comment")]);
  },
);

test("answers given at once are all kept, exactly", async () => {
  const answers = ["", "~", "007", "#N/A", "a: b", "-", "x\ny", "'\"", "[", "*a", "null", ".nan"].map(token);
  await Promise.all(answers.map((answer) => settleSample(root, SAMPLE, [answer])));
  expect(remembered()).toEqual(answers);
});

test("a new file's answers replace the old one's, and none make no file", async () => {
  await replaceAnswers(root, SAMPLE, []);
  expect(existsSync(file)).toBe(false);
  await settleSample(root, SAMPLE, [SHEET]);
  await replaceAnswers(root, SAMPLE, [token("-")]);
  expect(remembered()).toEqual([token("-")]);
});

test.each([
  ["a: [", SHEET, "not valid YAML"],
  ["samples: 5", SHEET, "samples must hold lines"],
  ["", { key: "program", column: null, value: "x" }, "not something that can be settled"],
  ["", { key: "decimal_mark", column: "V", value: "dot" }, "S.T.columns.V.decimal_mark must be point or comma"],
  ["", { ...SHEET, column: "V" }, "holds for a whole file"],
])("leaves %j alone when given %j", async (before, answer, message) => {
  writeFileSync(file, before);
  await expect(settleSample(root, SAMPLE, [answer])).rejects.toThrow(message);
  expect(readFileSync(file, "utf8")).toBe(before);
});

test("a misspelled key is reported", () => {
  expect(parseSettings("samples: {A/B: {shet: x}}", undefined).unknownKeys).toEqual(["samples.A/B.shet"]);
});
