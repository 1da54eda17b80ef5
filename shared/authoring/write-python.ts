import { assertNever } from "../assert-never.ts";
import { Refusal } from "../refusal.ts";
import { quoteName } from "../sql/quote.ts";
import type { Literal } from "./literal.ts";
import { clausesOf, conditionsOf, type Predicate, type Query } from "./query.ts";
import type { AssumptionBody, TableInfo } from "./template.ts";

/** What is left of a line inside a class and its method. */
const LINE_WIDTH = 92;
const INDENT = "    ";
const AUDIT_COLUMN = /^row_(insert|update|delete)_datetime$/i;
const LONG_DIGITS = 18;

/** A DataFrame expression that returns the same rows as the query's Spark SQL. */
export function writePython(query: Query): AssumptionBody {
  const { table, columns, missingFrom, groups } = query;
  const audited = conditionsOf(query).some(({ names }) => names.some((name) => AUDIT_COLUMN.test(name)));
  const rows = dataFrameOf(table, audited);
  const where = (predicates: readonly Predicate[]): string => whereCall(predicates, groups?.countName ?? "");
  const names = columns?.map((name) => pythonString(columnPath(name)));

  const steps = [...aliasSteps(query), ...clausesOf(query).map(where)];
  if (missingFrom) steps.push('.join(parent, matches, "left_anti")');
  if (groups) {
    const count = `.agg(F.count("*").alias(${pythonString(groups.countName)}))`;
    steps.push(call(".groupBy", names ?? []), count, where(groups.having));
  } else if (names) {
    steps.push(call(".select", names));
  }

  const setup = missingFrom ? parentLines(missingFrom) : [];
  const code = [...setup, "return (", ...[rows, ...steps].map(indented), ")\n"].join("\n");
  const literals = query.where.flat().flatMap(literalsOf);
  const imports = [
    ...(literals.some(({ type }) => type === "date") ? ["from datetime import date"] : []),
    ...(literals.some(needsDecimal) ? ["from decimal import Decimal"] : []),
    "from pyspark.sql import functions as F",
    ...new Set([table, missingFrom?.table ?? table].map(importOf)),
  ];
  return { code, imports, dependencies: null };
}

/** The line that lets `dataFrameOf` name a table. */
export function importOf(table: TableInfo): string {
  const name = classNameOf(table);
  return `from ${table.python === "shortcut" ? "shortcuts" : `Tables.${name}`} import ${name}`;
}

/** An expression for a table's rows. A shortcut always has the audit columns, and a Table only on request. */
export function dataFrameOf(table: TableInfo, audited = false): string {
  const options = audited && table.python === "table" ? "row_audit_columns=True" : "";
  return `${classNameOf(table)}(self).dataframe(${options})`;
}

function classNameOf({ name, python }: TableInfo): string {
  const className = name.replace(".", "__");
  if (python !== null && /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(className)) return className;
  const reason =
    python === null
      ? "Weaver makes no module for a View, or for a Table with no load"
      : "its name is not a Python name";
  throw new Refusal("bad-parameter", `Python cannot import the table ${name}: ${reason}. Use Spark SQL instead.`);
}

/** A DataFrame has no name of its own, so it is given the one by which the SQL form's conditions could call it. */
function aliasSteps(query: Query): string[] {
  if (query.missingFrom) return ['.alias("child")'];
  const object = query.table.name.slice(query.table.name.indexOf(".") + 1);
  const named = conditionsOf(query).some(({ names }) =>
    names.some((name) => name.toLowerCase() === object.toLowerCase()),
  );
  return named ? [`.alias(${pythonString(object)})`] : [];
}

function parentLines({ table, pairs }: NonNullable<Query["missingFrom"]>): string[] {
  const side = (alias: string, name: string): string => `F.col(${pythonString(`${alias}.${columnPath(name)}`)})`;
  const matches = pairs.map(([name, parentName]) => `${side("child", name)} == ${side("parent", parentName)}`);
  return [`parent = ${dataFrameOf(table)}.alias("parent")`, enclose("matches = [", matches, "]")];
}

function whereCall(predicates: readonly Predicate[], countName: string): string {
  const options = predicates.map((predicate) => {
    const text = predicatePython(predicate, countName);
    // Python's | binds more tightly than a comparison.
    return predicates.length > 1 && ["<", ">", "repeated"].includes(predicate.kind) ? `(${text})` : text;
  });
  const line = `.where(${options.join(" | ")})`;
  return fits(line) ? line : `.where(\n${indented(options.join("\n| "))}\n)`;
}

function predicatePython(predicate: Predicate, countName: string): string {
  switch (predicate.kind) {
    case "null":
      return `${column(predicate.column)}.isNull()`;
    case "not-null":
      return `${column(predicate.column)}.isNotNull()`;
    case "<":
    case ">":
      return `${column(predicate.column)} ${predicate.kind} ${pythonLiteral(predicate.value)}`;
    case "not-in":
      return call(`~${column(predicate.column)}.isin`, predicate.values.map(pythonLiteral));
    case "true":
      return `F.expr(${pythonString(predicate.condition.text)})`;
    case "false":
      return `~F.expr(${pythonString(predicate.condition.text)})`;
    case "not-true":
      return `~F.coalesce(F.expr(${pythonString(predicate.condition.text)}), F.lit(False))`;
    case "repeated":
      return `${column(countName)} > 1`;
    default:
      return assertNever(predicate);
  }
}

function pythonLiteral(literal: Literal): string {
  const { type, text } = literal;
  switch (type) {
    case "text":
      return pythonString(text);
    case "number":
      return needsDecimal(literal) ? `Decimal("${text}")` : text;
    case "boolean":
      return text === "true" ? "True" : "False";
    case "date":
      return `date(${text.split("-").map(Number).join(", ")})`;
    // A datetime would be read in the machine's time zone, where SQL uses the session's.
    case "float":
    case "time":
    case "timestamp":
    case "timestamp_ntz":
      return `F.lit("${text}").cast("${type}")`;
    default:
      return assertNever(type);
  }
}

function literalsOf(predicate: Predicate): readonly Literal[] {
  if ("values" in predicate) return predicate.values;
  return "value" in predicate ? [predicate.value] : [];
}

function needsDecimal({ type, text }: Literal): boolean {
  return type === "number" && (text.includes(".") || text.length > LONG_DIGITS);
}

function column(name: string): string {
  return `F.col(${pythonString(columnPath(name))})`;
}

function columnPath(name: string): string {
  return /[.`*]/.test(name) ? quoteName(name, "spark") : name;
}

/** Every escape that JSON writes means the same in Python. */
function pythonString(text: string): string {
  return JSON.stringify(text);
}

function call(callee: string, entries: readonly string[]): string {
  return enclose(`${callee}(`, entries, ")");
}

function enclose(opening: string, entries: readonly string[], closing: string): string {
  const line = opening + entries.join(", ") + closing;
  return fits(line) ? line : [opening, ...entries.map((entry) => indented(`${entry},`)), closing].join("\n");
}

function fits(line: string): boolean {
  return !line.includes("\n") && INDENT.length + line.length <= LINE_WIDTH;
}

function indented(text: string): string {
  return INDENT + text.replaceAll("\n", `\n${INDENT}`);
}
