import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, OPS, test } from "./fixtures.ts";

const SLOW = { timeout: 60_000 };

const step = (page: Page, name: string) => page.getByRole("group", { name: new RegExp(`^Step ${name}\\.`) });
const runStatus = (page: Page) => page.getByRole("region", { name: "Run", exact: true }).getByRole("status");

test("stale faults pause the hourly run, which outlives the app and is resumed", async ({
  app,
  host,
  page,
  project,
}) => {
  test.slow();
  await app.button("Build").click();
  await expect(app.button(/^Test \d/)).toBeVisible(SLOW);
  await app.button("hourly").click();
  await expect(step(page, "readings")).toContainText("Pause");
  await app.look("pipeline");
  await app.button("Deploy").click();
  await app.button("Run").click();
  await expect(runStatus(page)).toHaveText("Paused", SLOW);
  const paused = page.getByRole("region", { name: "Step readings" });
  await expect(paused).toContainText(/Paused by \w+\.NoStaleFaults/);
  await expect(paused.getByRole("grid")).toContainText(/fault/i);
  expect(project.has("out/readings.csv")).toBe(false);
  await app.look("pipeline-paused");

  await host.crash();
  await page.goto((await host.start(project.root)).url);
  await app.button(/hourly$/).click();
  await app.tab("Runs").click();
  await expect(paused.getByRole("grid")).toContainText(/fault/i);
  await app.button("Resume").click();
  await expect(runStatus(page)).toHaveText(/^Succeeded/, SLOW);
  await expect(step(page, "report")).toHaveAccessibleName(/Succeeded/);
  await expect(page.getByRole("main")).toContainText("resumed by");
  expect(project.has("out/readings.csv")).toBe(true);
  await app.look("pipeline-resumed");

  await app.button("Run").click();
  await app.button("Abandon").click(SLOW);
  await expect(runStatus(page)).toHaveText("Abandoned");
  await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toHaveCount(2);
});

test("a pipeline is drawn, gated and deployed, and follows its Assumptions", async ({ app, host, page, project }) => {
  test.slow();
  expect(host.run("build", "--project", project.root).status).toBe(0);
  await app.button("New pipeline").click();
  await page.keyboard.type("nightly");
  await app.button("Create").click();
  for (const subject of ["Parcel.Booking", "Parcel.Parcel"]) {
    await app.button("Add a step").click();
    await app.pick("Table or item", subject);
    if (subject === "Parcel.Parcel") {
      await app.choose("Rows");
      await app.look("pipeline-step");
    }
    await app.button("Add").click();
  }

  await page.locator(".react-flow__edge-textwrapper").getByText("rows > 0").dblclick({ force: true });
  await expect(app.dialog).toContainText("Edit gates of load-parcel");
  await app.pick("Attach an Assumption", "Parcel.HasDestination");
  await app.choose("Warn");
  await app.pick("Attach an Assumption", "Parcel.UniqueId");
  await app.look("pipeline-gates");
  await app.button("Apply").click();
  await step(page, "load-booking").dblclick();
  await expect(app.dialog).toContainText("Edit gates of load-booking");
  await app.button("Cancel").click();
  await app.button("Deploy").click();
  await expect(page.getByRole("main")).toContainText("Version 1,");
  expect(project.read("selvedge/pipelines/nightly.yml")).toMatch(/Parcel\.HasDestination[^]*policy: warn/);

  const check = `${OPS}/Parcel.HasDestination.sql`;
  project.write(check, project.read(check).replace("= ''", "= 'Nowhere'"));
  rmSync(join(project.root, OPS, "Parcel.UniqueId.sql"));
  await app.button("See the difference").click();
  await expect(page.getByRole("main")).toContainText("Nowhere");
  await app.look("pipeline-pins");
  await app.button("Run").click();
  await expect(runStatus(page)).toHaveText("Succeeded, 2 warnings", SLOW);
  await expect(page.getByRole("region", { name: "Step load-parcel" })).toContainText("4 rows found");
  await expect(step(page, "load-parcel")).toBeInViewport({ ratio: 1 });
  await app.look("pipeline-warnings");

  await app.tab("Graph").click();
  await step(page, "load-parcel").press("Enter");
  await app.look("pipeline-stale");
  await app.button("Clear").click();
  await app.button("Apply").click();
  await app.save();
  await app.button("Run").click();
  await expect(runStatus(page)).toHaveText("Succeeded, 1 warning", SLOW);
  await expect(page.getByRole("main")).toContainText("Version 1,");

  await app.open("Parcel.HasDestination");
  await app.tab("Gates").click();
  await expect(page.getByRole("list", { name: "Attachments" })).toContainText("nightly, after the step load-parcel");
  await app.button("Deactivate").click();
  await expect(page.getByText(/^It is deactivated.*Weaver's own Test still runs it/)).toBeVisible();
  await app.look("attachments");
  await app.open("Parcel.KnownStatus");
  await app.tab("Gates").click();
  await expect(page.getByText("It gates nothing")).toBeVisible();
});

test("a pipeline starts from an item, and an edge is drawn by dragging and undone", async ({ app, page, project }) => {
  await app.button("New pipeline").click();
  await page.keyboard.type("ops");
  await app.pick("Start from", "Warehouse/Ops");
  await app.button("Create").click();
  const steps = page.getByRole("group", { name: /^Step / });
  await expect(steps).toHaveCount(4);
  const before = project.read("selvedge/pipelines/ops.yml");
  const edges = page.locator(".react-flow__edge");
  const edgeCount = before.match(/from:/g)?.length ?? 0;
  await expect(edges).toHaveCount(edgeCount);
  await app.look("pipeline-from-item");

  const sensor = steps.filter({ hasText: "Load Sensor.Reading" }).locator(".source");
  await sensor.dragTo(steps.filter({ hasText: "Load Parcel.Depot" }).locator(".target"));
  await expect(edges).toHaveCount(edgeCount + 1);
  await app.button("Undo").click();
  await expect(edges).toHaveCount(edgeCount);
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
});
