import * as fc from "fast-check";
import { LANDING, OPS } from "./preview-project.ts";

/** Every kind of type of each item's dialect, at its narrowest and its widest. */
export const TYPES = {
  [OPS]:
    `bit tinyint smallint int bigint decimal(1,0) decimal(2,2) decimal(38,37) decimal(38,38) numeric(18,4) money real
    float varchar(1) varchar(8) varchar(max) nvarchar(3) char(12) nchar(2) varbinary(1) varbinary(max) date time(0) time
    datetime2(0) datetime2 datetime uniqueidentifier`.split(/\s+/),
  [LANDING]:
    `boolean tinyint smallint int bigint decimal(3,1) decimal(38,0) float double string varchar(2) char(9) binary
    date timestamp timestamp_ntz array<int> array<array<binary>> map<int,array<date>> map<string,boolean>
    struct<id:bigint,at:timestamp,tags:array<varchar(2)>> array<struct<amount:decimal(5,2)>>`.split(/\s+/),
};

const COLUMNS = ["Id", "Email", "Latitude", "CountryCode", "CreatedAt"];
const TABLES = ["A", "B", "C"];

/** A table of the schema `S`. */
export interface Declared {
  readonly name: string;
  readonly schema: Record<string, string>;
  readonly header: string;
}

const key = fc.subarray(COLUMNS, { minLength: 1, maxLength: 3 });
const rules = fc.record({
  keys: fc.uniqueArray(key, { maxLength: 3, selector: String }),
  notNull: fc.subarray(COLUMNS),
  foreignKeys: fc.uniqueArray(fc.tuple(key, fc.constantFrom(...TABLES)), { maxLength: 2, selector: String }),
});

const listed = (title: string, lines: string[]) =>
  lines.length === 0 ? "" : `${title}:\n${lines.map((line) => `  - ${line}\n`).join("")}`;

/** Three tables with the same columns, whose keys overlap and whose foreign keys go anywhere, in cycles too. */
export const declarations = fc.constantFrom(OPS, LANDING).chain((item) =>
  fc
    .tuple(
      fc.tuple(...COLUMNS.map((name) => fc.tuple(fc.constant(name), fc.constantFrom(...TYPES[item])))),
      fc.tuple(...TABLES.map((name) => fc.tuple(fc.constant(name), rules))),
    )
    .map(([columns, tables]) => ({
      item,
      tables: tables.map(([name, { keys, notNull, foreignKeys }]): Declared => {
        const [primary = [], ...unique] = keys;
        const header = [
          primary.length > 0 ? `Primary key: ${primary.join(", ")}\n` : "",
          listed("Unique keys", unique.map(String)),
          listed(
            "Not null",
            notNull.filter((column) => !primary.includes(column)),
          ),
          listed(
            "Foreign keys",
            foreignKeys.map(([names, parent]) => `${names.join()}: S.${parent}[${names.join()}]`),
          ),
        ];
        return { name, schema: Object.fromEntries(columns), header: header.join("") };
      }),
    })),
);
