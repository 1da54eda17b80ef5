import { describe, expect, test } from "vitest";
import { LANDING } from "../../../support/preview-project.ts";
import { sampleProject } from "../../../support/sample-reading.ts";

const project = sampleProject();

const column = (type: string, values: readonly string[], item?: string) =>
  project.read({ Id: "int", V: type }, "csv", `Id;V\n${values.map((value) => `1;"${value}"\n`).join("")}`, item);
const cells = ({ rows }: { rows: (string | null)[][] }) => rows.map(([, cell]) => cell);

describe("spellings that need no question", () => {
  test.each<[string, string[], string | null]>([
    [
      "decimal(12,2)",
      ["1234567.5", " +01234567.50 ", "1,234,567.50", "12,34,567.5", "1'234'567.5", "1.2345675E6"],
      "1234567.50",
    ],
    ["decimal(12,2)", ["1234567,5", "1.234.567,50", "1 234 567,5", "1\u202F234\u202F567,5"], "1234567.50"],
    ["decimal(5,2)", ["-2.5", "−2.5", "(2.50)", "2.5-"], "-2.50"],
    ["decimal(19,2)", ["12.345.678.901.234.567,89"], "12345678901234567.89"],
    ["bigint", ["9,007,199,254,740,993", "9007199254740993.0"], "9007199254740993"],
    ["float", ["0,00015", "1,5E-04"], "0.00015"],
    ["int", ["", "  "], null],
    ["bit", ["TRUE", "Yes", "y", "T", " 1 ", "1.0", "WAHR", "VRAI", "on"], "1"],
    ["bit", ["FALSE", "No", "n", "F", "0.0", "FALSCH", "FAUX", "off"], "0"],
    [
      "date",
      ["2024/2/5", "2024.02.05", "20240205", "2024年2月5日", "2024-02-05T00:00:00.000Z", "2024-02-05 12:00 AM"],
      "2024-02-05",
    ],
    [
      "date",
      [
        "5 Feb 2024",
        "05-FEB-2024",
        "Feb. 5, 2024",
        "Monday, February 5th, 2024",
        "5. Februar 2024",
        "5 de febrero de 2024",
        "05FEB2024",
      ],
      "2024-02-05",
    ],
    ["date", ["31.01.2024", "31/1/2024", "31-01-2024 00:00"], "2024-01-31"],
    [
      "datetime2(3)",
      [
        "1/31/2024 1:05 PM",
        "2024-01-31T13:05:00Z",
        "2024-01-31 13:05:00,000 UTC",
        "Wed, 31 Jan 2024 13:05:00 GMT",
        "Jan 31, 2024 at 1:05\u202Fp.m.",
        "2024-01-31 13:05:00.0000000 +00:00",
      ],
      "2024-01-31 13:05:00",
    ],
    ["time(0)", ["0:00", "12 AM", "12:00:00 am"], "00:00:00"],
    ["uniqueidentifier", ["{6f9619ff-8b86-d011-b42d-00c04fc964ff}"], "6F9619FF-8B86-D011-B42D-00C04FC964FF"],
  ])("%s %j", async (type, values, cell) => {
    const result = await column(type, values);
    expect(result.message).toBeNull();
    expect(cells(result)).toEqual(values.map(() => cell));
  });

  test.each([
    ["decimal(9,3)", ["1,234", "2,5"], ["1.234", "2.500"], "decimal comma"],
    ["decimal(9,3)", ["1,234", "2.5"], ["1234.000", "2.500"], "thousands separators"],
    ["decimal(9,3)", ["1.234", "1.000,5"], ["1234.000", "1000.500"], "thousands separators"],
    ["int", ["1,234", "1,234,567"], ["1234", "1234567"], "thousands separators"],
    ["date", ["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"], "day first"],
    ["date", ["01/02/2024", "02/13/2024"], ["2024-01-02", "2024-02-13"], "month first"],
  ])("one value proves another: %s %j", async (type, values, expected, note) => {
    const result = await column(type, values);
    expect([cells(result), result.notes]).toEqual([expected, expect.stringContaining(note)]);
  });

  test("Spark's timestamp is an instant", async () => {
    const result = await column("timestamp", ["31.01.2024 01:00:00.000001 +0530"], LANDING);
    expect(cells(result)).toEqual(["2024-01-30 19:30:00.000001"]);
  });

  test("columns that nothing declares are guessed as their clean forms would be", async () => {
    expect(
      await project.read({}, "csv", "a;b;c;d\n1.234,5;31.01.2024;01.02.2024;1,234\n2;01.02.2024;;\n"),
    ).toMatchObject({
      types: ["decimal(18,1)", "date", "varchar(max)", "varchar(max)"],
      rows: [
        ["1234.5", "2024-01-31", "01.02.2024", "1,234"],
        ["2.0", "2024-02-01", null, null],
      ],
      notes: expect.stringContaining("c is read as text"),
    });
  });
});

describe("a value in doubt asks, and the answer is remembered and told", () => {
  test.each([
    ["decimal(9,3)", "1,234", "Decimal comma: 1.234", "1.234", "decimal comma"],
    ["decimal(9,2)", "1.234", "Decimal comma: 1234", "1234.00", "thousands"],
    ["int", "1,234", "Decimal point: 1234", "1234", "thousands"],
    ["int", "1.000", "Decimal comma: 1000", "1000", "thousands"],
    ["date", "01/02/2024", "Day first: 1 February 2024", "2024-02-01", "day first"],
    ["date", "01/02/2024", "Month first: 2 January 2024", "2024-01-02", "month first"],
    ["date", "31-Jan-49", "1930 to 2029: 31 January 1949", "1949-01-31", "two digits"],
    ["date", "31.01.24", "1950 to 2049: 31 January 2024", "2024-01-31", "two digits"],
    ["date", "45322", "Excel's days: 2024-01-31", "2024-01-31", "Excel's days"],
    ["datetime2(3)", "1706695200123", "milliseconds", "2024-01-31 10:00:00.123000", "since 1970"],
    ["date", "2024-01-31 10:00", "time of day", "2024-01-31", "time of day"],
    ["datetime2(0)", "2024-01-31T01:00+02:00", "to UTC", "2024-01-30 23:00:00", "UTC"],
    ["datetime2(0)", "2024-01-31T01:00+02:00", "local time", "2024-01-31 01:00:00", "offset"],
    ["datetime2(3)", "2024-12-31 23:59:59.9996", "Round", "2025-01-01 00:00:00", "rounded"],
    ["decimal(9,2)", "-1.005", "Round to fit: -1.01", "-1.01", "rounded"],
    ["real", "16777217", "Round", "16777216", "rounded"],
    ["bigint", "1.23E+15", "1230000000000000", "1230000000000000", "may have been lost"],
    ["decimal(9,2)", "-$1,234.50", "currency", "-1234.50", "currency"],
    ["decimal(9,3)", "12.5%", "fraction", "0.125", "percentages"],
    ["varchar(3)", "ééé", "Cut", "é", "cut"],
    ["bit", "x", "as true", "1", "true"],
    ["int", "N/A", "NULL in V", null, '"N/A", are read as NULL'],
    ["int", "NULL", "every column", null, '"NULL", are read as NULL'],
    ["tinyint", "300", "all that does not fit", null, "do not fit"],
  ])("%s %j: %s", async (type, value, words, cell, note) => {
    const asked = await column(type, [value]);
    expect(asked.message).toContain(`S.T.csv, line 2, column V: "${value}"`);
    const result = await project.choose(asked, words);
    expect([cells(result), result.notes]).toEqual([[cell], expect.stringContaining(note)]);
  });

  test("a row of totals can be left out", async () => {
    const asked = await project.read({ Id: "int", V: "int" }, "csv", "Id,V\n1,5\n,6\nTotal,11\n");
    const { rows, notes } = await project.choose(asked, "Leave out rows");
    expect([rows.flat(), notes]).toEqual([["1", "5", null, "6"], expect.stringContaining('whose Id is "Total"')]);
  });

  test("the YAML in the message settles it too", async () => {
    const { message } = await column("int", ["NULL"]);
    project.write({ "selvedge/settings.yml": message?.split("\n")[1]?.trim() ?? "" });
    expect(cells(await column("int", ["NULL"]))).toEqual([null]);
  });

  test.each([
    ["decimal(9,2)", ["2.5", "3.5", "2,5"], "line 4"],
    ["decimal(9,3)", ["1.234", "2,5"], "line 2"],
    ["date", ["13/01/2024", "14/01/2024", "01/13/2024"], "line 4"],
    ["int", ["1,23,4"], "line 2"],
    ["date", ["30 Feb 2024"], "line 2"],
    ["time(0)", ["13:00 PM"], "line 2"],
  ])("%s %j is not guessed at", async (type, values, line) => {
    expect((await column(type, values)).message).toContain(`${line}, column V`);
  });

  test("reading misfits as NULL does not settle what is only ambiguous", async () => {
    const result = await project.choose(await column("date", ["soon", "01/02/2024"]), "all that does not fit");
    expect(result.message).toContain('line 3, column V: "01/02/2024" is ambiguous');
  });
});

describe("headers", () => {
  const schema = { ParcelId: "int", "Sent On": "date" };

  test("match in any order, case and spacing", async () => {
    expect((await project.read(schema, "csv", "SENT_ON, Parcel ID\n2024-01-31,7\n")).rows).toEqual([
      ["7", "2024-01-31"],
    ]);
  });

  test.each([
    ['from "Day"', "2024-01-31", 'Sent On is read from the column "Day"'],
    ["as NULL", null, 'no row has "Sent On"'],
  ])("a missing one can be read %s", async (words, cell, note) => {
    const result = await project.choose(await project.read(schema, "csv", "ParcelId,Day\n7,2024-01-31\n"), words);
    expect(result).toMatchObject({ rows: [["7", cell]], notes: expect.stringContaining(note) });
  });
});
