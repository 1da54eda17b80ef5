import { describe, expect, test } from "vitest";
import { readHeader, readYaml } from "../../../../shared/document/header/read.ts";
import { keyName, valueOf, type YamlPath } from "../../../../shared/document/header/yaml-value.ts";
import type { Language } from "../../../../shared/document/kinds.ts";

function header(text: string, language: Language = "tsql") {
  const result = readHeader(text, language);
  if (!result.ok) throw new Error(result.message);
  return result;
}

function failure(text: string, language: Language = "tsql") {
  const result = readHeader(text, language);
  if (result.ok) throw new Error("The header was read.");
  return { ...result, at: text.slice(result.span.from, result.span.to) };
}

describe("values", () => {
  test.each<[string, object]>([
    ["yes", { kind: "boolean", value: true }],
    ["OFF", { kind: "boolean", value: false }],
    ["y", { text: "y" }],
    ["1e3", { text: "1e3" }],
    ["0o17", { text: "0o17" }],
    ["017", { kind: "integer", value: 15 }],
    ["1_000", { kind: "integer", value: 1000 }],
    ["12:30", { kind: "integer", value: 750 }],
    ["-1.5", { kind: "float", value: -1.5 }],
    ["2026-01-02", { kind: "date" }],
    ["", { kind: "null" }],
    ["'42'", { text: "42" }],
    ["!!str 42", { text: "42" }],
    ["kept # lost", { text: "kept" }],
    ['"a\tb" # \t', { text: "a\tb" }],
    ['"one\ntwo"#note', { text: "one two" }],
    ["[\na,\n]", { items: [{ text: "a" }] }],
    ["|\n  a\n  b", { text: "a\nb" }],
    ["|\n  a\nB: 1", { text: "a\n" }],
  ])("%j", (source, expected) => {
    expect(valueOf(header(`/*\nA: ${source}\n*/`).mapping, "A")).toMatchObject(expected);
  });

  test("keys keep their order and their types, with merged keys first", () => {
    const { entries } = header("/*\nZ: &m {k: 1}\n2: x\nno: x\n<<: *m\n*/").mapping;
    expect(entries.map(({ key }) => `${key.kind} ${keyName(key)}`)).toEqual([
      "text k",
      "text Z",
      "integer 2",
      "boolean no",
    ]);
  });
});

describe("failures", () => {
  test.each([
    ["A: 1\nA: 2", "yaml-duplicate-key", "A"],
    ["1: a\ntrue: b", "yaml-duplicate-key", "true"],
    ["M: &m {k: 1}\n<<: *m\nk: 2", "yaml-duplicate-key", "k"],
    ["A:\tb", "yaml-tab", "\t"],
    ["A: b\tc", "yaml-tab", "\t"],
    ["A: b\x07", "yaml-character", "\x07"],
    ["A: b: c", "yaml-syntax", ":"],
    ["A: [why?]", "yaml-syntax", "why?"],
    ["A: =", "yaml-value", "="],
    ["A: 2026-02-31", "yaml-value", "2026-02-31"],
    ["A: *bold", "yaml-alias", "*bold"],
    ["A: &a [*a]", "yaml-alias", "*a"],
    ["A: !important thing", "yaml-tag", "!important"],
    ["[a]: b", "yaml-key", "[a]"],
  ])("%j", (yaml, code, at) => {
    const text = `\uFEFF/*\r\n${yaml}\r\n*/\r\nselect 1`;
    expect(failure(text)).toMatchObject({ code, at, bodyOffset: text.indexOf("select") });
  });

  test.each<[string, Language, string]>([
    ["-- first\n/* A: b */", "tsql", "header-missing"],
    ["/* A: b", "dax", "header-unclosed"],
    ['import x\n"""A: b"""', "python", "header-missing"],
    ['f"""A: b"""', "python", "header-missing"],
    ['"""A: b""".strip()', "python", "header-missing"],
    ['"""A: b\\"""', "python", "header-unclosed"],
    ['"""A: C:\\Users"""', "python", "python-syntax"],
  ])("%j has no header", (text, language, code) => {
    expect(failure(text, language)).toMatchObject({ code, bodyOffset: null });
  });

  test("limits", () => {
    const levels = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(failure(`/*\nk0: &a0 x\n${levels.join("\n")}\n*/`).code).toBe("yaml-too-large");
    expect(failure(`/*\nA: ${"[".repeat(5000)}\n*/`).code).toBe("yaml-too-deep");
  });
});

test.each([
  ['#!/bin/python\n\n"""\nA: b\n"""', "b"],
  ["'''A: caf\\xe9 \\101\\d'''", "café A\\d"],
  ['r"""A: \\n"""', "\\n"],
  ['"""A: one\\\n two"""', "one two"],
  ['"""B: 1\n\tA:\tb\n\t"""', "b"],
  ['("B: 1\\n"  # joined\n "A: b")', "b"],
])("the docstring %j", (text, value) => {
  expect(valueOf(header(`${text}\nimport x`, "python").mapping, "A")).toMatchObject({ text: value });
});

test("spans are the file's, whatever was evaluated or removed", () => {
  const text = '\uFEFF"""A: \\u00e9t\\u00e9\r\n    L:\r\n      - x\r\n      - "y"\r\n    E:\r\n    """\r\nimport x';
  const read = header(text, "python");
  const at = (path: YamlPath, part: "key" | "value") =>
    text.slice(read.spanOf(path, part).from, read.spanOf(path, part).to);
  expect([at(["A"], "value"), at(["L"], "key"), at(["L", 1], "value"), at(["E"], "value")]).toEqual([
    "\\u00e9t\\u00e9",
    "L",
    '"y"',
    "E",
  ]);
  expect(text.slice(read.bodyOffset)).toBe("import x");
});

test("a YAML file is one mapping", () => {
  expect(readYaml("\uFEFF---\r\nSchema ID: Sales\r\n")).toMatchObject({
    mapping: { entries: [{ value: { text: "Sales" } }] },
  });
  expect(readYaml("# nothing\n")).toMatchObject({ code: "yaml-empty" });
  expect(readYaml("- a\n")).toMatchObject({ code: "yaml-not-mapping" });
  expect(readYaml("a: 1\n---\nb: 2\n")).toMatchObject({ code: "yaml-syntax" });
});
