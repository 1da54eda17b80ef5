import type { Description } from "../header-fields.ts";

/** The widths of Weaver's catalogue columns, in UTF-8 bytes. */
export const BYTE_LIMITS = {
  description: 4000,
  descriptionReference: 128,
  name: 128,
  dependency: 1000,
  list: 1000,
} as const;

/** What Python calls white space, as the inside of a character class. JavaScript's `\s` differs in six characters. */
export const PYTHON_SPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;

const SPACE = new RegExp(`[${PYTHON_SPACE}]`);
const PLACEHOLDERS = new Set(["not declared", "n/a", "tbd", "todo"]);
const REFERENCE = /^\$[^[\]$]+(?:\[[^[\]$]+\])?$/;

/** Trims as Python's `str.strip` does, which Weaver applies to every value of a header. */
export function strip(text: string): string {
  let from = 0;
  let to = text.length;
  while (from < to && SPACE.test(text.charAt(from))) from++;
  while (to > from && SPACE.test(text.charAt(to - 1))) to--;
  return text.slice(from, to);
}

/** The size by which Weaver measures a value. */
export function utf8Length(text: string): number {
  let bytes = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    bytes += code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  }
  return bytes;
}

/** Whether prose is one of the stand-ins that Weaver refuses, such as "TODO". */
export function isPlaceholder(prose: string): boolean {
  return PLACEHOLDERS.has(strip(prose).toLowerCase());
}

/**
 * Reads a Description, Lineage or column note. Prose keeps its outer blanks, which Weaver strips. Null where a
 * single `$` is mixed with prose.
 */
export function parseProse(value: string): Description | null {
  if (!value.replaceAll("$$", "").includes("$")) return { kind: "prose", text: value.replaceAll("$$", () => "$") };
  const reference = strip(value);
  return REFERENCE.test(reference) ? { kind: "reference", target: reference.slice(1) } : null;
}

/** The value that `parseProse` reads back as this Description. */
export function formatProse(description: Description): string {
  return description.kind === "prose" ? description.text.replaceAll("$", () => "$$") : `$${description.target}`;
}

/** The parts of a `$` reference. */
export interface Reference {
  /** Null for the referring document's own item. */
  readonly itemId: string | null;
  readonly area: "Tables" | "Files" | null;
  /** `Schema.Object` */
  readonly name: string;
  readonly column: string | null;
}

const TARGET =
  /^(?:(?<itemId>[^/[\]$]+\/[^/[\]$]+)\/)?(?:(?<area>Tables|Files)\/)?(?<name>[^/.[\]$]+\.[^/.[\]$]+)(?:\[(?<column>[^[\]$]+)\])?$/;

/** Splits a reference's target, given without its `$`. Null where it has none of the shapes that Weaver takes. */
export function parseReference(target: string): Reference | null {
  const bracket = target.includes("[") ? target.indexOf("[") : target.length;
  const { itemId, area, name, column } =
    TARGET.exec(strip(target.slice(0, bracket)) + target.slice(bracket))?.groups ?? {};
  if (name === undefined) return null;
  if ([...name.split("."), ...(itemId?.split("/") ?? [])].some((part) => part !== strip(part))) return null;
  if (itemId === undefined ? area === "Tables" : area !== undefined && !itemId.startsWith("Lakehouse/")) return null;
  return {
    itemId: itemId ?? null,
    area: area === "Tables" || area === "Files" ? area : null,
    name,
    column: column === undefined ? null : strip(column),
  };
}
