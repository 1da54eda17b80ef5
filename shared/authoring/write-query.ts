import type { Inputs } from "./inputs.ts";
import type { Query } from "./query.ts";
import type { AssumptionBody } from "./template.ts";
import { writePython } from "./write-python.ts";
import { writeSql } from "./write-sql.ts";

/** Writes a query in the language that was asked for, which is one of `QUERY_LANGUAGES`. */
export function writeQuery(query: Query, { language }: Inputs): AssumptionBody {
  return language === "python" ? writePython(query) : writeSql(query, language === "tsql" ? "tsql" : "spark");
}
