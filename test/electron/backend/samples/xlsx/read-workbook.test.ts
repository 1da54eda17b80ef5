import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { sampleProject } from "../../../../support/sample-reading.ts";

const project = sampleProject();
const fixture = (name: string) => readFileSync(new URL(`../../../../fixtures/workbooks/${name}.xlsx`, import.meta.url));

/** Styles 1 to 4 are a date, a timestamp, a postcode and a duration. */
function workbook(sheets: Record<string, string>, level: 0 | 6 = 6): Uint8Array {
  const names = Object.keys(sheets);
  const links = (targets: string[][]) =>
    `<Relationships>${targets.map(([kind, target], id) => `<Relationship Id="r${id}" Type="x/${kind}" Target="${target}"/>`).join("")}</Relationships>`;
  const parts = {
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": links([
      ...names.map((name) => ["worksheet", `${name}.xml`]),
      ["styles", "styles.xml"],
    ]),
    "xl/workbook.xml": `<x:workbook>${names.map((name, id) => `<x:sheet name="${name}" r:id="r${id}"/>`).join("")}</x:workbook>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
      <cellXfs>${[0, 14, 22, 164, 46].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, `<worksheet>${sheets[name]}</worksheet>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), { level });
}

const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const number = (value: string, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const sheet = (...cells: string[]) =>
  [`<row>${text("Id")}${text("V")}</row>`, ...cells.map((cell) => `<row>${number("1")}${cell}</row>`)].join("");
const read = (type: string, content: Uint8Array | string) => project.read({ Id: "int", V: type }, "xlsx", content);

describe("a workbook of another writer", () => {
  const schema = {
    Id: "int",
    Name: "varchar(20)",
    Price: "decimal(9,2)",
    Day: "date",
    At: "datetime2(3)",
    Clock: "time(0)",
    Ok: "bit",
  };

  test.each([
    "openpyxl",
    "openpyxl-1904",
    "openpyxl-iso-dates",
    "openpyxl-dressed",
    "xlsxwriter-shared",
    "xlsxwriter-inline",
  ])("%s", async (name) => {
    expect(await project.read(schema, "xlsx", fixture(name))).toMatchObject({
      message: null,
      rows: [
        ["1", " Zürich <&> ", "1.10", "2024-02-29", "2024-01-31 23:59:59.123000", "09:05:00", "1"],
        ["2", "two\nlines", "-1234.50", "1999-12-31", "2024-02-01 00:00:00", "00:00:00", "0"],
        ["3", null, null, null, null, null, null],
      ],
    });
  });

  test("gives types of its own, and says what it leaves out", async () => {
    const { types, notes } = await project.read({}, "xlsx", fixture("openpyxl-dressed"));
    expect(types).toEqual(["int", "varchar(max)", "decimal(18,1)", "date", "datetime2(6)", "varchar(max)", "bit"]);
    expect(notes).toMatch(/not "Lookup".*Parcels, January.*1 empty row.*1 row\(s\) that are hidden/s);
  });
});

describe("a cell", () => {
  test.each([
    ["decimal(9,2)", number("1.1000000000000001"), "1.10"],
    ["decimal(9,2)", number("0.30000000000000004"), "0.30"],
    ["float", number("0.30000000000000004"), "0.30000000000000004"],
    ["decimal(19,3)", number("1234567890123.456"), "1234567890123.456"],
    ["decimal(19,2)", number("12345678901234567.89"), "12345678901234567.89"],
    ["bigint", number("9007199254740993"), "9007199254740993"],
    ["varchar(20)", number("7.0000000000000007E-2"), "0.07"],
    ["varchar(20)", number("501", 3), "00501"],
    ["varchar(20)", number("1.5", 4), "36:00:00"],
    ["date", number("59", 1), "1900-02-28"],
    ["date", number("61", 1), "1900-03-01"],
    ["datetime2(0)", number("45322.416666666664", 2), "2024-01-31 10:00:00"],
    ["date", text("31.01.2024"), "2024-01-31"],
    ["varchar(20)", text("a_x000D_\r\n_x005F_x0041_"), "a\r\n_x0041_"],
    ["varchar(20)", '<c t="inlineStr"><is><r><t>東京</t></r><rPh><t>トウキョウ</t></rPh></is></c>', "東京"],
    ["varchar(20)", '<c t="str"><f>A1&amp;"x"</f><v>Idx</v></c>', "Idx"],
    ["int", '<c t="str"><f>""</f><v/></c>', null],
  ])("%s %s", async (type, cell, expected) => {
    expect(await read(type, workbook({ Data: sheet(cell) }))).toMatchObject({ message: null, rows: [["1", expected]] });
  });

  test.each([
    ["varchar(20)", '<c t="e"><f>NA()</f><v>#N/A</v></c>', "NULL in V", null],
    ["int", "<c><f>1+1</f><v/></c>", "NULL", null],
    ["bigint", number("1.23456789012345E+17"), "Read it as", "123456789012345000"],
    ["varchar(20)", number("4111111111111110"), "Read it as", "4111111111111110"],
    ["int", number("1.5"), "Round", "2"],
    ["date", number("45322"), "Excel's days:", "2024-01-31"],
  ])("%s %s asks", async (type, cell, words, expected) => {
    const asked = await read(type, workbook({ Data: sheet(cell) }));
    expect(asked.message).toContain('S.T.xlsx, sheet "Data", cell B2, column V: ');
    expect(await project.choose(asked, words)).toMatchObject({
      rows: [["1", expected]],
      notes: expect.stringMatching(/1 (cell|value)/),
    });
  });

  test.each([
    ["Repeat", "a"],
    ["first", null],
  ])("that is merged asks: %s", async (words, second) => {
    const asked = await read("varchar(9)", workbook({ Data: `${sheet(text("a"), "")}<mergeCell ref="B2:B3"/>` }));
    expect(asked.message).toContain('sheet "Data", cells B2:B3');
    expect((await project.choose(asked, words)).rows).toEqual([
      ["1", "a"],
      ["1", second],
    ]);
  });
});

test("several sheets ask", async () => {
  const asked = await read("int", workbook({ Jan: sheet(number("1")), Blank: "", Feb: sheet(number("2")) }));
  expect(asked.labels).toEqual(["Read the sheet Jan", "Read the sheet Feb"]);
  expect((await project.choose(asked, "Feb")).rows).toEqual([["1", "2"]]);
});

describe("refuses", () => {
  const stored = Buffer.from(workbook({ Data: sheet(number("12345")) }, 0));

  test.each<[string, () => Uint8Array | string, string]>([
    ["text", () => "Id,V\n1,2\n", "not an xlsx workbook"],
    ["an empty file", () => "", "not an xlsx workbook"],
    ["a file cut short", () => fixture("openpyxl").subarray(0, 3000), "is damaged"],
    ["another zip", () => zipSync({ "a.txt": strToU8("a") }), "not an xlsx workbook"],
    ["a changed byte", () => Buffer.from(stored.toString("latin1").replace("12345", "12346"), "latin1"), "checksum"],
    ["unclosed XML", () => workbook({ Data: `${sheet()}<row>` }), "is damaged"],
    ["an entity of its own", () => workbook({ Data: sheet(text("&big;")) }), "is damaged"],
    ["a zip bomb", () => workbook({ Data: " ".repeat(20 << 20) }), "unpacks to 20 MB"],
    ["the old format", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), "old .xls format"],
    ["no cells", () => workbook({ Data: "" }), "every sheet is empty"],
  ])("%s", async (_, content, message) => {
    expect((await read("int", content())).message).toContain(message);
  });

  test("an .xls file", async () => {
    expect((await project.read({ Id: "int" }, "xls", "x")).message).toContain("Save it as an Excel Workbook");
  });
});
