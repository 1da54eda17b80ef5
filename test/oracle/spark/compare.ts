import {
  DuckDBBlobValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  type DuckDBValue,
} from "@duckdb/node-api";
import { typeName, type SqlType } from "../../../shared/sql/types.ts";
import { execute } from "../../shared/sql/run.ts";
import type { RealSpark, SparkCell } from "./real-spark.ts";

export type Comparison = { outcome: "same rows" | "both refuse" | "unsupported" | "different"; detail: string };

/** Sums in another order, and functions such as `exp`, may differ in their last digits. */
const FLOAT_DIGITS = { 32: 9, 64: 12 };
const ROWS_SHOWN = 3;

function asSparkCell(value: DuckDBValue): SparkCell {
  if (value === null) return null;
  if (value instanceof DuckDBListValue) return value.items.map(asSparkCell);
  if (value instanceof DuckDBBlobValue) return Buffer.from(value.bytes).toString("hex").toUpperCase();
  if (value instanceof DuckDBStructValue) return Object.values(value.entries).map(asSparkCell);
  if (value instanceof DuckDBMapValue)
    return Object.fromEntries(value.entries.map((entry) => [String(entry.key), asSparkCell(entry.value)]));
  return String(value);
}

/** One spelling for each value, whichever engine wrote it. */
function canonical(cell: SparkCell, type: SqlType): unknown {
  if (cell === null) return null;
  if (typeof cell === "string") return canonicalText(cell, type);
  if (type.kind === "array") return Object.values(cell).map((item) => canonical(item, type.element));
  if (type.kind === "struct") return Object.values(cell).map((item, at) => canonical(item, type.fields[at]!.type));
  if (type.kind !== "map") return cell;
  return Object.entries(cell).map(([key, item]) => [canonical(key, type.key), canonical(item, type.value)]);
}

/** Significant digits and an exponent. The scale is compared as part of the type. */
function canonicalDecimal(text: string) {
  const [, whole = "", fraction = "", exponent = "0"] = /^(-?\d*)\.?(\d*)(?:E(.*))?$/.exec(text)!;
  const digits = String(BigInt(whole + fraction));
  const significant = digits.replace(/0+$/, "");
  return significant
    ? `${significant}e${Number(exponent) - fraction.length + digits.length - significant.length}`
    : "0";
}

function canonicalText(text: string, type: SqlType) {
  if (type.kind === "float") {
    const number = type.bits === 32 ? Math.fround(Number(text)) : Number(text);
    return String(Number(number.toPrecision(FLOAT_DIGITS[type.bits])));
  }
  if (type.kind === "decimal") return canonicalDecimal(text);
  if (type.kind !== "date" && type.kind !== "timestamp") return text;
  const beforeChrist = text.includes(" (BC)");
  return text
    .replace(" (BC)", "")
    .replace(/^[+-]?\d+/, (year) => String(beforeChrist ? 1 - Number(year) : Number(year)));
}

function without(rows: string[], others: string[]) {
  const left = [...others];
  return rows.filter((row) => !left.includes(row) || !left.splice(left.indexOf(row), 1));
}

const different = (detail: string): Comparison => ({ outcome: "different", detail });

/** Runs a program on both engines. Rows are compared as multisets unless `ordered`. */
export async function compare(
  sql: string,
  spark: RealSpark,
  { ordered = false, generateCode = false } = {},
): Promise<Comparison> {
  const ours = await execute(sql, "spark").catch((error: Error) => error);
  if (ours instanceof Error) return different(`The compiler is at fault: ${ours.message.slice(0, 300)}`);
  if ("verdict" in ours && ours.verdict === "unsupported") return { outcome: "unsupported", detail: ours.message };
  const theirs = await spark.run(sql, generateCode);
  if ("verdict" in ours) {
    if ("refusal" in theirs) return { outcome: "both refuse", detail: ours.message };
    return different(`Spark runs it, and we say: ${ours.message}`);
  }
  if ("refusal" in theirs) return different(`We run it, and Spark says: ${theirs.refusal}`);

  const types = ours.columns.map(({ type }) => typeName(type, "spark")).join(", ");
  if (types !== theirs.types.join(", ")) return different(`Spark's types: ${theirs.types.join(", ")}; ours: ${types}`);
  const line = (row: SparkCell[], position: number) =>
    (ordered ? `${position + 1}:` : "") +
    JSON.stringify(row.map((cell, at) => canonical(cell, ours.columns[at]!.type)));
  const [expected, actual] = [theirs.rows.map(line), ours.rows.map((row) => row.map(asSparkCell)).map(line)];
  const [missing, extra] = [without(expected, actual), without(actual, expected)];
  if (missing.length + extra.length === 0) return { outcome: "same rows", detail: "" };
  const show = (rows: string[]) => rows.toSorted().slice(0, ROWS_SHOWN).join(" ").slice(0, 400) || "nothing";
  return different(`Only Spark gives ${show(missing)}\n  Only we give     ${show(extra)}`);
}
