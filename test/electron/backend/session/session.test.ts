import { expect, test } from "vitest";
import type { PreviewRequest } from "../../../../shared/api/backend.ts";
import { contentsOf, projectOnDisk, RULE, scratchFolder } from "../../../support/project-on-disk.ts";
import { openForTest } from "../../../support/served-backend.ts";

const request = (channel: string): PreviewRequest => ({
  channel,
  subject: { kind: "query", itemId: "Warehouse/Ops", sql: "select [Id] from [Parcel].[Parcel] where [Town] is null" },
  limit: 10,
  sort: null,
});

test("opening, drafting and previewing write nothing into the project", async () => {
  const root = projectOnDisk();
  const before = contentsOf(root);
  const { backend, snapshot } = await openForTest(root);
  await backend.keepDraft({ path: RULE, text: "Unsaved", baseHash: null });
  expect(await backend.preview(request("editor"))).toMatchObject({ verdict: "failed", rows: [["2"]] });
  expect(snapshot).toMatchObject({ root, name: "Parcels", problems: [] });
  expect(contentsOf(root)).toEqual(before);
});

test("a preview is cancelled by its own channel only", async () => {
  const { backend } = await openForTest();
  const previews = ["editor", "wizard", "editor", "table"].map((channel) => backend.preview(request(channel)));
  await backend.cancel("table");
  expect((await Promise.all(previews)).map((result) => result?.verdict ?? null)).toEqual([
    null,
    "failed",
    "failed",
    null,
  ]);
});

test("a folder that is no project is refused, and the open one stays open until it is closed", async () => {
  const { backend } = await openForTest();
  await expect(backend.openProject(scratchFolder())).rejects.toMatchObject({ code: "not-a-project" });
  expect(await backend.listRelations("Warehouse/Ops")).toMatchObject([{ name: "Parcel.Parcel", kind: "Table" }]);
  await backend.closeProject();
  await expect(backend.readFile(RULE)).rejects.toMatchObject({ code: "no-project" });
});

test("arguments of the wrong type are refused", async () => {
  const { backend } = await openForTest();
  const refusal = { code: "bad-request" };
  await expect(backend.preview({ ...request("editor"), limit: -1 })).rejects.toMatchObject(refusal);
  await expect(backend.saveFile(JSON.parse('{"path":"a.sql"}'))).rejects.toMatchObject(refusal);
});
