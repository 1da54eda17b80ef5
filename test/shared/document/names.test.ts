import { expect, test } from "vitest";
import type { Language } from "../../../shared/document/kinds.ts";
import { fileNameOf, nameRefusal } from "../../../shared/document/names.ts";

test.each<[string, Language, string]>([
  ["Parcel.Has destination", "tsql", "Parcel.Has destination.sql"],
  ["Parcel_.Con", "spark", "Parcel_.Con.sql"],
  ["Con._Größe", "python", "Con___Größe.py"],
  ["2026.Rule", "dax", "2026.Rule.dax"],
])("%s in %s is %s", (name, language, fileName) => {
  expect(nameRefusal(name, language)).toBeNull();
  expect(fileNameOf(name, language)).toBe(fileName);
});

test.each<[string, Language, RegExp]>([
  ["Rule", "tsql", /one dot/],
  ["A.B.C", "tsql", /one dot/],
  ["A. B", "tsql", /blank/],
  ["A.B/C", "tsql", /separate names/],
  ["A.B__C", "spark", /__/],
  ["_.B", "tsql", /Weaver's own/],
  [`A.${"é".repeat(65)}`, "tsql", /128 bytes/],
  [`${"a".repeat(128)}.${"b".repeat(128)}`, "tsql", /255 bytes/],
  ["A.Why?", "dax", /Windows cannot/],
  ["nul.B", "tsql", /device/],
  ["COM¹.B", "tsql", /device/],
  ["A.B\nC", "tsql", /control character/],
  ["A.B C", "python", /cannot hold " "/],
  ["1A.B", "python", /cannot start with "1"/],
  ["A.ﬁle", "python", /as A__file/],
  ["A_.B", "python", /another schema/],
])("%j is refused in %s", (name, language, message) => {
  expect(nameRefusal(name, language)?.message).toMatch(message);
});
