import { describe, expect, test } from "vitest";
import { LANDING, OPS, previewProject, pythonTable, sqlTable } from "../../../support/preview-project.ts";

const project = previewProject();

/** The author's columns of a Table with this Schema and sample. With no Schema, the file gives the types. */
async function read(
  item: string,
  schema: Record<string, string>,
  extension: string,
  content: string | Uint8Array | null,
) {
  const isPython = item === LANDING;
  project.write(
    isPython
      ? { [`${item}/Tables/S__T.py`]: pythonTable("S.T", schema) }
      : { [`${item}/S.T.sql`]: sqlTable("S.T", { schema }) },
  );
  if (content !== null) project.write({ [`selvedge/samples/${item}/S.T.${extension}`]: content });
  const result = await project.preview({ kind: "relation", relationId: `${item}/${isPython ? "Tables/" : ""}S.T` });
  return {
    ...result,
    rows: result.rows.map((row) => row.slice(0, -3)),
    types: result.columns.slice(0, -3).map(({ type }) => type),
  };
}

const oneValue = (item: string, type: string, value: string) =>
  read(item, { Id: "int", V: type }, "csv", `Id,V\n1,\n2,"${value.replaceAll('"', '""')}"\n`);

describe("a declared type", () => {
  test.each([
    [OPS, "bigint", "9007199254740993", "9007199254740993"],
    [OPS, "int", " +007 ", "7"],
    [OPS, "int", "3.0", "3"],
    [OPS, "int", "", null],
    [OPS, "decimal(19,2)", "12345678901234567.89", "12345678901234567.89"],
    [OPS, "decimal(9,3)", "-.5", "-0.500"],
    [OPS, "decimal(9,1)", "2.500", "2.5"],
    [OPS, "float", "0.10000000000000001", "0.1"],
    [OPS, "decimal(9,2)", "1.25050E+03", "1250.50"],
    [OPS, "float", "1.5E3", "1500"],
    [OPS, "real", "0.1", "0.1"],
    [OPS, "bit", "TRUE", "1"],
    [OPS, "varchar(4)", " é ", " é "],
    [OPS, "char(3)", "a", "a  "],
    [OPS, "date", "2024/2/9", "2024-02-09"],
    [OPS, "date", "31/01/2024", "2024-01-31"],
    [OPS, "date", "01/31/2024", "2024-01-31"],
    [OPS, "date", "2024-01-31 00:00:00", "2024-01-31"],
    [OPS, "datetime2(6)", "2024-01-31T10:00:00.00012Z", "2024-01-31 10:00:00.000120"],
    [OPS, "datetime2(0)", "2024-01-31 10:05", "2024-01-31 10:05:00"],
    [OPS, "time(3)", "9:05:00.5", "09:05:00.500000"],
    [OPS, "varbinary(2)", "0x0aFF", "0AFF"],
    [OPS, "uniqueidentifier", "6f9619ff-8b86-d011-b42d-00c04fc964ff", "6F9619FF-8B86-D011-B42D-00C04FC964FF"],
    [LANDING, "boolean", "0", "false"],
    [LANDING, "timestamp", "2024-01-31T01:00:00+02:00", "2024-01-30 23:00:00"],
    [LANDING, "array<decimal(19,2)>", "[12345678901234567.89, null]", "[12345678901234567.89,null]"],
    [LANDING, "map<string,array<int>>", '{"a": [1], "b": null}', '{"a":[1],"b":null}'],
    [LANDING, "struct<a:int,b:date>", '{"b": "2024-01-31"}', '{"a":null,"b":"2024-01-31"}'],
  ])("%s %s reads %j as %j", async (item, type, value, cell) => {
    expect(await oneValue(item, type, value)).toMatchObject({
      message: null,
      rows: [
        ["1", null],
        ["2", cell],
      ],
    });
  });

  test.each([
    [OPS, "int", "1.5"],
    [OPS, "int", "2147483648"],
    [OPS, "int", "0x10"],
    [OPS, "int", "1_000"],
    [OPS, "tinyint", "-1"],
    [OPS, "decimal(9,2)", "1.005"],
    [OPS, "decimal(3,2)", "10"],
    [OPS, "float", "9007199254740993"],
    [OPS, "float", "1e400"],
    [OPS, "float", "1e-400"],
    [OPS, "float", "NaN"],
    [OPS, "real", "16777217"],
    [OPS, "bit", "2"],
    [OPS, "varchar(3)", "éé"],
    [OPS, "date", "2024-02-30"],
    [OPS, "date", "2024-02-01 10:00:00"],
    [OPS, "date", "infinity"],
    [OPS, "datetime2(3)", "2024-01-31 10:00:00.1234"],
    [OPS, "datetime2(6)", "2024-01-31 10:00:00+02:00"],
    [OPS, "varbinary(1)", "0A0B"],
    [LANDING, "timestamp", "2024-01-31 10:00:00.1234567"],
    [LANDING, "array<int>", "[1.5]"],
    [LANDING, "array<int>", "nonsense"],
    [LANDING, "struct<a:int>", '{"a": 1, "b": 2}'],
  ])("%s %s refuses %j", async (item, type, value) => {
    const { verdict, message } = await oneValue(item, type, value);
    expect(verdict).toBe("blocked");
    expect(message).toContain(
      `selvedge/samples/${item}/S.T.csv, line 3, column V: ${JSON.stringify(value)} does not fit`,
    );
  });
});

describe("CSV", () => {
  const schema = { Id: "int", Name: "varchar(20)" };
  const rows = [
    ["1", ' a, "b"\nc '],
    ["2", ""],
    ["3", null],
  ];
  const clean = 'Id,Name\n1," a, ""b""\nc "\n2,""\n3,\n';

  test.each<[string, string, string | Uint8Array]>([
    ["NULL apart from empty text", "csv", clean],
    ["a BOM and mixed line ends", "csv", '\uFEFFId,Name\r\n1," a, ""b""\nc "\r\n2,""\n\r\n3,'],
    ["semicolons, and another order and case", "csv", 'NAME;id\n" a, ""b""\nc ";1\n"";2\n;3\n'],
    ["a sep= line", "csv", 'sep=|\nId|Name\n1|" a, ""b""\nc "\n2|""\n3|\n'],
    ["tabs", "tsv", 'Id\tName\n1\t" a, ""b""\nc "\n2\t""\n3\t\n'],
    ["UTF-16", "csv", Buffer.from(`\uFEFF${clean}`, "utf16le")],
  ])("reads %s", async (_, extension, content) => {
    expect(await read(OPS, schema, extension, content)).toMatchObject({ message: null, rows });
  });

  test.each<[string | Uint8Array, string]>([
    [`${clean}x,y\n`, 'line 6, column Id: "x" does not fit int'],
    ["Id,Name\n1,a\n2\n", "line 3, column Name: this row has 1 field(s)"],
    ['Id,Name\n1,"a\n2,b\n', "line 2, column Name: the quote that opens this value is never closed"],
    ['Id,Name\n1,"a"b\n', "line 2, column Name: there is text after the closing quote"],
    ["Id,Nome\n1,a\n", 'line 1: it has no column "Name"'],
    ["Id,Name,ID\n1,a,2\n", "two columns are named ID"],
    ["", "the file is empty"],
  ])("refuses %j", async (content, message) => {
    expect(await read(OPS, schema, "csv", content)).toMatchObject({
      verdict: "blocked",
      message: expect.stringContaining(message),
    });
  });

  test("a header alone is an empty table", async () => {
    expect(await read(OPS, schema, "csv", "Id,Name")).toMatchObject({ verdict: "passed", rowCount: 0 });
  });

  test("says what it leaves out", async () => {
    const result = await read(OPS, schema, "csv", "Id,Name,Extra\n1,a,x\n,,\n");
    expect(result.rows).toEqual([["1", "a"]]);
    expect(result.warnings.filter(({ code }) => code === "sample-note").map(({ message }) => message)).toEqual([
      expect.stringContaining("1 empty row(s) were left out"),
      expect.stringContaining('no column "Extra"'),
    ]);
  });

  test.each([
    ['"Id","Name"\n"1",""\n', "every field is quoted"],
    ["Id, Name\n1, a\n", "a space after a separator"],
  ])("warns of a writer's habit in %j", async (content, note) => {
    const { warnings } = await read(OPS, schema, "csv", content);
    expect(warnings).toContainEqual({ code: "sample-note", message: expect.stringContaining(note), span: null });
  });

  test("takes decimal commas only where a value proves them", async () => {
    const priced = { Id: "int", Price: "decimal(9,3)" };
    expect((await read(OPS, priced, "csv", "Id;Price\n1;1,234\n2;2,5\n")).rows).toEqual([
      ["1", "1.234"],
      ["2", "2.500"],
    ]);
    expect((await read(OPS, priced, "csv", "Id;Price\n1;1,234\n")).verdict).toBe("blocked");
    expect((await read(OPS, priced, "csv", "Id;Price\n1;1.234\n2;2,5\n")).verdict).toBe("blocked");
  });

  test("names an ambiguous day and month, which a setting settles", async () => {
    const content = "Day\n01/01/2024\n01/02/2024\n";
    expect((await read(OPS, { Day: "date" }, "csv", content)).message).toContain(
      'line 3, column Day: "01/02/2024" is ambiguous',
    );
    project.write({ "selvedge/settings.yml": "date_order: day-first\n" });
    expect((await read(OPS, { Day: "date" }, "csv", null)).rows).toEqual([["2024-01-01"], ["2024-02-01"]]);
  });

  test("keeps values and lines whole across the chunks of a large file", async () => {
    const content = `Id,Name\r\n${'1,"é""\r\n😀"\r\n'.repeat(200_000)}`;
    await read(OPS, schema, "csv", content);
    const groups = await project.query(OPS, "select Name, count(*) as n from S.T group by Name");
    expect(groups.rows).toEqual([['é"\r\n😀', "200000"]]);
    expect((await read(OPS, schema, "csv", `${content}x,y`)).message).toContain("line 400002, column Id");
  });

  test("guesses types over the whole file, and loses nothing", async () => {
    const early = "10001,1,1,NO,true,2024-01-31,01/02/2024,1\n".repeat(30_000);
    project.write({
      [`selvedge/samples/${OPS}/S.T.csv`]: `a,b,c,d,e,f,g,h\n${early}00501,1.5,9007199254740993,NO,false,2024-02-01,03/04/2024,12E3\n`,
    });
    expect((await read(OPS, {}, "csv", null)).types).toEqual([
      "varchar(max)",
      "decimal(18,1)",
      "bigint",
      "varchar(max)",
      "bit",
      "date",
      "varchar(max)",
      "varchar(max)",
    ]);
    const last = await project.preview(
      { kind: "relation", relationId: `${OPS}/S.T` },
      { limit: 1, sort: { column: 2, descending: true } },
    );
    expect(last.rowCount).toBe(30_001);
    expect(last.rows[0]?.slice(0, 8)).toEqual([
      "00501",
      "1.5",
      "9007199254740993",
      "NO",
      "0",
      "2024-02-01",
      "03/04/2024",
      "12E3",
    ]);
  });
});

describe("JSON", () => {
  const schema = { Id: "bigint", Amount: "decimal(19,2)", Note: "varchar(20)" };
  const [first, second] = [
    '{"Id": 9007199254740993, "Amount": 12345678901234567.89}',
    '{"note": "}\\"\\n", "Id": null}',
  ];

  test.each([
    ["jsonl", `${first}\r\n\n${second}`],
    ["json", `\uFEFF[\n${first},\n${second}\n]\n`],
  ])("keeps every digit in .%s", async (extension, content) => {
    expect((await read(OPS, schema, extension, content)).rows).toEqual([
      ["9007199254740993", "12345678901234567.89", null],
      [null, null, '}"\n'],
    ]);
  });

  test.each([
    [`${first}\n${second}\n{"Id": 1.5}`, 'line 3, column Id: "1.5" does not fit'],
    [`${first}\n{"Id": 1, "Id": 2}`, "line 2, column Id: this key appears twice"],
    [`${first}\n{"Id": 1,\n${second}`, "line 2: the row that starts here is not valid JSON"],
    [`${first}\n[1]`, "line 2: each row must be a JSON object"],
    [`[${first},`, "the array is never closed"],
    ['{"rows": 5}', 'it has no column "Id"'],
  ])("refuses %j", async (content, message) => {
    expect((await read(OPS, schema, "jsonl", content)).message).toContain(message);
  });

  test("a string of digits stays text", async () => {
    expect(await read(OPS, {}, "jsonl", '{"a": "12", "b": 12, "c": 1e-7, "d": [1.10]}')).toMatchObject({
      types: ["varchar(max)", "int", "float", "varchar(max)"],
      rows: [["12", "12", "1e-7", "[1.10]"]],
    });
  });
});

describe("Parquet", () => {
  const path = `selvedge/samples/${OPS}/S.T.parquet`;

  test("has types of its own", async () => {
    await project.writeParquet(
      path,
      "select 1.50::decimal(5,2) a, 18446744073709551615::ubigint b, timestamptz '2024-01-31 10:00:00+02' c, [1] d",
    );
    expect(await read(OPS, {}, "parquet", null)).toMatchObject({
      types: ["decimal(5,2)", "decimal(20,0)", "datetime2(6)", "varchar(max)"],
      rows: [["1.50", "18446744073709551615", "2024-01-31 08:00:00", "[1]"]],
    });
  });

  test("is converted to the declared types only where nothing changes", async () => {
    await project.writeParquet(path, "select unnest([3, 1.5]::double[]) as v");
    expect((await read(OPS, { V: "decimal(9,2)" }, "parquet", null)).rows).toEqual([["3.00"], ["1.50"]]);
    expect((await read(OPS, { V: "int" }, "parquet", null)).message).toContain(
      'row 2, column V: "1.5" does not fit int',
    );
  });

  test("nested values are held to their declared types", async () => {
    await project.writeParquet(`selvedge/samples/${LANDING}/S.T.parquet`, "select [1.5::double] as v");
    expect((await read(LANDING, { V: "array<decimal(3,2)>" }, "parquet", null)).rows).toEqual([["[1.50]"]]);
    expect((await read(LANDING, { V: "array<int>" }, "parquet", null)).verdict).toBe("blocked");
  });

  test("another kind of file is refused by name", async () => {
    expect((await read(OPS, {}, "parquet", "Id\n1\n")).message).toContain(`${path} cannot be read as parquet`);
  });
});
