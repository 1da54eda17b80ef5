/** What to write: text, a list, or a mapping that is on one line where `isFlow`. */
export type Value = string | Value[] | Mapping;

export interface Mapping {
  readonly entries: readonly (readonly [string, Value])[];
  readonly isFlow?: boolean;
}

const PLAIN = /^[\p{L}_][\p{L}\p{N}_./ <>=!-]*(?<! )$/u;
const KEYWORD = /^(?:null|true|false|yes|no|on|off|y|n)$/i;

/** A value on one line, which any YAML reader takes for the same text, in a flow or out of one. */
export function inFlow(value: Value): string {
  if (typeof value === "string") return PLAIN.test(value) && !KEYWORD.test(value) ? value : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inFlow).join(", ")}]`;
  return `{ ${value.entries.map(([key, inner]) => `${inFlow(key)}: ${inFlow(inner)}`).join(", ")} }`;
}

/** Whether a value is written on the line of its key. */
export function isInline(value: Value): boolean {
  if (typeof value === "string") return true;
  return Array.isArray(value) ? value.length === 0 : value.isFlow === true;
}

/** A value as lines that start at the margin. */
export function inBlock(value: Value): string[] {
  if (typeof value === "string" || isInline(value)) return [inFlow(value)];
  if (Array.isArray(value)) {
    return value.flatMap((item) => inBlock(item).map((line, index) => (index === 0 ? "- " : "  ") + line));
  }
  return value.entries.flatMap(([key, inner]) =>
    isInline(inner)
      ? [`${inFlow(key)}: ${inFlow(inner)}`]
      : [`${inFlow(key)}:`, ...inBlock(inner).map((line) => `  ${line}`)],
  );
}
