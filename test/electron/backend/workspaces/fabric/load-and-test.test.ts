import { expect, test, vi } from "vitest";
import { UNWATCHED } from "../../../../../electron/backend/work.ts";
import { EVERYTHING } from "../../../../../shared/workspace/model.ts";
import { builtExample, CONFIG_PATH } from "../../../../support/fabric/weaver-workspace.ts";
import { writeFiles } from "../../../../support/project-on-disk.ts";
import { describeWithWeaver } from "../../../../support/python.ts";

const OPS = "Warehouse/Ops";
const ALL = { onlyStale: false };

describeWithWeaver("Load and Test in Fabric", () => {
  const open = builtExample();

  test("passes only what ran and found nothing", async () => {
    const { workspace } = await open({
      results: {
        [`${OPS}/Parcel.HasDestination`]: { rows: [{ Id: 1 }, { Id: 2 }] },
        [`${OPS}/Parcel.KnownStatus`]: { invalid: "Invalid column name 'Status'." },
        [`${OPS}/Parcel.UniqueId`]: { executed: false },
      },
    });
    const runs = await workspace.test({ items: [OPS], names: [] }, { limit: 10 }, UNWATCHED);
    expect(Object.fromEntries(runs.map(({ id, result }) => [id.slice(OPS.length + 1), result]))).toMatchObject({
      "Parcel.BacklogFitsDepot": { verdict: "passed", rowCount: 0, milliseconds: 1250, warnings: [] },
      "Parcel.HasDestination": { verdict: "failed", rowCount: 2, rows: [], warnings: [{ code: "rows-not-collected" }] },
      "Parcel.KnownStatus": { verdict: "error", rowCount: null, message: "Invalid column name 'Status'." },
      "Parcel.MatchesBookings": { verdict: "passed" },
      "Parcel.UniqueId": { verdict: "blocked", rowCount: null },
    });
    const { path, text = "", result } = runs.find(({ result: { verdict } }) => verdict === "error") ?? {};
    expect([path, text.slice(result?.span?.from, result?.span?.to)]).toEqual([
      `${OPS}/assumptions/Parcel.KnownStatus.sql`,
      "Status",
    ]);
  });

  test("gives the exact rows of those that are named", async () => {
    const row =
      '{"Id": 9007199254740993, "Real": 1.0, "Odd": NaN, "Text": "a\\": NaN", "Flag": true, "List": [1.50, null], "None": null}';
    const sides = ["expected", "actual", "actual"].map((side, Id) => ({ _weaver_side: side, _weaver_sk: Id, Id }));
    const { workspace } = await open({
      results: {
        [`${OPS}/Parcel.HasDestination`]: { rows: [row, row] },
        [`${OPS}/Parcel.MatchesBookings`]: { rows: sides },
      },
    });
    const names = ["Parcel.HasDestination", "Parcel.MatchesBookings"];
    expect(
      (await workspace.test({ items: [], names }, { limit: 1 }, UNWATCHED)).map(({ result }) => result),
    ).toMatchObject([
      { rowCount: 2, rows: [["9007199254740993", "1.0", "NaN", 'a": NaN', "1", "[1.5,null]", null]] },
      {
        rowCount: 3,
        comparison: {
          columns: [{ name: "Id" }],
          missing: { rows: [["0"]] },
          unexpected: { rowCount: 2, rows: [["1"]] },
        },
      },
    ]);
  });

  test.for(["Parcel.*", "parcel.uniqueid", "--dry-run ("])("takes %s as a name, which nothing has", async (name) => {
    const { workspace } = await open();
    await expect(workspace.test({ items: [], names: [name] }, { limit: 1 }, UNWATCHED)).rejects.toThrow(
      "nothing installed matches",
    );
  });

  test("refuses an empty selection, and a config with no catalogue", async () => {
    const { root, workspace, steps } = await open({}, { isEmpty: true });
    await expect(workspace.test(EVERYTHING, { limit: 1 }, UNWATCHED)).rejects.toMatchObject({
      code: "nothing-to-test",
    });
    await expect(workspace.load(EVERYTHING, ALL, UNWATCHED)).rejects.toMatchObject({ code: "nothing-to-load" });
    writeFiles(root, { [CONFIG_PATH]: "workspace: Parcels Dev" });
    await expect(workspace.test(EVERYTHING, { limit: 1 }, UNWATCHED)).rejects.toMatchObject({ code: "no-catalogue" });
    expect(steps()).toEqual(["test", "load"]);
  });

  test.for([
    { stderr: "Sent Bearer eyJhb.made.up with made-up-secret\n", stdout: "", exitCode: 1 },
    { stdout: JSON.stringify({ error: { message: "Sent Bearer eyJhb.made.up with made-up-secret" } }), exitCode: 1 },
  ])("hides a token or a secret that Weaver prints (%#)", async (reply) => {
    vi.stubEnv("AZURE_CLIENT_SECRET", "made-up-secret");
    const { workspace } = await open({ replies: { test: reply } });
    const shown: unknown[] = [];
    const work = { ...UNWATCHED, report: (progress: unknown) => shown.push(progress) };
    await expect(workspace.test(EVERYTHING, { limit: 1 }, work)).rejects.toThrow("Sent Bearer [hidden] with [hidden]");
    expect(JSON.stringify(shown)).not.toMatch(/eyJ|made-up/);
  });

  test("loads what is named, or what is stale", async () => {
    const { workspace } = await open({ isFresh: true });
    expect(await workspace.load({ items: [OPS], names: ["Parcel.Depot"] }, ALL, UNWATCHED)).toEqual({
      ok: true,
      objects: [
        { id: `${OPS}/Parcel.Depot`, path: `${OPS}/Parcel.Depot.sql`, outcome: "loaded", message: null, rowCount: 3 },
      ],
    });
    expect(await workspace.load(EVERYTHING, { onlyStale: true }, UNWATCHED)).toEqual({ ok: true, objects: [] });
  });

  test("tells how far a failed Load got", async () => {
    const { workspace } = await open({ loadErrors: { [`${OPS}/Parcel.Event`]: "Too many rejects" } });
    expect(await workspace.load({ items: [OPS], names: [] }, ALL, UNWATCHED)).toMatchObject({
      ok: false,
      objects: [
        { outcome: "loaded" },
        { path: `${OPS}/Parcel.Event.sql`, outcome: "failed", message: "Too many rejects" },
        { outcome: "blocked" },
        { outcome: "blocked" },
      ],
    });
  });
});
