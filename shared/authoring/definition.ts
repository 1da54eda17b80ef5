import type { Language } from "../document/kinds.ts";
import type { Inputs } from "./inputs.ts";
import type { FilledTemplate, Parameter, ParameterValues, TableInfo, TemplateSummary } from "./template.ts";

/** One file of templates/. */
export interface Template extends TemplateSummary {
  fill(inputs: Inputs): FilledTemplate;
  /** Starting values, given the table to check and what is chosen so far. */
  suggest?(table: TableInfo, values: ParameterValues, tables: readonly TableInfo[]): ParameterValues;
}

/** The languages in which `writeQuery` can write. */
export const QUERY_LANGUAGES: readonly Language[] = ["tsql", "spark", "python"];

/** The table to check. */
export const TABLE: Parameter = { key: "table", kind: "table", label: "Table", required: true };

/** The one column to check. */
export const COLUMN: Parameter = { key: "column", kind: "column", of: "table", label: "Column", required: true };

/** Limits a check to some of the rows. */
export const FILTER: Parameter = {
  key: "filter",
  kind: "condition",
  label: "Only rows where",
  hint: "A SQL condition. Leave it empty to check every row.",
  required: false,
};

/** The question that a hand-written check forgets to ask: is NULL a violation? */
export function nullsParameter(byDefault: "refuse" | "allow", label = "When it is NULL"): Parameter {
  const refuse = { value: "refuse", label: "Count it as a violation" };
  const allow = { value: "allow", label: "Allow it" };
  const options = byDefault === "refuse" ? [refuse, allow] : [allow, refuse];
  return { key: "nulls", kind: "choice", label, required: false, options };
}
