import { isFailure, type CompiledResult } from "../sql/compile.ts";
import { quoteName } from "../sql/quote.ts";
import { storageType, TEXT, typeName, type Column, type DialectName, type SqlType } from "../sql/types.ts";
import type { Span } from "../text.ts";
import { compileOwnQuery, spanInFile, type ParsedBody } from "./body.ts";
import { fittedText } from "./fitted-text.ts";
import { Halt } from "./halt.ts";
import { dialectOfItem } from "./inputs.ts";
import { raiseProblem } from "./step.ts";

/** Refuses result columns that no table could have. */
export function requireTableColumns(columns: readonly Column[], span: Span | null = null): void {
  const names = columns.map(({ name }) => name.toLowerCase());
  const index = names.findIndex((name, position) => name === "" || names.indexOf(name) !== position);
  if (index !== -1)
    throw new Halt("error", `Column ${index + 1} of the result needs a name of its own. Give it an alias.`, span);
}

/**
 * DuckDB text for a body's rows as a table of `columns` would hold them. The engine converts each value as it loads
 * it, so the conversions are written in the dialect and compiled like any other SQL.
 */
export function loadQuery(body: ParsedBody, result: CompiledResult, columns: readonly Column[], now: string): string {
  const dialect = dialectOfItem(body.itemId);
  const span = spanInFile(result.span, body);
  const casts = columns.map(({ name: declared, type }, index) => {
    const own = result.columns.find((column) => column.name.toLowerCase() === declared.toLowerCase());
    if (!own) throw new Halt("error", `Schema declares ${declared}, which the query does not return. Select it.`, span);
    const { name, type: from } = own;
    // A cast would cut text short, where a load refuses it.
    const target = type.kind === "text" ? TEXT : type;
    const isSame = type.kind === "text" ? from.kind === "text" : typeName(from, dialect) === typeName(type, dialect);
    const value = quoteName(name, dialect);
    return `${isSame ? value : `cast(${value} as ${typeName(target, dialect)})`} as c${index}`;
  });
  const resolve = () => ({ columns: result.columns, source: `(\n${result.sql}\n)` });
  const compiled = compileOwnQuery(body, `select ${casts.join(", ")} from Body.Result`, { resolve, now });
  if (isFailure(compiled))
    throw new Halt(compiled.verdict, `Its result cannot be loaded into its Schema. ${compiled.message}`, span);

  const values = columns.map(
    ({ name, type }, index) => `${storedValue(`c${index}`, name, type, dialect)} as ${quoteName(name, "duckdb")}`,
  );
  return `select ${values.join(", ")} from (\n${compiled.sql}\n) as loaded(${columns.map((_, index) => `c${index}`).join(", ")})`;
}

function storedValue(value: string, name: string, type: SqlType, dialect: DialectName): string {
  if (type.kind !== "text" || type.length === null) return `cast(${value} as ${storageType(type)})`;
  const problem = `A value of ${name} is too long for ${typeName(type, dialect)}. Widen it in Schema.`;
  const fitted = fittedText(value, type, dialect);
  return `case when ${value} is not null and (${fitted}) is null then ${raiseProblem(problem)} else ${fitted} end`;
}
