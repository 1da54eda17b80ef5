import { itemIdOf } from "../document/identity.ts";
import type { Column } from "../preview/result.ts";
import type { CatalogueTable } from "./model.ts";

/** One row of a catalogue table, by Weaver's column names. */
export type CatalogueRow = Readonly<Record<string, string | number | null>>;

/** The columns that name an object. */
export const IDENTITY_COLUMNS = ["Item type", "Item name", "Schema name", "Object name"] as const;

/** The columns that every table ends with. */
export const AUDIT_COLUMNS = ["Row insert datetime", "Row update datetime", "Row delete datetime"] as const;

/** The `Row delete datetime` of a row that stands. */
export const NEVER_DELETED = "9999-12-31 23:59:59.999999";

const TIMING = ["Result", "Started datetime", "Completed datetime", "Duration milliseconds"];

/** Each table's columns in Weaver's order, less the audit columns. */
export const CATALOGUE_LAYOUT: Readonly<
  Record<CatalogueTable, { readonly key: readonly string[]; readonly values: readonly string[] }>
> = {
  TestDictionary: {
    key: IDENTITY_COLUMNS,
    values: ["Test type", "Description", "Description reference", "Primary key", "Signature"],
  },
  Registry: { key: IDENTITY_COLUMNS, values: ["Object type", "Object role", "Signature", "Build datetime"] },
  Dependency: {
    key: ["Item type", "Item name", "Referencing schema name", "Referencing object name", "Dependency reference"],
    values: [
      "Referenced item type",
      "Referenced item name",
      "Referenced schema name",
      "Referenced object name",
      "Signature",
    ],
  },
  TestStatus: { key: IDENTITY_COLUMNS, values: ["Test type", "Workflow ID", ...TIMING, "Failure count"] },
  Log: {
    key: ["Log SK"],
    values: [
      "Workflow ID",
      "Task type",
      "Target type",
      "Target name",
      "Schema name",
      "Object name",
      ...TIMING,
      "Message",
      "Details",
    ],
  },
};

/** All the columns of a table, as a reader sees them. */
export function catalogueColumns(table: CatalogueTable): Column[] {
  const { key, values } = CATALOGUE_LAYOUT[table];
  return [...key, ...values, ...AUDIT_COLUMNS].map((name): Column => {
    if (name.endsWith(" datetime")) return { name, type: "datetime2", family: "temporal" };
    const isNumber = name === "Duration milliseconds" || name === "Failure count";
    return isNumber ? { name, type: "bigint", family: "number" } : { name, type: "varchar", family: "text" };
  });
}

/** An id as the values of `IDENTITY_COLUMNS`. A schema keeps its area, and a schema alone is its own object. */
export function identityOf(id: string): [itemType: string, itemName: string, schema: string, object: string] {
  const itemId = itemIdOf(id);
  const [itemType = "", itemName = ""] = itemId.split("/");
  const [schema = "", object = schema] = id.slice(itemId.length + 1).split(".");
  return [itemType, itemName, schema, object];
}

/** An ISO 8601 time as the catalogue holds it. */
export function toDatetime(time: string): string {
  return new Date(time).toISOString().replace("T", " ").replace("Z", "000");
}

/** A time of the catalogue's in ISO 8601. */
export function fromDatetime(datetime: string): string {
  return `${datetime.slice(0, 10)}T${datetime.slice(11, 23)}Z`;
}
