import { choose, lambda, once, raiseUnsupported, text } from "../emit/value.ts";
import type { Span } from "../failure.ts";

/** Whether RE2 finds `pattern` in `sql`. */
export function finds(sql: string, pattern: string): string {
  return `regexp_matches(${sql}, ${text(pattern)})`;
}

/** JSON text with every string emptied, so that a pattern sees only its structure. */
export function skeleton(sql: string): string {
  return `regexp_replace(${sql}, ${text(String.raw`"(?:[^"\\]|\\(?s:.))*"`)}, '""', 'g')`;
}

/**
 * The JSON document that Spark's parser reads from `sql`, as standard JSON, or NULL where it is malformed. Spark ignores
 * whatever follows the first value. It accepts single quotes and raw control characters, and DuckDB does not; DuckDB
 * accepts a trailing comma and NaN, and Spark does not always.
 */
export function jsonDocument(sql: string, span: Span): string {
  const unsure = (x: string): string => raiseUnsupported("Reading JSON that is not standard", span, x);
  return once([sql], (x) => {
    const ends = `list_filter(range(1, length(${x})), ${lambda((at) => choose([[`${x}[${at}] IN ('}', ']')`, `json_valid(left(${x}, ${at}))`]], "false"))})`;
    const lenient = `${finds(skeleton(x), String.raw`'|\d[eE]\+?\d{3}`)} OR ${finds(x, String.raw`\\u[dD]|^\s*(?:[^"]|"(?:[^"\\\x00-\x1f]|\\.)*")*"(?:[^"\\\x00-\x1f]|\\.)*[\x00-\x1f]`)}`;
    const first = choose(
      [
        [`json_valid(${x})`, x],
        [`NOT ${finds(x, String.raw`^\s*[\[{]`)}`, "NULL"],
        [lenient, unsure(x)],
      ],
      `left(${x}, ${ends}[1])`,
    );
    return once([first], (document) =>
      choose([
        [`NOT ${finds(document, String.raw`(?i),\s*[\]}]|[:,\[]\s*-?(?:nan|inf)|^\s*-?(?:nan|inf)`)}`, document],
        [finds(skeleton(document), "(?i)nan|inf"), unsure(document)],
        [`NOT ${finds(skeleton(document), String.raw`,\s*[\]}]`)}`, document],
      ]),
    );
  });
}

/** A JSON value as the text that Spark gives for it: a string without its quotes, and anything else written afresh. */
export function jsonText(sql: string, span: Span): string {
  return once([sql], (json) =>
    choose(
      [
        [`starts_with(${json}, '"')`, `json_extract_string(${json}, '$')`],
        [
          // Java writes these with an exponent, and may escape a character beyond U+FFFF.
          `${finds(skeleton(json), String.raw`\b0\.000|\d{8}\.|\d[eE]`)} OR ${finds(json, String.raw`[\x{10000}-\x{10ffff}]`)}`,
          raiseUnsupported("Rewriting JSON that holds a very large or small number, or an emoji,", span, json),
        ],
      ],
      `CAST(${json} AS VARCHAR)`,
    ),
  );
}

/** Whether a JSON object has some key twice. */
export function repeatsKey(json: string): string {
  return once([`json_keys(${json})`], (keys) => `(list_unique(${keys}) < len(${keys}))`);
}

/** The step of a DuckDB JSON path that reads a key. */
export function keyStep(key: string): string {
  return `."${key.replaceAll(/["\\]/g, "\\$&")}"`;
}
