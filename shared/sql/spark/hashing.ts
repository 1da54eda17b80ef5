import { unscaled } from "../emit/number.ts";
import { choose, once, type Value } from "../emit/value.ts";
import { unsupported } from "../failure.ts";
import { typeName } from "../types.ts";

/** Arithmetic on unsigned words that wraps round. A word is held in a type twice as wide, so that nothing overflows. */
function words(bits: bigint, type: string) {
  const of = (value: bigint | string): string => `CAST(${value} AS ${type})`;
  const low = (x: string): string => `((${x}) & ${of(2n ** bits - 1n)})`;
  return {
    of,
    low,
    times: (x: string, factor: bigint, addend = of(0n)): string => low(`${x} * ${of(factor)} + ${addend}`),
    // Multiplying lays two copies side by side, so the word is mentioned once.
    rotate: (x: string, by: bigint): string => low(`(${x} * ${of(2n ** bits + 1n)}) >> ${of(bits - by)}`),
    fold: (x: string, by: bigint): string => once([x], (word) => `xor(${word}, ${word} >> ${of(by)})`),
    /** The little-endian word of `size` bytes at an offset into hexadecimal text. */
    read: (hex: string, offset: string, size: number): string => {
      const bytes = Array.from({ length: size }, (_, index) => `substring(${hex}, 2 * (${offset} + ${index}) + 1, 2)`);
      return of(`CAST('0x' || ${bytes.toReversed().join(" || ")} AS UBIGINT)`);
    },
    signed: (x: string): string => `(CAST(xor(${x}, ${of(2n ** (bits - 1n))}) AS HUGEINT) - ${2n ** (bits - 1n)})`,
  };
}

const [w32, w64] = [words(32n, "UBIGINT"), words(64n, "UHUGEINT")];

/** Folds `step` over the offsets from `start` up to `end`. The `state` and the offset have the type of a word. */
function loop(
  start: string,
  end: string,
  stride: number,
  initial: string,
  step: (state: string, at: string) => string,
) {
  const offsets = `list_transform(range(${start}, ${end}, ${stride}), lambda at_: cast_to_type(at_, ${initial}))`;
  return `list_reduce(${offsets}, lambda state, at_: ${step("state", "CAST(at_ AS BIGINT)")}, ${initial})`;
}

function murmur3(hex: string, seed: string): string {
  const { of, low, times, rotate, fold, read } = w32;
  const mix = (state: string, block: string): string =>
    times(
      rotate(`xor(${state}, ${times(rotate(times(block, 0xcc9e2d51n), 15n), 0x1b873593n)})`, 13n),
      5n,
      of(0xe6546b64n),
    );
  const size = `(strlen(${hex}) // 2)`;
  const aligned = `${size} // 4 * 4`;
  const blocks = loop("0", aligned, 4, seed, (state, at) => mix(state, read(hex, at, 4)));
  // Unlike standard Murmur3, Spark mixes each remaining byte as a signed block of its own.
  const signedByte = (at: string): string => low(`xor(${read(hex, at, 1)}, ${of(128n)}) + ${of(2n ** 32n - 128n)}`);
  const all = once([blocks], (state) => loop(aligned, size, 1, state, (next, at) => mix(next, signedByte(at))));
  return fold(times(fold(times(fold(`xor(${all}, ${of(size)})`, 16n), 0x85ebca6bn), 13n), 0xc2b2ae35n), 16n);
}

const [P1, P2, P3, P4, P5] = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
];

function xxHash64(hex: string, seed: string): string {
  const { of, low, times, rotate, fold, read } = w64;
  const round = (word: string, state?: string): string => times(rotate(times(word, P2, state), 31n), P1);
  const size = `(strlen(${hex}) // 2)`;
  const upTo = (block: number): string => `${size} // ${block} * ${block}`;
  const lanes = [P1 + P2, P2, 0n, 2n ** 64n - P1].map((start, lane) =>
    loop(`${lane * 8}`, upTo(32), 32, low(`${seed} + ${of(start)}`), (state, at) => round(read(hex, at, 8), state)),
  );
  const merged = once(lanes, (...each) =>
    each.reduce(
      (state, lane) => times(`xor(${state}, ${round(lane)})`, P1, of(P4)),
      low([1n, 7n, 12n, 18n].map((by, lane) => rotate(each[lane] ?? "", by)).join(" + ")),
    ),
  );
  const tails: [from: number, size: number, mix: (state: string, word: string) => string][] = [
    [32, 8, (state, word) => times(rotate(`xor(${state}, ${round(word)})`, 27n), P1, of(P4))],
    [8, 4, (state, word) => times(rotate(`xor(${state}, ${times(word, P1)})`, 23n), P2, of(P3))],
    [4, 1, (state, word) => times(rotate(`xor(${state}, ${times(word, P5)})`, 11n), P1)],
  ];
  const all = tails.reduce(
    (before, [from, step, mix]) =>
      once([before], (initial) =>
        loop(upTo(from), upTo(step), step, initial, (state, at) => mix(state, read(hex, at, step))),
      ),
    low(`${choose([[`${size} >= 32`, merged]], `${seed} + ${of(P5)}`)} + ${of(size)}`),
  );
  return fold(times(fold(times(fold(all, 33n), P2), 29n), P3), 32n);
}

function littleEndian(integer: string, size: 4 | 8): string {
  return once([`lpad(hex(CAST(${integer} AS BIGINT)), 16, '0')`], (hex) =>
    Array.from({ length: size }, (_, index) => `substring(${hex}, ${15 - 2 * index}, 2)`).join(" || "),
  );
}

/** The bytes that Spark hashes for a value, as hexadecimal text. */
function hashedBytes({ type, sql, span }: Value): string {
  if (type.kind === "text" || type.kind === "binary") return `hex(${sql})`;
  if (type.kind === "boolean" || type.kind === "null") return littleEndian(sql, 4);
  if (type.kind === "integer") return littleEndian(sql, type.bits === 64 ? 8 : 4);
  if (type.kind === "date") return littleEndian(`${sql} - DATE '1970-01-01'`, 4);
  if (type.kind === "timestamp") return littleEndian(`epoch_us(${sql})`, 8);
  if (type.kind === "decimal" && type.precision <= 18) return littleEndian(unscaled({ sql, type }), 8);
  if (type.kind !== "float" || type.bits === 32) return unsupported(`Hashing ${typeName(type, "spark")}`, span);
  const canonical = (x: string): string =>
    choose(
      [
        [`${x} = 0`, "0"],
        [`isnan(${x})`, `${0x7ff8000000000000n}`],
      ],
      `CAST(CAST(${x} AS BIT) AS BIGINT)`,
    );
  return littleEndian(once([sql], canonical), 8);
}

const ALGORITHMS = { murmur3: { word: w32, hash: murmur3 }, xxHash64: { word: w64, hash: xxHash64 } };
const SEED = 42n;

/** SQL for Spark's hash of some values, as a signed HUGEINT. Each hash seeds the next, and NULL is passed over. */
export function hashOf(values: Value[], algorithm: keyof typeof ALGORITHMS): string {
  const { word, hash } = ALGORITHMS[algorithm];
  const inputs = `list_filter([${values.map(hashedBytes).join(", ")}], lambda hex: hex IS NOT NULL)`;
  const states = `list_transform(${inputs}, lambda hex: {'hex': hex, 'seed': ${word.of(0n)}})`;
  const step = `{'hex': '', 'seed': ${hash("item.hex", "chain.seed")}}`;
  return word.signed(`list_reduce(${states}, lambda chain, item: ${step}, {'hex': '', 'seed': ${word.of(SEED)}}).seed`);
}

/** SQL for the CRC-32 of a binary value. */
export function crc32(bytes: string): string {
  const { of, read } = w32;
  const table = Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
    return remainder >>> 0;
  });
  const ones = of(0xffffffffn);
  const step = (hex: string, state: string, at: string): string =>
    `xor(${of(`[${table.join(",")}][CAST(xor(${state}, ${read(hex, at, 1)}) & 255 AS INTEGER) + 1]`)}, ${state} >> ${of(8n)})`;
  return once(
    [`hex(${bytes})`],
    (hex) => `xor(${loop("0", `strlen(${hex}) // 2`, 1, ones, (state, at) => step(hex, state, at))}, ${ones})`,
  );
}
