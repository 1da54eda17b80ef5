import { expect, test } from "vitest";
import {
  isPlaceholder,
  parseProse,
  parseReference,
  strip,
  utf8Length,
} from "../../../../shared/document/header/prose.ts";
import { revisionDate, revisionNoteFaults } from "../../../../shared/document/header/revision-notes.ts";

test.each([
  ["costs $$5", { kind: "prose", text: "costs $5" }],
  ["$$$$", { kind: "prose", text: "$$" }],
  [" $A.B[c]\n", { kind: "reference", target: "A.B[c]" }],
  ["costs $5", null],
  ["$$$A.B", null],
])("the value %j", (value, expected) => {
  expect(parseProse(value)).toEqual(expected);
});

test.each([
  ["A.B[ c ]", { itemId: null, area: null, name: "A.B", column: "c" }],
  ["Files/A.B", { itemId: null, area: "Files", name: "A.B", column: null }],
  ["Lakehouse/L/Tables/A.B", { itemId: "Lakehouse/L", area: "Tables", name: "A.B", column: null }],
  ["Tables/A.B", null],
  ["Warehouse/W/Tables/A.B", null],
  ["A .B", null],
  ["5", null],
])("the reference %j", (target, expected) => {
  expect(parseReference(target)).toEqual(expected);
});

test("text is trimmed and measured as Python does it", () => {
  expect(strip("\x1c\x85 a\uFEFF")).toBe("a\uFEFF");
  expect(utf8Length("aé€😀")).toBe(10);
  expect([" N/A ", "todo: more"].map(isPlaceholder)).toEqual([true, false]);
});

test("each faulty revision note is reported", () => {
  const entries = ["2026-2-31 Fine", "2026-13-01 x", "01/02/2026 x", "2026-01-02 ", "2026-01-02: x"];
  expect(revisionNoteFaults(entries).map(({ index, code }) => `${index} ${code}`)).toEqual([
    "1 revision-note-date",
    "2 revision-note-shape",
    "3 revision-note-empty",
    "4 revision-note-date",
  ]);
});

test.each<[string[], string]>([
  [[], "2026-03-09"],
  [["2025/12/31"], "2026/03/09"],
  [["01.02.2025"], "09.03.2026"],
  [["01/02/2025", "12/31/2025"], "03/09/2026"],
  [["31-12-2025"], "09-03-2026"],
])("the date after %j", (dates, expected) => {
  const notes = dates.map((date) => ({ date, text: "x" }));
  expect(revisionDate(notes, { year: 2026, month: 3, day: 9 })).toBe(expected);
});
