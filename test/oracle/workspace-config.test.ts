import { join } from "node:path";
import { expect, test } from "vitest";
import { formatConfig, parseConfig } from "../../shared/fabric/config-file.ts";
import { describeWithWeaver, runPython } from "../support/python.ts";

const SCRIPT = join(import.meta.dirname, "../support/fabric/weaver_configs.py");

const VALUES = [
  "",
  "~",
  "Dev",
  "' Dev '",
  "''",
  "no",
  "12",
  "1e3",
  "2026-01-01",
  "[]",
  "{}",
  "..",
  "'a:b'",
  "'a\\b'",
  "a*",
  "a/b",
  "a / b",
  "a/b/c",
  "Warehouse/Cat",
  "' Warehouse/Cat'",
  "'Warehouse/ Cat '",
  "Warehouse/",
  "warehouse/Cat",
  "Prod/Warehouse/Cat",
  "/Warehouse/Cat",
  "Warehouse/a/b",
  ...["Lakehouse/A", "Report/A", "Notebook/A", "Warehouse/A.B", "'Warehouse/ A'", "A", "1"].flatMap((id) => [
    `{${id}: X}`,
    `{X: ${id}}`,
  ]),
  ...["", "12", "' X '", "a/b", "{name: X}", "{name: 1}", "{}", "{name: X, other: 1}", "[X]"].map(
    (name) => `{Warehouse/A: ${name}}`,
  ),
  ...["1", "0", "true", "1.0", "'2'", "~"].map((count) => `{run: {spark_concurrency: ${count}}}`),
  "{run: }",
  "{run: 1}",
  "{run: {onelake_concurrency: 1}}",
  "{build: {onelake_concurrency: 1}}",
  "{' X': Warehouse/A}",
];
const KEYS = [
  "catalogue",
  "environment",
  "targets",
  "mirror",
  "execution",
  "data_sources",
  "catalogue_dashboard",
  "warehouses",
];
const TEXTS = [
  "",
  "- a",
  "catalogue: Warehouse/C",
  "workspace: [",
  "\uFEFFworkspace: Dev\r\n",
  "workspace: A\n---\nworkspace: B",
  ...VALUES.map((value) => `workspace: ${value}`),
  ...KEYS.flatMap((key) => VALUES.map((value) => `workspace: Dev\n${key}: ${value}\n`)),
];

const AWKWARD = [
  "no",
  "Y",
  "Null",
  "012",
  "1e3",
  "2026-01-01",
  "a #b",
  "it's",
  "- a",
  "&a",
  "!a",
  "{a}",
  "%a",
  "a  b",
  "~",
  "=",
  "Søren 倉庫 🚚",
  "a\u2028b",
  "a\x85b",
  "a\tb",
  "a\nb",
  "a\x7fb",
];

async function readByWeaver(texts: readonly string[]): Promise<unknown[]> {
  return JSON.parse(await runPython(SCRIPT, [], JSON.stringify(texts)));
}

describeWithWeaver("a workspace config", () => {
  test("is read, or refused, as Weaver does", async () => {
    const theirs = await readByWeaver(TEXTS);
    expect(TEXTS.map((text) => [text, parseConfig(text).config])).toEqual(TEXTS.map((text, at) => [text, theirs[at]]));
    expect(theirs.filter(Boolean).length).toBeGreaterThan(40);
  });

  test("is written so that Weaver reads the same names", async () => {
    const configs = AWKWARD.map((name) => ({
      workspace: name,
      catalogue: `Warehouse/${name}`,
      environment: name,
      targets: { [`Lakehouse/${name}`]: name },
    }));
    const texts = configs.map(formatConfig);
    expect(await readByWeaver(texts)).toEqual(configs);
    expect(texts.map((text) => parseConfig(text).config)).toEqual(configs);
  });
});
