import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { UNWATCHED, type Work } from "../../../../../electron/backend/work.ts";
import { markDev } from "../../../../../electron/backend/workspaces/fabric/configs.ts";
import { EVERYTHING, type Report } from "../../../../../shared/workspace/model.ts";
import { builtExample, CONFIG_PATH } from "../../../../support/fabric/weaver-workspace.ts";
import { EXAMPLE_CONFIG } from "../../../../support/fabric/weaver.ts";
import { assumptionText, writeFiles } from "../../../../support/project-on-disk.ts";
import { describeWithWeaver } from "../../../../support/python.ts";

// Each plan takes the real planner seconds, and a test may need several.
vi.setConfig({ testTimeout: 240_000 });

const NAME = "Parcels Dev";
const RULE = "Warehouse/Ops/assumptions/Parcel.HasDestination.sql";
const DEPOT = "Warehouse/Ops/Parcel.Depot.sql";
const MODEL_TABLE = "PowerBI/Operations/Deliveries.SemanticModel/definition/tables/Service.tmdl";
const OPS = { items: ["Warehouse/Ops"], names: [] };

function changesIn({ objects }: Report): Record<string, string> {
  const changed = objects.filter(({ outcome }) => outcome !== "unchanged" && outcome !== "skipped");
  return Object.fromEntries(changed.map(({ id, outcome }) => [id, outcome]));
}

function touch(root: string, path: string): void {
  appendFileSync(join(root, path), "-- Changed\n");
}

describeWithWeaver("a Build in Fabric", () => {
  const open = builtExample();

  test("goes straight on where it only adds, from a copy that later saves do not reach", async () => {
    const { root, weaver, workspace } = await open({}, { isEmpty: true });
    let output = "";
    const work: Work = {
      ...UNWATCHED,
      report(progress) {
        output += progress.output ?? "";
        if (progress.label.startsWith("Planning"))
          writeFiles(root, { [DEPOT]: "broken", [CONFIG_PATH]: "workspace: Prod" });
      },
    };
    const report = await workspace.build(EVERYTHING, work);
    expect(report.ok).toBe(true);
    expect(report.objects).toContainEqual({
      id: "Warehouse/Ops/Parcel.Depot",
      path: DEPOT,
      outcome: "installed",
      message: null,
    });
    expect(report.objects.at(-1)).toMatchObject({
      outcome: "skipped",
      message: "dev.yml has no target for SemanticModel/Deliveries.",
    });
    expect(output).toBe("Stand-in: plan\nStand-in: build\n");
    const [plan, build] = weaver.calls();
    expect(plan?.args.filter((word) => word !== "--dry-run")).toEqual(build?.args);
    expect(existsSync(build?.folder ?? root)).toBe(false);
  });

  test("goes straight on where validations are added, changed and removed", async () => {
    const { root, workspace } = await open();
    writeFiles(root, {
      "Warehouse/Ops/assumptions/Fresh.Rule.sql": assumptionText("Fresh.Rule", "select 1 as [One] where 1 = 0;"),
      "Lakehouse/Landing/assumptions/Fresh.Rule.sql": assumptionText(
        "Fresh.Rule",
        "select * from Parcel.Scan;",
      ).replace("*/", "\nDependencies:\n  - Parcel.Scan\n*/"),
    });
    touch(root, RULE);
    touch(root, "Lakehouse/Landing/assumptions/Parcel.ClaimIsPositive.sql");
    rmSync(join(root, "Warehouse/Ops/tests"), { recursive: true });
    rmSync(join(root, "Lakehouse/Landing/assumptions/Parcel__BookingHasSender.py"));
    expect(changesIn(await workspace.build(EVERYTHING, UNWATCHED))).toEqual({
      "Lakehouse/Landing/Fresh.Rule": "installed",
      "Lakehouse/Landing/Parcel.BookingHasSender": "removed",
      "Lakehouse/Landing/Parcel.ClaimIsPositive": "installed",
      "Warehouse/Ops/Fresh.Rule": "installed",
      "Warehouse/Ops/Parcel.HasDestination": "installed",
      "Warehouse/Ops/Parcel.MatchesBookings": "removed",
    });
  });

  test("lists what it would destroy, and destroys only what was agreed to", async () => {
    const { root, workspace, steps } = await open({ unmanaged: { "Warehouse/Ops": ["Parcel.Scratch"] } });
    const first = await workspace.build(OPS, UNWATCHED);
    const detail =
      "Drops the table Parcel.Scratch from the Warehouse OpsDev, with its rows. The project does not declare it.";
    expect(first).toMatchObject({
      ok: false,
      confirmation: { workspaceName: NAME, losses: [{ action: "prune", id: "Warehouse/Ops/Parcel.Scratch", detail }] },
    });

    touch(root, DEPOT);
    const { confirmation } = await workspace.build(OPS, UNWATCHED, {
      name: NAME,
      digest: first.confirmation?.digest ?? "",
    });
    expect(confirmation?.losses.map(({ action, id }) => `${action} ${id}`)).toEqual([
      "prune Warehouse/Ops/Parcel.Scratch",
      "rebuild Warehouse/Ops/Parcel.DepotBacklog",
      "rebuild Warehouse/Ops/Parcel.Depot",
    ]);
    expect(steps()).toEqual(["plan", "plan"]);

    expect(
      changesIn(await workspace.build(OPS, UNWATCHED, { name: NAME, digest: confirmation?.digest ?? "" })),
    ).toEqual({
      "Warehouse/Ops/Parcel.Depot": "rebuilt",
      "Warehouse/Ops/Parcel.DepotBacklog": "rebuilt",
      "Warehouse/Ops/Parcel.Scratch": "removed",
    });
  });

  test("gives a model a call of its own, and leaves it alone while only Assumptions change", async () => {
    const { root, workspace, steps } = await open();
    writeFiles(root, { [CONFIG_PATH]: `${EXAMPLE_CONFIG}  SemanticModel/Deliveries: DeliveriesDev\n` });
    expect(changesIn(await workspace.build(EVERYTHING, UNWATCHED, { name: NAME, digest: null }))).toMatchObject({
      "SemanticModel/Deliveries": "rebuilt",
    });
    touch(root, RULE);
    expect(changesIn(await workspace.build(EVERYTHING, UNWATCHED))).toEqual({
      "Warehouse/Ops/Parcel.HasDestination": "installed",
    });
    appendFileSync(join(root, MODEL_TABLE), "\n\tmeasure Added = 1\n");
    const { confirmation } = await workspace.build(EVERYTHING, UNWATCHED);
    expect(confirmation?.losses).toMatchObject([{ action: "redeploy", id: "SemanticModel/Deliveries" }]);
    expect(steps()).toEqual(["plan", "plan", "build", "build", "plan", "plan", "build", "plan", "plan"]);
  });

  test("puts an engine's error on its file, and claims nothing for the rest", async () => {
    const id = "Warehouse/Ops/procedure:_/Assumption Parcel.HasDestination";
    const { root, workspace } = await open({ buildErrors: { [id]: "Invalid column name 'Destination'." } });
    touch(root, RULE);
    touch(root, "Warehouse/Ops/assumptions/Parcel.UniqueId.sql");
    const { ok, objects, problems } = await workspace.build(OPS, UNWATCHED);
    expect({ ok, problems }).toEqual({ ok: false, problems: undefined });
    expect(objects.filter(({ outcome }) => outcome !== "unchanged")).toMatchObject([
      { path: RULE, outcome: "failed", message: "Invalid column name 'Destination'." },
      { id: "Warehouse/Ops/Parcel.UniqueId", outcome: "blocked" },
    ]);
  });

  test("builds nothing without a plan", async () => {
    const { root, weaver, workspace, steps } = await open({ replies: { plan: { exitCode: 1 } } });
    await expect(workspace.build(OPS, UNWATCHED, { name: NAME, digest: null })).rejects.toThrow("Nothing was built");

    const message = `${RULE}: 'Destination' is not allowed`;
    weaver.steer({
      replies: { plan: { exitCode: 1, stdout: JSON.stringify({ status: "failed", error: { message } }) } },
    });
    const [problem] = (await workspace.build(OPS, UNWATCHED)).problems ?? [];
    expect(problem).toMatchObject({ path: RULE, message });
    expect(readFileSync(join(root, RULE), "utf8").slice(problem?.span.from, problem?.span.to)).toBe("Destination");
    expect(steps()).toEqual(["plan", "plan"]);
  });

  test("ends all that Weaver started at a cancel, and says that it may be partly built", async () => {
    const { workspace } = await open({ replies: { build: { hangs: true } } });
    const controller = new AbortController();
    let child = 0;
    const report = await workspace.build(OPS, {
      signal: controller.signal,
      report({ output = "" }) {
        child = Number(/process (\d+)/.exec(output)?.[1] ?? child);
        if (child > 0) controller.abort();
      },
    });
    expect(report.ok).toBe(false);
    expect(report.objects[0]?.message).toMatch(/cancelled[^]*may be partly built/);
    await expect.poll(() => isRunning(child), { timeout: 20_000 }).toBe(false);
  });

  test("is refused before Weaver is asked anything", async () => {
    const { root, context, workspace, steps } = await open();
    const codeOf = (building: Promise<unknown>) => building.catch(({ code }: { code: string }) => code);
    const build = (selection = {}) => codeOf(workspace.build({ ...EVERYTHING, ...selection }, UNWATCHED));
    expect(await build({ names: ["Parcel.Depot"] })).toBe("whole-items");
    expect(await build({ items: ["--workspace=Prod"] })).toBe("unknown-item");
    expect(await build({ items: ["Warehouse/Ops=Warehouse/Prod"] })).toBe("unknown-item");
    expect(await build({ items: ["SemanticModel/Deliveries"] })).toBe("no-target");
    expect(await codeOf(workspace.build(EVERYTHING, UNWATCHED, { name: "parcels dev", digest: null }))).toBe(
      "wrong-name",
    );
    writeFiles(root, { [RULE]: "select 1" });
    expect(await build()).toMatchObject({ ok: false, problems: [{ path: RULE }] });
    writeFiles(root, { [CONFIG_PATH]: EXAMPLE_CONFIG.replace(NAME, "Parcels") });
    expect(await build()).toBe("not-dev");
    await markDev(context, CONFIG_PATH, false);
    expect(await build()).toBe("not-dev");
    expect(await codeOf(workspace.load(EVERYTHING, { onlyStale: false }, UNWATCHED))).toBe("not-dev");
    expect(await codeOf(workspace.test(EVERYTHING, { limit: 1 }, UNWATCHED))).toBe("not-dev");
    expect(steps()).toEqual([]);
  });

  test("needs trust", async () => {
    const { workspace, steps } = await open({}, { trust: false });
    await expect(workspace.build(EVERYTHING, UNWATCHED)).rejects.toThrow("needs your trust");
    expect(steps()).toEqual([]);
  });
});

/** An orphan that has ended stays listed until something reaps it, which in a container may be never. */
function isRunning(id: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(id)], { encoding: "utf8" }).stdout);
}
