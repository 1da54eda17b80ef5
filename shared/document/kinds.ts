export type ItemType = "Lakehouse" | "Warehouse" | "SemanticModel";

export type DocumentKind = "Assumption" | "Test" | "Table" | "View" | "Folder";

/** What a document's body is written in. With the item's type, this is an Assumption's form. */
export type Language = "tsql" | "spark" | "python" | "dax";

export const LANGUAGE_NAMES: Readonly<Record<Language, string>> = {
  tsql: "T-SQL",
  spark: "Spark SQL",
  python: "Python",
  dax: "DAX",
};

/** In the order in which data flows through them. */
export const ITEM_TYPE_NAMES: Readonly<Record<ItemType, string>> = {
  Lakehouse: "Lakehouse",
  Warehouse: "Warehouse",
  SemanticModel: "Semantic model",
};

/** The languages that each type of item accepts, the usual one first. */
export const ITEM_LANGUAGES: Readonly<Record<ItemType, readonly [Language, ...Language[]]>> = {
  Lakehouse: ["spark", "python"],
  Warehouse: ["tsql"],
  SemanticModel: ["dax"],
};
