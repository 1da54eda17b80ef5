import { execFileSync } from "node:child_process";
import { chmodSync, linkSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { commandLineIn } from "../../support/command-line.ts";
import { ASSUMPTIONS, assumptionText, projectOnDisk, RULE, writeFiles } from "../../support/project-on-disk.ts";
import { describeWithWeaver, weaverCheck } from "../../support/python.ts";

interface Case {
  readonly name: string;
  readonly spoil: (root: string) => void;
  /** What the one problem has, or null for none. */
  readonly problem: { readonly severity?: string; readonly [field: string]: unknown } | null;
  /** Why Weaver is not asked. */
  readonly weaver?: "crashes" | "never ends";
}

const TEXT = assumptionText("Parcel.HasTown");
const PYTHON_RULE = "Lakehouse/Landing/assumptions/Parcel__Rule.py";
const says = (words: string) => expect.stringContaining(words);
const file = (path: string, content: string | Uint8Array) => (root: string) => writeFiles(root, { [path]: content });
const nested = (open: string, close: string, depth: number) => `${open.repeat(depth)}1${close.repeat(depth)}`;
const ofSize = (bytes: number) => TEXT.replace("select", `${"-".repeat(bytes - TEXT.length - 1)}\nselect`);
const withKey = (yaml: string) => TEXT.replace("*/", () => `${yaml}\n*/`);
const python = (expression: string) =>
  `"""\nAssumption ID: Parcel.Rule\nDescription: A rule.\n"""\nfrom weaver import Assumption\n\nclass Parcel__Rule(Assumption):\n    def read(self):\n        return ${expression}\n`;

const ALIAS_BOMB = Array.from({ length: 30 }, (_, level) => {
  return `  - &a${level} [${level === 0 ? "x" : `*a${level - 1}, `.repeat(9)}]`;
}).join("\n");

const links = (targets: Record<string, string>) => (root: string) => {
  for (const [path, target] of Object.entries(targets)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    rmSync(join(root, path), { force: true });
    symlinkSync(target, join(root, path));
  }
};

const pipe = (path: string) => (root: string) => void execFileSync("mkfifo", [join(root, path)]);
const latin1Name = (path: string) => (root: string) =>
  writeFileSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]), TEXT);

const UTF16 = { code: "file-not-utf8", message: says("UTF-16") };
const CONTENT: Case[] = [
  {
    name: "a Latin-1 byte after a real U+FFFD",
    spoil: file(RULE, Buffer.concat([Buffer.from(`${TEXT}-- \uFFFD caf`), Buffer.from([0xe9, 0x0a])])),
    problem: { code: "file-not-utf8", line: 8, column: 9, message: says("0xE9") },
  },
  { name: "a real U+FFFD", spoil: file(RULE, TEXT.replace("A rule", "A \uFFFD")), problem: null },
  { name: "UTF-16 with a mark", spoil: file(RULE, Buffer.from(`\uFEFF${TEXT}`, "utf16le")), problem: UTF16 },
  { name: "UTF-16 without a mark", spoil: file(RULE, Buffer.from(TEXT, "utf16le")), problem: UTF16 },
  { name: "big-endian UTF-16", spoil: file(RULE, Buffer.from(TEXT, "utf16le").swap16()), problem: UTF16 },
  {
    name: "a binary document",
    spoil: file(RULE, Buffer.from("89504e470000", "hex")),
    problem: { message: says("binary") },
  },
  { name: "a binary file that is never parsed", spoil: file("notes.sql", Buffer.from([0xff, 0])), problem: null },
  {
    name: "a file over 2 MB",
    spoil: file(RULE, ofSize(2 ** 21 + 1)),
    problem: { severity: "warning", message: says("2 MB") },
  },
  {
    name: "a file of exactly 2 MB",
    spoil: file(RULE, ofSize(2 ** 21)),
    problem: null,
  },
  {
    name: "a merge conflict in the header",
    spoil: file(RULE, withKey("<<<<<<< HEAD\nNotes: A.\n=======\nNotes: B.\n>>>>>>> theirs")),
    problem: { line: 5, message: says("conflict") },
  },
  {
    name: "an alias bomb",
    spoil: file(RULE, withKey(`Revision notes:\n${ALIAS_BOMB}`)),
    problem: {},
    weaver: "never ends",
  },
  {
    name: "SQL nested 5,000 deep",
    spoil: file(RULE, assumptionText("Parcel.HasTown", `select ${nested("(", ")", 5000)} as One;`)),
    problem: { line: 7, code: "sql-too-deep" },
  },
  {
    name: "YAML nested 5,000 deep",
    spoil: file(RULE, withKey(`Notes: ${nested("[", "]", 5000)}`)),
    problem: { line: 5, message: says("200") },
    weaver: "crashes",
  },
  {
    name: "Python nested 5,000 deep",
    spoil: file(PYTHON_RULE, python(nested("(", ")", 5000))),
    problem: { line: 9, message: says("200") },
  },
];

const LOOP = { code: "symlink-loop" };
const UNREADABLE = { code: "file-unreadable" };
const DISK: Case[] = [
  { name: "a link to itself", spoil: links({ [RULE]: "Parcel.HasTown.sql" }), problem: LOOP },
  { name: "a link to its own folder", spoil: links({ "Warehouse/Ops/again": "." }), problem: LOOP },
  { name: "a link to the project", spoil: links({ "docs/again": ".." }), problem: LOOP },
  { name: "a link to above the project", spoil: links({ "docs/again": "../.." }), problem: LOOP },
  {
    name: "three folders linked in a ring",
    spoil: links({ "a/b": "../b", "b/c": "../c", "c/a": "../a" }),
    problem: LOOP,
  },
  { name: "a link to nothing", spoil: links({ "docs/gone": "nothing" }), problem: UNREADABLE },
  {
    name: "a broken document behind a link",
    spoil: (root) => {
      writeFiles(dirname(root), { "outside/Parcel.Other.sql": "select 1;" });
      links({ "Warehouse/Linked": "../../outside" })(root);
    },
    problem: { path: "Warehouse/Linked/Parcel.Other.sql", code: "header-missing" },
  },
  { name: "a pipe for a document", spoil: pipe(`${ASSUMPTIONS}/Parcel.Pipe.sql`), problem: UNREADABLE },
  { name: "a pipe that is never parsed", spoil: pipe("pipe"), problem: UNREADABLE },
  {
    name: "folders nested 250 deep",
    spoil: file(`docs/${"a/".repeat(250)}x.txt`, ""),
    problem: { severity: "warning", message: says("200") },
  },
];

/** Other systems refuse to make such names. */
const NAMES: Case[] = [
  { name: "a Latin-1 document name", spoil: latin1Name(`${ASSUMPTIONS}/Parcel.Café.sql`), problem: UNREADABLE },
  {
    name: "a Latin-1 name in an item",
    spoil: latin1Name("Warehouse/Ops/é.txt"),
    problem: UNREADABLE,
    weaver: "crashes",
  },
  { name: "a Latin-1 name outside the items", spoil: latin1Name("é.txt"), problem: null },
];

/** The superuser may read anything. */
const PERMISSIONS = [RULE, ASSUMPTIONS, "Lakehouse/Landing/lib/notes.txt"].map((path): Case => {
  const spoil = (root: string) => {
    chmodSync(join(root, path), 0);
    onTestFinished(() => chmodSync(join(root, path), 0o700));
  };
  return { name: `no permission for ${path}`, spoil, problem: { path, message: says("permission") } };
});

const IS_WINDOWS = process.platform === "win32";
const CASES = [
  ...CONTENT,
  ...(IS_WINDOWS ? [] : DISK),
  ...(process.platform === "linux" ? NAMES : []),
  ...(IS_WINDOWS || process.getuid?.() === 0 ? [] : PERMISSIONS),
];

function spoilt({ spoil }: Pick<Case, "spoil">): string {
  const root = projectOnDisk();
  spoil(root);
  return root;
}

const isAccepted = ({ problem }: Case) => problem === null || problem.severity === "warning";

test.each(CASES)("$name", (bad) => {
  const { status, stderr, json } = commandLineIn(spoilt(bad))("check", "--json");
  expect(json.problems).toMatchObject(bad.problem ? [bad.problem] : []);
  expect([status, stderr]).toEqual([isAccepted(bad) ? 0 : 1, ""]);
});

describeWithWeaver("Weaver's verdict is the same", () => {
  test.each(CASES.filter(({ weaver }) => weaver === undefined))("$name", async (bad) => {
    expect((await weaverCheck(spoilt(bad))).ok).toBe(isAccepted(bad));
  });
});

describe.skipIf(IS_WINDOWS)("links and limits", () => {
  test("two links to each other are one problem each, as neither leads anywhere", () => {
    const { json } = commandLineIn(spoilt({ spoil: links({ a: "b", b: "a" }) }))("check", "--json");
    expect(json.problems).toMatchObject([LOOP, LOOP]);
  });

  test("links that multiply without a loop are refused", () => {
    const pairs = Array.from({ length: 30 }, (_, n) => ["x", "y"].map((name) => [`d${n}/${name}`, `../d${n + 1}`]));
    const root = spoilt({ spoil: links(Object.fromEntries(pairs.flat())) });
    mkdirSync(join(root, "d30"));
    const { status, json } = commandLineIn(root)("check", "--json");
    expect([status, json.error]).toEqual([2, { code: "project-too-large", message: says("10,000 links") }]);
  });

  test("more than 100,000 documents are refused", () => {
    const root = projectOnDisk();
    for (let n = 0; n < 1000; n++) linkSync(join(root, RULE), join(root, ASSUMPTIONS, `Parcel.Rule${n}.sql`));
    for (let n = 0; n < 99; n++) symlinkSync("Ops", join(root, `Warehouse/Copy${n}`));
    const { status, json } = commandLineIn(root)("check", "--json");
    expect([status, json.error]).toEqual([2, { code: "project-too-large", message: says("100,000 documents") }]);
  });
});
