import type { Cell } from "../preview/result.ts";
import type { Column, SqlType } from "../sql/types.ts";
import type { Recipe } from "./plan.ts";
import { randomHex, type Random } from "./random.ts";
import { sequenceOf } from "./sequence.ts";
import { jsonOf, momentCell, mostUnits, numberCell, objectCell, SECONDS_A_DAY, uuidCell } from "./spelling.ts";
import { vocabularyOf, wordsOf } from "./vocabulary.ts";

/** Makes one value. */
export type Maker = (random: Random) => Cell;

/** By a pattern over `wordsOf` a name: the least value, the most, and the decimals. */
const QUANTITIES: readonly (readonly [RegExp, number, number, number])[] = [
  [/\blat(itude)?\b/, -90, 90, 5],
  [/\b(lon|lng|longitude)\b/, -180, 180, 5],
  [/\b(percent|percentage|pct|score)\b/, 0, 100, 1],
  [/\b(rate|ratio|share|fraction|probability)\b/, 0, 1, 3],
  [/\b(quantity|qty|count|units|items)\b/, 1, 20, 0],
  [/\b(rating|priority|severity|level|status|rank)\b/, 1, 5, 0],
  [/\bage$/, 18, 80, 0],
  [/\bmonth$/, 1, 12, 0],
  [/\bday$/, 1, 28, 0],
  [/\bhour$/, 0, 23, 0],
  [/^(is|has)\b|\bflag$/, 0, 1, 0],
  [/\b(weight|kg|height|width|length|temperature)\b/, 1, 50, 2],
  [/\b(amount|price|cost|total|fee|revenue|balance)\b/, 5, 500, 2],
];

const EARLY = /\b(start|started|begin|from|opened|created|booked|ordered|order|placed|sent)\b/;
const LATE = /\b(end|ended|finished|to|until|closed|updated|modified|delivered|shipped|completed|resolved)\b/;

/** Values that suit a column's name and fit its type. `siblings` are the other columns of its table. */
export function plausibleValues(column: Column, siblings: readonly Column[], recipe: Recipe): Maker {
  const { name, type } = column;
  switch (type.kind) {
    case "null":
      return () => null;
    case "boolean":
      return (random) => String(random(2) === 0);
    case "integer":
    case "decimal":
    case "float":
      return numbers(wordsOf(name), type, recipe);
    case "text":
      return texts(name, type.length ?? Infinity, recipe);
    case "binary":
      return (random) => randomHex(2 * Math.min(type.length ?? 8, 8), random);
    case "uuid":
      return (random) => uuidCell(randomHex(32, random));
    case "time":
      return (random) => momentCell(random(SECONDS_A_DAY), "time");
    case "date":
    case "timestamp": {
      const [newest, oldest] = daysAgo(wordsOf(name), siblings);
      const span = (oldest - newest) * SECONDS_A_DAY;
      // The least of three draws favours recent times, which a freshness check looks for.
      const ago = (random: Random): number =>
        newest * SECONDS_A_DAY + Math.min(random(span), random(span), random(span));
      return (random) => momentCell(recipe.now - 1 - ago(random), type.kind);
    }
    case "array":
    case "map":
    case "struct":
      return nested(name, type, recipe);
  }
}

function numbers(words: string, type: SqlType & { kind: "integer" | "decimal" | "float" }, { now }: Recipe): Maker {
  const year = new Date(now * 1000).getUTCFullYear();
  const quantities = [[/\byear$/, year - 5, year, 0] as const, ...QUANTITIES];
  const [, least = 1, most = 1000, decimals = 2] = quantities.find(([pattern]) => pattern.test(words)) ?? [];
  if (type.kind === "float") {
    const unit = 10 ** decimals;
    return (random) => String((least * unit + random((most - least) * unit + 1)) / unit);
  }
  const scale = type.kind === "decimal" ? type.scale : 0;
  const places = Math.min(scale, mostUnits(type, 0) === 0 ? 6 : decimals);
  const room = mostUnits(type, places);
  const high = Math.min(most * 10 ** places, room);
  const wanted = least * 10 ** places;
  const low = wanted >= high || wanted < -room || (wanted < 0 && "unsigned" in type) ? 0 : wanted;
  return (random) => numberCell(low + random(high - low + 1), places, scale);
}

function texts(name: string, length: number, recipe: Recipe): Maker {
  const words = vocabularyOf(name, length);
  if (words.length > 0) return (random) => words[random(words.length)] ?? null;
  const stem = wordsOf(name);
  if (/^(is|has)\b|\bflag$/.test(stem)) return (random) => (random(2) === 0 ? "Y" : "N");
  if (length >= 19 && /\b(date|at|time|timestamp|datetime)$/.test(stem)) {
    const type: SqlType = stem.endsWith("date") ? { kind: "date" } : { kind: "timestamp", precision: 0 };
    return plausibleValues({ name, type }, [], recipe);
  }
  if (stem !== "" && stem.length + 3 <= length) return (random) => `${stem} ${1 + random(20)}`;
  const codes = sequenceOf({ name, type: { kind: "text", length: Math.min(length, 3) } }, recipe.now);
  return (random) => codes.at(random(8));
}

/** Where a table has both, what begins is older than what ends. */
function daysAgo(words: string, siblings: readonly Column[]): [newest: number, oldest: number] {
  if (/\b(birth|born|dob|birthday|birthdate)\b/.test(words)) return [19 * 365, 80 * 365];
  const moments = siblings.filter(({ type }) => type.kind === "date" || type.kind === "timestamp");
  const has = (pattern: RegExp): boolean => moments.some(({ name }) => pattern.test(wordsOf(name)));
  if (LATE.test(words)) return has(EARLY) ? [0, 2] : [0, 30];
  return EARLY.test(words) && has(LATE) ? [3, 30] : [0, 30];
}

function nested(name: string, type: SqlType & { kind: "array" | "map" | "struct" }, recipe: Recipe): Maker {
  const part = (column: Column): ((random: Random) => string) => {
    const make = plausibleValues(column, [], recipe);
    return (random) => jsonOf(make(random), column.type);
  };
  if (type.kind === "struct") {
    const fields = type.fields.map((field) => [field.name, part(field)] as const);
    return (random) => objectCell(fields.map(([field, make]) => [field, make(random)]));
  }
  // Two items at most, and one on average, so that deep nesting does not multiply.
  if (type.kind === "array") {
    const element = part({ name, type: type.element });
    return (random) => `[${Array.from({ length: random(3) }, () => element(random)).join(",")}]`;
  }
  const [keys, value] = [sequenceOf({ name: "key", type: type.key }, recipe.now), part({ name, type: type.value })];
  return (random) =>
    objectCell(Array.from({ length: random(3) }, (_, index) => [keys.at(index), value(random)] as const));
}
