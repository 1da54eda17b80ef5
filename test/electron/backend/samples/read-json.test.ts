import { describe, expect, test } from "vitest";
import { OPS } from "../../../support/preview-project.ts";
import { sampleProject } from "../../../support/sample-reading.ts";

const project = sampleProject();
const schema = { Id: "bigint", Amount: "decimal(19,2)", Day: "date", Ok: "bit" };
const rows = [
  ["9007199254740993", "12345678901234567.89", "2024-01-31", "1"],
  ["2", null, null, "0"],
];

describe("JSON and JSON Lines", () => {
  const first = '{"Id": 9007199254740993, "Amount": 12345678901234567.89, "Day": "2024-01-31", "Ok": true}';
  const second = '{"Ok": false, "Id": 2}';
  const [lines, array] = [`${first}\n${second}\n`, `[${first},${second}]`];

  test.each<[string, string, string | Uint8Array]>([
    ["lines", "jsonl", lines],
    ["lines in .json", "json", lines],
    ["an array in .jsonl", "jsonl", array],
    ["a BOM, CRLF and empty lines", "ndjson", `\uFEFF\r\n${first}\r\n\r\n${second}`],
    ["UTF-16", "json", Buffer.from(`\uFEFF${array}`, "utf16le")],
    ["big-endian UTF-16", "jsonl", Buffer.from(`\uFEFF${lines}`, "utf16le").swap16()],
    ["indented objects, one after another", "jsonl", lines.replaceAll(/[{,]/g, "$&\n  ")],
    ["a wrapping object", "json", `{"rows": ${array}}`],
    ["a wrapping object with other members", "json", `{"meta": {"a": [{"]": "\\"}"}]}, "value": ${array}, "n": 2}`],
    ["a wrapping object longer than a chunk", "json", `{"pad": "${"x".repeat(3 << 20)}", "data": ${array}}`],
    [
      "every value as text",
      "jsonl",
      `{"id":"9007199254740993","AMOUNT":"12,345,678,901,234,567.89","Day":"31/01/2024","Ok":"Y"}\n{"id":"2","Ok":"N"}`,
    ],
  ])("reads %s", async (_, extension, content) => {
    expect(await project.read(schema, extension, content)).toMatchObject({ message: null, rows });
  });

  test("asks which of two lists holds the rows", async () => {
    const asked = await project.read(schema, "json", `{"errors": [], "data": ${array}}`);
    expect(await project.choose(asked, '"data"')).toMatchObject({ rows, notes: expect.stringContaining('"errors"') });
  });

  test("Python's bare NaN is a value that can be settled", async () => {
    const asked = await project.read({ V: "float" }, "jsonl", '{"V": NaN}');
    expect((await project.choose(asked, "NULL in V")).rows).toEqual([[null]]);
  });

  test("a row that holds a list is not a wrapper", async () => {
    const line = '{"Id": 1, "Items": [{"Id": 5}]}\n';
    expect((await project.read({}, "jsonl", line + line)).rows).toHaveLength(2);
    const asked = await project.read({}, "jsonl", line);
    expect((await project.choose(asked, "only row")).rows).toEqual([["1", '[{"Id": 5}]']]);
  });

  test("a number of JSON's own keeps its point beside text with a comma", async () => {
    const result = await project.read({ V: "decimal(9,3)" }, "jsonl", '{"V": 1.234}\n{"V": "1.000,5"}');
    expect(result.rows).toEqual([["1.234"], ["1000.500"]]);
  });

  test.each([
    ['{"Id": 1.23E+15}', "a spreadsheet has dropped"],
    [`{"rows": [${first}, 5]}`, "each row must be a JSON object"],
    [`{"rows": [${first},`, "not valid JSON"],
  ])("refuses %j", async (content, message) => {
    expect((await project.read(schema, "json", content)).message).toContain(message);
  });
});

describe("Parquet", () => {
  const read = async (columns: Record<string, string>, sql: string) => {
    await project.writeParquet(`selvedge/samples/${OPS}/S.T.parquet`, sql);
    return project.read(columns, "parquet", null);
  };

  test.each([
    ["wider types", "9007199254740993::ubigint, 12345678901234567.89::decimal(38,10), timestamp '2024-01-31', 1"],
    [
      "an instant and a double",
      "9007199254740993::decimal(20,0), '12345678901234567.89', timestamptz '2024-01-31 02:00+02', 1::double",
    ],
    ["nanoseconds", "9007199254740993, 12345678901234567.89, timestamp_ns '2024-01-31', true"],
    ["text", "'9007199254740993', '12345678901234567,89', '31 Jan 2024', 'yes'"],
    ["bytes of text", "'9007199254740993'::blob, '12345678901234567.89'::blob, 20240131, 'true'::blob"],
  ])("reads %s", async (_, values) => {
    const result = await read(schema, `from (select ${values}) as t("ID", "amount", "Day", "ok")`);
    expect(result).toMatchObject({ message: null, rows: rows.slice(0, 1) });
  });

  test.each([
    ["decimal(9,2)", "0.1::double + 0.2::double", "Round", "0.30"],
    ["datetime2(6)", "timestamp_ns '2024-01-31 10:00:00.123456789'", "Round", "2024-01-31 10:00:00.123457"],
    ["int", "'nan'::double", "NULL in V", null],
    ["float", "'nan'::double", "NULL in V", null],
  ])("asks before %s takes %s", async (type, value, words, cell) => {
    const asked = await read({ V: type }, `select ${value} as v`);
    expect(asked.message).toContain("row 1, column V");
    expect((await project.choose(asked, words)).rows).toEqual([[cell]]);
  });
});
