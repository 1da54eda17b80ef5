import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { choose, literalOf, matches, once, raiseUnsupported, text } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { BOOLEAN, TEXT } from "../../types.ts";
import { textArgument } from "../coercion.ts";

/** Every second digit from the right is doubled, and the digits of all must add up to a multiple of ten. */
function luhnCheck(this: Call, x: string): string {
  const weighted = `CAST(if((length(${x}) - place) % 2 = 1, translate(digit, '123456789', '246813579'), digit) AS INTEGER)`;
  const total = `list_sum(list_transform(string_split(${x}, ''), lambda digit, place: ${weighted}))`;
  return choose([
    [matches(x, "[0-9]+"), `${total} % 10 = 0`],
    [matches(x, String.raw`\p{Nd}+`), raiseUnsupported("luhn_check of digits other than 0 to 9", this.span, x)],
    [`${x} IS NOT NULL`, "false"],
  ]);
}

/** The kinds of character, in the order of `mask`'s arguments, with what stands for each unless another is given. */
const MASKS: [pattern: string, fallback?: string][] = [["\\p{Lu}", "X"], ["\\p{Ll}", "x"], ["\\p{Nd}", "n"], ["(?s)."]];

function mask(call: Call): Emitted {
  const branches = MASKS.map(([pattern, fallback], index): [string, string] => {
    const given = call.args[index + 1];
    const mark = given ? (given.type.kind === "null" ? undefined : literalOf(given, "A mask")) : fallback;
    if (mark !== undefined && mark.length !== 1) unsupported("A mask that is not one character", call.span);
    return [matches("letter", pattern), mark === undefined ? "letter" : text(mark)];
  });
  const sql = once([textArgument(call).sql], (x) =>
    choose(
      [
        [
          `regexp_matches(${x}, '[\\x{10000}-\\x{10ffff}]')`,
          raiseUnsupported("mask of these characters", call.span, x),
        ],
      ],
      `array_to_string(list_transform(string_split(${x}, ''), lambda letter: ${choose(branches, "''")}), '')`,
    ),
  );
  return { type: TEXT, sql };
}

/** Java encodes as an HTML form does. */
function urlEncode(x: string): string {
  return `replace(replace(replace(url_encode(${x}), '%20', '+'), '%2A', '*'), '~', '%7E')`;
}

function urlDecode(this: Call, x: string): string {
  const decoded = choose([[matches(x, "([^%]|%[0-9a-fA-F]{2})*"), `TRY(url_decode(replace(${x}, '+', ' ')))`]]);
  const refusal = raiseUnsupported(`${this.name} of text that is not well encoded`, this.span, x);
  return `coalesce(${decoded}, ${choose([[`${x} IS NOT NULL`, refusal]])})`;
}

const LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?";
const HOST = `(?:${LABEL}\\.)*[A-Za-z](?:[A-Za-z0-9-]*[A-Za-z0-9])?`;
const URL_TEXT = "(?:[\\w.!~*'();/:@&=+$,-]|%[0-9a-fA-F]{2})";
/** An ordinary web address. Its groups are the protocol, authority, host, path, query and fragment. */
const PLAIN_URL = `^([A-Za-z][A-Za-z0-9+.-]*)://((${HOST})(?::\\d{1,5})?)(/${URL_TEXT}*)?(\\?(?:${URL_TEXT}|\\?)*)?(#(?:${URL_TEXT}|\\?)*)?$`;
const URL_PARTS = ["PROTOCOL", "AUTHORITY", "HOST", "PATH", "QUERY", "REF"];

function urlPart(call: Call): Emitted {
  const part = literalOf(call.arg(1), "A part of a URL");
  const group = URL_PARTS.indexOf(part) + 1;
  const key = call.args[2] && literalOf(call.args[2], "A key");
  if (group === 0 || (key !== undefined && (part !== "QUERY" || !/^[\w-]+$/.test(key))))
    unsupported(`This part in ${call.name}`, call.span);
  const pick = (x: string): string => {
    const found = `regexp_extract(${x}, ${text(PLAIN_URL)}, ${group})`;
    // A query or a fragment keeps its opening mark until here, which tells an empty one from none.
    if (key !== undefined) return `regexp_extract_all(${found}, '(?:^\\?|&)${key}=([^&]*)', 1)[1]`;
    return part === "QUERY" || part === "REF" ? `nullif(${found}, '')[2:]` : found;
  };
  const sql = once([call.arg(0, "text").sql], (x) =>
    choose(
      [[`NOT ${matches(x, PLAIN_URL)}`, raiseUnsupported(`${call.name} of this form of URL`, call.span, x)]],
      pick(x),
    ),
  );
  return { type: TEXT, sql };
}

/** Spark's functions of card numbers, web addresses and the like. */
export const identifierFunctions: FunctionTable = {
  luhn_check: scalar(["text"], BOOLEAN, luhnCheck),
  mask: custom(1, 5, mask),
  url_encode: scalar(["text"], TEXT, urlEncode),
  "url_decode try_url_decode": scalar(["text"], TEXT, urlDecode),
  "parse_url try_parse_url": custom(2, 3, urlPart),
};
