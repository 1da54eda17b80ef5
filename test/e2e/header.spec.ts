import { expect, OPS, test } from "./fixtures.ts";

const PATH = `${OPS}/Parcel.Odd.sql`;
const BODY = "select [ParcelId]\r\n  from [Parcel].[Parcel]\n where [Destination] is null;\r\n";
const ODD = `\uFEFF/*\r\nAssumption ID: Parcel.Odd   # keep me\r\nDescription: Old words.\r\nRevision notes:\r\n  - 31.01.2026 Created.\r\n*/\r\n${BODY}`;

test.beforeEach(async ({ app, project }) => {
  project.write(PATH, ODD);
  await app.open("Parcel.Odd");
  await app.button("Details").click();
});

test("the form and the editor each change only what was edited", async ({ app, project, page }) => {
  await app.details.getByRole("textbox", { name: "Description" }).fill("New words.");
  await app.extendQuery("\n");
  await app.save();
  expect(project.read(PATH)).toMatch(/is null\r\n *;\r\n$/);
  expect(project.read(PATH).replace(/\r\n *;/, ";")).toBe(ODD.replace("Old", "New"));

  await page.keyboard.press("ControlOrMeta+z");
  await app.save();
  expect(project.read(PATH)).toBe(ODD.replace("Old", "New"));
});

test("awkward text comes back unchanged, and clearing a field removes its key", async ({ app, project, page }) => {
  const awkward = `yes: "42" # é \\n $5 */ """\n<b>bold</b> `;
  const notes = app.details.getByRole("textbox", { name: "Notes", exact: true });
  await notes.pressSequentially(awkward);
  await app.save();
  await page.reload();
  await app.open("Parcel.Odd");
  await app.button("Details").click();
  await expect(notes).toHaveValue(awkward);
  await expect(app.verdict).toHaveText(/violations/);
  await notes.fill("");
  await app.save();
  expect(project.read(PATH)).toBe(ODD);
});

test("a refused description is named, and holds back the save", async ({ app, project, page }) => {
  const description = app.details.getByRole("textbox", { name: "Description" });
  await description.fill("Fine.");
  await description.fill("");
  await expect(description).toHaveAccessibleDescription(/Description/);
  await page.keyboard.press("ControlOrMeta+s");
  await expect(app.toasts).toContainText(/Not saved.*Description/);
  expect(project.read(PATH)).toBe(ODD);
});

test("a picked reference is shown resolved", async ({ app, project, page }) => {
  await app.choose("Reference", app.details);
  await app.pick("Description reference", "$Parcel.Parcel[Destination]");
  await expect(app.details).toContainText("The town that the parcel is going to.");
  await expect(page.getByRole("heading", { name: "The town that the parcel is going to." })).toBeVisible();
  await app.save();
  expect(project.read(PATH)).toBe(ODD.replace("Old words.", () => "$Parcel.Parcel[Destination]"));
});

test("dependencies are listed, none or inferred", async ({ app, project }) => {
  await app.choose("Listed", app.details);
  await app.pick("Add a dependency", "Parcel.Depot");
  await app.save();
  expect(project.read(PATH)).toContain("Dependencies:\r\n  - Parcel.Parcel\r\n  - Parcel.Depot\r\n");
  await app.choose("None", app.details);
  await app.save();
  expect(project.read(PATH)).toContain("Dependencies: []\r\n");
  await app.choose("Inferred", app.details);
  await app.save();
  expect(project.read(PATH)).toBe(ODD);
});

test("a revision note takes the file's own date shape", async ({ app, project, page }) => {
  await page.clock.setFixedTime(new Date(2027, 2, 4, 12));
  await app.button("Add a note").click();
  await page.keyboard.type("Tightened.");
  await app.save();
  expect(project.read(PATH)).toBe(ODD.replace("Created.\r\n", "Created.\r\n  - 04.03.2027 Tightened.\r\n"));
});

test("a header edited as text shows in the form, and its problems in the editor and the list", async ({
  app,
  page,
}) => {
  await app.replaceText(
    `/*\nAssumption ID: Parcel.Odd\nDescription: Typed.\nNote: x\n*/\nselect 1 as a from Parcel.Parcle;`,
  );
  await expect(app.details.getByRole("textbox", { name: "Description" })).toHaveValue("Typed.");
  await expect(app.editor.locator(".cm-lintRange-error")).toHaveText(["Note", "Parcel.Parcle"]);
  await page.getByRole("tab", { name: "Problems 2" }).click();
  await app.button(/Parcle.*Parcel\.Parcel/).click();
  await expect.poll(() => page.evaluate("getSelection().toString()")).toBe("Parcel.Parcle");
});
