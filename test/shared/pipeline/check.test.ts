import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProject, readProject, refreshProject } from "../../../electron/backend/project/load-project.ts";
import { requireRunnable } from "../../../shared/pipeline/check.ts";
import { messageOf } from "../../../shared/refusal.ts";
import { assumptionText, projectOnDisk, RULE, writeFiles } from "../../support/project-on-disk.ts";

const PATH = "selvedge/pipelines/hourly.yml";
const ID = "Warehouse/Ops/Parcel.HasTown";
const GATE = `      - { assumption: ${ID}, timing: after, policy: pause }\n`;
const TEXT = `steps:
  parcels:
    load: Warehouse/Ops/Parcel.Parcel
    gates:
${GATE}  report:
    export: { from: Warehouse/Ops/Parcel.Parcel, to: out/parcels.csv }
edges:
  - { from: parcels, to: report, when: rows > 0 }
`;
const BOMB = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]\n`).join("");

test.each([
  ["gates:", "gate:", "unknown-key", "gate", "Did you mean gates?"],
  ["from: parcels", "from: parcel", "unknown-step", "parcel", "Did you mean parcels?"],
  [
    "load: Warehouse/Ops/Parcel.Parcel",
    "load: Parcel.Parcel",
    "unknown-table",
    "Parcel.Parcel",
    "mean Warehouse/Ops/Parcel.Parcel?",
  ],
  ["load: Warehouse/Ops/Parcel.Parcel", `load: ${ID}`, "unknown-table", ID, "is an Assumption"],
  ["load: Warehouse/Ops/Parcel.Parcel", "load: Warehouse/Op", "unknown-item", "Warehouse/Op", "mean Warehouse/Ops?"],
  ["    load: Warehouse/Ops/Parcel.Parcel\n", "", "missing-key", "parcels", "load or export"],
  ["load: Warehouse/Ops/Parcel.Parcel", "load: [a]", "invalid-value", "load", "the id of"],
  ["rows > 0", "rows > -1", "invalid-condition", "rows > -1", "whole number"],
  ["after", "afterr", "invalid-value", "afterr", "Did you mean after?"],
  ["pause", "stop", "invalid-value", "stop", "warn, pause or error"],
  ["to: report", "to: parcels", "cycle", "parcels", "parcels → parcels"],
  ["edges:\n", "edges:\n  - { from: report, to: parcels }\n", "cycle", "parcels", "parcels → report → parcels"],
  ["edges:", "  report:\nedges:", "repeated-key", "report", "twice"],
  ["out/parcels.csv", "../parcels.csv", "export-path", "../parcels.csv", "inside the project"],
  ["out/parcels.csv", "C:/parcels.csv", "export-path", "C:/parcels.csv", "inside the project"],
  ["out/parcels.csv", "Selvedge/samples/a.csv", "export-path", "Selvedge/samples/a.csv", "own files"],
  ["out/parcels.csv", "out/a.xlsx", "export-path", "out/a.xlsx", ".csv or .parquet"],
  ["rows > 0", "*gone", "invalid-yaml", "*gone", "No anchor"],
  ["edges:", "x: &x [*x]\nedges:", "invalid-yaml", "*x", "fewer aliases"],
  ["edges:", `k0: &k0 x\n${BOMB}edges:`, "invalid-yaml", "*k29", "fewer aliases"],
  ["edges:", "\tedges:", "invalid-yaml", "\t", "not valid YAML"],
  [GATE, GATE + GATE, "repeated-attachment", ID, "already attached"],
  ["HasTown", "HasTwn", "stale-attachment", "Warehouse/Ops/Parcel.HasTwn", `Did you mean ${ID}?`],
])("case %#: %j changed gets one located warning", async (from, to, code, marked, advice) => {
  const text = TEXT.replace(from, to);
  const { project } = await readProject(projectOnDisk({ [PATH]: text }));
  expect(project.problems).toMatchObject([{ path: PATH, severity: "warning", code: `pipeline-${code}` }]);
  const { span, message, line, column } = project.problems[0]!;
  expect(text.slice(span.from, span.to)).toBe(marked);
  expect(message).toContain(advice);
  expect(project.inspect(PATH, text).problems).toEqual(project.problems);
  const deployed = await Promise.resolve()
    .then(() => requireRunnable(PATH, text, project))
    .then(() => "It can run", messageOf);
  expect(deployed).toContain(code.endsWith("attachment") ? "It can run" : `${PATH}:${line}:${column}: ${message}`);
});

test("files that cannot be read as pipelines are warnings too", async () => {
  const root = projectOnDisk({
    "selvedge/pipelines/a.yaml": TEXT,
    "selvedge/pipelines/b.yml": new Uint8Array([0x61, 0xe9, 0x0a]),
    "selvedge/pipelines/c.yml": "[".repeat(20_000),
    "selvedge/settings.yml": "deactivated: yes",
  });
  const { problems } = await loadProject(root);
  expect(problems.map(({ code }) => code)).toEqual([
    "pipeline-file-name",
    "file-not-utf8",
    "pipeline-invalid-yaml",
    "pipeline-settings",
  ]);
  expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
});

test("the warnings follow the pipeline, its Assumptions, its tables and the settings", async () => {
  const root = projectOnDisk();
  let project = await loadProject(root);
  async function after(path: string, text: string | null): Promise<string> {
    if (text === null) rmSync(join(root, path), { recursive: true });
    else writeFiles(root, { [path]: text });
    project = await refreshProject(project, root, [path]);
    return project.problems
      .filter((problem) => problem.path === PATH)
      .map(({ message }) => message)
      .join("\n");
  }
  expect(await after(PATH, TEXT)).toBe("");
  expect(await after(RULE, null)).toContain(`no Assumption ${ID}`);
  expect(await after(RULE, "no longer parses")).toBe("");
  expect(await after("selvedge/settings.yml", `deactivated: [${ID}]`)).toContain("is deactivated");
  const [warning] = project.problems.filter(({ path }) => path === PATH);
  await after(RULE, assumptionText("Parcel.HasTown"));
  expect(project.problems[0]).toBe(warning);
  expect(await after("selvedge/settings.yml", null)).toBe("");
  expect(await after("Warehouse/Ops/Parcel.Parcel.sql", null)).toContain("no Table");
  expect(await after("selvedge", null)).toBe("");
});
