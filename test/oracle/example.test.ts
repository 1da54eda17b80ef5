import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import type { PreviewResult } from "../../shared/preview/result.ts";
import { describeWithWeaver, weaverCheck } from "../support/python.ts";

const EXAMPLE = join(import.meta.dirname, "../../resources/example");
const SELVEDGE = join(import.meta.dirname, "../../electron/cli/selvedge.ts");
const scratch = mkdtempSync(join(tmpdir(), "selvedge-example-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function selvedge(project: string, ...args: string[]) {
  const env = { ...process.env, SELVEDGE_HOME: join(scratch, "home"), SELVEDGE_NOW: undefined };
  const options = { cwd: project, env, encoding: "utf8" } as const;
  const { stdout, stderr } = spawnSync(process.execPath, [SELVEDGE, ...args, "--json"], options);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}

describeWithWeaver("the real Weaver", () => {
  test("accepts the example", async () => {
    expect(await weaverCheck(EXAMPLE)).toEqual({ ok: true, message: null });
  });
});

test("Check finds nothing to say about the example", () => {
  expect(selvedge(EXAMPLE, "check")).toMatchObject({ ok: true, problems: [] });
});

test("each Assumption of the example has the verdict that its samples were made for", () => {
  const folders = ["Lakehouse/Landing", "Warehouse/Ops", "PowerBI/Operations"].map((item) => `${item}/assumptions`);
  const results: (PreviewResult & { id: string })[] = selvedge(EXAMPLE, "preview", ...folders).results;
  expect(Object.fromEntries(results.map(({ id, verdict, rowCount }) => [id, [verdict, rowCount]]))).toEqual({
    "Lakehouse/Landing/Parcel.BookingHasSender": ["unsupported", null],
    "Lakehouse/Landing/Parcel.ClaimIsPositive": ["blocked", null],
    "Lakehouse/Landing/Parcel.EventHasBooking": ["failed", 2],
    "Lakehouse/Landing/Parcel.ScansAreFresh": ["passed", 0],
    "SemanticModel/Deliveries/Service.HasPromise": ["unsupported", null],
    "Warehouse/Ops/Parcel.BacklogFitsDepot": ["passed", 0],
    "Warehouse/Ops/Parcel.DeliveryIsScanned": ["failed", 3],
    "Warehouse/Ops/Parcel.HasDestination": ["failed", 4],
    "Warehouse/Ops/Parcel.KnownStatus": ["passed", 0],
    "Warehouse/Ops/Parcel.UniqueId": ["passed", 0],
    "Warehouse/Ops/Sensor.NoStaleFaults": ["failed", 3],
  });
});

test.each([
  ["not-null", 7, ["column=Recipient postcode"]],
  ["unique", 2, ["columns=Tracking number"]],
  ["accepted-values", 3, ["column=Service", "values=Standard,Express,Economy"]],
  ["range", 4, ["column=Weight kg", "min=0.01", "max=30"]],
  ["relationship", 4, ["columns=DepotId", "parent=Parcel.Depot", "parentColumns=DepotId"]],
  ["custom", 2, ["rule=[Delivered at] >= [Booked at]", "nulls=allow"]],
])("the %s template finds the %i faults that the example's README promises", (template, rowCount, settings) => {
  const copy = join(scratch, template);
  cpSync(EXAMPLE, copy, { recursive: true });
  const identity = ["--item", "Warehouse/Ops", "--id", "Parcel.Trial", "--description", "A trial."];
  const sets = ["table=Parcel.Parcel", ...settings].flatMap((setting) => ["--set", setting]);
  const created = selvedge(copy, "new", ...identity, "--template", template, ...sets);
  expect(created).toMatchObject({ id: "Warehouse/Ops/Parcel.Trial" });
  expect(selvedge(copy, "preview", created.path).results).toMatchObject([{ verdict: "failed", rowCount }]);
});
