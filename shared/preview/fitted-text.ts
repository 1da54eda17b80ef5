import type { DialectName, TextType } from "../sql/types.ts";

/** DuckDB text for `text` as a column of the type holds it, or NULL where it is too long. */
export function fittedText(text: string, type: TextType, dialect: DialectName): string {
  if (type.length === null) return text;
  // A Warehouse measures varchar in UTF-8 bytes.
  const size = dialect === "tsql" && !type.national ? `strlen(${text})` : `length(${text})`;
  const padded = type.fixed ? `${text} || repeat(' ', ${type.length} - ${size})` : text;
  return `case when ${size} <= ${type.length} then ${padded} end`;
}
