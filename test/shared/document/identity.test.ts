import { expect, test } from "vitest";
import { isLogicalName, twoPartName } from "../../../shared/document/identity.ts";

test.each([" ", "\x1c", "\x85", "\xa0"])("%j is a blank to Python, and so no part of a name", (blank) => {
  expect(isLogicalName(`Rule${blank}`)).toBe(false);
  expect(twoPartName(`Parcel${blank}.${blank}Rule`)).toBe("Parcel.Rule");
});

test("a byte order mark is a blank to JavaScript alone", () => {
  expect(isLogicalName("Rule\uFEFF")).toBe(true);
  expect(twoPartName("Parcel.Rule\uFEFF")).toBe("Parcel.Rule\uFEFF");
});
