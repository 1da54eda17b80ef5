import { rmSync } from "node:fs";
import { join } from "node:path";
import { PYTHON } from "../support/python-path.ts";
import { expect, test } from "./fixtures.ts";

const SPARK_START = { timeout: 120_000 };

test("Python runs once the project is trusted, and a Python Table makes its own sample", async ({
  window,
  host,
  project,
  page,
}) => {
  test.slow();
  host.variables["SELVEDGE_PYTHON"] = PYTHON;
  rmSync(join(project.root, "selvedge/samples/Lakehouse/Landing/Parcel.Booking.csv"));
  project.write(
    "Lakehouse/Landing/Tables/Parcel__Booking.py",
    `"""\nTable ID: Parcel.Booking\nDescription: Bookings.\nLineage: By hand.\nSchema:\n  parcel_id: string\n  sender: string\n"""
from weaver import Table

class Parcel__Booking(Table):
    def read(self):
        print("two <b>bookings</b>")
        return self.spark.sql("select * from values ('P-1', 'Ada'), ('P-2', null) as t(parcel_id, sender)")
`,
  );
  await page.goto((await host.start(project.root)).url);
  await window.goTo("Parcel.Booking");
  await window.button("Run this table locally").click();
  await window.button("Trust this project").click();
  await expect(window.dialog.getByRole("progressbar")).toBeVisible();
  await expect(window.dialog).toContainText("ran · 2 rows", SPARK_START);
  await expect(window.dialog.getByRole("log")).toHaveText("two <b>bookings</b>");
  await window.look("run-locally");
  await window.button("Close").click();
  await expect(window.verdict).toHaveText("2 rows");

  await window.open("Parcel.BookingHasSender");
  const check = (line: string) =>
    `"""\nAssumption ID: Parcel.BookingHasSender\nDescription: Each has a sender.\n"""
from weaver import Assumption
from Tables.Parcel__Booking import Parcel__Booking

class Parcel__BookingHasSender(Assumption):
    def read(self):
        ${line}
`;
  await window.replaceText(check('return Parcel__Booking(self).dataframe().where("sender is null")'));
  await expect(window.grid.getByRole("gridcell")).toHaveText(["P-2", "NULL"], SPARK_START);
  await window.look("python-result");

  await window.replaceText(check('print("before"); return 1 / 0'));
  await expect(window.preview).toContainText("ZeroDivisionError", SPARK_START);
  await window.tab(/^Output/).click();
  await expect(page.getByRole("log")).toContainText(/before.*line 10/s);
  await window.look("python-traceback");

  await window.tab("Result").click();
  await window.replaceText(check("while True: pass"));
  await window.button("Stop").click();
  await expect(page.getByText("You stopped the preview.")).toBeVisible();

  await window.open("Parcel.ScansAreFresh");
  await window.button("Engine: DuckDB").click();
  await page.getByRole("menuitem", { name: "Local Spark" }).click();
  await expect(window.preview).toHaveAttribute("aria-busy", "false", SPARK_START);
  await expect(window.verdict).toHaveText(/violation/);
  await window.look("spark-sql");
});
