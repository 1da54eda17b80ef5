import { assertNever } from "../assert-never.ts";
import { parenthesised } from "./condition.ts";
import { clausesOf, type Predicate, type Query } from "./query.ts";
import { sqlLiteral, sqlName, sqlTableName, type SqlLanguage } from "./sql-text.ts";

const LINE_WIDTH = 100;
/** Keywords are right-aligned to `select`, so all else starts here. */
const INDENT = " ".repeat("select ".length);

/** One terminated SELECT, whose output columns all have names of their own. */
export function writeSql(query: Query, language: SqlLanguage): string {
  const { table, missingFrom, groups } = query;
  const name = (column: string): string => (missingFrom ? "child." : "") + sqlName(column, language);
  const anyOf = (predicates: readonly Predicate[]): string[] =>
    predicates.map((predicate) => predicateSql(predicate, name, language));

  const columns = query.columns?.map(name) ?? ["*"];
  const count = groups ? [`count(*) as ${sqlName(groups.countName, language)}`] : [];
  const clauses = clausesOf(query).map(anyOf);
  if (missingFrom) clauses.push([notExists(missingFrom, language)]);

  const lines = [
    `select ${commaList([...columns, ...count], INDENT)}`,
    `  from ${sqlTableName(table, language)}${missingFrom ? " as child" : ""}`,
    ...clauses.map((options, index) => {
      const nested = clauses.length > 1 && options.length > 1;
      const text = nested ? `(${options.join(`\n${INDENT} or `)})` : options.join("\n    or ");
      return `${index === 0 ? " where" : "   and"} ${text}`;
    }),
    ...(groups
      ? [` group by ${commaList(columns, `${INDENT}   `)}`, `having ${anyOf(groups.having).join("\n    or ")}`]
      : []),
  ];
  return `${lines.join("\n")};\n`;
}

/** NOT EXISTS, because one NULL among the parent's keys would make NOT IN find nothing. */
function notExists({ table, pairs }: NonNullable<Query["missingFrom"]>, language: SqlLanguage): string {
  const matches = pairs.map(
    ([column, parentColumn], index) =>
      `${index === 0 ? " where" : "   and"} parent.${sqlName(parentColumn, language)} = child.${sqlName(column, language)}`,
  );
  const lines = ["select 1", `  from ${sqlTableName(table, language)} as parent`, ...matches];
  return `not exists (${lines.join(`\n${INDENT}${" ".repeat("not exists (".length)}`)})`;
}

function predicateSql(predicate: Predicate, name: (column: string) => string, language: SqlLanguage): string {
  switch (predicate.kind) {
    case "null":
      return `${name(predicate.column)} is null`;
    case "not-null":
      return `${name(predicate.column)} is not null`;
    case "<":
    case ">":
      return `${name(predicate.column)} ${predicate.kind} ${sqlLiteral(predicate.value, language)}`;
    case "not-in": {
      const opening = `${name(predicate.column)} not in (`;
      const values = predicate.values.map((value) => sqlLiteral(value, language));
      return `${opening}${commaList(values, INDENT + " ".repeat(opening.length))})`;
    }
    case "true":
      return parenthesised(predicate.condition, `${INDENT} `);
    case "false":
      return `not ${parenthesised(predicate.condition, `${INDENT}     `)}`;
    case "not-true":
      return language === "spark"
        ? `${parenthesised(predicate.condition, `${INDENT} `)} is not true`
        : `case when ${parenthesised(predicate.condition, INDENT + " ".repeat("case when (".length))} then 1 else 0 end = 0`;
    case "repeated":
      return "count(*) > 1";
    default:
      return assertNever(predicate);
  }
}

function commaList(entries: readonly string[], indent: string): string {
  const line = entries.join(", ");
  return indent.length + line.length <= LINE_WIDTH ? line : entries.join(`,\n${indent}`);
}
