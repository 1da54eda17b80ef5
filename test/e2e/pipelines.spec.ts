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
