import type { Table } from "../../shared/sql/run.ts";
import { seeded } from "./random.ts";

const split = (values: string) => values.replaceAll(/\n */g, "").split("|");

/** Each column's family, type and values. Every column also holds NULL. */
export const COLUMNS = Object.entries({
  tiny: ["int", "tinyint", "0|1|-1|2|7|127|-128|100"],
  little: ["int", "smallint", "0|1|-1|3|255|32767|-32768|-15"],
  few: ["int", "int", "0|1|2|3|-1|-2|5|12"],
  whole: ["int", "int", "0|1|-1|2|15|25|-25|1250|16777217|2147483647|-2147483648"],
  big: ["int", "bigint", "0|1|-1|5|3000000000|1709251199|9007199254740993|9223372036854775807|-9223372036854775808"],
  price: ["decimal", "decimal(10,2)", "0|1|-1|0.5|1.5|2.5|-2.5|0.05|19.99|1.25|99999999.99|-99999999.99"],
  rate: ["decimal", "decimal(5,5)", "0|0.5|-0.5|0.00001|0.12345|0.99999"],
  amount: ["decimal", "decimal(18,4)", "0|1|-3|2.5|0.0005|1234.5678|-0.125|99999999999999.9999"],
  fine: ["decimal", "decimal(38,18)", "0|1|-1.5|0.000000000000000001|0.333333333333333333|19.99|1234567.0000005"],
  vast: ["decimal", "decimal(38,0)", `0|1|-7|12345678901234567890|${"9".repeat(38)}|-${"9".repeat(38)}`],
  single: ["float", "float", "0|-0.0|1|0.1|-2.5|16777216|1e10|1.5e-5|3.4028235e38|NaN|Infinity"],
  ratio: ["float", "double", "0|1|-1|0.5|1.5|2.5|-2.5|0.1|1.005|100|0.001|1234567.875"],
  wild: [
    "float",
    "double",
    "0|-0.0|1|1e7|1.5e-4|123456789.125|3e9|-1e15|1.7976931348623157e308|NaN|Infinity|-Infinity",
  ],
  word: ["text", "string", "| |a|A|a | a|ab|abc|a,b,,c|Hello World|a.b-c_d|50%|ab12cd|it's|a\\b|x\ty|ab\n"],
  accented: ["text", "string", "é|É|e\u0301|straße|İi|ΟΔΟΣ|日本語|😀a|\u00a0a|\uff5e|ǆ|a|"],
  numeral: [
    "text",
    "string",
    "0|1|-1|+2|007| 12 |1.5|-.5|2.|1e2|1.5d|1,000||x|NaN|-inf|true|N|2147483648|9223372036854775808|0.005|\t3\n|-0",
  ],
  dated: [
    "text",
    "string",
    `2024-02-29|2023-02-29|2024-1-5|2024-03|2024| 2024-12-31 |2024-01-31 23:59:59|2024-01-31T01:02:03.456789123|
     2024-01-31 10:00:00Z|2024-01-31T23:30:00-02:00|2024-01-31 10:00:00 UTC|2024-01-31 7|2024-01-31 24:00:00|
     2024-01-31 1:2|2024-01-31 junk|31/01/2024|20240131|2024-01-31T|2024-01-31 10:00:00.|2024-01-31 10:00:00+0530|`,
  ],
  json: [
    "json",
    "string",
    `{"a":1,"b":"x"}|{"a":"1.50","b":null}|{"a":{"b":[1,2]},"c":true}|{"a":[1,2,3]}|{"a":1.50}|[1,2]|[]|{}|{"a":|null||
     {"b":"é\\n", "a": -7}`,
  ],
  flag: ["boolean", "boolean", "true|false"],
  shipped: [
    "date",
    "date",
    "2024-02-29|2023-02-28|2024-01-31|2024-03-31|2024-04-30|2024-12-30|2021-01-03|1970-01-01|1969-12-31|1900-03-01",
  ],
  due: ["date", "date", "2024-02-29|2024-01-31|2000-02-29|2025-02-28|9999-12-31|0001-01-01|1582-10-10"],
  seen: [
    "timestamp",
    "timestamp",
    `2024-02-29 00:00:00|2024-01-31 23:59:59.999999|2024-03-31 12:00:00.5|1970-01-01 00:00:00|1969-12-31 23:59:59.5|
     2023-12-31 01:02:03|2038-01-19 03:14:08|1900-01-01 00:00:00.00012`,
  ],
  wall: [
    "timestamp",
    "timestamp_ntz",
    "2024-02-29 00:00:00|2024-01-31 10:30:00.25|1969-12-31 23:59:59|2025-06-01 12:00:00",
  ],
} satisfies Record<string, [string, string, string]>).map(([name, [family, type, values]]) => ({
  name,
  family,
  type,
  values: split(values),
}));

export const TABLE = "Parcel.Awkward";
export const ROWS = 28;

/** A table in which each value appears, paired differently for each seed. `id` is unique. */
export function awkwardTable(seed: number): Table {
  const { shuffle } = seeded(seed);
  const cells = COLUMNS.map(({ values }) =>
    shuffle(Array.from({ length: ROWS }, (_, row) => values[row % (values.length + 1)] ?? null)),
  );
  return {
    columns: [{ name: "id", spark: "int" }, ...COLUMNS.map(({ name, type }) => ({ name, spark: type }))],
    rows: Array.from({ length: ROWS }, (_, row) => [row, ...cells.map((column) => column[row]!)]),
  };
}
