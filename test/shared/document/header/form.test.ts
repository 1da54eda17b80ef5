import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { HeaderFields } from "../../../../shared/document/header-fields.ts";
import { FIELDS } from "../../../../shared/document/header/field-values.ts";
import { editHeaderField, readHeaderFields } from "../../../../shared/document/header/form.ts";
import type { Language } from "../../../../shared/document/kinds.ts";
import { applyEdits } from "../../../../shared/text.ts";
import { awkwardFields } from "../../../support/awkward-fields.ts";

function edited<F extends keyof HeaderFields>(
  text: string,
  field: F,
  value: HeaderFields[F],
  language: Language = "tsql",
) {
  return applyEdits(text, [editHeaderField(text, language, field, value)]);
}

const prose = (text: string) => ({ kind: "prose", text }) as const;
const listed = (...names: string[]) => ({ kind: "listed", names }) as const;
const notes = (...texts: string[]) => texts.map((text) => ({ date: "2026-01-02", text }));
const sql = (keys: string) => `/*\nAssumption ID: A.B\n\n${keys}\n*/\nselect 1`;

describe("what a reviewer sees", () => {
  test.each([
    ["It's plain, 100%.", "It's plain, 100%."],
    ["Costs $5", "Costs $$5"],
    ["yes", '"yes"'],
    ["Rule: none", '"Rule: none"'],
    ['"Quoted" C:\\temp', `'"Quoted" C:\\temp'`],
    ["One\n\nTwo", "|\n  One\n\n  Two"],
    ["Ends */ here", '"Ends *\\/ here"'],
    ["Typing ", '"Typing "'],
  ])("%j", (text, written) => {
    expect(edited(sql("Description: Old"), "description", prose(text))).toBe(sql(`Description: ${written}`));
  });

  test("a comment stays with its key through every style", () => {
    const start = sql("Description: Old  # why\n# about notes\nNotes: n");
    const block = edited(start, "description", prose("a\nb"));
    expect(block).toBe(sql("Description: |  # why\n  a\n  b\n# about notes\nNotes: n"));
    expect(edited(block, "description", prose("Old"))).toBe(start);
  });

  test("new keys take their usual place, and clearing them restores the file", () => {
    const start = sql("Description: D\n\nRevision notes:\n  - 2026-01-02 a");
    const full = edited(edited(start, "notes", "N"), "dependencies", listed("S.T"));
    expect(full).toBe(sql("Description: D\n\nDependencies:\n  - S.T\n\nNotes: N\n\nRevision notes:\n  - 2026-01-02 a"));
    expect(edited(edited(full, "notes", " "), "dependencies", { kind: "inferred" })).toBe(start);
  });

  test("other revision notes keep their bytes", () => {
    const [a, b] = ["\n- '2026-01-02 a' # first", "\n- >-\n   2026-01-02\n   b"];
    const start = sql(`Revision notes:${a}${b}`);
    const added = "\n- 2026-01-02 new";
    expect(edited(start, "revisionNotes", notes("new", "a", "b", "new"))).toBe(
      sql(`Revision notes:${added}${a}${b}${added}`),
    );
    expect(edited(start, "revisionNotes", notes("b"))).toBe(sql(`Revision notes:${b}`));
    expect(edited(start, "revisionNotes", notes("new", "b"))).toBe(sql(`Revision notes:${added} # first${b}`));
  });

  test("a list in brackets stays in brackets", () => {
    const start = sql("Dependencies: ['S.A', S.B] # c");
    expect(edited(start, "dependencies", listed("S.A", "S.B", "S.C"))).toBe(sql("Dependencies: ['S.A', S.B, S.C] # c"));
    expect(edited(start, "dependencies", listed("S.B"))).toBe(sql("Dependencies: [S.B] # c"));
    expect(edited(start, "dependencies", { kind: "none" })).toBe(sql("Dependencies: [] # c"));
  });

  test("a docstring keeps its indentation, line ends and byte order mark", () => {
    const start = '\uFEFF"""Test ID: A.B\r\n    Description: D\r\n    """\r\n';
    expect(edited(start, "notes", "C:\\x\nb", "python")).toBe(
      '\uFEFF"""Test ID: A.B\r\n    Description: D\r\n    Notes: |\r\n      C:\\\\x\r\n      b\r\n    """\r\n',
    );
  });
});

describe("reading", () => {
  test("absent and null keys", () => {
    expect(readHeaderFields(sql("Notes:\nDependencies:"), "tsql")).toEqual({
      description: prose(""),
      dependencies: { kind: "none" },
      notes: "",
      revisionNotes: [],
    });
  });

  test.each([
    "Description: 42",
    "Description: costs $5",
    "Notes: [a]",
    "Dependencies: S.T",
    "Revision notes:\n- undated",
    "A: b: c",
  ])("the form cannot show %j", (keys) => {
    expect(readHeaderFields(sql(keys), "tsql")).toBeNull();
  });
});

describe("refusals", () => {
  test.each<[keyof HeaderFields, HeaderFields[keyof HeaderFields], RegExp]>([
    ["description", prose(" \n"), /Description is empty/],
    ["description", prose("Tbd"), /Description is the placeholder/],
    ["description", prose("é".repeat(2001)), /Description is 4002 bytes/],
    ["description", { kind: "reference", target: "Nothing" }, /Description cannot refer/],
    ["notes", "\ud83d", /Notes holds half/],
    ["dependencies", listed("S.T", "S . T"), /S.T twice/],
    ["dependencies", listed("A.B"), /own name/],
    ["dependencies", listed("T"), /Schema.Object/],
    ["revisionNotes", notes("a", " "), /Revision note 2 has a date and no text/],
    ["revisionNotes", [{ date: "2026-01-02 x", text: "a" }], /must open with a date/],
  ])("%s %#", (field, value, message) => {
    expect(() => edited(sql("Description: D"), field, value)).toThrow(message);
  });

  test("a Spark SQL Table must declare its dependencies", () => {
    const table = "/*\nTable ID: A.B\nDependencies: []\n*/";
    expect(() => edited(table, "dependencies", { kind: "inferred" }, "spark")).toThrow(/cannot be inferred/);
  });

  test("an edit that would change another key", () => {
    expect(() => edited(sql("Description: &d D\nNotes: *d"), "description", prose("E"))).toThrow(/Edit it as text/);
  });
});

const KEYS =
  "Table ID: A.B # id\n\n# kept\nDescription: >\n    Folded\n    text\n\nSchema:\n  Id: int\nNotes: n # note";
const indented = (margin: string) => KEYS.replaceAll("\n", `\n${margin}`);

describe.each<[Language, string]>([
  ["tsql", `/*\n${KEYS}\n*/`],
  ["tsql", `\uFEFF\n/*\n  ${indented("  ")}\n  */`.replaceAll("\n", "\r\n")],
  ["tsql", "/* View ID: A.B */"],
  ["tsql", "/*Notes: first\nTest ID: A.B\nDescription:\nDependencies: [S.A]\nRevision notes: ['2026-01-02 a']*/"],
  ["python", `"""\n${KEYS}\n"""`],
  ["python", `# top\nr"""${indented("    ")}\n    """`.replaceAll("\n", "\r\n")],
  ["python", `'''\n\t${indented("\t")}\n'''`],
  ["python", "r'''Test ID: A.B\nDescription: last'''"],
  ["python", '"""Test ID: A.B"""'],
  ["python", '"Test ID: A.B\\nDescription: D"'],
])("any text in %s %j", (language, header) => {
  const start = `${header}\nbody`;

  test("comes back unchanged, with comments and the body kept", async () => {
    await fc.assert(
      fc.property(fc.array(awkwardFields(["S.A", "S.B", "S.x, y"]), { minLength: 1, maxLength: 3 }), (rounds) => {
        let text = start;
        for (const fields of rounds) {
          for (const field of FIELDS) text = edited(text, field, fields[field], language);
          expect(readHeaderFields(text, language)).toEqual(fields);
        }
        for (const kept of ["# id", "# kept", "# top", "Id: int", "\nbody"])
          expect(text.includes(kept)).toBe(start.includes(kept));
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  test("is left alone when its value is unchanged", () => {
    const { notes: shown } = readHeaderFields(start, language)!;
    expect(edited(start, "notes", shown, language)).toBe(start);
  });
});

test("an unchanged folded Description keeps its folds", () => {
  const start = `/*\n${KEYS}\n*/`;
  expect(edited(start, "description", prose("Folded text"))).toBe(start);
});

test("a changed folded Description is folded again", () => {
  const line = "word ".repeat(15).trim();
  expect(edited(sql("Description: >\n    Old\n    text"), "description", prose(`${line} ${line} end`))).toBe(
    sql(`Description: >\n    ${line}\n    ${line} end`),
  );
});
