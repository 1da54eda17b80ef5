import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { choose, integerOf, literalOf, matches, once, orRaise, raiseUnsupported, stored } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, INT, TEXT, typeName, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";
import { crc32, hashOf } from "../hashing.ts";

const BINARY: SqlType = { kind: "binary", length: null };

function bytes(call: Call): string {
  const { type, sql, span } = call.arg(0);
  if (type.kind === "binary") return sql;
  if (type.kind === "text" || type.kind === "null") return `encode(${stored(sql, TEXT)})`;
  return fail(`${call.name} needs text or binary, and this is ${typeName(type, "spark")}. Cast it to string.`, span);
}

function ofBytes(type: SqlType, emit: (bytes: string) => string): FunctionEntry {
  return custom(1, 1, (call) => ({ type, sql: stored(emit(bytes(call)), type) }));
}

/** A length that SHA-2 does not have gives NULL. */
function sha2(call: Call): Emitted {
  const bits = integerOf(call.arg(1), "A number of bits");
  if ([224, 384, 512].includes(bits)) unsupported(`sha2 with ${bits} bits`, call.span);
  const digest = `sha256(${bytes(call)})`;
  return { type: TEXT, sql: bits === 0 || bits === 256 ? digest : stored("NULL", TEXT) };
}

/** Spark breaks the lines of Base64 as MIME does. */
function base64(sql: string): string {
  return `rtrim(regexp_replace(to_base64(${sql}), '(.{76})', '\\1' || chr(13) || chr(10), 'g'), chr(13) || chr(10))`;
}

function fromBase64(this: Call, x: string): string {
  const wellFormed = "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?";
  return once([`regexp_replace(${x}, '[^A-Za-z0-9+/=]', '', 'g')`], (digits) =>
    choose(
      [
        [
          `NOT ${matches(digits, wellFormed)}`,
          raiseUnsupported("unbase64 of text that is not Base64", this.span, digits),
        ],
      ],
      `from_base64(${digits} || repeat('=', (4 - length(${digits}) % 4) % 4))`,
    ),
  );
}

function wholeNumber(call: Call): string {
  call.arg(0, "number");
  return cast(call.arg(0), BIGINT).sql;
}

function hex(call: Call): Emitted {
  const { kind } = call.arg(0).type;
  if (["boolean", "date", "timestamp"].includes(kind)) unsupported(`hex of a ${kind}`, call.span);
  return { type: TEXT, sql: `hex(${kind === "text" || kind === "binary" ? bytes(call) : wholeNumber(call)})` };
}

function requireUtf8(call: Call): void {
  const charset = literalOf(call.arg(1), "A character set");
  if (charset.toUpperCase() !== "UTF-8") unsupported(`The character set ${charset}`, call.span);
}

/** `decode` with two arguments, which reads bytes as text. */
export function decodeBytes(call: Call): Emitted {
  requireUtf8(call);
  const refusal = (): string => raiseUnsupported("Decoding bytes that are not UTF-8", call.span);
  return { type: TEXT, sql: orRaise(bytes(call), (x) => `TRY(decode(${x}))`, refusal) };
}

/** Only unsigned numbers that fit in 64 bits, between the usual bases. */
function changeBase(call: Call): Emitted {
  const [from, to] = [integerOf(call.arg(1), "A base"), integerOf(call.arg(2), "A base")];
  const reading = { 2: ["0b", "[01]{1,64}"], 10: ["", String.raw`\d{1,19}`], 16: ["0x", "[0-9a-fA-F]{1,16}"] }[from];
  const writer = { 2: "bin", 10: "", 16: "hex" }[to];
  if (!reading || writer === undefined) unsupported(`conv from base ${from} to base ${to}`, call.span);
  const [prefix = "", digits = ""] = reading;
  const sql = once([call.arg(0, "text").sql], (x) =>
    choose(
      [[`NOT ${matches(x, digits)}`, raiseUnsupported("conv of anything but an unsigned 64-bit number", call.span, x)]],
      stored(`${writer}(CAST('${prefix}' || ${x} AS UBIGINT))`, TEXT),
    ),
  );
  return { type: TEXT, sql };
}

/** Spark's hashes, and its functions that write bytes as text or read them back. */
export const encodingFunctions: FunctionTable = {
  md5: ofBytes(TEXT, (x) => `md5(${x})`),
  "sha sha1": ofBytes(TEXT, (x) => `sha1(${x})`),
  sha2: custom(2, 2, sha2),
  crc32: ofBytes(BIGINT, crc32),
  hash: custom(1, Infinity, ({ args }) => ({ type: INT, sql: stored(hashOf(args, "murmur3"), INT) })),
  xxhash64: custom(1, Infinity, ({ args }) => ({ type: BIGINT, sql: stored(hashOf(args, "xxHash64"), BIGINT) })),
  base64: ofBytes(TEXT, base64),
  unbase64: scalar(["text"], BINARY, fromBase64),
  hex: custom(1, 1, hex),
  unhex: scalar(["text"], BINARY, (x) => choose([[matches(x, "[0-9a-fA-F]*"), `unhex(${x})`]])),
  bin: custom(1, 1, (call) => ({ type: TEXT, sql: `bin(${wholeNumber(call)})` })),
  conv: custom(3, 3, changeBase),
  encode: custom(2, 2, (call) => {
    requireUtf8(call);
    return { type: BINARY, sql: `encode(${call.arg(0, "text").sql})` };
  }),
};
