import { error, type Finding, type Located } from "../../document/finding.ts";
import { isLogicalName, itemIdOf } from "../../document/identity.ts";
import type { Span } from "../../text.ts";
import { checkNameSize } from "./names.ts";

/** A name that an item borrows from elsewhere. */
export interface Shortcut {
  readonly id: string;
  readonly type: "table" | "view" | "folder" | "schema";
  /** `Schema.Object`, or `Schema` alone for a schema. */
  readonly name: string;
  readonly span: Span;
  readonly logical: boolean;
  /** Null where the declaration is broken. It keeps its name, so that its readers are not blamed. */
  readonly target: Located | null;
  /** Set where a physical target is in another workspace. */
  readonly workspace?: string;
}

/** What a shortcuts file declares. */
export interface ShortcutsFile {
  readonly shortcuts: readonly Shortcut[];
  readonly findings: readonly Finding[];
}

const ITEM_TYPES = new Set(["Lakehouse", "Warehouse", "SemanticModel", "Report"]);

/** Whether text is exactly `Schema.Object`. */
export function isObjectName(text: string): boolean {
  const parts = text.split(".");
  return parts.length === 2 && parts.every(isLogicalName);
}

/** Checks the form of a shortcut's target. One that fails comes back without it. */
export function checkTarget(shortcut: Shortcut, findings: Finding[]): Shortcut {
  const { target } = shortcut;
  const message = target && faultInTarget(shortcut, target.value);
  if (!target) return shortcut;
  if (!message) {
    if (!shortcut.logical)
      findings.push(...storedParts(shortcut, target.value).flatMap((part) => checkNameSize(part, target.span)));
    return shortcut;
  }
  findings.push(error("invalid-shortcut", target.span, message));
  return { ...shortcut, target: null };
}

/** The pieces of a physical target that Weaver's catalogue keeps in a column each. */
function storedParts({ type }: Shortcut, target: string): string[] {
  const [, item = "", ...tail] = target.split("/");
  return [item, ...(type === "folder" ? [tail.slice(1).join("/")] : tail.join("/").split("."))];
}

function faultInTarget({ id, type, logical }: Shortcut, target: string): string | null {
  const [itemType = "", itemName = "", ...tail] = target.split("/");
  if (logical && type === "schema") return "A schema shortcut cannot be logical. Make its target_type physical.";
  if (logical && itemIdOf(target) === itemIdOf(id)) {
    return "A logical shortcut leads to another item. Use this object by its own name instead.";
  }
  const isItem = ITEM_TYPES.has(itemType) && isLogicalName(itemName);
  const [first = "", ...rest] = tail;
  if (type === "schema") {
    return isItem && isLogicalName(tail.join("/")) ? null : "Write the target as Lakehouse/Item/Schema.";
  }
  if (type === "folder") {
    const isPath = rest.length > 0 && rest.every((part) => !/^\.{0,2}$|\\/.test(part));
    return isItem && first === "Files" && isPath ? null : "Write the target as Lakehouse/Item/Files/Path.";
  }
  const hasArea = first === "Tables";
  const isRelation = isItem && isObjectName((hasArea ? rest : tail).join("/"));
  if (logical) {
    return isRelation
      ? null
      : "Write the target as Warehouse/Item/Schema.Object or Lakehouse/Item/Tables/Schema.Object.";
  }
  if (isRelation && hasArea === (type === "table")) return null;
  return `Write this physical target as Type/Item/${type === "table" ? "Tables/" : ""}Schema.Object.`;
}
