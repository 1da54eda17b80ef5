import { expect, OPS, test } from "./fixtures.ts";

test("no screen for authoring has a serious accessibility fault", async ({ window, host, project, page, scratch }) => {
  test.slow();
  await page.goto((await host.start()).url);
  await window.button(/Open a folder/).click();
  await window.dialog.getByRole("textbox").fill(scratch);
  await page.keyboard.press("Enter");
  await window.dialog.getByRole("option", { name: "Parcels" }).waitFor();
  await window.look("folder");
  await window.button("Open").click();
  await window.button("Parcels").waitFor();
  await window.look("no-project");
  await window.button("Parcels").click();
  await window.button("Preview all").click();
  await expect(window.treeRow("Parcel.UniqueId")).toHaveAccessibleName(/^No violations/);
  await window.look("overview");

  await window.open("Parcel.HasDestination");
  await window.grid.waitFor();
  await window.look("editor");
  await window.button("Details").click();
  await window.look("details");
  await window.open("Parcel.ClaimIsPositive");
  await expect(window.verdict).toHaveText("Needs data");
  await window.look("blocked");
  await window.open("Parcel.BookingHasSender");
  await window.button("Trust this project").waitFor();
  await window.look("python");
  await window.open("Parcel.UniqueId");
  await expect(window.verdict).toHaveText("No violations");
  await window.look("passed");
  await window.extendQuery(" and [Parcelid] > 0");
  await expect(window.verdict).toHaveText("Would not run");
  await window.look("error");
  await window.replaceText(
    "/*\nAssumption ID: Parcel.Unique\nDescription: TBD\n*/\nselect 1 as a from Parcel.Parcle;\n",
  );
  await page.getByRole("tab", { name: "Problems 3" }).click();
  await window.showTooltip("Parcel.Parcle");
  await window.look("problems");
  project.write(`${OPS}/Parcel.UniqueId.sql`, `${project.read(`${OPS}/Parcel.UniqueId.sql`)}-- changed\n`);
  await window.button("Compare").click();
  await window.look("conflict");
  await window.button("Use the version on disk").click();
  await window.button("More actions").click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await window.look("rename");
  await window.button("Cancel").click();

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("depot");
  await window.look("search");
  await page.getByRole("option", { name: "Parcel.DepotBacklog" }).click();
  await window.grid.waitFor();
  await window.look("view");

  await page.keyboard.press("ControlOrMeta+k");
  await window.option("Parcel.MatchesBookings").click();
  await window.extendQuery(" where [DepotId] > 10 union all select 'P-9999', 'Lost'");
  await expect(window.verdict).toHaveText(/\d differences/);
  await window.look("test");

  await window.button("New assumption").click();
  await window.look("wizard-1-item");
  await window.continue();
  await window.option("Parcel.Parcel").click();
  await window.dialog.getByRole("grid").waitFor();
  await window.look("wizard-2-table");
  await window.continue();
  await window.choose("Accepted values");
  await window.look("wizard-3-template");
  await window.continue();
  await window.pick("Column", "Service");
  await window.dialog.getByRole("textbox", { name: "Values" }).fill("Standard\nExpress\nEconomy");
  await expect(window.verdict).toHaveText("3 violations");
  await window.look("wizard-4-preview");
  await window.continue();
  await window.dialog.getByText("It will be saved as").waitFor();
  await window.look("wizard-5-name");
  await window.continue();
  await window.look("wizard-6-review");
  await window.button("Save").click();
  await window.button("Parcels").click();
  await page.getByRole("menuitem", { name: "Close project" }).click();
  await window.button("Forget Parcels").waitFor();
  await window.look("welcome");
});
