import { expect, test } from "vitest";
import { renameDocument } from "../../../shared/document/rename.ts";

test("only the ID of a SQL file changes", () => {
  const file = (id: string) => `\uFEFF/*\r\nAssumption ID:   ${id} # A.B\r\nDescription: A.B\r\n*/\r\nselect 'A.B'`;
  expect(renameDocument(file("A.B"), "tsql", "A.B", "C.D")).toBe(file("C.D"));
  expect(renameDocument(file("A.B"), "tsql", "A.B", "1.5")).toBe(file('"1.5"'));
});

test("a class is renamed where it is used, and not in strings, comments, attributes or imports", () => {
  const file = (id: string, name: string) => `"""Assumption ID: ${id}"""
from Tables.A__B import (A__B as Source)  # A__B
class ${name}(Assumption):
    def read(self):
        print("A__B", f"{${name}.LIMIT} {{A__B}} A__B", other.A__B, A__B2)
        return super(${name}, self).read()
`;
  expect(renameDocument(file("A.B", "A__B"), "python", "A.B", "C.D")).toBe(file("C.D", "C__D"));
});

test("a Table of the same name keeps its uses", () => {
  const file = (id: string, name: string) =>
    `"""Assumption ID: ${id}"""\nfrom Tables.A__B import A__B\nclass ${name}(Assumption):\n  x = A__B`;
  expect(renameDocument(file("A.B", "A__B"), "python", "A.B", "C.D")).toBe(file("C.D", "C__D"));
  expect(() => renameDocument(file("C.D", "C__D"), "python", "C.D", "A.B")).toThrow(/would hide/);
});

test("a header that cannot be read is refused", () => {
  expect(() => renameDocument("select 1", "tsql", "A.B", "C.D")).toThrow(/put right as text/);
  expect(() => renameDocument("/* Notes: n */", "tsql", "A.B", "C.D")).toThrow(/no ID/);
});
