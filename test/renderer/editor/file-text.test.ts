import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyEditorEdits, smallestEdit, toEditorOffset, toEditorText } from "../../../renderer/editor/file-text.ts";
import { applyEdits } from "../../../shared/text.ts";

const pieces = (...choices: string[]) =>
  fc.array(fc.constantFrom(...choices), { maxLength: 12 }).map((all) => all.join(""));
const files = fc.tuple(fc.constantFrom("", "\uFEFF"), pieces("a", "é", "\n", "\r\n")).map((parts) => parts.join(""));

test("an edit keeps the mark and every line end that it does not touch", () => {
  const file = "\uFEFFone\r\ntwo\nthree\r\n";
  expect(applyEditorEdits(file, [{ from: 8, to: 13, insert: "3\n4" }])).toBe("\uFEFFone\r\ntwo\n3\r\n4\r\n");
  expect(applyEditorEdits(file, [{ from: 3, to: 4, insert: "" }])).toBe("\uFEFFonetwo\nthree\r\n");
  expect(applyEditorEdits(file, [{ from: 0, to: 0, insert: "x" }])).toBe("\uFEFFxone\r\ntwo\nthree\r\n");
});

test("the file and the editor agree after any edit", async () => {
  const property = fc.property(files, fc.nat(), fc.nat(), pieces("b", "\n"), (file, a, b, insert) => {
    const shown = toEditorText(file);
    const [from = 0, to = 0] = [a, b].map((n) => n % (shown.length + 1)).sort((x, y) => x - y);
    const edit = { from, to, insert };
    expect(toEditorText(applyEditorEdits(file, [edit]))).toBe(applyEdits(shown, [edit]));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a file's offset lands on the same character in the editor", () => {
  const file = "\uFEFFa\r\nb\r\nc";
  expect(toEditorText(file)[toEditorOffset(file, file.indexOf("c"))]).toBe("c");
});

test("the smallest edit gives the new text and spares the common ends", async () => {
  expect(smallestEdit("a cat sat", "a dog sat")).toEqual({ from: 2, to: 5, insert: "dog" });
  const property = fc.property(pieces("a", "b"), pieces("a", "b"), (before, after) => {
    expect(applyEdits(before, [smallestEdit(before, after)])).toBe(after);
  });
  await fc.assert(property, { seed: 1 });
});
