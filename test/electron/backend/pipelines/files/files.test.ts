import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createPipeline } from "../../../../../electron/backend/pipelines/files/create-pipeline.ts";
import { listDeactivated, setActive } from "../../../../../electron/backend/pipelines/files/deactivated.ts";
import { listPipelines } from "../../../../../electron/backend/pipelines/files/list-pipelines.ts";
import { loadProject } from "../../../../../electron/backend/project/load-project.ts";
import { requireRunnable } from "../../../../../shared/pipeline/check.ts";
import { parseSettings } from "../../../../../shared/preview/settings.ts";
import { contentsOf, projectOnDisk, RULE, tableText } from "../../../../support/project-on-disk.ts";
import { openForTest } from "../../../../support/served-backend.ts";

const ID = "Warehouse/Ops/Parcel.HasTown";
const [FIRST, SECOND, SETTINGS] = ["selvedge/pipelines/a.yml", "selvedge/pipelines/b.yml", "selvedge/settings.yml"];
const gated = (id: string): string =>
  `# ${ID}\nsteps:\n  s:\n    load: Warehouse/Ops\n    gates: [{ assumption: ${id}, timing: after, policy: warn }]  # kept\n`;
const GATED = { [FIRST]: gated(ID), [SECOND]: gated(ID), [SETTINGS]: `deactivated: [${ID}] # why\n` };

test("a pipeline made from an item follows its dependencies through Views", async () => {
  const root = projectOnDisk({
    "Warehouse/Ops/Parcel.Open.sql":
      "/*\nView ID: Parcel.Open\n\nDescription: Open.\n\nLineage: Parcels.\n*/\nselect [Id] from [Parcel].[Parcel];\n",
    "Warehouse/Ops/Parcel.Late.sql": tableText("Parcel.Late").replace(
      "Dependencies: []",
      "Dependencies:\n  - Parcel.Open",
    ),
  });
  const project = await loadProject(root);
  const path = await createPipeline(root, project, "all ops", "Warehouse/Ops");
  const { steps, edges } = requireRunnable(path, contentsOf(root)[path]!, project);
  expect(steps.map(({ name }) => name)).toEqual(["Parcel.Parcel", "Parcel.Late"]);
  expect(edges).toEqual([{ from: "Parcel.Parcel", to: "Parcel.Late", when: "succeeded" }]);
  await createPipeline(root, project, "empty", null);
  expect((await listPipelines(root)).map(({ name }) => name)).toEqual(["all ops", "empty"]);
  expect((await loadProject(root)).problems).toEqual([]);
});

test("creating refuses a taken or unsafe name and an unknown item, and writes nothing", async () => {
  const root = projectOnDisk(GATED);
  const [project, before] = [await loadProject(root), contentsOf(root)];
  await expect(createPipeline(root, project, "A", null)).rejects.toMatchObject({ code: "already-exists" });
  for (const name of ["", "../x", "x\\y", "NUL", ".x", "x."]) {
    await expect(createPipeline(root, project, name, null)).rejects.toMatchObject({ code: "invalid-name" });
  }
  await expect(createPipeline(root, project, "c", "Warehouse/Op")).rejects.toThrow("Did you mean Warehouse/Ops?");
  expect(contentsOf(root)).toEqual(before);
});

test("two changes to what is deactivated, made at once, both hold", async () => {
  const root = projectOnDisk({ [SETTINGS]: "# Ours\ndeactivated:\n  - Gone\n" });
  const project = await loadProject(root);
  await Promise.all([setActive(root, project, ID, false), setActive(root, project, "Gone", true)]);
  expect(contentsOf(root)[SETTINGS]).toBe(`# Ours\ndeactivated:\n  - ${ID}\n`);
  expect(await listDeactivated(root)).toEqual([ID]);
  expect(parseSettings(contentsOf(root)[SETTINGS]!, undefined).unknownKeys).toEqual([]);
  await expect(setActive(root, project, `${ID}s`, false)).rejects.toThrow(`Did you mean ${ID}?`);
});

test.each(["Parcel.Renamed", "Parcel.HASTOWN"])(
  "attachments, drafts and settings follow a rename to %s",
  async (name) => {
    const { backend, root } = await openForTest(projectOnDisk(GATED));
    await backend.keepDraft({
      path: FIRST,
      text: `${gated(ID)}# unsaved`,
      baseHash: (await backend.readFile(FIRST))!.hash,
    });
    await backend.renameAssumption(RULE, name);
    const id = `Warehouse/Ops/${name}`;
    expect(contentsOf(root)).toMatchObject({
      [FIRST]: gated(id),
      [SECOND]: gated(id),
      [SETTINGS]: `deactivated: [${id}] # why\n`,
    });
    const baseHash = (await backend.readFile(FIRST))!.hash;
    expect(await backend.listDrafts()).toMatchObject([{ path: FIRST, text: `${gated(id)}# unsaved`, baseHash }]);
    expect((await listPipelines(root))[0]?.attachments).toEqual([
      { assumption: id, timing: "after", policy: "warn", step: "s" },
    ]);
  },
);

test.each([
  ["read-only", gated(ID), 0o444],
  ["invalid-pipeline", `${gated(ID)}[`, 0o644],
])("a rename that a pipeline cannot follow (%s) changes nothing", async (code, text, mode) => {
  const { backend, root } = await openForTest(projectOnDisk({ ...GATED, [SECOND]: text }));
  chmodSync(join(root, SECOND), mode);
  const before = contentsOf(root);
  await expect(backend.renameAssumption(RULE, "Parcel.Renamed")).rejects.toMatchObject({ code });
  expect(contentsOf(root)).toEqual(before);
});
