import { expect, test } from "vitest";
import {
  afterSave,
  cleanBuffer,
  hasConflict,
  isDirty,
  withDisk,
  withText,
} from "../../../renderer/documents/buffer.ts";

const version = (text: string) => ({ text, hash: `#${text}` });
const clean = cleanBuffer("a.sql", version("old"));
const edited = withText(clean, "mine");

test("a clean buffer follows the disk, and goes with its file", () => {
  expect(withDisk(clean, version("new"))).toEqual(cleanBuffer("a.sql", version("new")));
  expect(withDisk(clean, null)).toBeNull();
});

test.each([version("theirs"), null])("an edit outlives a change on disk, as a conflict: %j", (disk) => {
  const buffer = withDisk(edited, disk)!;
  expect(buffer.text).toBe("mine");
  expect(hasConflict(buffer)).toBe(true);
  expect(hasConflict(withDisk(buffer, version("old"))!)).toBe(false);
});

test("the same change on both sides is no conflict", () => {
  expect(withDisk(edited, version("mine"))).toEqual(cleanBuffer("a.sql", version("mine")));
});

test("what is typed during a save stays unsaved, on the saved version", () => {
  const buffer = afterSave(withText(edited, "mine, and more"), version("mine"));
  expect([isDirty(buffer), hasConflict(buffer)]).toEqual([true, false]);
});
