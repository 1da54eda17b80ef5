import { expect, test } from "vitest";
import { parseTypeName, storageType, typeName, typeSeenFrom, type DialectName } from "../../../shared/sql/types.ts";

test.each<[DialectName, string, string, string, string | null]>([
  ["spark", "LONG", "bigint", "BIGINT", "bigint"],
  ["spark", "byte", "tinyint", "TINYINT", "smallint"],
  ["spark", "decimal", "decimal(10,0)", "DECIMAL(10,0)", "decimal(10,0)"],
  ["spark", "string", "string", "VARCHAR", "varchar(8000)"],
  ["spark", "timestamp_ntz", "timestamp_ntz", "TIMESTAMP", null],
  [
    "spark",
    "map<string, array<decimal(5, 2)>>",
    "map<string,array<decimal(5,2)>>",
    "MAP(VARCHAR, DECIMAL(5,2)[])",
    null,
  ],
  ["spark", "struct<a int, `b, c`: date>", "struct<a:int,`b, c`:date>", 'STRUCT("a" INTEGER, "b, c" DATE)', null],
  ["tsql", "bit", "bit", "BOOLEAN", "boolean"],
  ["tsql", "Numeric (9, 3)", "decimal(9,3)", "DECIMAL(9,3)", "decimal(9,3)"],
  ["tsql", "float(24)", "real", "FLOAT", "float"],
  ["tsql", "varchar(MAX)", "varchar(max)", "VARCHAR", "string"],
  ["tsql", "datetime2(3)", "datetime2(3)", "TIMESTAMP", "timestamp"],
  ["tsql", "time(6)", "time(6)", "TIME", null],
])("%s %s", (dialect, text, name, storage, seenByOther) => {
  const type = parseTypeName(text, dialect)!;
  const other = dialect === "spark" ? "tsql" : "spark";
  const seen = typeSeenFrom(type, other);
  expect([typeName(type, dialect), storageType(type), seen && typeName(seen, other)]).toEqual([
    name,
    storage,
    seenByOther,
  ]);
});

test.each(["string", "decimal(39,0)", "decimal(2,3)", "varchar(8001)", "int(4)", "array<int>", ""])(
  "T-SQL has no type %j",
  (text) => {
    expect(parseTypeName(text, "tsql")).toBeNull();
  },
);
