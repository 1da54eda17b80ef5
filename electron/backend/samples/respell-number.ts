import { choice, type SampleChoice } from "../../../shared/preview/question.ts";
import { isPrintOf, parseDigits, plainDigits, roundDigits, type Digits } from "./digits.ts";
import { misfit, scopeOf, settled, type Conventions, type Doubt, type Respelling } from "./respelling.ts";

type Mark = "point" | "comma";

/** A pattern, for JavaScript and for DuckDB, of a number with no sign that has this decimal mark. */
export function numberPattern(mark: Mark): string {
  const [point, group] = mark === "point" ? ["[.]", ","] : [",", "[.]"];
  const thousands = [group, "[ \u00A0\u202F\u2009]", "['’]"].map((gap) => String.raw`[1-9]\d{0,2}(${gap}\d{3})+`);
  const lakhs = String.raw`[1-9]\d?(,\d\d)+,\d{3}`;
  const whole = [String.raw`\d+`, ...thousands, ...(mark === "point" ? [lakhs] : [])].join("|");
  return String.raw`((${whole})(${point}\d*)?|${point}\d+)([eE][+-]?\d+)?`;
}

/** A number with no sign, and the choice of the other decimal mark where that would read it too. */
interface Size {
  readonly number: Digits;
  readonly changes: readonly string[];
  readonly others: readonly SampleChoice[];
}

const PATTERNS = {
  point: new RegExp(`^${numberPattern("point")}$`),
  comma: new RegExp(`^${numberPattern("comma")}$`),
};
const MARKS = ["point", "comma"] as const;
const CURRENCY = /^([-+(−]?) ?\p{Sc}\s?|\s?\p{Sc}(\)?)$/u;
const NOT_FINITE = /^(nan|[+-]?inf(inity)?)$/i;
const CUT_SHORT = /e\+?0*[1-9]\d+$/i;
const ROUNDED = "are rounded to fit";

/** Reads a number as people and spreadsheets write it. */
export function respellNumber(text: string, conventions: Conventions): Respelling {
  const { type, column } = conventions;
  if (NOT_FINITE.test(text)) return { text, changes: [] };
  const bare = text.replace(CURRENCY, "$1$2");
  const { negative, size } = splitSign(bare.replace(/\s?%$/, ""));
  const read = readSize(size, conventions);
  if ("choices" in read) return read;

  const changes = [...read.changes];
  let number = { ...read.number, negative };
  if (bare.startsWith("(")) changes.push("are in brackets, and are read as negative");
  if (bare !== text) {
    if (!settled(conventions, "currency_signs")) {
      return misfit(choice("Leave out currency signs", "currency_signs", "drop", column));
    }
    changes.push("are read without their currency sign");
  }
  if (bare.endsWith("%")) {
    const fraction = { ...number, exponent: number.digits === "" ? 0 : number.exponent - 2 };
    const reading = settled(conventions, "percentages");
    if (!reading) {
      return misfit(
        choice(`Read as a fraction: ${plainDigits(fraction)}`, "percentages", "fraction", column),
        choice(`Leave out the sign: ${plainDigits(number)}`, "percentages", "number", column),
      );
    }
    if (reading === "fraction") number = fraction;
    changes.push(reading === "fraction" ? "are percentages, read as fractions" : "are read without their % sign");
  }
  if (type.kind === "float") return fittedFloat(number, type.bits, changes, conventions);

  const scale = type.kind === "decimal" ? type.scale : 0;
  if (CUT_SHORT.test(size) && number.exponent > 0 && (conventions.fromCsv || scale === 0)) {
    if (!settled(conventions, "scientific_notation")) return cutShort(number, column);
    changes.push("are in scientific notation, so their last digits may have been lost");
  }
  const rounded = roundDigits(number, scale);
  if (rounded === number) return { text: plainDigits(number), changes };
  if (settled(conventions, "excess_digits")) return { text: plainDigits(rounded), changes: [...changes, ROUNDED] };
  return misfit(choice(`Round to fit: ${plainDigits(rounded)}`, "excess_digits", "round", column), ...read.others);
}

function cutShort(number: Digits, column: string): Doubt {
  return {
    problem:
      "looks like a long number whose last digits a spreadsheet has dropped. Export it again with the column as text.",
    choices: [choice(`Read it as ${plainDigits(number)}`, "scientific_notation", "accept", column)],
  };
}

/** Ledgers put a minus last, or the number in brackets. */
function splitSign(text: string): { negative: boolean; size: string } {
  const [, bracketed, leading, trailing] = /^(?:\((.*)\)|[-−](.*)|(.*)-)$/.exec(text) ?? [];
  const size = bracketed ?? leading ?? trailing;
  return size === undefined
    ? { negative: false, size: text.replace(/^\+/, "") }
    : { negative: true, size: size.trim() };
}

function readSize(size: string, conventions: Conventions): Size | Doubt {
  const readings = MARKS.flatMap((mark) => {
    const plain = size.replaceAll(mark === "point" ? /[\s,'’]/g : /[\s.'’]/g, "").replace(",", ".");
    const number = PATTERNS[mark].test(size) ? parseDigits(plain) : null;
    return number ? [{ mark, number }] : [];
  });
  const [first] = readings;
  if (!first) return misfit();
  const isPlain = parseDigits(size) !== null;
  const mark = markFor(size, isPlain, conventions) ?? (readings.length === 1 ? first.mark : null);
  const reading = readings.find((candidate) => candidate.mark === mark);
  const choicesOf = (among: typeof readings, scope: string | null): SampleChoice[] =>
    among.map((each) => choice(`Decimal ${each.mark}: ${plainDigits(each.number)}`, "decimal_mark", each.mark, scope));
  if (reading) {
    const isOpen = /[.,]/.test(size) && !conventions.hasOwnNumbers;
    const others = isOpen
      ? choicesOf(
          readings.filter((each) => each !== reading),
          conventions.column,
        )
      : [];
    const change = mark === "comma" && size.includes(",") ? "have a decimal comma" : "have thousands separators";
    return { number: reading.number, others, changes: isPlain && mark === "point" ? [] : [change] };
  }
  const choices = choicesOf(readings, scopeOf(conventions, "decimal_mark"));
  if (mark === null) return { problem: "is ambiguous: its mark could start decimals, or group thousands.", choices };
  return {
    problem: `has a decimal ${first.mark}, where its column is read with a decimal ${mark}. Write them all one way.`,
    choices: settled(conventions, "decimal_mark") ? choices : [],
  };
}

function markFor(
  size: string,
  isPlain: boolean,
  { decimalMark, doubtsPoint, hasOwnNumbers }: Conventions,
): Mark | null {
  if (!/[.,]/.test(size) || (isPlain && hasOwnNumbers)) return "point";
  return decimalMark ?? (isPlain && !doubtsPoint ? "point" : null);
}

function fittedFloat(number: Digits, bits: 32 | 64, changes: string[], conventions: Conventions): Respelling {
  const text = `${number.negative ? "-" : ""}${number.digits || "0"}e${number.exponent}`;
  const value = bits === 32 ? Math.fround(Number(text)) : Number(text);
  if (!Number.isFinite(value)) return misfit();
  if (isPrintOf(number, value)) return { text: String(value), changes };
  if (settled(conventions, "excess_digits")) return { text: String(value), changes: [...changes, ROUNDED] };
  return misfit(choice(`Round to fit: ${value}`, "excess_digits", "round", conventions.column));
}
