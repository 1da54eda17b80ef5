import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { choose, literalOf, once, raise, raiseUnsupported, stored, text, type Value } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { uncut } from "../coercion.ts";
import { counted, unlessAwkward, type Collation } from "../collation.ts";
import { likeRegex } from "../like.ts";
import { joinedType } from "../operators.ts";
import { longest, positionIn, within, textOnly } from "./string.ts";

function charIndex(call: Call, collation: Collation): Emitted {
  const [part, whole] = [call.arg(0, "text"), call.arg(1, "text")];
  const type = positionIn(whole.type);
  const start = call.args.length > 2 ? call.arg(2, "int").sql : "1";
  const find = (wanted: string, x: string, from: string): string => {
    const skipped = choose([[`${from} < 1`, "0"]], `${from} - 1`);
    const found = `instr(substring(${x}, ${skipped} + 1), ${wanted})`;
    return choose([
      [`${found} > 0 AND ${wanted} <> ''`, `${found} + ${skipped}`],
      [`${found} IS NOT NULL`, "0"],
    ]);
  };
  return {
    type,
    sql: stored(once([collation.fold(part), counted({ ...whole, sql: collation.fold(whole) }), start], find), type),
  };
}

/** PATINDEX matches as LIKE does, and gives the position of what follows the leading %. */
function patIndex(call: Call, collation: Collation): Emitted {
  const value = call.arg(1, "text");
  const type = positionIn(value.type);
  const { sql, pattern } = collation.foldMatch(value, literalOf(call.arg(0), "The pattern of PATINDEX"), call.span);
  const wanted = pattern.replace(/^%+/, "");
  if (wanted === "") unsupported("PATINDEX with nothing to find", call.span);
  const regex = text(`(?s)^(${wanted === pattern ? "" : ".*?"})${likeRegex(wanted, call.span)}$`);
  const find = (x: string): string =>
    choose([
      [
        pattern.endsWith("%") ? "false" : `suffix(${x}, ' ')`,
        raiseUnsupported("PATINDEX at trailing spaces", call.span, x),
      ],
      [`regexp_matches(${x}, ${regex})`, `length(regexp_extract(${x}, ${regex}, 1)) + 1`],
      [`${x} IS NOT NULL`, "0"],
    ]);
  return { type, sql: stored(counted({ sql, span: call.span }, find), type) };
}

function replace(call: Call, collation: Collation): Emitted {
  const [value, from, to] = [call.arg(0, "text"), call.arg(1, "text"), call.arg(2, "text")];
  const type = longest(joinedType([value, from, to]));
  const sql = collation.ignoresCase
    ? replaceAnyCase(value, from, to, collation)
    : `replace(${value.sql}, ${from.sql}, ${to.sql})`;
  const cannotGrow = to.literal !== undefined && /^[ -~]?$/.test(to.literal);
  return cannotGrow ? { type, sql } : uncut({ type, sql }, call.span);
}

function replaceAnyCase(value: Value, from: Value, to: Value, collation: Collation): string {
  return once([value.sql, collation.fold(from), to.sql], (x, found, put) => {
    const replaced = String.raw`regexp_replace(${x}, regexp_escape(${found}), replace(${put}, '\', '\\'), 'gi')`;
    const isThere = `contains(${collation.fold({ sql: x, span: value.span })}, ${found}) AND ${found} <> ''`;
    return choose([[isThere, replaced]], `replace(${x}, ${found}, ${put})`);
  });
}

/** Characters to find one by one. Where case is ignored, only those that have no case are certain. */
function characterSet(value: Value, collation: Collation): string {
  return collation.ignoresCase
    ? unlessAwkward(value, "[^ -@[-`{-~]", "Under the case-insensitive collation, a letter in this argument")
    : value.sql;
}

/** TRANSLATE. DuckDB, like T-SQL, uses the first mention of a character. */
function translate(call: Call, collation: Collation): Emitted {
  const value = call.arg(0, "text");
  const unequal = raise("The second and third arguments of TRANSLATE must have the same length.", call.span);
  const sql = once([value.sql, characterSet(call.arg(1, "text"), collation), call.arg(2, "text").sql], (x, from, to) =>
    choose([[`length(${from}) <> length(${to}) AND ${x} IS NOT NULL`, unequal]], `translate(${x}, ${from}, ${to})`),
  );
  return { type: longest(value.type), sql };
}

function trimSide(call: Call, collation: Collation): Emitted {
  const { type, sql } = call.arg(0, "text");
  const characters = call.args.length > 1 ? characterSet(call.arg(1, "text"), collation) : "' '";
  return { type: within(type), sql: `${call.name}(${sql}, ${characters})` };
}

/** T-SQL's functions that look for text in text, and so depend on the collation. */
export function searchFunctions(collation: Collation): FunctionTable {
  const entry = (least: number, most: number, bind: (call: Call, collation: Collation) => Emitted): FunctionEntry =>
    custom(least, most, (call) => bind(call, collation));
  return {
    charindex: textOnly(entry(2, 3, charIndex)),
    patindex: entry(2, 2, patIndex),
    replace: entry(3, 3, replace),
    translate: entry(3, 3, translate),
    "ltrim rtrim": entry(1, 2, trimSide),
  };
}
