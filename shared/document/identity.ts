import { strip } from "./header/prose.ts";
import type { Language } from "./kinds.ts";

/** The schema that Weaver keeps for its own tables. */
export const RESERVED_SCHEMA = "_";

/** Whether Weaver takes this as the name of an item, a schema or an object. */
export function isLogicalName(name: string): boolean {
  return name !== "" && name === strip(name) && !/[/\\.:]/.test(name);
}

/** `Schema.Object` without spaces around its parts, or null where the text is not two names and a dot. */
export function twoPartName(text: string, separator = "."): string | null {
  const parts = text.split(separator).map(strip);
  return parts.length === 2 && parts.every((part) => part !== "") ? parts.join(".") : null;
}

/** The `Schema` of `Schema.Object`. */
export function schemaOf(name: string): string {
  return name.split(".", 1)[0] ?? name;
}

/** The `Schema.Object` that a file's name spells, or null where it is not in its language's form. */
export function nameInStem(stem: string, language: Language): string | null {
  if (language === "python") return stem.includes(".") ? null : twoPartName(stem, "__");
  return stem.includes("__") ? null : twoPartName(stem);
}

/** The identity of a Table, View, Folder or shortcut. Only a Lakehouse has areas. */
export function objectId(itemId: string, name: string, area: "Tables" | "Files" = "Tables"): string {
  return itemId.startsWith("Lakehouse/") || area === "Files" ? `${itemId}/${area}/${name}` : `${itemId}/${name}`;
}

/** The `Type/Name` that a full identity starts with. */
export function itemIdOf(id: string): string {
  return id.split("/", 2).join("/");
}
