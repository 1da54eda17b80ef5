import type { Span } from "../../text.ts";
import { YamlFault, type YamlLiteral, type YamlText } from "./yaml-value.ts";

// The implicit types of YAML 1.1 as PyYAML applies them: `y`, `n` and `1e3` stay text.
const TYPES: readonly (readonly [type: string, pattern: RegExp])[] = [
  ["null", /^(?:~|null|Null|NULL|)$/],
  ["bool", /^(?:yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$/],
  ["int", /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/],
  ["float", /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/],
  ["float", /^(?:[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/],
  ["timestamp", /^\d{4}-\d\d-\d\d$/],
  ["timestamp", /^\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?$/],
  ["merge", /^<<$/],
  ["value", /^=$/],
];
const MAY_BE_TYPED = /^(?:[-+.\d~<=]|[yYnNtTfFoO]\w{1,4}$|$)/;

/** The name of the tag that an unquoted scalar takes, such as "str", "int" or "bool". */
export function implicitType(source: string): string {
  return (MAY_BE_TYPED.test(source) && TYPES.find(([, pattern]) => pattern.test(source))?.[0]) || "str";
}

/** The value of a scalar of the given type. */
export function scalarValue(type: string, source: string, block: boolean, at: Span): YamlText | YamlLiteral {
  if (type === "str") return { kind: "text", text: source, block, at };
  if (type === "null" || type === "binary") return { kind: type, source, at };
  if (type === "bool" && implicitType(source.toLowerCase()) === "bool") {
    return { kind: "boolean", value: /^(?:yes|true|on)$/i.test(source), source, at };
  }
  if (type === "timestamp" && isRealDate(source)) return { kind: "date", source, at };
  if (type === "int" || type === "float") {
    const value = numberValue(source, type);
    if (type === "int" ? Number.isInteger(value) : !Number.isNaN(value) || /^\.nan$/i.test(source)) {
      return { kind: type === "int" ? "integer" : "float", value, source, at };
    }
  }
  const cause = type === "timestamp" ? "looks like a date, and there is no such date" : "is not a value in YAML";
  throw new YamlFault("yaml-value", `"${source}" ${cause}. Correct it, or put it in quotes to make it text.`, at);
}

function numberValue(source: string, type: "int" | "float"): number {
  const sign = source.startsWith("-") ? -1 : 1;
  const digits = source.replace(/^[-+]|_/g, "");
  if (digits === "") return NaN;
  if (/^\.inf$/i.test(digits)) return sign * Infinity;
  if (type === "int" && /^0\d/.test(digits)) return sign * Number(`0o${digits}`);
  return sign * digits.split(":").reduce((total, part) => total * 60 + Number(part), 0);
}

function isRealDate(source: string): boolean {
  const match = /^(\d{4})-(\d\d?)-(\d\d?)(?:$|[Tt \t]+(\d\d?):(\d\d):(\d\d)[^-+]*(?:[-+](\d\d?))?)/.exec(source);
  if (!match) return false;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, zone = 0] = match
    .slice(1)
    .map((part: string | undefined) => Number(part ?? 0));
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return year > 0 && date.getUTCMonth() === month - 1 && hour < 24 && minute < 60 && second < 60 && zone < 24;
}
