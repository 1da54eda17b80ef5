import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf, projectOnDisk, writeFiles } from "../../../support/project-on-disk.ts";
import { connectWindow, serveForTest } from "../../../support/served-backend.ts";

async function started() {
  const { server, dataFolder } = await serveForTest();
  return { dataFolder, ...(await connectWindow(server.url)) };
}

test("recent projects come latest first, say when they have gone, and can be forgotten", async () => {
  const { backend } = await started();
  const [first, second] = [projectOnDisk(), projectOnDisk()];
  for (const root of [first, second, first]) await backend.openProject(root);
  rmSync(second, { recursive: true });
  expect((await backend.describeApp()).recents).toEqual([
    { root: first, name: "Parcels", exists: true },
    { root: second, name: "Parcels", exists: false },
  ]);
  await backend.forgetRecent(first);
  expect((await backend.describeApp()).recents).toMatchObject([{ root: second }]);
});

test("the example is a copy in the data folder, which keeps its edits", async () => {
  const { backend, dataFolder } = await started();
  const root = await backend.installExample();
  expect(dirname(root)).toBe(dataFolder);
  expect(contentsOf(root)).toEqual(contentsOf(join(import.meta.dirname, "../../../../resources/example")));
  writeFiles(root, { "README.md": "Mine" });
  expect(await backend.installExample()).toBe(root);
  expect(contentsOf(root)["README.md"]).toBe("Mine");
});

test("the folder picker lists visible folders and marks the projects", async () => {
  const { backend } = await started();
  const parent = dirname(projectOnDisk());
  writeFiles(parent, { ".hidden/a": "", "notes/a": "", "file.txt": "" });
  expect(await backend.listFolders(parent)).toEqual({
    path: parent,
    parent: dirname(parent),
    isProject: false,
    folders: [
      { name: "notes", path: join(parent, "notes"), isProject: false },
      { name: "Parcels", path: join(parent, "Parcels"), isProject: true },
    ],
  });
  await expect(backend.listFolders(join(parent, "gone"))).rejects.toMatchObject({ code: "not-found" });
});
