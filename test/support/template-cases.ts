import type { ParameterValues, TableInfo } from "../../shared/authoring/template.ts";
import type { Cell, Column } from "../../shared/preview/result.ts";

type ColumnRow = readonly [name: string, family: Column["family"], spark: string, tsql: string];

interface CaseTable {
  readonly name: string;
  readonly primaryKey: readonly string[];
  readonly columns: readonly ColumnRow[];
  readonly rows: readonly (readonly Cell[])[];
}

const whole = (name: string): ColumnRow => [name, "number", "int", "int"];
const text = (name: string): ColumnRow => [name, "text", "string", "varchar(50)"];

const AWKWARD_TEXT = ["it's", 'say "hi"', "C:\\", "a\\'b", "two\nlines", "${env:HOME}", "*/ --", "Zoë, Ltd"];

/** Small tables with planted faults, the same in both dialects. */
export const CASE_TABLES: readonly CaseTable[] = [
  {
    name: "Parcel.Parcel",
    primaryKey: ["Id"],
    columns: [whole("Id"), text("Status"), whole("Weight"), whole("DepotId")],
    rows: [
      ["1", "Sent", "5", "10"],
      ["2", null, null, "99"],
      ["3", "Lost", "-1", null],
    ],
  },
  { name: "Parcel.Depot", primaryKey: [], columns: [whole("DepotId")], rows: [["10"], [null]] },
  {
    name: "Parcel.Leg",
    primaryKey: ["Id"],
    columns: [whole("Id"), text("Route"), whole("Stop"), whole("Next"), whole("Occurrences")],
    rows: [
      ["1", "A", "1", "2", "1"],
      ["2", "A", "1", "9", "1"],
      ["3", "A", "2", null, "2"],
      ["4", "B", null, "1", "3"],
      ["5", "B", null, "2", "4"],
      ["6", null, "3", "3", "5"],
    ],
  },
  {
    name: "Parcel.Order",
    primaryKey: ["order"],
    columns: [whole("order"), text("user"), text("Ship To"), whole("a]b"), whole("x.y`z"), text("Print")],
    rows: [
      ...AWKWARD_TEXT.map((value, index) => [String(index + 1), "u", value, "1", "1", "p"]),
      ["20", null, "C:", "7", null, null],
    ],
  },
  {
    name: "Parcel.Reading",
    primaryKey: ["Id"],
    columns: [
      whole("Id"),
      ["Amount", "number", "decimal(20,2)", "decimal(20,2)"],
      ["Big", "number", "bigint", "bigint"],
      ["Ratio", "number", "float", "real"],
      ["Day", "temporal", "date", "date"],
      ["At", "temporal", "timestamp", "datetime2(6)"],
      ["Paid", "boolean", "boolean", "bit"],
      text("Code"),
    ],
    rows: [
      ["1", "12345678901234567.89", "9007199254740993", "0.1", "2026-01-31", "2026-01-31 00:00:00", "true", "007"],
      [
        "2",
        "12345678901234567.90",
        "9007199254740992",
        "0.2",
        "2026-02-01",
        "2026-01-31 00:00:00.000001",
        "false",
        "7",
      ],
    ],
  },
];

/** The tables as a template sees them in one dialect. */
export function tableInfos(dialect: "spark" | "tsql"): TableInfo[] {
  return CASE_TABLES.map(({ name, primaryKey, columns }) => ({
    id: `${dialect === "spark" ? "Lakehouse/Lake/Tables" : "Warehouse/Ops"}/${name}`,
    name,
    kind: "Table",
    columns: columns.map(([column, family, spark, tsql]) => ({ name: column, family, type: { spark, tsql }[dialect] })),
    primaryKey,
    foreignKeys: [],
    python: dialect === "spark" ? "table" : null,
    physical: false,
  }));
}

const parcel = { table: "Parcel.Parcel" };
const leg = { table: "Parcel.Leg" };
const order = { table: "Parcel.Order" };
const reading = { table: "Parcel.Reading" };
const status = { ...parcel, column: "Status", values: ["Sent", "Held"] };
const depot = { ...parcel, columns: ["DepotId"], parent: "Parcel.Depot", parentColumns: ["DepotId"] };
const nextLeg = { ...leg, columns: ["Route", "Next"], parent: "Parcel.Leg", parentColumns: ["Route", "Stop"] };

/** Model-labelled. `finds` is the first cell of each row that the template must return. */
export const TEMPLATE_CASES = (
  [
    ["not-null", { ...parcel, column: "Status" }, ["2"]],
    ["not-null", { ...parcel, column: "Id" }, []],
    ["not-null", { ...leg, column: "Stop", filter: "Id = 1 or Id = 5 -- the ends" }, ["5"]],
    ["not-null", { table: "Parcel.Depot", column: "DepotId" }, [null]],
    ["not-null", { ...order, column: "user" }, ["20"]],
    ["not-null", { ...order, column: "x.y`z" }, ["20"]],
    ["not-null", { ...order, column: "Print" }, ["20"]],
    ["unique", { ...leg, columns: ["Route"] }, ["A", "B"]],
    ["unique", { ...leg, columns: ["Route", "Stop"] }, ["A"]],
    ["unique", { ...leg, columns: ["Route", "Stop"], nulls: "match" }, ["A", "B"]],
    ["unique", { ...leg, columns: ["Route", "Stop"], nulls: "refuse" }, ["A", "B", null]],
    ["unique", { ...leg, columns: ["Route"], filter: "Id > 2" }, ["B"]],
    ["unique", { ...leg, columns: ["Occurrences"] }, ["1"]],
    ["unique", { ...order, columns: ["user", "a]b", "x.y`z"] }, ["u"]],
    ["accepted-values", status, ["2", "3"]],
    ["accepted-values", { ...status, nulls: "allow" }, ["3"]],
    ["accepted-values", { ...status, filter: "Id <> 2" }, ["3"]],
    ["accepted-values", { ...order, column: "Ship To", values: AWKWARD_TEXT }, ["20"]],
    ["accepted-values", { ...reading, column: "Code", values: ["007"] }, ["2"]],
    ["accepted-values", { ...reading, column: "Big", values: ["9007199254740993"] }, ["2"]],
    ["accepted-values", { ...reading, column: "Ratio", values: ["0.1"] }, ["2"]],
    ["accepted-values", { ...reading, column: "Paid", values: ["true"] }, ["2"]],
    ["accepted-values", { ...reading, column: "Day", values: ["2026-01-31", "2026-03-01"] }, ["2"]],
    ["range", { ...parcel, column: "Weight", min: "0" }, ["2", "3"]],
    ["range", { ...parcel, column: "Weight", min: "-1", max: "5", nulls: "allow" }, []],
    ["range", { ...parcel, column: "Weight", min: "0", max: "4", filter: "DepotId = 10" }, ["1"]],
    ["range", { ...order, column: "a]b", max: "6" }, ["20"]],
    ["range", { ...reading, column: "Amount", max: "12345678901234567.89" }, ["2"]],
    ["range", { ...reading, column: "Day", min: "2026-02-01" }, ["1"]],
    ["range", { ...reading, column: "At", max: "2026-01-31" }, ["2"]],
    ["relationship", depot, ["2"]],
    ["relationship", { ...depot, nulls: "refuse" }, ["2", "3"]],
    ["relationship", { ...depot, nulls: "refuse", filter: "child.DepotId is null" }, ["3"]],
    ["relationship", nextLeg, ["2", "4", "5"]],
    ["relationship", { ...order, columns: ["a]b"], parent: "Parcel.Order", parentColumns: ["x.y`z"] }, ["20"]],
    ["custom", { ...parcel, rule: "Weight > 0" }, ["2", "3"]],
    ["custom", { ...parcel, rule: "Weight > 0", nulls: "allow" }, ["3"]],
    ["custom", { ...parcel, rule: "Weight > 0\nor Status = 'Lost' -- written off;", filter: "Id > 1" }, ["2"]],
    ["custom", { ...leg, rule: "Leg.Id < 6" }, ["6"]],
    ["blank", parcel, []],
    ["blank", {}, []],
  ] satisfies [string, ParameterValues, Cell[]][]
).map(([template, values, finds], index) => ({ name: `Checks.Case${index}`, template, values, finds }));
