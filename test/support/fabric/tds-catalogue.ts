import { catalogueColumns, IDENTITY_COLUMNS, type CatalogueRow } from "../../../shared/workspace/catalogue.ts";
import { CATALOGUE_TABLES, type CatalogueTable } from "../../../shared/workspace/model.ts";
import type { TdsTable, TdsTables } from "./tds-engine.ts";

type Name = CatalogueTable | "Installation" | "LoadStatus";

/** Weaver's catalogue as a Warehouse's tables. A column that a row leaves out is NULL. */
export function catalogueTables(rows: Partial<Record<Name, readonly CatalogueRow[]>>): TdsTables {
  const table = (name: Name, columns: readonly string[]): [string, TdsTable] => [
    `_.${name}`,
    {
      columns: Object.fromEntries(columns.map((column) => [column, typeOf(column)])),
      rows: (rows[name] ?? []).map((row) => columns.map((column) => row[column]?.toString() ?? null)),
    },
  ];
  return Object.fromEntries([
    ...CATALOGUE_TABLES.map((name) =>
      table(
        name,
        catalogueColumns(name).map((column) => column.name),
      ),
    ),
    table("Installation", ["Item type", "Item name", "Target name"]),
    table("LoadStatus", [...IDENTITY_COLUMNS, "Result", "Completed datetime"]),
  ]);
}

function typeOf(column: string): string {
  if (column.endsWith(" datetime")) return "datetime2(6)";
  return column === "Duration milliseconds" || column === "Failure count" ? "bigint" : "varchar(4000)";
}
