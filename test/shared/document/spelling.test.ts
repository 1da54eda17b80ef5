import { expect, test } from "vitest";
import { nearest } from "../../../shared/document/spelling.ts";

const KNOWN = ["Parcel.Depots", "Parcel.Depot", "Parcel.Event", "Id"];

test.each([
  ["parcel.depot", "Parcel.Depot"],
  ["Parcel.Deopt", "Parcel.Depot"],
  ["Parcel.Depotss", "Parcel.Depots"],
  ["arcel.Evnt", "Parcel.Event"],
  ["Parcel.Customer", null],
  ["No", null],
])("the nearest to %s is %s", (written, meant) => {
  expect(nearest(written, KNOWN)).toBe(meant);
});

test("the search ends however many candidates there are", () => {
  function* endless(): Generator<string> {
    for (;;) yield "Parcel.Event";
  }
  expect(nearest("Parcel.Evens", endless())).toBe("Parcel.Event");
});
