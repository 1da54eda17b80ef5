import { expect, test } from "vitest";
import type { AssumptionBody } from "../../../shared/authoring/template.ts";
import type { HeaderFields } from "../../../shared/document/header-fields.ts";
import type { Language } from "../../../shared/document/kinds.ts";
import { writeAssumption } from "../../../shared/document/write.ts";

const FIELDS: HeaderFields = {
  description: { kind: "prose", text: "D" },
  dependencies: { kind: "inferred" },
  notes: "",
  revisionNotes: [],
};
const KEYS = "Assumption ID: A.B\n\nDescription: D";

function write(language: Language, body: Partial<AssumptionBody>, fields: Partial<HeaderFields> = {}) {
  return writeAssumption({
    language,
    name: "A.B",
    fields: { ...FIELDS, ...fields },
    body: { code: "select 1", imports: [], dependencies: null, ...body },
  });
}

test.each<[Language, string, string]>([
  ["tsql", "\uFEFF\nselect 1\n\n", "select 1"],
  ["dax", "EVALUATE T", "EVALUATE T"],
  ["spark", "select 1", "select 1;"],
  ["spark", "select 1; -- done", "select 1; -- done"],
  ["spark", "select 1 -- it's done;\n/* ; */", "select 1; -- it's done;\n/* ; */"],
  ["spark", "select '\\' -- ;', `--`", "select '\\' -- ;', `--`;"],
])("%s %j", (language, code, written) => {
  expect(write(language, { code })).toBe(`/*\n${KEYS}\n*/\n\n${written}\n`);
});

test("Python gets its imports and class, and its strings are not indented", () => {
  const code = 'rows = S__T(self).dataframe()\n\nreturn rows.where("""a\nb""")';
  expect(write("python", { code, imports: ["from Tables.S__T import S__T"] })).toBe(`"""
${KEYS}
"""

from Tables.S__T import S__T

from weaver import Assumption


class A__B(Assumption):
    def read(self):
        rows = S__T(self).dataframe()

        return rows.where("""a
b""")
`);
});

test("the file takes its body's line ends", () => {
  expect(write("tsql", { code: "select\r\n1" })).not.toMatch(/[^\r]\n/);
});

test("the body's dependencies replace inference, and never the author's choice", () => {
  expect(write("tsql", { dependencies: ["S.T"] })).toContain("\n\nDependencies:\n  - S.T\n*/");
  expect(write("tsql", { dependencies: [] })).toContain("Dependencies: []");
  expect(write("tsql", { dependencies: ["S.T"] }, { dependencies: { kind: "none" } })).toContain("Dependencies: []");
});

test("a field that Weaver would refuse is not written", () => {
  expect(() => write("tsql", {}, { description: { kind: "prose", text: "todo" } })).toThrow(/placeholder/);
});
