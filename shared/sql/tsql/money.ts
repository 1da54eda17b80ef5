import { choose, matches, once, raiseUnsupported, stored, storedOrNull } from "../emit/value.ts";
import type { Span } from "../failure.ts";
import { decimal, MONEY, TEXT, type SqlType } from "../types.ts";

/** Whether a type is `money`, which is stored as a decimal and has rules of its own. */
export function isMoney(type: SqlType): boolean {
  return type.kind === "decimal" && type.money === true;
}

/** Rounds an exact number to four places. NULL where it is outside the range of `money`. */
export function fitMoney(sql: string): string {
  return once([storedOrNull(sql, MONEY)], (x) =>
    choose([[`${x} BETWEEN -922337203685477.5808 AND 922337203685477.5807`, x]]),
  );
}

/** Reads trimmed text, which may hold a currency sign and commas, but no exponent. */
export function readMoney(x: string, span: Span): string {
  const amount = String.raw`[+-]?[$£¥€]?(\d[\d,]*\.?\d*|\.\d+)`;
  return choose([
    [`${x} = ''`, stored("0", MONEY)],
    [matches(x, amount), fitMoney(`regexp_replace(${x}, '[$£¥€,]', '', 'g')`)],
    [`NOT regexp_matches(${x}, '[A-Za-z]')`, raiseUnsupported("Reading this form of money", span, x)],
  ]);
}

/** Puts a comma between each three digits of a whole number that has no sign. */
export function groupThousands(digits: string): string {
  return String.raw`ltrim(reverse(regexp_replace(reverse(${digits}), '(\d{3})', '\1,', 'g')), ',')`;
}

/** Styles 2 and 126 write four places. Styles 0 and 1 write two, and 1 adds commas. */
export function writeMoney(sql: string, style = 0): string {
  if (style === 2 || style === 126) return stored(sql, TEXT);
  const plain = stored(stored(sql, decimal(18, 2)), TEXT);
  if (style !== 1) return plain;
  return once([plain], (x) => {
    const whole = groupThousands(String.raw`regexp_extract(${x}, '\d+')`);
    return `(regexp_extract(${x}, '^-') || ${whole} || right(${x}, 3))`;
  });
}
