import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, OPS, test } from "./fixtures.ts";

// Visits every screen. With SELVEDGE_SCREENSHOTS set to a folder, it also leaves a picture of each there.
for (const colorScheme of ["light", "dark"] as const) {
  test(`no screen has a serious accessibility fault, ${colorScheme}`, async ({
    window,
    host,
    project,
    page,
    scratch,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    const look = async (screen: string) => {
      await expect(page.locator('[aria-busy="true"]:visible')).toHaveCount(0);
      const folder = process.env["SELVEDGE_SCREENSHOTS"];
      if (folder) await page.screenshot({ path: join(folder, `${screen}-${colorScheme}.png`) });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect
        .soft(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          screen,
        )
        .toEqual([]);
    };

    await page.goto((await host.start()).url);
    await window.button(/Open a folder/).click();
    await window.dialog.getByRole("textbox").fill(scratch);
    await page.keyboard.press("Enter");
    await window.dialog.getByRole("option", { name: "Parcels" }).waitFor();
    await look("folder");
    await window.button("Open").click();
    await window.button("Parcels").waitFor();
    await look("no-project");
    await window.button("Parcels").click();
    await window.button("Preview all").click();
    await expect(window.treeRow("Parcel.UniqueId")).toHaveAccessibleName(/^No violations/);
    await look("overview");

    await window.open("Parcel.HasDestination");
    await window.grid.waitFor();
    await look("editor");
    await window.button("Details").click();
    await look("details");
    await window.open("Parcel.ClaimIsPositive");
    await expect(window.verdict).toHaveText("Needs data");
    await look("blocked");
    await window.open("Parcel.BookingHasSender");
    await expect(window.verdict).toHaveText("No offline preview");
    await look("python");
    await window.open("Parcel.UniqueId");
    await expect(window.verdict).toHaveText("No violations");
    await look("passed");
    await window.extendQuery(" and [Parcelid] > 0");
    await expect(window.verdict).toHaveText("Would not run");
    await look("error");
    await window.replaceText(
      "/*\nAssumption ID: Parcel.Unique\nDescription: TBD\n*/\nselect 1 as a from Parcel.Parcle;\n",
    );
    await page.getByRole("tab", { name: "Problems 3" }).click();
    await window.showTooltip("Parcel.Parcle");
    await look("problems");
    project.write(`${OPS}/Parcel.UniqueId.sql`, `${project.read(`${OPS}/Parcel.UniqueId.sql`)}-- changed\n`);
    await window.button("Compare").click();
    await look("conflict");
    await window.button("Use the version on disk").click();
    await window.button("More actions").click();
    await page.getByRole("menuitem", { name: "Rename" }).click();
    await look("rename");
    await window.button("Cancel").click();

    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.type("depot");
    await look("search");
    await page.getByRole("option", { name: "Parcel.DepotBacklog" }).click();
    await window.grid.waitFor();
    await look("view");

    await page.keyboard.press("ControlOrMeta+k");
    await window.option("Parcel.MatchesBookings").click();
    await window.extendQuery(" where [DepotId] > 10 union all select 'P-9999', 'Lost'");
    await expect(window.verdict).toHaveText(/\d differences/);
    await look("test");

    await window.button("New assumption").click();
    await look("wizard-1-item");
    await window.continue();
    await window.option("Parcel.Parcel").click();
    await window.dialog.getByRole("grid").waitFor();
    await look("wizard-2-table");
    await window.continue();
    await window.choose("Accepted values");
    await look("wizard-3-template");
    await window.continue();
    await window.pick("Column", "Service");
    await window.dialog.getByRole("textbox", { name: "Values" }).fill("Standard\nExpress\nEconomy");
    await expect(window.verdict).toHaveText("3 violations");
    await look("wizard-4-preview");
    await window.continue();
    await window.dialog.getByText("It will be saved as").waitFor();
    await look("wizard-5-name");
    await window.continue();
    await look("wizard-6-review");
    await window.button("Save").click();
    await window.button("Parcels").click();
    await page.getByRole("menuitem", { name: "Close project" }).click();
    await window.button("Forget Parcels").waitFor();
    await look("welcome");
  });
}
