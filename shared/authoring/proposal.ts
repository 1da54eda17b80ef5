import type { Condition } from "./condition.ts";
import type { Literal } from "./literal.ts";
import type { TableInfo } from "./template.ts";

/** The schema for an Assumption whose table suggests none that Weaver would take. */
export const DEFAULT_SCHEMA = "Checks";

/** In UTF-8 bytes. Weaver takes 128 for a name and 4,000 for a whole description. */
const LONGEST_NAME = 120;
const LONGEST_PHRASE = 400;
const MOST_VALUES_LISTED = 12;

/** `Parcel.EventHasDepotId` for the table `Parcel.Event` and the words `has`, `depot_id`. It is a valid class name too. */
export function proposeName(table: TableInfo, ...words: readonly string[]): string {
  const [first = "", second = ""] = table.kind === "ModelTable" ? [pascalCase(table.name)] : table.name.split(".");
  const schema = /^\p{L}/u.test(first) && !first.includes("__") ? first : DEFAULT_SCHEMA;
  const object = pascalCase([second === schema ? "" : second, ...words].join(" "));
  return `${schema}.${cutToBytes(object, LONGEST_NAME)}`;
}

/** "In Parcel.Event, where …, " and then the claim. */
export function proposeDescription(table: TableInfo, filter: Condition | null, claim: string): string {
  return `In ${table.name}, ${filter ? `where ${shorten(filter.prose)}, ` : ""}${claim}.`;
}

/** "A, B and C" */
export function listInProse(entries: readonly string[], conjunction: "and" | "or"): string {
  const last = entries.at(-1) ?? "";
  return shorten(entries.length > 1 ? `${entries.slice(0, -1).join(", ")} ${conjunction} ${last}` : last);
}

/** A value as a description shows it: text is quoted, so that its edges can be seen. */
export function literalInProse({ type, text }: Literal): string {
  return type === "text" ? shorten(JSON.stringify(text)) : text;
}

/** The values, or their number where a list would be too long to read. */
export function literalsInProse(values: readonly Literal[]): string {
  if (values.length > MOST_VALUES_LISTED) return `one of ${values.length} accepted values`;
  return listInProse(values.map(literalInProse), "or");
}

/** Cuts what a user typed to a length that suits a description, and keeps it from ending the header's comment. */
export function shorten(text: string): string {
  const kept = cutToBytes(text, LONGEST_PHRASE);
  return (kept === text ? text : `${kept}…`).replaceAll("*/", "* /").replaceAll('"""', '" " "');
}

/** In the normal form to which Python reduces a class name. */
function pascalCase(text: string): string {
  const words = text.normalize("NFKC").match(/[\p{L}\p{Mn}\p{Mc}\p{Nd}]+/gu) ?? [];
  return words
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join("")
    .normalize("NFKC");
}

function cutToBytes(text: string, limit: number): string {
  let kept = "";
  let bytes = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    bytes += 1 + [0x80, 0x800, 0x10000].filter((start) => code >= start).length;
    if (bytes > limit) break;
    kept += character;
  }
  return kept;
}
