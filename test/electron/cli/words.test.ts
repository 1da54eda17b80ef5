import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { loadProject } from "../../../electron/backend/project/load-project.ts";
import { answerText, parseAnswer } from "../../../electron/cli/answers.ts";
import { findTable } from "../../../electron/cli/find-table.ts";
import { commandText } from "../../../electron/cli/output/command-text.ts";
import { projectOnDisk, tableText } from "../../support/project-on-disk.ts";

test.each([
  { key: "date_order", column: null, value: "day-first" },
  { key: "null_values", column: "Ratio a:b=c", value: "" },
  { key: "null_values", column: null, value: "x:sheet=1" },
])("the answer %j is read as it is written", (answer) => {
  expect(parseAnswer(answerText(answer))).toEqual(answer);
});

test.each([
  ["order=day-first", /The keys are/],
  ["date_order=sideways", /must be day-first or/],
  ["Town:encoding=utf-8", /holds for a whole file/],
])("the answer %s is refused", (text, message) => {
  expect(() => parseAnswer(text)).toThrow(message);
});

test("a table is named by its name, id or file, and never by a guess", async () => {
  const root = projectOnDisk({
    "Warehouse/Ops/Parcel.Depot.sql": tableText("Parcel.Depot"),
    "Warehouse/Sales/Parcel.Parcel.sql": tableText("Parcel.Parcel"),
  });
  const scope = { project: await loadProject(root), places: { root } };
  const names = ["parcel.depot", "Warehouse/Sales/Parcel.Parcel", "Warehouse/Ops/Parcel.Parcel.sql", "Far.dbo.Away"];
  expect(names.map((name) => findTable(scope, name).id)).toEqual([
    "Warehouse/Ops/Parcel.Depot",
    "Warehouse/Sales/Parcel.Parcel",
    "Warehouse/Ops/Parcel.Parcel",
    "External/Far.dbo.Away",
  ]);
  expect(() => findTable(scope, "Parcel.Parcel")).toThrow(/could be any of these.*Ops.*Sales/s);
  expect(() => findTable(scope, "Parcel.Gone")).toThrow(/has no table Parcel.Gone. It has:/);
});

test.skipIf(process.platform === "win32")("a printed command gives a shell its words unchanged", () => {
  const words = ["Booked on:x=1", "it's", "$(echo no)", "`echo no`;*", ""];
  const script = `selvedge() { printf '%s\\n' "$@"; }; ${commandText(words)}`;
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(`${words.join("\n")}\n`);
});
