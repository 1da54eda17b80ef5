import { execFileSync } from "node:child_process";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  ASSUMPTIONS,
  assumptionText,
  projectOnDisk,
  RULE,
  scratchFolder,
  writeFiles,
} from "../../../support/project-on-disk.ts";
import { connectWindow, openForTest } from "../../../support/served-backend.ts";

const TABLE = "Warehouse/Ops/Parcel.Parcel.sql";
const PATIENCE = { timeout: 20_000 };

const rules = (folder: string, names: string[]) =>
  Object.fromEntries(names.map((name) => [`${folder}/Parcel.${name}.sql`, assumptionText(`Parcel.${name}`)]));

test("a change holds only what differs, and names changed samples too", async () => {
  const { root, changes } = await openForTest();
  const sample = "selvedge/samples/Warehouse/Ops/Parcel.Parcel.csv";
  writeFiles(root, { [RULE]: assumptionText("Parcel.HasTown").replace("A rule.", "Reworded."), [sample]: "Id,Town\n" });
  await expect.poll(() => [...new Set(changes.flatMap(({ paths }) => paths))].sort(), PATIENCE).toEqual([RULE, sample]);
  expect(changes.flatMap((change) => change.changedDocuments)).toMatchObject([
    { path: RULE, description: "Reworded." },
  ]);
});

test("a burst of files arrives in a few changes", async () => {
  const { root, changes, tree } = await openForTest();
  writeFiles(
    root,
    rules(
      ASSUMPTIONS,
      Array.from({ length: 300 }, (_, index) => `Rule${index}`),
    ),
  );
  await expect.poll(() => tree().length, PATIENCE).toBe(302);
  expect(changes.length).toBeLessThan(30);
});

test("folders that arrive whole are read, followed inside and forgotten, by every window", async () => {
  const { root, server, tree } = await openForTest();
  const other = await connectWindow(server.url);
  await other.backend.openProject(root);
  const elsewhere = scratchFolder();
  writeFiles(elsewhere, rules("Sales/assumptions", ["One"]));
  renameSync(join(elsewhere, "Sales"), join(root, "Warehouse/Sales"));
  await expect.poll(tree, PATIENCE).toContain("Warehouse/Sales/assumptions/Parcel.One.sql");

  writeFiles(root, rules("Warehouse/Sales/assumptions", ["Two"]));
  const added = "Warehouse/Sales/assumptions/Parcel.Two.sql";
  await expect.poll(tree, PATIENCE).toContain(added);
  await expect.poll(() => other.changes.flatMap(({ paths }) => paths), PATIENCE).toContain(added);

  renameSync(join(root, "Warehouse/Sales"), join(root, "Warehouse/Shop"));
  await expect.poll(tree, PATIENCE).toContain("Warehouse/Shop/assumptions/Parcel.Two.sql");
  writeFiles(root, rules("Warehouse/Shop/assumptions", ["Three"]));
  await expect.poll(tree, PATIENCE).toContain("Warehouse/Shop/assumptions/Parcel.Three.sql");

  rmSync(join(root, "Warehouse/Shop"), { recursive: true });
  await expect.poll(tree, PATIENCE).toEqual([TABLE, RULE]);
});

test("the tree follows a branch switch, there and back again", async () => {
  const root = projectOnDisk();
  const settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  const git = (...words: string[]) => execFileSync("git", [...settings, ...words], { cwd: root, stdio: "pipe" });
  const commit = () => [git("add", "--all"), git("commit", "--message", "Change")];
  git("init", "--initial-branch", "main");
  commit();
  git("switch", "--create", "other");
  rmSync(join(root, RULE));
  const theirs = { ...rules(ASSUMPTIONS, ["Other"]), ...rules("Warehouse/Sales/assumptions", ["One"]) };
  writeFiles(root, theirs);
  commit();

  const { tree, changes } = await openForTest(root);
  for (let round = 0; round < 3; round++) {
    git("switch", "main");
    await expect.poll(tree, PATIENCE).toEqual([TABLE, RULE]);
    git("switch", "other");
    await expect.poll(tree, PATIENCE).toEqual([TABLE, ...Object.keys(theirs)]);
  }
  writeFiles(root, rules(ASSUMPTIONS, ["Later"]));
  await expect.poll(tree, PATIENCE).toContain(`${ASSUMPTIONS}/Parcel.Later.sql`);
  expect(changes.flatMap(({ paths }) => paths).filter((path) => path.startsWith(".git"))).toEqual([]);
});

test("nothing written while the project opens is missed", async () => {
  const root = projectOnDisk();
  let written = 0;
  const writer = setInterval(() => writeFiles(root, rules(ASSUMPTIONS, [`Rule${written++}`])), 1);
  const { tree } = await openForTest(root).finally(() => clearInterval(writer));
  await expect.poll(() => tree().length, PATIENCE).toBe(written + 2);
});

test("a project that is deleted and cloned again is followed again", async () => {
  const { backend, root, tree } = await openForTest();
  rmSync(root, { recursive: true });
  await expect(backend.saveFile({ path: RULE, text: "", baseHash: null })).rejects.toMatchObject({
    code: "project-missing",
  });
  for (const names of [["One"], ["One", "Two"]]) {
    writeFiles(root, rules(ASSUMPTIONS, names));
    await expect.poll(tree, PATIENCE).toEqual(Object.keys(rules(ASSUMPTIONS, names)));
  }
});
