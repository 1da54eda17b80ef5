import type { AssumptionBody, TableInfo } from "./template.ts";

/** The rows of a model's table that meet every condition given. With no table, it filters one made-up row. */
export function writeDax(table: TableInfo | null, conditions: readonly (string | null)[]): AssumptionBody {
  const rows = table ? `'${table.name.replaceAll("'", "''")}'` : 'ROW("Violation", "Say what is wrong")';
  const condition = conditions.filter((text) => text !== null).join("\n        && ");
  return { code: `EVALUATE\nFILTER(\n    ${rows},\n    ${condition}\n)\n`, imports: [], dependencies: null };
}
