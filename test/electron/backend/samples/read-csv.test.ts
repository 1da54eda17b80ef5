import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { faultOf, type Conversion } from "../../../../electron/backend/samples/conversion.ts";
import { readCsv } from "../../../../electron/backend/samples/read-csv.ts";
import { withTextReader } from "../../../../electron/backend/samples/text-reader.ts";
import type { SampleAnswer } from "../../../../shared/preview/question.ts";
import type { Cell } from "../../../../shared/preview/result.ts";
import { TEXT } from "../../../../shared/sql/types.ts";

const folder = mkdtempSync(join(tmpdir(), "selvedge-csv-"));
afterAll(() => rmSync(folder, { recursive: true }));

interface Options {
  readonly format?: "csv" | "tsv";
  readonly names?: readonly string[] | null;
  readonly answers?: readonly SampleAnswer[];
}

/** The named columns' header and rows, or the fault. */
function read(content: string | Uint8Array, { format = "csv", names = null, answers = [] }: Options = {}) {
  const file = join(folder, "sample");
  writeFileSync(file, content);
  const declared = names?.map((name) => ({ name, type: TEXT })) ?? null;
  const reading = { dialect: "tsql", declared, optional: [], dateOrder: null, answers } as const;
  const conversion: Conversion = { ...reading, file, label: "S.T", format, output: "" };
  const rows: (readonly Cell[])[] = [];
  try {
    return withTextReader(
      file,
      "S.T",
      (reader) => {
        const table = readCsv(reader, conversion, (_, cells) => rows.push(cells));
        return {
          rows: [table.names, ...rows].map((cells) => cells.filter((_, index) => table.names[index])),
          notes: [...reader.notes, ...table.notes].join("\n"),
        };
      },
      { answers },
    );
  } catch (error) {
    return faultOf(error);
  }
}

const ROWS = [
  ["Id", "Name", "City"],
  ["1", ' a, "b";\t|\nc ', "Zürich"],
  ["2", "", " Besançon "],
  ["3", null, "5 €"],
];

const windows1252 = (text: string): Buffer => Buffer.from(text.replaceAll("€", "\x80"), "latin1");
const utf16 = (text: string): Buffer => Buffer.from(text, "utf16le");

function linesOf(delimiter: string): string[] {
  const field = (cell: Cell) => (cell === "" || cell?.includes('"') ? `"${cell.replaceAll('"', '""')}"` : (cell ?? ""));
  return ROWS.map((row) => row.map(field).join(delimiter));
}

describe.each([
  ["csv", ","],
  ["csv", ";"],
  ["csv", "|"],
  ["csv", "\t"],
  ["tsv", "\t"],
] as const)("a .%s file parted by %j", (format, delimiter) => {
  const lines = linesOf(delimiter);
  const [header, ...body] = lines;
  const clean = `${lines.join("\n")}\n`;
  const empty = delimiter.repeat(2);
  const TITLE = /above it was left out: .*Parcels/;

  test.each<[string, string | Uint8Array, RegExp?]>([
    ["nothing odd", clean],
    ["no last line end", lines.join("\n")],
    ["CRLF", `${lines.join("\r\n")}\r\n`],
    ["CR", `${lines.join("\r")}\r`],
    ["mixed line ends", lines.map((line, index) => line + ["\r\n", "\n", "\r"][index % 3]).join("")],
    ["a BOM", `\uFEFF${clean}`],
    ["a sep= line", `sep=${delimiter}\r\n${clean}`],
    ["a BOM and a quoted sep= line", `\uFEFF"sep=${delimiter}"\n${clean}`],
    ["UTF-16", utf16(`\uFEFF${clean}`)],
    ["UTF-16, big end first", utf16(`\uFEFF${clean}`).swap16()],
    ["UTF-16 with no BOM", utf16(clean)],
    ["UTF-16 with no BOM, big end first", utf16(clean).swap16()],
    ["Windows-1252", windows1252(clean), /read as Windows-1252, which gives "Zürich"/],
    ["a title", `Parcels\n${clean}`, TITLE],
    ["titles with commas and quotes", `"Parcels" of May, June\nBy Kim\n\n${clean}`, TITLE],
    ["a padded title", `Parcels${empty}\n${empty}\n${clean}`, TITLE],
    ["a title and its date", `Parcels${delimiter}2024-01-31\n\n${clean}`, TITLE],
    ["empty lines first", `\n\n${clean}`],
    ["empty lines", `${lines.join("\n\n")}\n`, /^3 empty row\(s\) were left out, the first in line 2/],
    ["rows of separators", [header, empty, ...body, empty + delimiter].join("\n"), /^2 empty row/],
    ["empty columns", lines.map((line) => line + empty).join("\n"), /^2 column\(s\) with no name/],
    ["an empty first column", lines.map((line) => delimiter + line).join("\n"), /^1 column/],
    ["a separator after each row", [header, ...body.map((line) => line + delimiter)].join("\n"), /^1 column/],
    ["a separator after the header", [header + delimiter, ...body].join("\n"), /^1 column/],
  ])("reads the same with %s", (_, content, note = /^$/) => {
    for (const names of [null, ["city", "ID", "Name"]]) {
      expect(read(content, { format, names })).toEqual({ rows: ROWS, notes: expect.stringMatching(note) });
    }
  });
});

test.each<[string, string | Uint8Array, string, string, Cell[][]]>([
  [
    "two delimiters",
    "a,b;c\n1,5;2\n",
    "line 1, column 1",
    "semicolon",
    [
      ["a,b", "c"],
      ["1,5", "2"],
    ],
  ],
  [
    "a title over words",
    "People\nFirst,Last\nKim,Lee\n",
    "line 1, column 1",
    "2",
    [
      ["First", "Last"],
      ["Kim", "Lee"],
    ],
  ],
  [
    "a title as wide as the table",
    "Parcels,May\n\nId,To\n1,Kim\n",
    "line 1, column 1",
    "3",
    [
      ["Id", "To"],
      ["1", "Kim"],
    ],
  ],
  ["one column of lists", "Tags\na;b\nc;d\n", "line 1, column 1", "1", [["Tags"], ["a;b"], ["c;d"]]],
  ["one column of decimal commas", "Price\n1,5\n2\n", "line 2, column 2", "semicolon", [["Price"], ["1,5"], ["2"]]],
  ["Polish", Buffer.from("To\nWroc\xb3aw\n", "latin1"), "line 2, character 4", "windows-1250", [["To"], ["Wrocław"]]],
  [
    "Russian",
    Buffer.from("To\n\xce\xec\xf1\xea\n", "latin1"),
    "line 2, character 1",
    "windows-1251",
    [["To"], ["Омск"]],
  ],
  [
    "an old Mac's text",
    Buffer.from("To\nZ\x9frich\n", "latin1"),
    "line 2, character 1",
    "macintosh",
    [["To"], ["Zürich"]],
  ],
])("asks about %s, and takes the answer", (_, content, place, value, rows) => {
  const fault = read(content);
  expect(fault).toMatchObject({ problem: expect.stringContaining(`S.T, ${place}: `) });
  const answers = "choices" in fault ? fault.choices.map(({ answer }) => answer) : [];
  expect(read(content, { answers: answers.filter((answer) => answer.value === value) })).toMatchObject({ rows });
});

test("an answer about the encoding does not garble UTF-8", () => {
  const answers = [{ key: "encoding", column: null, value: "windows-1250" }];
  expect(read("To\nZürich\n", { answers })).toMatchObject({ rows: [["To"], ["Zürich"]] });
});

test("keeps rows of separators when told to", () => {
  const answers = [{ key: "empty_rows", column: null, value: "keep" }];
  expect(read("a,b\n,\n\n", { answers })).toMatchObject({
    rows: [
      ["a", "b"],
      [null, null],
    ],
  });
});

test.each<[string | Uint8Array, string]>([
  ["Id,Name\n1,a\n2,b,\n", "line 3, column 3: this row has 3 field(s)"],
  ["Id,Name,Note\n1,Lee,Kim,\n2,b,\n", "line 2, column 4: this row has 4 field(s)"],
  ["Id,Name\n1,a,b\n", "line 2, column 3: this row has 3 field(s)"],
  ["Id,Name\n1,a\n2\n", "line 3, column Name: this row has 1 field(s)"],
  ["Id,Name,\n1,a,\n2,b,c\n", "line 3, column 3: this column has no name"],
  ['Id,Name\n1,"a\n2,b\n', "line 2, column Name: the quote that opens this value is never closed"],
  ['Id,Name\n1,"a"b\n', "line 2, column Name: there is text after the closing quote"],
  [Buffer.concat([Buffer.from("Id,Name\n1,é\n"), windows1252("2,é\n")]), "line 2, character 3: this is not UTF-8"],
  [Buffer.concat([Buffer.from("\uFEFFId,Name\n1,a\n"), windows1252("2,é\n")]), "line 3: this is not UTF-8"],
  ["Id,Name\n1,a\0\n", "line 2: this holds a NUL character"],
  ["PK\x03\x04", "it is a workbook or an archive"],
  ["", "the file is empty"],
])("refuses %j", (content, problem) => {
  expect(read(content, { names: ["Id", "Name"] })).toMatchObject({ problem: expect.stringContaining(problem) });
});

test("an empty line in one column is a NULL, with a note, until it is settled", () => {
  const content = "Id\n1\n\n2\n";
  expect(read(content)).toMatchObject({
    rows: [["Id"], ["1"], [null], ["2"]],
    notes: expect.stringMatching(/NULL, the first in line 3, column Id.*empty_rows: skip/),
  });
  const settled = (value: string) => read(content, { answers: [{ key: "empty_rows", column: null, value }] });
  expect(settled("keep")).toMatchObject({ rows: [["Id"], ["1"], [null], ["2"]], notes: "" });
  expect(settled("skip")).toMatchObject({ rows: [["Id"], ["1"], ["2"]] });
});
