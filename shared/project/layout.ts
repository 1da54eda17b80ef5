import type { DocumentKind, ItemType, Language } from "../document/kinds.ts";
import { isOwnFile } from "./own-files.ts";

/** Where a document sits. `kind` is Table for a place that takes Views too. */
export interface DocumentPlace {
  readonly role: "document";
  readonly kind: Exclude<DocumentKind, "View">;
  readonly language: Language;
}

/** What a path is for, judged by the path alone. */
export type Role =
  | DocumentPlace
  | { readonly role: "schema" | "programmable" | "python-shortcuts" | "yaml-shortcuts" | "helper" | "other" }
  /** Read by Weaver only where a model or a report leads to it. */
  | { readonly role: "tmdl" | "power-bi-json" }
  /** Passed over by Weaver, unless its content shows that it was meant for another place. */
  | { readonly role: "loose-source" | "loose-structure" }
  | Stray;

/** A path that Weaver refuses, whatever is at it. */
export interface Stray {
  readonly role: "stray";
  readonly code: string;
  readonly message: string;
}

/** The item that a path lies in. */
export interface Owner {
  readonly id: string;
  readonly type: ItemType;
  readonly name: string;
  /** The item's folder, or its Power BI project's. */
  readonly home: string;
  /** The folder or file that brings the item into being. Null for a path that only says which model it is for. */
  readonly definition: string | null;
}

export type Place = Role & { readonly owner: Owner | null };

const SKIPPED_FOLDER = /(?:^|\/)(?:_ignore|__pycache__|\.(?:git|venv|idea|(?:pytest|mypy|ruff)_cache))(?:\/|$)/;
const SKIPPED_NAME = /(?:(?:^|\/)(?:\.DS_Store|Thumbs\.db)|\.(?:pyc|pyo|swp|orig|rej))$/;
const VALIDATION_FOLDERS = new Map<string, "Assumption" | "Test">([
  ["assumptions", "Assumption"],
  ["tests", "Test"],
]);
const FOLDER_OWNERS = new Map<string, ItemType>([
  ["Tables", "Lakehouse"],
  ["Files", "Lakehouse"],
  ["lib", "Lakehouse"],
  ["programmables", "Warehouse"],
]);
const OTHER: Role = { role: "other" };

/** The top-level folders that hold items. */
export const ITEM_FOLDERS: readonly string[] = ["Lakehouse", "Warehouse", "SemanticModel", "PowerBI"];

/** Files outside every item are kept together, as an item with this id and no definition. */
export const NO_ITEM = "";

/** The item that Weaver adds to every project. */
export const CATALOGUE_ITEM = "Warehouse/_weaver";

/** The tables of Weaver's catalogue that every Lakehouse and Warehouse can read. */
export const CATALOGUE_TABLES: ReadonlySet<string> = new Set([
  "_.Bookmark",
  "_.Installation",
  "_.LoadStatistic",
  "_.LoadStatus",
  "_.Log",
  "_.TestStatus",
]);

/** Whether a path is among the Power BI projects or the standalone models. */
export function isPowerBiPath(path: string): boolean {
  return path.startsWith("PowerBI/") || path.startsWith("SemanticModel/");
}

/** Whether a file of this name declares shortcuts, or once did. */
export function isShortcutsName(fileName: string): boolean {
  return /^(?:shortcuts\.py|(?:shortcuts|alias|external)\.yml)$/.test(fileName);
}

/** The id of the item that a file lies in. */
export function itemIdAt(path: string): string {
  return placeOf(path, false).owner?.id ?? NO_ITEM;
}

/** Whether Weaver never looks at this path. */
export function isSkipped(path: string): boolean {
  return SKIPPED_FOLDER.test(path) || SKIPPED_NAME.test(path);
}

/** Whether Check reads this file, rather than only its name. */
export function needsText(path: string): boolean {
  if (isOwnFile(path)) return true;
  const { role } = placeOf(path, false);
  return role === "stray" ? isShortcutsName(path.slice(path.lastIndexOf("/") + 1)) : role !== "other";
}

/** What Weaver makes of a path. */
export function placeOf(path: string, isFolder: boolean): Place {
  const parts = path.split("/");
  const [top, name, ...within] = parts;
  const isInside = name !== undefined && (isFolder || within.length > 0);
  if (isInside && (top === "Lakehouse" || top === "Warehouse" || top === "SemanticModel")) {
    const id = `${top}/${name}`;
    const owner: Owner = { id, type: top, name, home: id, definition: id };
    return { ...(isFolder ? folderRole(top, within) : fileRole(top, within)), owner };
  }
  if (isInside && top === "PowerBI" && name !== "annotations") return powerBiPlace(`${top}/${name}`, within, isFolder);
  if (isInside && top === "Report") {
    return { ...stray("misplaced-file", "Move this report into a Power BI project, under PowerBI/."), owner: null };
  }
  return { ...(isFolder ? OTHER : outsideRole(parts)), owner: null };
}

function stray(code: string, message: string): Role {
  return { role: "stray", code, message };
}

function retiredRole(file: string): Role | null {
  if (file !== "alias.yml" && file !== "external.yml") return null;
  return stray("retired-file", `Weaver no longer reads ${file}. Use the item's shortcuts.py or shortcuts.yml.`);
}

function outsideRole(parts: readonly string[]): Role {
  const file = parts.at(-1) ?? "";
  const isShortcuts = file === "shortcuts.py" || file === "shortcuts.yml";
  if (parts.length === 1) {
    if (isShortcuts) return stray("misplaced-file", `Move ${file} into the folder of the item that uses it.`);
    return retiredRole(file) ?? (/\.(?:py|sql)$/.test(file) ? { role: "loose-source" } : OTHER);
  }
  if (parts.length > 2) {
    return isShortcuts || (parts.at(-2) === "schemas" && file.endsWith(".yml")) ? { role: "loose-structure" } : OTHER;
  }
  if (parts[0] === "PowerBI" && file === "policy.tmdl") return { role: "tmdl" };
  if (file === "extension.tmdl" && (parts[0] === "PowerBI" || parts[0] === "SemanticModel")) {
    return stray("retired-file", "Weaver no longer reads extension.tmdl. Rename it to PowerBI/policy.tmdl.");
  }
  return (/^(?:Lakehouse|Warehouse|SemanticModel|Report)$/.test(parts[0] ?? "") ? retiredRole(file) : null) ?? OTHER;
}

function folderRole(type: ItemType, [folder = "", ...below]: readonly string[]): Role {
  if (type === "SemanticModel") return OTHER;
  const folderOwner = FOLDER_OWNERS.get(folder);
  if (folderOwner && folderOwner !== type) {
    const advice =
      folder === "Tables"
        ? "A Warehouse's Tables and Views go in its own folder. Move this up."
        : "Move it to one, or remove it.";
    return stray("wrong-item-type", `Only a ${folderOwner} has ${folder}/. ${advice}`);
  }
  const isFlat = folder === "schemas" || VALIDATION_FOLDERS.has(folder) || (folderOwner && folder !== "lib");
  return isFlat && below.length > 0 ? nestedIn(folder) : OTHER;
}

function nestedIn(folder: string): Role {
  return stray("nested-folder", `${folder}/ cannot have subfolders. Move this up, or into ${folder}/_ignore/.`);
}

function fileRole(type: ItemType, within: readonly string[]): Role {
  const file = within.at(-1) ?? "";
  const folder = within.length > 1 ? (within[0] ?? "") : "";
  const misplaced = retiredRole(file) ?? folderRole(type, within.slice(0, -1));
  if (misplaced.role === "stray") return misplaced;
  if (within.length === 1 && (file === "schemas" || VALIDATION_FOLDERS.has(file) || FOLDER_OWNERS.has(file))) {
    return stray("stray-file", `Weaver keeps the name ${file} for a folder. Rename or remove this file.`);
  }
  const validation = VALIDATION_FOLDERS.get(folder);
  const isPackage = validation !== undefined || ["", "lib", "Tables", "Files"].includes(folder);
  if (file === "__init__.py" && type !== "SemanticModel" && isPackage) {
    return stray("stray-file", "Weaver makes the item's packages itself. Remove __init__.py.");
  }
  if (validation) return within.length > 2 ? nestedIn(folder) : validationRole(type, validation, file);
  if (type === "SemanticModel") return modelFileRole(within);
  if (folder === "lib") return file.endsWith(".py") ? { role: "helper" } : OTHER;
  if (folder === "schemas") {
    return file.endsWith(".yml") ? { role: "schema" } : strayIn(folder, "Schema.yml");
  }
  if (folder === "programmables") {
    return file.endsWith(".sql") ? { role: "programmable" } : strayIn(folder, "Schema.Procedure.sql");
  }
  if (folder === "" && (file === "shortcuts.py" || file === "shortcuts.yml")) return shortcutsRole(type, file);
  const language = languageOf(type, file);
  if (!language) return OTHER;
  const holdsObjects = type === "Warehouse" ? folder === "" : folder === "Tables" || folder === "Files";
  if (!holdsObjects) return { role: "loose-source" };
  return { role: "document", kind: folder === "Files" ? "Folder" : "Table", language };
}

function strayIn(folder: string, pattern: string): Role {
  const message = `Weaver allows only ${pattern} files in ${folder}/. Rename this, remove it, or move it into ${folder}/_ignore/.`;
  return stray("stray-file", message);
}

function shortcutsRole(type: ItemType, file: string): Role {
  const expected = type === "Lakehouse" ? "shortcuts.py" : "shortcuts.yml";
  if (file !== expected) return stray("wrong-item-type", `A ${type} declares shortcuts in ${expected}. Move them.`);
  return { role: type === "Lakehouse" ? "python-shortcuts" : "yaml-shortcuts" };
}

function validationRole(type: ItemType, kind: "Assumption" | "Test", file: string): Role {
  const language = languageOf(type, file);
  if (language) return { role: "document", kind, language };
  const patterns = {
    Lakehouse: "Schema.Object.sql and Schema__Object.py",
    Warehouse: "Schema.Object.sql",
    SemanticModel: "Schema.Object.dax",
  };
  return strayIn(kind === "Test" ? "tests" : "assumptions", patterns[type]);
}

/** The language that a file's suffix stands for in an item, whether or not the item accepts it. */
export function languageOf(type: ItemType, file: string): Language | null {
  if (type === "SemanticModel") return file.endsWith(".dax") ? "dax" : null;
  if (file.endsWith(".sql")) return type === "Lakehouse" ? "spark" : "tsql";
  return file.endsWith(".py") ? "python" : null;
}

function modelFileRole(within: readonly string[]): Role {
  const file = within.at(-1) ?? "";
  if (file === "extension.tmdl" && !within.some((part) => /\.(?:SemanticModel|Report)$/.test(part))) {
    return stray("retired-file", "Weaver no longer reads extension.tmdl. Name it after its model: Model.tmdl.");
  }
  if (/\.pbip$|^definition\.pbi(?:r|sm)$/.test(file)) return { role: "power-bi-json" };
  // Power BI keeps the scripts of its TMDL view beside the definition, and they are no part of the model.
  return file.endsWith(".tmdl") && !within.includes("TMDLScripts") ? { role: "tmdl" } : OTHER;
}

function powerBiPlace(home: string, within: readonly string[], isFolder: boolean): Place {
  const model = (name: string, definition: string | null): Owner => {
    return { id: `SemanticModel/${name}`, type: "SemanticModel", name, home, definition };
  };
  const [folder = "", modelName = "", file = ""] = within;
  const validation = VALIDATION_FOLDERS.get(folder);
  if (validation && !isFolder) {
    if (within.length < 3) {
      return { ...stray("misplaced-file", `Move this into ${home}/${folder}/<Model>/, or remove it.`), owner: null };
    }
    const role =
      within.length > 3 ? nestedIn(`${folder}/${modelName}`) : validationRole("SemanticModel", validation, file);
    return { ...role, owner: model(modelName, null) };
  }
  const role = isFolder ? OTHER : modelFileRole(within);
  if (role.role === "stray") return { ...role, owner: null };
  const parts = [...home.split("/"), ...within];
  const isModelFile = role.role === "tmdl" && within.length === 1;
  const depth = isModelFile ? 2 : parts.findIndex((part) => part.endsWith(".SemanticModel"));
  const definition = within.length > 0 ? parts[depth] : undefined;
  const loose = isFolder || role.role !== "other" ? role : outsideRole(parts);
  if (definition === undefined) return { ...loose, owner: null };
  const name = definition.slice(0, definition.lastIndexOf("."));
  return { ...loose, owner: model(name, parts.slice(0, depth + 1).join("/")) };
}
