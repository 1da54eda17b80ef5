import { fittedText } from "../../../shared/preview/fitted-text.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import { storageType, type DialectName, type SqlType } from "../../../shared/sql/types.ts";

/** Where a value in its plain spelling is from, and where it is going. */
export interface Spelling {
  readonly dialect: DialectName;
  /** CSV may have been through a spreadsheet, which groups thousands and cuts long numbers to `1.2E+15`. */
  readonly fromCsv: boolean;
}

const NUMBER = String.raw`[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`;
const CUT_SHORT = String.raw`.*[eE]\+?0*[1-9]\d+`;
const THOUSANDS = String.raw`[+-]?[1-9]\d{0,2}\.000`;
const DAY = String.raw`\d{4}-\d{1,2}-\d{1,2}`;
const UTC = String.raw` ?(Z|UTC|[+-]00(:?00)?)`;
const OFFSET = String.raw`[+-]\d\d(:?\d\d)?`;

/** DuckDB text that is true where the whole of `text` matches. */
export function matches(text: string, pattern: string): string {
  return `regexp_full_match(${text}, ${stringLiteral(pattern, "duckdb")})`;
}

/**
 * DuckDB text that reads `text` as `type`, and is NULL unless the type holds that value exactly. DuckDB's own casts
 * round, cut and ignore trailing text, so each is fenced by a test of the spelling or of the result.
 */
export function exactValue(text: string, type: SqlType, spelling: Spelling, depth = 0): string {
  const trimmed = `trim(${text})`;
  const cast = (value: string): string => `try_cast(${value} as ${storageType(type)})`;
  switch (type.kind) {
    case "null":
      return "null::integer";
    case "text":
      return fittedText(text, type, spelling.dialect);
    case "boolean":
      return `case when lower(${trimmed}) in ('true', '1', 'yes') then true
        when lower(${trimmed}) in ('false', '0', 'no') then false end`;
    case "integer":
    case "decimal":
    case "float":
      // Most values are spelled as DuckDB would print them, which spares them every regular expression.
      return `case when ${isPlainNumber(text, type)} then ${cast(text)} else ${exactNumber(trimmed, type, spelling)} end`;
    case "date": {
      const iso = isoDate(trimmed);
      return `case when length(${text}) = 10 and ${cast(text)}::varchar = ${text} then ${cast(text)}
        when ${matches(iso, `${DAY}([ T]0?0:00(:00(\\.0+)?)?(${UTC})?)?`)}
        then ${cast(`regexp_extract(${iso}, '${DAY}')`)} end`;
    }
    case "time":
      return when(matches(trimmed, clock(type.precision)), cast(trimmed));
    case "timestamp": {
      const respelled = exactTimestamp(isoDate(trimmed), type, spelling.dialect);
      if (type.variant === "datetime") return respelled;
      return `case when ${matches(text, `${DAY}[ T]${clock(type.precision)}`)} then ${cast(text)} else ${respelled} end`;
    }
    case "uuid":
      return when(matches(trimmed, "(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"), cast(trimmed));
    case "binary": {
      const hex = `regexp_replace(${trimmed}, '^0[xX]', '')`;
      const room = type.length === null ? "" : ` and length(${hex}) <= ${type.length * 2}`;
      return when(matches(hex, "([0-9a-fA-F]{2})*") + room, `unhex(${hex})`);
    }
    case "array":
    case "map":
    case "struct":
      return when(`json_valid(${text})`, exactNested(text, type, spelling, depth));
  }
}

function when(condition: string, value: string): string {
  return `case when ${condition} then ${value} end`;
}

/** DuckDB text that is true where `text` is a value of the type as DuckDB would print it, so that a cast is exact. */
export function isPlainValue(text: string, type: SqlType): string {
  switch (type.kind) {
    case "integer":
    case "decimal":
    case "float":
      return isPlainNumber(text, type);
    case "boolean":
      return `${text} in ('true', 'false', '1', '0', 'TRUE', 'FALSE', 'True', 'False')`;
    case "date":
      return `length(${text}) = 10 and try_cast(${text} as date)::varchar = ${text}`;
    case "time":
      return matches(text, clock(type.precision));
    case "timestamp": {
      const precision = type.variant === "datetime" ? 2 : type.precision;
      return `${matches(text, `${DAY}[ T]${clock(precision)}`)} and try_cast(${text} as timestamp) is not null`;
    }
    default:
      return "false";
  }
}

function isPlainNumber(text: string, type: SqlType): string {
  const printed = `try_cast(${text} as ${storageType(type)})::varchar = ${text}`;
  if (type.kind === "float") return `${printed} and not contains(${text}, 'n')`;
  if (type.kind !== "decimal" || type.scale === 0 || type.scale === type.precision) return printed;
  return matches(text, String.raw`-?\d{1,${type.precision - type.scale}}(\.\d{1,${type.scale}})?`);
}

function exactNumber(text: string, type: SqlType, { dialect, fromCsv }: Spelling): string {
  const value = `try_cast(${text} as ${storageType(type)})`;
  const isNumber = matches(text, NUMBER);
  if (type.kind === "float") {
    // Some writers print more digits than the shortest form needs, and those name the same number.
    const printed = (type.bits === 32 ? [6, 7, 8, 15, 16] : [15, 16]).map(
      (places) => `printf('%.${places}e', ${value})`,
    );
    const spellings = [`${value}::varchar`, `${value}::double::varchar`, ...printed].map(significantDigits);
    const isExact = `${isNumber} and isfinite(${value}) and ${significantDigits(text)} in (${spellings.join(", ")})`;
    // A Warehouse has no NaN and no infinity.
    return when(dialect === "tsql" ? isExact : `(${isExact}) or ${matches(text, "(?i)nan|[+-]?inf(inity)?")}`, value);
  }
  const mangled = type.kind === "integer" ? `${CUT_SHORT}|${THOUSANDS}` : CUT_SHORT;
  const isIntact = fromCsv ? `not ${matches(text, mangled)}` : "true";
  return when(
    `${isNumber} and ${isIntact} and ${significantDigits(text)} = ${significantDigits(`${value}::varchar`)}`,
    value,
  );
}

/** Rounding always changes these, and respelling never does. */
function significantDigits(number: string): string {
  return String.raw`trim(regexp_replace(${number}, '[eE].*|\D', '', 'g'), '0')`;
}

function isoDate(text: string): string {
  return String.raw`regexp_replace(${text}, '^(\d{4})[/.](\d{1,2})[/.]', '\1-\2-')`;
}

function clock(precision: number): string {
  return String.raw`([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{0,${Math.min(precision, 6)}}0*)?)?`;
}

function exactTimestamp(text: string, type: SqlType & { kind: "timestamp" }, dialect: DialectName): string {
  const moment = `${DAY}[ T]${clock(type.precision)}`;
  const local = `try_cast(regexp_replace(${text}, '${UTC}$', '') as timestamp)`;
  // The old `datetime` counts in 300ths of a second.
  const onTick = type.variant === "datetime" ? ` and millisecond(${local}) % 10 in (0, 3, 7)` : "";
  // Only Spark's `timestamp` is an instant. Any other type would lose the offset.
  const isInstant = dialect === "spark" && type.variant !== "ntz";
  const shifted = `when ${matches(text, moment + OFFSET)} then try_cast(${text} as timestamptz)::timestamp`;
  return `case when ${matches(text, `${DAY}|${moment}(${UTC})?`)}${onTick} then ${local} ${isInstant ? shifted : ""} end`;
}

function exactNested(
  json: string,
  type: SqlType & { kind: "array" | "map" | "struct" },
  spelling: Spelling,
  depth: number,
): string {
  const item = `item${depth}`;
  const exact = (text: string, inner: SqlType): string => exactValue(text, inner, spelling, depth + 1);
  const lost = (text: string, inner: SqlType): string => `(${text} is not null and (${exact(text, inner)}) is null)`;
  const list = (texts: string, inner: SqlType): { fits: string; value: string } => ({
    fits: `len(list_filter(${texts}, lambda ${item}: ${lost(item, inner)})) = 0`,
    value: `list_transform(${texts}, lambda ${item}: ${exact(item, inner)})`,
  });
  const keys = `json_keys(${json})`;
  const isObject = `json_type(${json}) = 'OBJECT' and len(${keys}) = list_unique(${keys})`;

  if (type.kind === "array") {
    const items = list(`json_extract_string(${json}, '$[*]')`, type.element);
    return when(`json_type(${json}) = 'ARRAY' and ${items.fits}`, items.value);
  }
  if (type.kind === "map") {
    const [names, values] = [list(keys, type.key), list(`json_extract_string(${json}, '$.*')`, type.value)];
    return when(`${isObject} and ${names.fits} and ${values.fits}`, `map(${names.value}, ${values.value})`);
  }
  const fields = type.fields.map(({ name, type: inner }) => {
    const pointer = stringLiteral(`/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`, "duckdb");
    const text = `json_extract_string(${json}, ${pointer})`;
    return { fits: `not ${lost(text, inner)}`, value: `${quoteName(name, "duckdb")} := ${exact(text, inner)}` };
  });
  const known = `list_has_all([${type.fields.map(({ name }) => stringLiteral(name, "duckdb")).join(", ")}], ${keys})`;
  return when(
    [isObject, known, ...fields.map(({ fits }) => fits)].join(" and "),
    `struct_pack(${fields.map(({ value }) => value).join(", ")})`,
  );
}

/** What a value of the type looks like, to end a message about one that does not fit. */
export function expectedForm(type: SqlType, dialect: DialectName): string {
  switch (type.kind) {
    case "null":
      return "no value";
    case "text":
      return `at most ${type.length} ${dialect === "tsql" && !type.national ? "bytes of UTF-8" : "characters"}`;
    case "boolean":
      return "true, false, 1 or 0";
    case "integer":
      return `a whole number that fits in ${type.bits} bits, in plain digits`;
    case "decimal":
      return `a number of at most ${type.precision - type.scale} plain digits before the point and ${type.scale} after it`;
    case "float":
      return `a number of about ${type.bits === 32 ? 7 : 15} significant digits`;
    case "date":
      return "a real date, as YYYY-MM-DD";
    case "time":
      return `HH:MM:SS, with at most ${Math.min(type.precision, 6)} decimals`;
    case "timestamp":
      return `YYYY-MM-DD HH:MM:SS in UTC, with at most ${Math.min(type.precision, 6)} decimals`;
    case "uuid":
      return "hex digits grouped 8-4-4-4-12";
    case "binary":
      return type.length === null ? "pairs of hex digits" : `at most ${type.length} pairs of hex digits`;
    case "array":
    case "map":
    case "struct":
      return "JSON of that shape";
  }
}
