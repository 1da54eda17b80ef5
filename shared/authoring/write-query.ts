import { findTableNames } from "../document/scan/table-names.ts";
import { scanTokens } from "../document/scan/tokens.ts";
import type { Inputs } from "./inputs.ts";
import type { Query } from "./query.ts";
import type { AssumptionBody, TableInfo } from "./template.ts";
import { writePython } from "./write-python.ts";
import { writeSql } from "./write-sql.ts";

/** Writes a query in the language that was asked for, which is one of `QUERY_LANGUAGES`. */
export function writeQuery(query: Query, { language, tables }: Inputs): AssumptionBody {
  if (language === "python") return writePython(query);
  const code = writeSql(query, language === "tsql" ? "tsql" : "spark");
  return { code, imports: [], dependencies: dependenciesToList(code, query, tables) };
}

/** Null where inference is right. It refuses a physical shortcut, and takes a schema such as `csv` for a file format. */
function dependenciesToList(code: string, query: Query, tables: readonly TableInfo[]): string[] | null {
  const inferred = findTableNames(code, scanTokens(code))
    .filter(({ parts }) => parts.length === 2)
    .map(({ parts }) => parts.join("."));
  const read = new Set([query.table.name, query.missingFrom?.table.name ?? query.table.name, ...inferred]);
  const isPhysical = (name: string): boolean => tables.some((table) => table.name === name && table.physical);
  if ([...read].every((name) => inferred.includes(name) && !isPhysical(name))) return null;
  return [...read].filter((name) => !isPhysical(name));
}
