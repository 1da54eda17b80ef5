import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentsOf, RULE } from "../../../support/project-on-disk.ts";
import { openForTest } from "../../../support/served-backend.ts";

test("a move keeps any bytes, makes the new folder and removes an emptied one", async () => {
  const { backend, root } = await openForTest();
  const bytes = Buffer.from([0xff, 0xfe, 0, 13, 10]);
  writeFileSync(join(root, "stray.bin"), bytes);
  await backend.moveFile("stray.bin", "aside/stray.bin");
  expect(readFileSync(join(root, "aside/stray.bin"))).toEqual(bytes);
  expect(existsSync(join(root, "stray.bin"))).toBe(false);
  await backend.moveFile("aside/stray.bin", "stray.bin");
  expect(existsSync(join(root, "aside"))).toBe(false);
});

test("a move that would replace a file, orphan a draft or leave the project changes nothing", async () => {
  const { backend, root } = await openForTest();
  writeFileSync(join(root, "taken.sql"), "Mine");
  const before = contentsOf(root);
  await expect(backend.moveFile(RULE, "taken.sql")).rejects.toMatchObject({ code: "already-exists" });
  await expect(backend.moveFile(RULE, "../out.sql")).rejects.toMatchObject({ code: "outside-project" });
  await expect(backend.moveFile("Warehouse", "Elsewhere")).rejects.toMatchObject({ code: "not-a-file" });
  await backend.keepDraft({ path: RULE, text: "Edited", baseHash: null });
  await expect(backend.moveFile(RULE, "free.sql")).rejects.toMatchObject({ code: "draft-in-the-way" });
  expect(contentsOf(root)).toEqual(before);
});
