import { expect, test } from "vitest";
import { compileEditorText } from "../../../shared/expectation/compile.ts";
import { disagreements } from "../../oracle/differential/compare.ts";
import { IMPORTS, PYTHON, VIEWS } from "../../oracle/differential/vocabulary.ts";
import { CHECK_CASES, projectWith, type Files } from "../../support/check-project.ts";
import { sql, tsql } from "../../support/check-scenarios.ts";
import { describeWithWeaver } from "../../support/python.ts";

const BUILT = "Description: New.\nLineage: Made up.";

const header = (keys: string): Files => ({
  "Warehouse/Ops/assumptions/Parcel.Rule.sql": sql("Assumption ID: Parcel.Rule", `Description: Holds.\n${keys}`),
});
const object = (kind: string, keys: string, body?: string): Files => ({
  "Warehouse/Ops/Parcel.New.sql": sql(`${kind} ID: Parcel.New`, `${BUILT}\n${keys}`, body),
});
const python = (code: string): Files => ({
  "Lakehouse/Land/assumptions/Parcel__Rule.py": `"""\nAssumption ID: Parcel.Rule\nDescription: Holds.\n"""\n${code}\nclass Parcel__Rule(Assumption):\n    def read(self): pass\n`,
});
const wide = (columns: number, keys = ""): Files =>
  object("Table", `${keys}Schema:${Array.from({ length: columns }, (_, n) => `\n  c${n}: int`).join("")}`);
const conflict = (ours: string, theirs: string): string => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main`;
const COMPILED = compileEditorText("-- selvedge:passes-when rows:1..\nselect 1 as a;", "tsql", null);
const BOMB = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}*a${n}]`).join("\n");

/** Each with its one problem, if it has one, as severity, code and line. */
const CASES: readonly (readonly [name: string, files: Files, ...problems: string[]])[] = [
  ["a conflict in the header", header(conflict("Notes: A.", "Notes: B.")), "error merge-conflict 4"],
  ["a conflict of two queries", tsql(conflict("select 1 from A.B;", "select 1 from A.C;")), "error merge-conflict 5"],
  ["a conflict within a query", tsql(`select 1\n${conflict("as a", "as b")}`), "warning merge-conflict 6"],
  ["a conflict in Python", python(conflict("a = 1", "a = 2")), "error merge-conflict 5"],
  ["a rule drawn in a comment", tsql("/*\n=======\n*/ select 1")],
  ["a compiled expectation", tsql(COMPILED)],
  ["an expectation edited by hand", tsql(COMPILED.replace("rows:1..", "rows:2..")), "warning expectation-edited 5"],
  ["an alias bomb", header(`a0: &a0 x\n${BOMB}`), "error yaml-too-large 10"],
  ["YAML nested past the limit", header(`Notes: ${"[".repeat(5000)}${"]".repeat(5000)}`), "error yaml-too-deep 4"],
  ["the widest Table", wide(1021)],
  ["one column more", wide(1022), "error too-many-columns 5"],
  ["the widest Table with a key and an Identity", wide(1019, "Primary key: c0\nIdentity: Id\n")],
  ["one column more than that", wide(1020, "Primary key: c0\nIdentity: Id\n"), "error too-many-columns 7"],
  ["the deepest parentheses", tsql(`select ${"(".repeat(100)}1${")".repeat(100)}`)],
  ["one pair more", tsql(`select ${"(".repeat(101)}1${")".repeat(101)}`), "error sql-too-deep 5"],
  ["a long chain of operators", tsql(`select ${"a + ".repeat(100)}a`), "error sql-too-deep 5"],
  ["an oversized three-part name", tsql(`select 1 from a.b.${"c".repeat(997)}`), "error value-too-long 5"],
  ["a line of Python that breaks off", python("a = 1 +\n2"), "error python-syntax 5"],
  ["brackets as deep as Python takes", python(`a = ${"[".repeat(200)}${"]".repeat(200)}`)],
  ["brackets one deeper", python(`a = ${"[".repeat(201)}${"]".repeat(201)}`), "error python-syntax 5"],
  [
    "a Windows path in a docstring",
    { "Lakehouse/Land/assumptions/Parcel__Rule.py": '"""\nNotes: C:\\Users\n"""\n' },
    "error python-syntax 2",
  ],
  ["a wildcard that ends the header", header("Notes: Reads raw/*/a.csv"), "warning header-ends-early 4"],
  [
    "a key with no space, which YAML minds only on the next line",
    header("Notes:A.\nDependencies: []"),
    "error yaml-syntax 4",
  ],
  ["an __init__.py among Tables", { "Lakehouse/Land/Tables/__init__.py": "" }, "error stray-file 1"],
  ["an __init__.py among Assumptions", { "Lakehouse/Land/assumptions/__init__.py": "" }, "error stray-file 1"],
  ["a Windows path in Python", python('a = "C:\\Users"'), "error python-syntax 5"],
];

test.each(CASES)("%s", (_name, files, ...problems) => {
  expect(projectWith(files).problems.map(({ severity, code, line }) => `${severity} ${code} ${line}`)).toEqual(
    problems,
  );
});

test("an incompatible key is explained", () => {
  expect(projectWith(header("Primary key: Id")).problems[0]?.message).toMatch(/violating rows.*no key/);
});

describeWithWeaver("documents against Weaver", () => {
  test("agrees on the cases, and on each sample of Python and of a View", async () => {
    const overlays = [
      ...CASES.map(([, files]) => files),
      ...[...PYTHON, ...IMPORTS].map(python),
      ...VIEWS.map((body) => object("View", "", body)),
    ];
    const found = await disagreements(
      overlays.map((overlay) => ({ overlay, files: { ...CHECK_CASES.base, ...overlay } })),
    );
    expect(found.map(({ trial, ...answers }) => ({ ...trial.overlay, ...answers }))).toEqual([]);
  });
});
