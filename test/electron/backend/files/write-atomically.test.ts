import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createAtomically, writeAtomically } from "../../../../electron/backend/files/write-atomically.ts";
import { isSkipped } from "../../../../shared/project/layout.ts";
import { contentsOf, scratchFolder, writeFiles } from "../../../support/project-on-disk.ts";

const onWindows = process.platform === "win32";

function folderWithFile() {
  const folder = scratchFolder();
  writeFiles(folder, { "a.sql": "old" });
  return { folder, file: join(folder, "a.sql") };
}

test.skipIf(onWindows)("a file keeps its mode, and a link stays a link", async () => {
  const { folder, file } = folderWithFile();
  chmodSync(file, 0o771);
  symlinkSync(file, join(folder, "link.sql"));
  await writeAtomically(join(folder, "link.sql"), "new");
  expect(contentsOf(folder)["a.sql"]).toBe("new");
  expect(statSync(file).mode & 0o777).toBe(0o771);
  expect(lstatSync(join(folder, "link.sql")).isSymbolicLink()).toBe(true);
});

test("Weaver skips the temporary file, which goes when the write is called off", async () => {
  const { folder, file } = folderWithFile();
  let others: string[] = [];
  const write = writeAtomically(file, "new", async () => {
    others = readdirSync(folder).filter((name) => name !== "a.sql");
    throw new Error("Called off");
  });
  await expect(write).rejects.toThrow("Called off");
  expect(others.map(isSkipped)).toEqual([true]);
  expect(contentsOf(folder)).toEqual({ "a.sql": "old" });
});

test("a read-only file is refused", async () => {
  const { folder, file } = folderWithFile();
  chmodSync(file, 0o444);
  await expect(writeAtomically(file, "new")).rejects.toMatchObject({ code: "read-only" });
  expect(contentsOf(folder)).toEqual({ "a.sql": "old" });
});

test("of several creates at once exactly one wins", async () => {
  const folder = scratchFolder();
  const texts = ["a", "b", "c", "d"];
  const results = await Promise.allSettled(texts.map((text) => createAtomically(join(folder, "x.sql"), text)));
  const winners = texts.filter((_, index) => results[index]?.status === "fulfilled");
  expect(winners).toHaveLength(1);
  expect(contentsOf(folder)).toEqual({ "x.sql": winners[0] });
});

test.skipIf(onWindows)("a write that runs out of room leaves the old file, and no stray or empty folder", () => {
  const { folder } = folderWithFile();
  const module = new URL("../../../../electron/backend/files/write-atomically.ts", import.meta.url);
  const script = `
    const { createAtomically, writeAtomically } = await import(${JSON.stringify(module)});
    const big = "x".repeat(100_000);
    for (const write of [() => writeAtomically("a.sql", big), () => createAtomically("new/deep/b.sql", big)]) {
      await write().catch((error) => console.log(error.code));
    }`;
  const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, "--input-type=module", "-e", script];
  expect(spawnSync("sh", limited, { cwd: folder, encoding: "utf8" }).stdout).toBe("disk-full\ndisk-full\n");
  expect(contentsOf(folder)).toEqual({ "a.sql": "old" });
});
