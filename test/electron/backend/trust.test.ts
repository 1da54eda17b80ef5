import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { foldersOf } from "../../../electron/backend/data-folder.ts";
import { isTrusted, requireTrust, setTrusted } from "../../../electron/backend/trust.ts";
import { UNTRUSTED } from "../../../shared/api/python.ts";
import { contentsOf, projectOnDisk, scratchFolder } from "../../support/project-on-disk.ts";

test("trust is given to one project, leaves it untouched, and can be taken back", async () => {
  const scope = { dataFolder: scratchFolder(), root: projectOnDisk() };
  const before = contentsOf(scope.root);
  await expect(requireTrust(scope, "Running")).rejects.toMatchObject({ code: UNTRUSTED });
  await setTrusted(scope, true);
  expect([await isTrusted(scope), await isTrusted({ ...scope, root: projectOnDisk() })]).toEqual([true, false]);
  expect(contentsOf(scope.root)).toEqual(before);
  await setTrusted(scope, false);
  expect(await isTrusted(scope)).toBe(false);
});

test("--trust is not remembered", async () => {
  const scope = { dataFolder: scratchFolder(), root: projectOnDisk() };
  expect([await isTrusted({ ...scope, trust: true }), await isTrusted(scope)]).toEqual([true, false]);
});

test.each(["folder", "link"])("a data folder that is the project's own %s gives no trust", async (kind) => {
  const [root, outside] = [projectOnDisk(), scratchFolder()];
  await setTrusted({ dataFolder: outside, root }, true);
  const dataFolder = join(root, "state");
  if (kind === "link") symlinkSync(outside, dataFolder, "junction");
  else cpSync(outside, dataFolder, { recursive: true });
  expect(await isTrusted({ dataFolder, root })).toBe(false);
  await expect(setTrusted({ dataFolder, root }, true)).rejects.toMatchObject({ code: "data-in-project" });
});

test("a record copied from another project gives no trust", async () => {
  const [dataFolder, root, other] = [scratchFolder(), projectOnDisk(), projectOnDisk()];
  await setTrusted({ dataFolder, root: other }, true);
  mkdirSync(foldersOf(dataFolder, root).home);
  cpSync(foldersOf(dataFolder, other).home, foldersOf(dataFolder, root).home, { recursive: true });
  expect(await isTrusted({ dataFolder, root })).toBe(false);
});
