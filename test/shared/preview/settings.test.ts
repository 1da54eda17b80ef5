import { expect, test } from "vitest";
import { parseSettings } from "../../../shared/preview/settings.ts";

test("an absent file gives the defaults", () => {
  expect(parseSettings("", undefined)).toMatchObject({ asOf: null, timeLimitSeconds: 30, unknownKeys: [] });
});

test.each([
  ["2024-06-01", "2024-06-01 00:00:00"],
  ["2024-06-01 12:30", "2024-06-01 12:30:00"],
  ["2024-06-01T01:00:00.25+02:00", "2024-05-31 23:00:00.250000"],
])("as_of: %s is %s in UTC", (written, asOf) => {
  expect(parseSettings(`as_of: ${written}`, undefined).asOf).toBe(asOf);
});

test("SELVEDGE_NOW outranks the file", () => {
  expect(parseSettings("as_of: 2024-06-01", "2025-01-01T00:00:00Z").asOf).toBe("2025-01-01 00:00:00");
  expect(() => parseSettings("", "soon")).toThrow("SELVEDGE_NOW must be a time");
});

test.each([
  ["as_of: 2024-02-30", "as_of must be a time"],
  ["time_limit_seconds: 0", "time_limit_seconds must be a number"],
  ["memory_limit_megabytes: 2GB", "memory_limit_megabytes must be a whole number"],
  ["date_order: british", "date_order must be day-first or month-first"],
  ["- a", "the file must hold lines"],
  ["a: 1\na: 2", "line 2: this is not valid YAML"],
  ["a: *missing", "not valid YAML"],
])("refuses %j", (text, message) => {
  expect(() => parseSettings(text, undefined)).toThrow(message);
});

test("reports a key that it does not know", () => {
  expect(parseSettings("asof: 2024-06-01", undefined).unknownKeys).toEqual(["asof"]);
});
